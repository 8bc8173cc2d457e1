"""What phones, Safari and the browsers inside apps do differently, acted out in Chromium."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from e2e.actions import GLIDER, drag, from_menu, show_export, spot
from e2e.support import START_TIMEOUT
from playlife import formats

IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/17.6 Safari/605.1.15"
WECHAT = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 MicroMessenger/8.0.49"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
AS_AN_IPAD = """
    const facts = { vendor: "Apple Computer, Inc.", maxTouchPoints: 5, deviceMemory: undefined };
    for (const [name, value] of Object.entries(facts)) Object.defineProperty(navigator, name, { value });
"""
COUNT_PERSISTING = "window.asked = 0; navigator.storage.persist = async () => (asked++, false);"
SHARE_SHEET = """
    window.sent = [];
    navigator.canShare = () => true;
    navigator.share = async ({ url, files }) => {
        if (window.refusal) throw new DOMException("No.", refusal);
        sent.push(url ?? files[0].name);
    };
"""
# As in Safari, a write must begin while a click or a key is being handled.
STRICT_CLIPBOARD = """() => {
    for (const name of ["write", "writeText"]) {
        const real = navigator.clipboard[name].bind(navigator.clipboard);
        navigator.clipboard[name] = (content) =>
            window.event instanceof UIEvent || window.event?.type === "change"
                ? real(content)
                : Promise.reject(new DOMException("Too late.", "NotAllowedError"));
    }
    document.execCommand = () => false;
}"""
END_COMPOSITION = """(target, key) => {
    const event = new KeyboardEvent("keydown", { key, keyCode: 229, bubbles: true, cancelable: true });
    let heard = false;
    target.addEventListener("keydown", () => (heard = true), { once: true });
    target.dispatchEvent(event);
    return { heard, prevented: event.defaultPrevented };
}"""
BUDGETS = """
from playlife.app.board.document import checkpoints, history, timeline
from playlife.engine.simulation import MEMORY_BUDGET
[budget >> 20 for budget in (MEMORY_BUDGET, history.BUDGET, checkpoints.BUDGET, timeline.BUDGET)]
"""


def opened(visit, script, device="desktop", **options):
    app = visit.blank(device, **options)
    app.page.add_init_script(script)
    app.open(f"#rle={GLIDER}")
    return app


def clipboard(app):
    return app.page.evaluate("navigator.clipboard.readText()")


def save_as(app, name):
    app.page.click("#tab-mine")
    app.page.fill("#mine-name", name)
    app.page.click("#mine-save")
    expect(app.page.locator("#mine-status")).to_have_text(f"Saved “{name}”.")


def test_an_ipad_is_known_to_the_worker_and_told_of_the_seven_days(visit):
    app = opened(visit, AS_AN_IPAD + COUNT_PERSISTING, "touch", user_agent=IPAD)
    assert app.page.workers[0].evaluate("navigator.maxTouchPoints") == 5
    assert app.python(BUDGETS) == [128, 16, 8, 6]

    assert app.page.evaluate("asked") == 0
    app.page.click("#clear")
    drag(app, spot(app))
    app.page.wait_for_function("asked === 1")
    save_as(app, "dot")
    expect(app.page.locator("#mine-seven-days")).to_be_visible()
    assert app.page.evaluate("asked") == 1

    from_menu(app, "Open folder")
    expect(app.page.locator("#error-text")).to_contain_text("cannot pick a folder")
    with app.page.expect_download():
        app.page.click("#mine-export")


def test_pyodide_still_keeps_wasm_gc_off_ios(site):
    for name in ("pyodide.mjs", "pyodide.asm.mjs"):
        (source,) = [file for path, file in site.items() if path.endswith(f"/{name}.pack")]
        assert b"navigator.maxTouchPoints>1" in gzip.decompress(source)


def test_firefox_is_asked_for_storage_only_on_saving_and_only_once(visit):
    app = opened(visit, COUNT_PERSISTING, user_agent=FIREFOX)
    app.page.click("#clear")
    drag(app, spot(app))
    app.expect(population=1)
    app.page.click("#random")
    app.page.click("#tab-mine")
    expect(app.page.locator("#mine-boards li").first).to_be_visible()  # so work has been stored
    assert app.page.evaluate("asked") == 0
    save_as(app, "first")
    assert app.page.evaluate("asked") == 1
    expect(app.page.locator("#mine-seven-days")).to_be_hidden()
    app.page.reload()
    app.wait_until_ready()
    save_as(app, "second")
    assert app.page.evaluate("asked") == 0


def test_copying_begins_within_the_click(visit):
    app = visit(f"#rle={GLIDER}")
    page = app.page
    page.evaluate(STRICT_CLIPBOARD)
    page.click("#share")
    expect(page.locator("#share-result")).to_contain_text("Link copied")
    link = page.input_value("#share-url")
    assert clipboard(app) == link

    squares = page.locator("#share-squares[d]").get_attribute("d")
    page.check("#share-play")
    expect(page.locator("#share-result")).to_contain_text("Link copied")
    assert clipboard(app) == page.input_value("#share-url") == link + "&play"
    assert '&amp;play"' in page.input_value("#share-iframe")
    assert page.locator("#share-squares[d]").get_attribute("d") != squares
    page.keyboard.press("Escape")

    page.locator("#board").focus()
    page.keyboard.press("ControlOrMeta+C")  # With nothing selected, no text ever comes.
    page.keyboard.press("ControlOrMeta+A")
    expect(page.locator("#context")).to_be_visible()
    assert clipboard(app) == link + "&play"
    page.keyboard.press("ControlOrMeta+X")
    expect(page.locator("#notice")).to_have_text("Copied to the clipboard.")
    assert clipboard(app).endswith(GLIDER + "\n")
    app.expect(population=0)


def test_the_key_that_ends_chinese_input_does_nothing_else(shared_app):
    for target in ("#board", "#go-to-form input", ".picker-form input", "#mine-name"):
        for key in ("Enter", "Escape"):
            outcome = shared_app.page.locator(target).first.evaluate(END_COMPOSITION, key)
            assert outcome == {"heard": False, "prevented": True}


def test_inside_wechat_files_are_offered_another_way_and_links_go_to_the_sheet(visit):
    app = opened(visit, SHARE_SHEET, "touch", user_agent=WECHAT)
    page, downloads = app.page, []
    page.on("download", lambda download: downloads.append(download))
    page.tap("#save")
    expect(page.locator("#download-reason")).to_contain_text("cannot download pattern.rle")
    page.tap("#download-copy")
    expect(page.locator("#download-result")).to_have_text("Copied to the clipboard.")
    assert formats.read(clipboard(app)).cells.population == 5
    page.tap("#download-send")
    assert page.evaluate("sent.splice(0)") == ["pattern.rle"]

    show_export(app)
    page.tap("#export-start")
    page.wait_for_function("document.getElementById('download-picture').naturalWidth > 0")
    expect(page.locator("#download-picture")).to_be_visible()
    expect(page.locator("#download-text")).to_be_hidden()
    assert page.text_content("#export-result").startswith("Made pattern.png")
    assert not downloads
    page.keyboard.press("Escape")

    page.tap("#share")
    page.wait_for_function("sent.length")
    link = page.input_value("#share-url")
    page.keyboard.press("Escape")
    page.evaluate("window.refusal = 'NotAllowedError'")  # as when a busy worker has outlasted the tap
    page.tap("#share")
    expect(page.locator("#share-result")).to_contain_text("The link is ready")
    page.evaluate("window.refusal = null")
    page.tap("#share-play")
    page.tap("#share-send")
    assert page.evaluate("sent") == [link, link + "&play"]


def test_a_sandboxed_frame_does_not_claim_to_have_saved(visit):
    app = visit.blank()
    app.restore_window()
    sandbox = "allow-scripts allow-same-origin"
    app.page.set_content(f'<iframe sandbox="{sandbox}" src="{app.url}" width=1200 height=700></iframe>')
    inner = app.page.frame_locator("iframe")
    expect(inner.locator("html")).to_have_attribute("data-engine", "ready", timeout=START_TIMEOUT)
    inner.locator("#save").click()
    expect(inner.locator("#download-title")).to_have_text("If no file arrived")
    expect(inner.locator("#download-text")).to_have_value(re.compile("x = 36, y = 9"))
    app.problems[:] = [problem for problem in app.problems if "Download is disallowed" not in problem]


@pytest.mark.parametrize("missing", ["HTMLElement.prototype.togglePopover", "window.WebAssembly"])
def test_an_old_browser_gets_a_plain_message(visit, missing):
    app = visit.blank()
    app.page.add_init_script(f"delete {missing}")
    app.open(ready=False)
    expect(app.page.locator("#unsupported [lang=en]")).to_contain_text("Safari 17")
    expect(app.page.locator("#unsupported [lang=zh-CN]")).to_contain_text("浏览器版本太旧")
    expect(app.page.locator("body > :visible")).to_have_count(1)
    assert not app.page.workers
