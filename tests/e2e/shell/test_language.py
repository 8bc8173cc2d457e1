"""The page in Chinese, and the switch between the languages."""

import re

from playwright.sync_api import expect

import sentences
from e2e.actions import paste

CHINESE = {key: value for table in sentences.translations().values() for key, value in table.items()}
# Hidden words count too. The picker's cards are left out, since finders and rare patterns keep their names.
WORDS = """() => [...document.body.querySelectorAll("*")]
  .filter((node) => !node.closest("script, style, noscript, code, kbd, pre, textarea, [translate=no], .picker-card"))
  .flatMap((node) => [
    ...[...node.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE).map((child) => child.data),
    ...["title", "aria-label", "placeholder", "alt"].map((name) => node.getAttribute(name) ?? ""),
  ])
  .map((words) => words.trim().replace(/\\s+/g, " "))"""
FORBID_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { configurable: true, get() { throw new DOMException("", "SecurityError"); } });
}"""


def english_left(page):
    return {
        words
        for words in page.evaluate(WORDS)
        if CHINESE.get(words, words) != words
        or (re.search(r"[A-Za-z]+ [a-z]{2,} [a-z]{2,}", words) and not re.search("[一-鿿]", words))
    }


def switch(app, language):
    app.page.click("#more")
    app.page.click("#switch-language")
    expect(app.page.locator("html")).to_have_attribute("lang", language)
    app.wait_until_ready()


def test_a_chinese_browser_meets_no_english(visit):
    app = visit("#lexicon=glider", locale="zh-CN")
    page = app.page
    expect(page).to_have_title("滑翔机 · Play Life")
    expect(page.locator("#entry-name")).to_have_text("滑翔机")
    expect(page.locator("h1")).to_have_text("Play Life")
    expect(app.button("开始演化")).to_be_visible()
    expect(page.locator("#paste-mode [value=copy]")).to_have_text("覆盖")

    page.fill("#picker-search", "脉冲星")
    expect(page.locator(".picker-card").first).to_have_attribute("value", "pulsar")
    page.locator(".picker-card").first.click()
    expect(page.locator("#entry-name")).to_have_text("脉冲星")
    page.click("#tab-inspect")
    page.click("#identify")
    expect(page.locator("#finding-name")).to_have_text("脉冲星")
    page.click("#census")
    expect(page.locator("#census-kinds")).to_contain_text("脉冲星")
    left = english_left(page)
    for tab in page.get_by_role("tab").all():
        tab.click()
    expect(page.locator("#term-agar")).to_be_attached()
    for entry in page.locator("#menu button[id^=show-]").all():
        page.click("#more")
        entry.click()
        expect(page.locator("[role=dialog]:visible, dialog[open], #console:visible").first).to_be_visible()
        left |= english_left(page)
        page.keyboard.press("Escape")
    expect(page.locator("#rule-named")).to_contain_text("康威的规则")
    left |= english_left(page)

    paste(app, "#N glider\nx = 2, y = 1, rule = WireWorld\nAB!")
    expect(page.locator("#palette-states")).to_contain_text("电子头")
    expect(page.locator("#pattern-name")).to_have_text("glider")  # The user's own words.

    switch(app, "en")
    assert page.evaluate("localStorage['playlife.language']") == '{"version":1,"language":"en"}'
    app.expect(population=2)
    assert not left, left


def test_the_switch_keeps_the_board_where_storage_is_forbidden(visit):
    app = visit.blank()
    app.page.add_init_script(FORBID_STORAGE)
    asked = []
    app.page.on("request", lambda request: asked.append(request.url))
    app.open("#lexicon=r-pentomino")
    assert not any("zh-CN" in url for url in asked)
    app.button("Step").click()
    app.expect(generation=1, population=6)
    switch(app, "zh-CN")
    app.expect(generation=1, population=6)
    assert "?lang=zh-CN" in app.page.url
