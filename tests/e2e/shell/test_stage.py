"""The pattern owns the screen: how much board shows, and that nothing lies over what is looked at."""

import json

import pytest
from playwright.sync_api import expect

from e2e.actions import board, cells, paste, pause

SIZES = [(390, 664), (375, 553), (720, 340), (1280, 800)]
SHEET_UP_TO = 1039
SMALLEST_VIEW = 110  # CSS pixels a side, in the most crowded state.
BOARD_SHARE = """() => {
    let [board, all] = [0, 0];
    for (let y = 2; y < innerHeight; y += 4)
        for (let x = 4; x < innerWidth; x += 8, all++) board += document.elementFromPoint(x, y).id === "board";
    return board / all;
}"""
# Whether the canvas has pixels of that colour, and all of them lie in the open area.
IN_THE_OPEN = """(colour) => {
    const canvas = document.getElementById("board");
    const open = document.getElementById("clear-view").getBoundingClientRect();
    if (canvas.width !== innerWidth || canvas.height !== innerHeight) return false;
    const copy = new OffscreenCanvas(canvas.width, canvas.height + 1).getContext("2d");
    copy.fillStyle = getComputedStyle(document.documentElement).getPropertyValue(colour);
    copy.fillRect(0, canvas.height, 1, 1);
    copy.drawImage(canvas, 0, 0);
    const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height + 1).data.buffer);
    const wanted = pixels[canvas.width * canvas.height];
    let found = false;
    for (let at = 0; at < canvas.width * canvas.height; at++) {
        if (pixels[at] !== wanted) continue;
        const [x, y] = [at % canvas.width, Math.floor(at / canvas.width)];
        if (x < open.left - 3 || x > open.right + 3 || y < open.top - 3 || y > open.bottom + 3) return false;
        found = true;
    }
    return found;
}"""
OVER_THE_OPEN_AREA = """() => {
    const open = document.getElementById("clear-view").getBoundingClientRect();
    const over = (box) => box.left < open.right - 1 && open.left + 1 < box.right
        && box.top < open.bottom - 1 && open.top + 1 < box.bottom;
    const shown = [...document.querySelectorAll(".stage :is(.card, button, input), .deck, .top-bar")].filter(
        (node) => node.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
    return shown.filter((node) => over(node.getBoundingClientRect())).map((node) => node.id || node.className);
}"""


@pytest.fixture(scope="module")
def app(visiting):
    with visiting() as visit:
        yield visit("#lexicon=pulsar", "phone", device_scale_factor=1, reduced_motion="reduce")


def resize(app, width, height):
    if app.page.locator("#panel").is_visible():  # It might become a sheet.
        app.button("Close panel").click()
    app.resize(width, height)
    if width > SHEET_UP_TO:
        app.button("Explore").click()


def open_entry(app, slug):
    app.page.evaluate("slug => location.hash = `lexicon=${slug}&${Math.random()}`", slug)
    app.page.wait_for_function("history.state?.slot")  # It has opened.
    expect(app.page.locator("#entry-name")).to_have_text(slug)
    app.expect(generation=0)


def from_learn(app, name):
    if app.page.locator("#panel").is_hidden():
        app.button("Explore").click()
    app.page.click("#tab-learn")
    app.button(name).click()


def expect_clear(app, state, colour="--board-cell"):
    app.page.wait_for_function(IN_THE_OPEN, arg=colour, polling=50, timeout=15_000)
    assert app.page.evaluate(OVER_THE_OPEN_AREA) == [], state
    view = app.page.locator("#clear-view").bounding_box()
    assert min(view["width"], view["height"]) >= SMALLEST_VIEW, state


CONTROLS_IN_SIGHT = """[...document.querySelectorAll(
    "button, input, select, textarea, a[href], summary"
)].filter((node) => {
    const box = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}).length"""


@pytest.mark.parametrize(("width", "height", "most"), [(1280, 800, 53), (390, 664, 22), (375, 553, 22)])
def test_the_first_screen_has_no_more_controls_than_the_first_release(visit, width, height, most):
    app = visit(device="phone" if width < 500 else "desktop", viewport={"width": width, "height": height})
    assert most - 5 < app.page.evaluate(CONTROLS_IN_SIGHT) <= most


def test_the_first_screen_says_what_life_is_and_leads_to_learn(app):
    expect(app.page.locator("#hint")).to_contain_text("Life is a grid of cells")
    expect(app.page.locator("#hint button:enabled")).to_have_text(["Watch", "Make", "Solve"])
    app.button("Watch").tap()
    app.button("The four rules").tap()
    expect(app.page.get_by_role("heading", name="The four rules")).to_be_visible()
    app.button("Close panel").tap()


@pytest.mark.parametrize(("width", "height", "share"), [(390, 664, 0.72), (375, 553, 0.66)])
def test_running_folds_the_frame_and_leaves_play_in_place_and_draw_a_tap_away(app, width, height, share):
    resize(app, width, height)
    open_entry(app, "pulsar")
    play = app.page.locator("#play")
    place = play.bounding_box()
    play.tap()
    expect(app.button("Select")).to_be_hidden()
    assert app.page.evaluate(BOARD_SHARE) >= share
    assert play.bounding_box() == place
    expect(app.page.locator("#population")).to_be_in_viewport(ratio=1)
    app.button("Draw").tap()
    expect(app.page.locator("#tool-draw")).to_have_attribute("aria-pressed", "true")
    app.button("Pan").tap()
    pause(app)
    expect(app.button("Select")).to_be_visible()


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_nothing_lies_over_the_pattern_in_any_state(app, width, height):
    page = app.page
    resize(app, width, height)
    open_entry(app, "pulsar")
    expect_clear(app, "entry")
    page.click("#entry summary")
    expect_clear(app, "the card folded or unfolded")
    page.click("#entry summary")
    app.button("Play Life").click()
    expect(page.locator("#generation")).not_to_have_attribute("data-value", "0")
    expect_clear(app, "running")
    pause(app)
    expect_clear(app, "timeline")
    paste(app, "not a pattern")
    expect(page.locator("#error")).to_be_visible()
    expect_clear(app, "error")
    app.button("Dismiss").click()

    page.locator("#board").press("ControlOrMeta+A")
    expect(app.button("Cut")).to_be_visible()
    expect_clear(app, "selection", "--board-accent")
    paste(app, "x = 3, y = 24\n" + "3o$" * 24 + "!")
    expect(app.button("Place")).to_be_visible()
    expect_clear(app, "floating", "--board-accent")
    app.button("Cancel").click()

    from_learn(app, "Take the tour")
    app.expect(population=4)
    app.button("Step").click()
    expect_clear(app, "tour")
    expect(app.button("Next")).to_be_in_viewport(ratio=1)
    from_learn(app, "Why? mode")
    expect(page.locator(".dock > :visible")).to_have_id("why")
    expect_clear(app, "why")
    app.button("Leave Why?").click()
    app.button("End tour").click()


def test_an_ending_is_told_beside_the_pattern_and_leads_to_the_census(app):
    app.page.evaluate("location.hash = 'rle=4o!'")
    app.expect(population=4)
    app.button("Play Life").click()
    said = "Settled at generation 2, with population 6. It leaves one beehive."
    expect(app.page.locator("#ending-text")).to_have_text(said)
    # Cells are coloured by age, and `expect_clear` looks for the colour of old ones.
    app.page.wait_for_function("generation.dataset.value > 40")
    pause(app)
    app.button("Fit").click()
    for size in SIZES:
        resize(app, *size)
        expect_clear(app, size)
    app.button("Count what is left").click()
    expect(app.page.locator("#census-kinds")).to_contain_text("Beehive")


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_the_selection_bars_buttons_stay_put_and_a_double_click_on_place_only_places(app, width, height):
    resize(app, width, height)
    open_entry(app, "block")
    app.page.locator("#board").press("ControlOrMeta+A")
    right = middle(app.button("Nudge right"))
    for _ in range(3):
        app.page.mouse.click(*right)
        expect(app.button("Place")).to_be_visible()
    app.page.mouse.dblclick(*middle(app.button("Place")), delay=100)
    expect(app.button("Done")).to_be_visible()
    assert cells(board(app).pattern) == {(3, 0), (4, 0), (3, 1), (4, 1)}


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


REWRITE_A_FIGURE = """() => {
    const figure = document.getElementById("generation");
    getComputedStyle(figure).color;
    figure.textContent = figure.textContent;
    console.timeStamp("rewritten");
    getComputedStyle(figure).color;
}"""


@pytest.mark.parametrize(("width", "height"), [(375, 553), (1280, 800)])
def test_a_new_figure_restyles_only_a_few_elements(browser, app, width, height):
    """Each frame, Chromium restyles whatever the last part of any selector with :has() can match."""
    resize(app, width, height)
    browser.start_tracing(page=app.page, categories=["devtools.timeline"])
    app.page.evaluate(REWRITE_A_FIGURE)
    events = sorted(json.loads(browser.stop_tracing())["traceEvents"], key=lambda event: event["ts"])
    mark = next(at for at, event in enumerate(events) if event["name"] == "TimeStamp")
    restyle = next(event for event in events[mark:] if event["name"] == "UpdateLayoutTree")
    assert restyle["args"]["elementCount"] < 80
