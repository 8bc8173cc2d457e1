"""The page in Chinese, and the switch between the languages."""

import re

import pytest
from playwright.sync_api import expect

import chinese
from e2e.actions import paste, spot
from playlife.app.lab_catalogue import LABS

# Hidden words count too. Finders and rare patterns keep their names, so where those stand is left out.
WORDS = """() => [...document.body.querySelectorAll("*")]
  .filter((node) => !node.closest(`script, style, noscript, code, kbd, pre, textarea, [translate=no], [lang=en],
    .picker-card, .picker-card + button, #entry-aliases, #entry-credit`))
  .flatMap((node) => [
    ...[...node.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE).map((child) => child.data),
    ...(node.matches("p:not(:has(code, kbd, a, button)):has(strong)") ? node.textContent.split("\\n") : []),
    node.matches("input.field:not([readonly])") ? node.value : "",
    ...["title", "aria-label", "placeholder", "alt"].map((name) => node.getAttribute(name) ?? ""),
  ])
  .filter((words) => words.trim())
  .map((words) => words.trim().replace(/\\s+/g, " "))
  .join("\\n")"""
FORBID_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { configurable: true, get() { throw new DOMException("", "SecurityError"); } });
}"""


def words_in(page):
    """They come as one text, since Playwright passes a long list slowly."""
    return set(page.evaluate(WORDS).split("\n"))


def switch(app, language):
    app.page.click("#more")
    app.page.click("#switch-language")
    expect(app.page.locator("html")).to_have_attribute("lang", language)
    app.wait_until_ready()


class Reader:
    """Goes through the page in Chinese, and keeps every word that it meets."""

    def __init__(self, app):
        self.app, self.page, self.met = app, app.page, set()

    def read(self, selector, words=""):
        """Wait for something to be said there, and then read the whole page."""
        shown = self.page.locator(selector).first
        expect(shown).to_contain_text(words or re.compile(r"\S"), timeout=20_000)
        self.met |= words_in(self.page)

    def press(self, *names):
        """Press buttons wherever they are, so that the walk need not open each one's menu."""
        for name in names:
            expect(self.page.locator("#" + name)).to_be_enabled()
            self.page.locator("#" + name).dispatch_event("click")

    def enter(self, field, typed):
        self.page.fill("#" + field, typed)
        self.page.press("#" + field, "Enter")

    def mistype(self, field, label, typed="1,5"):
        expect(self.page.locator("#" + field)).to_be_visible()
        before = self.page.input_value("#" + field)
        self.enter(field, typed)
        self.read(f":has(> #{field}) + #field-mistake", f"“{label}”")
        self.page.fill("#" + field, before)

    def open(self, link, name):
        self.page.evaluate("link => { location.hash = link }", link)
        self.read("#pattern-name", name)

    def put_away(self):
        self.page.evaluate("document.querySelector(':popover-open')?.hidePopover()")


@pytest.fixture(scope="module")
def chinese_app(visiting):
    with visiting() as visitor:
        yield visitor("#lexicon=glider", locale="zh-CN")


@pytest.fixture
def reader(chinese_app):
    return Reader(chinese_app)


def the_first_screen_and_the_picker(reader):
    page = reader.page
    reader.open("lexicon=glider", "滑翔机")
    expect(page).to_have_title("滑翔机 · Play Life")
    expect(page.locator("h1")).to_have_text("Play Life")
    expect(reader.app.button("开始演化")).to_be_visible()
    expect(page.locator("#paste-mode [value=copy]")).to_have_text("覆盖")
    page.click("#tab-patterns")
    page.click("#collisions > summary")
    reader.read("#collisions .picker-group")
    page.fill("#picker-search", "没有这个")
    reader.read(".picker-empty", "类型（枪）")
    page.fill("#picker-search", "脉冲星")
    expect(page.locator(".picker-card").first).to_have_attribute("value", "pulsar")
    page.locator(".picker-card").first.click()
    reader.read("#entry-name", "脉冲星")
    page.fill("#picker-search", "")


def inspect_and_its_searches(reader):
    page = reader.page
    reader.open("lexicon=lwss", "轻型飞船")
    page.click("#tab-inspect")
    reader.press("identify")
    reader.read("#finding", "飞船。它向左移动。")
    reader.press("census")
    reader.read("#census-kinds", "轻型飞船")
    page.click("#run-backwards > summary")
    page.select_option("#past-source", "word")
    expect(page.locator("#past-word")).to_have_value("你好！")
    page.select_option("#past-source", "start")
    expect(page.locator("#past-begin")).to_be_enabled()
    reader.mistype("past-generations", "倒推几代")
    reader.mistype("past-seconds", "时限（秒）")
    reader.enter("past-generations", "１")
    reader.read("#solving-said", "找到了")
    page.click("#search-box > summary")
    page.select_option("#box-kind", "spaceship")
    for field, label in [("box-period", "周期"), ("box-dx", "向右移动格数"), ("box-dy", "向下移动格数")]:
        reader.mistype(field, label)
    reader.enter("box-seconds", "1,000")
    reader.read("#solving-said", "框选")


def learn(reader):
    page = reader.page
    page.click("#tab-learn")
    reader.read("#example-birth .example-reason", "这里将诞生一个细胞。周围有 3 个活邻居。诞生需要 3 个。")
    expect(page.locator("#glossary dt")).to_have_count(40)
    terms = page.locator("#glossary dt").all_text_contents()
    by_pinyin = ["包围盒", "长寿图案", "飞船", "耙子", "枪", "琼脂", "转子"]
    assert [term for term in terms if term in by_pinyin] == by_pinyin
    reader.press("start-tour")
    for words in ("方块静止", "闪光灯不断", "滑翔机会"):
        reader.read("#tour", words)
        reader.press("tour-next")
    reader.read("#tour", "枪会")
    reader.press("end-tour")
    reader.open("lexicon=block", "方块")
    reader.press("switch-why")
    reader.read("#why-reason")
    page.mouse.move(*spot(reader.app, 0.3, 0.3))
    reader.read("#why-reason", "它将继续存活。周围")
    reader.press("leave-why")


def the_menu(reader):
    page = reader.page
    reader.open("lexicon=blinker", "闪光灯")
    for name, shown in [
        ("show-appearance", ":popover-open"),
        ("show-make", "#make-box"),
        ("save-as", ":popover-open"),
        ("share", "#share-box:has(#share-qr path[d])"),
    ]:
        reader.press(name)
        reader.read(shown)
        reader.put_away()
    reader.press("show-make", "show-banner")
    reader.read("#banner-count")
    reader.put_away()
    reader.press("show-help")
    reader.read("dialog[open], :popover-open", "按键")
    page.keyboard.press("Escape")

    reader.press("show-rules")
    reader.read("#rule-named", "康威的规则")
    page.select_option("#grid-kind", "T")
    for field, label in [("grid-width", "宽"), ("grid-height", "高"), ("grid-shift", "错位")]:
        reader.mistype(field, label)
    page.fill("#grid-width", "１，０００")
    reader.read("#rule-verdict", "T1000,100")
    page.fill("#rule-text", "B9")
    reader.read("#rule-text[aria-invalid=true] ~ #rule-verdict")

    reader.press("show-export")
    page.check("[name=export-format][value=gif]")
    reader.mistype("export-frames", "不循环时录几代")
    reader.enter("export-frames", "１０")
    reader.read("#export-result", "像素。动图无缝循环")

    reader.press("go-to")
    for typed, words in [("", "请输入"), ("几", "看不出"), ("1.5", "整数"), ("-1", "只能向前")]:
        reader.enter("go-to-text", typed)
        reader.read("#go-to-problem", words)
    reader.put_away()

    reader.press("show-console")
    reader.read("#console:visible")
    page.select_option("#console .code-bar select", "soups")
    expect(page.locator("#console .cm-content")).to_contain_text(re.compile("粗略估计.*稳定于第", re.DOTALL))
    page.fill("#console .cm-content", "# 提问\ninput()")  # Mine lists code by its first line.
    page.click("#console .code-run")
    reader.read("#console-log", "控制台无法等待")
    page.keyboard.press("Escape")


def editing_and_storing(reader):
    page, app = reader.page, reader.app
    reader.open("lexicon=beehive", "蜂巢")
    reader.press("edit-details")
    expect(page.locator("#details-name")).to_have_value("蜂巢")
    reader.read("#details-box:visible")
    reader.put_away()
    page.press("#board", "ControlOrMeta+a")
    reader.press("edit-position")
    for field, label in [("x", "左边界 x"), ("y", "上边界 y"), ("phase", "相位"), ("ahead", "预览几代之后")]:
        reader.mistype("position-" + field, label)
    reader.press("show-fill")
    reader.mistype("fill-percent", "密度（百分比）", "101")
    reader.enter("fill-percent", "１００．０")
    app.expect(population=12)
    reader.read("#pattern-name", "蜂巢")
    page.press("#board", "Escape")
    page.click("#tab-mine")
    reader.press("mine-save")
    reader.read("#pane-mine li")
    paste(app, "#N 导线\nx = 2, y = 1, rule = WireWorld\nAB!")
    reader.read("#palette-states", "电子头")
    reader.press("show-make", "metafy")
    reader.read("#error-text", "元像素只能")
    for text, words in [
        ("x = 1, y = 1\n3o?!", "第 2 行"),
        ("#life1=9x", "不完整"),
        ("#lexicon=没有", "词典中没有"),
    ]:
        paste(app, text)
        reader.read("#error-text", words)


def machines_and_captions(reader):
    reader.open("machine=racetrack", "赛道")
    reader.read("#caption", "障碍赛道")
    reader.press("present")
    reader.read("[data-modes~=present] #caption")
    reader.page.keyboard.press("Escape")
    reader.open("lexicon=tub", "浴盆")
    reader.press("edit-captions")
    reader.page.click("#add-step")
    reader.read("#steps li button")
    reader.press("captions-done", "show-make", "metafy")
    reader.read("#pattern-name", "元像素版浴盆")


@pytest.mark.parametrize(
    "walk",
    [
        the_first_screen_and_the_picker,
        inspect_and_its_searches,
        learn,
        the_menu,
        editing_and_storing,
        machines_and_captions,
    ],
)
def test_a_chinese_browser_meets_no_english(reader, walk):
    walk(reader)
    assert not (faults := chinese.report(reader.met)), faults


def enter_lab(reader, name):
    page = reader.page
    page.click("#tab-labs")
    if page.is_visible("#lab-view"):
        page.click("#all-labs")
    page.click(f"#lab-list [data-lab={name}]")
    expect(page.locator("html")).to_have_attribute("data-lab", name)
    reader.read(f"#lab-{name}:visible")
    page.locator("#lab-controls details").evaluate_all("all => all.forEach((each) => { each.open = true })")


@pytest.mark.parametrize("name", LABS)
def test_a_lab_has_no_english(reader, name):
    enter_lab(reader, name)
    reader.press("step")
    reader.read("#lab-controls")
    assert not (faults := chinese.report(reader.met)), faults


@pytest.mark.parametrize("name", ["soups", "classic", "matrix", "wolfram", "chaos", "tierra"])
def test_a_labs_errors_have_no_english(reader, name):
    page = reader.page
    enter_lab(reader, name)
    before = words_in(page)
    fields = page.locator(
        "#lab-controls input:is([inputmode=numeric], [inputmode=decimal], [type=number]):visible"
    )
    expect(fields.first).to_be_visible()
    for field in fields.all():
        typed = field.input_value()
        field.fill("几")
        field.press("Enter")
        expect(field).to_have_attribute("aria-invalid", "true")
        reader.read("#field-mistake", field.evaluate("field => field.labels[0].firstChild.textContent"))
        field.fill(typed)
    assert not (faults := chinese.report(reader.met - before)), faults


def test_the_users_own_name_stays_and_the_switch_is_remembered(chinese_app):
    app = chinese_app
    if app.page.is_visible("#leave-lab"):
        app.page.click("#leave-lab")
    app.page.click("#clear")
    paste(app, "#N glider\nx = 2, y = 1, rule = WireWorld\nAB!")
    expect(app.page.locator("#pattern-name")).to_have_text("glider")
    switch(app, "en")
    assert app.page.evaluate("localStorage['playlife.language']") == '{"version":1,"language":"en"}'
    app.expect(population=2)


def test_the_switch_keeps_the_board_where_storage_is_forbidden(visit):
    app = visit.blank()
    app.page.add_init_script(FORBID_STORAGE)
    app.open("#lexicon=r-pentomino")
    assert not any("zh-CN" in url for url in app.requested)
    app.button("Step").click()
    app.expect(generation=1, population=6)
    app.page.click("#tab-learn")
    app.page.click("#start-tour")
    app.expect(generation=0, population=4)
    switch(app, "zh-CN")
    app.expect(generation=0, population=4)
    assert "?lang=zh-CN" in app.page.url
    app.page.click("#end-tour")
    app.expect(generation=1, population=6)
