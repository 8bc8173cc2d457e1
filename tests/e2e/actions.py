"""What a person does on the page, and what they can see there."""

import re

from playwright.sync_api import expect

from e2e.support import DEVICES, NEXT_FRAME
from playlife.formats.links.patterns import parse_link

GLIDER = "bo$2bo$3o!"
CELL = 16  # CSS pixels, when a small pattern is fitted
PIXEL_IS_CELL_COLOURED = """([x, y]) => {
    const probe = new OffscreenCanvas(1, 1).getContext("2d");
    const [left, top] = [x, y].map((position) => Math.floor(position * devicePixelRatio));
    probe.drawImage(document.getElementById("board"), left, top, 1, 1, 0, 0, 1, 1);
    const seen = probe.getImageData(0, 0, 1, 1).data.join();
    probe.fillStyle = getComputedStyle(document.documentElement).getPropertyValue("--board-cell");
    probe.fillRect(0, 0, 1, 1);
    return seen === probe.getImageData(0, 0, 1, 1).data.join();
}"""

PUT_AWAY = """() => {
    for (const popup of document.querySelectorAll(":popover-open")) popup.hidePopover();
    const buttons = "#leave-lab, #dismiss, #console-close, #toggle-panel[aria-expanded=false]";
    for (const button of document.querySelectorAll(buttons)) if (button.checkVisibility()) button.click();
    for (const button of document.querySelectorAll("#tab-patterns, #tool-draw")) button.click();
    const search = document.getElementById("picker-search");
    if (search.value) Object.assign(search, { value: "" }).dispatchEvent(new Event("input", { bubbles: true }));
    document.activeElement.blur();
}"""


def share(app):
    app.button("Share").click()
    field = app.page.locator("#share-url")
    expect(field).not_to_have_value("")
    link = field.input_value()
    app.page.keyboard.press("Escape")
    return link


def board(app):
    """The board's pattern and view, as its link carries them."""
    return parse_link(share(app))


def cells(pattern):
    return {(x, y) for x, y, _ in pattern.cells.cells().tolist()}


def paste(app, text):
    app.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    app.page.locator("#board").focus()
    app.page.keyboard.press("ControlOrMeta+V")


def start_with(app, rle, population):
    """Put a shared page back in a known state: paused, fitted, and with the pencil in hand."""
    app.button("Clear").click()
    app.expect(population=0)
    app.button("Draw").click()
    paste(app, rle)
    app.expect(generation=0, population=population)


def start_again(app, link="#lexicon=gosper-glider-gun"):
    """Put away whatever an earlier test left open in a shared page, and follow a link."""
    page = app.page
    app.resize(**DEVICES["desktop"]["viewport"])
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate(PUT_AWAY)
    follow(app, "#rle=o!")  # This leaves a lab or a challenge, and makes the next link a new one.
    app.expect(generation=0, population=1)
    page.evaluate(PUT_AWAY)
    if link.startswith("#lab1="):
        page.evaluate("link => location.hash = link", link)
        expect(page.locator("#leave-lab")).to_be_visible()
    else:
        follow(app, link)
    if link.startswith("#lexicon="):
        expect(page.locator("#entry")).to_be_visible()
    page.evaluate(NEXT_FRAME)
    return app


def follow(app, link):
    """Go to a link in the same page, and wait until its board has opened."""
    slot = app.page.evaluate("history.state.slot")
    app.page.evaluate("link => location.hash = link", link)
    app.page.wait_for_function("slot => history.state && history.state.slot != slot", arg=slot)


def spot(app, right=0, down=0):
    """A point so many cells from the middle of the open board, where a fitted pattern's middle is."""
    box = app.page.locator("#clear-view").bounding_box()
    return box["x"] + box["width"] / 2 + right * CELL, box["y"] + box["height"] / 2 + down * CELL


def drag(app, *points, button="left"):
    app.page.mouse.move(*points[0])
    app.page.mouse.down(button=button)
    for point in points[1:]:
        app.page.mouse.move(*point)
    app.page.mouse.up(button=button)


def expect_live_cell_at(app, point):
    app.page.wait_for_function(PIXEL_IS_CELL_COLOURED, arg=list(point))


def expect_running(app):
    """Wait until the generation has moved on from what it is now."""
    expect(app.button("Pause")).to_be_visible()
    expect(app.page.locator("#generation")).not_to_have_attribute("data-value", str(app.generation))


def pause(app):
    app.button("Pause").click()
    expect(app.button("Play Life")).to_be_visible()


def from_menu(app, name):
    """Choose a command under More, or under Open, which is itself under More on a narrow screen."""
    under_open = name in ("Open a file", "Open folder", "Paste")
    if not (under_open and app.page.is_visible("#show-open")):
        app.button("More").click()
    if under_open:
        app.page.click("#show-open")
    app.button(name).click()


def show_export(app):
    from_menu(app, "Save as…")
    app.page.click("#show-export")


def hold(app, address):
    """Keep a file from arriving until the function returned is called."""
    waiting = []
    app.page.context.route(address, lambda route: waiting.append(route))

    def release():
        for route in waiting:
            route.continue_()
        app.page.context.unroute(address)

    return release


def code_field(app, kind="console"):
    """The text of a code editor. It can be filled and typed in."""
    return app.page.locator(f".code-editor[data-kind={kind}] .cm-content")


def expect_code(app, code, kind="console"):
    expect(code_field(app, kind).locator(".cm-line")).to_have_text(
        [re.compile(f"^{re.escape(line)}$") for line in code.split("\n")]
    )
