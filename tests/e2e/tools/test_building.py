"""Building patterns with a mouse, with fingers alone and with keys alone."""

import pytest
from playwright.sync_api import expect

import naive
from e2e.actions import CELL, GLIDER, board, cells, drag, paste, spot, start_with
from playlife.rules import LIFE


class Mouse:
    def __init__(self, app):
        self.app = app

    def press(self, name):
        self.app.button(name).click()

    def drag(self, *points):
        drag(self.app, *points)


class Fingers:
    def __init__(self, app):
        self.app, self.session = app, app.page.context.new_cdp_session(app.page)

    def press(self, name):
        self.app.button(name).tap()

    def drag(self, *points):
        self.move(*([point] for point in points))

    def move(self, *moments):
        """Each moment lists where the fingers are."""
        down = 0
        for fingers in [*moments, []]:
            kind = "touchStart" if len(fingers) > down else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            down = len(fingers)


@pytest.fixture
def app(shared_app):
    start_with(shared_app, GLIDER, population=5)
    return shared_app


def live(app):
    return cells(board(app).pattern)


def normalised(found):
    left, top = min(x for x, _ in found), min(y for _, y in found)
    return {(x - left, y - top) for x, y in found}


def collide_two_gliders(app, hand):
    def add_glider():
        if not app.page.locator("#picker").is_visible():
            hand.press("Explore")
        hand.press("Add glider to the board")
        expect(app.button("Place")).to_be_visible()

    hand.press("Clear")
    app.expect(population=0)
    hand.press("Fit")  # For fingers, Clear makes the cells larger than `spot` takes them to be.
    add_glider()
    hand.drag(spot(app), spot(app, 2, 2), spot(app, 4, 4))
    hand.press("Nudge down")
    assert app.population == 0
    hand.press("Place")
    app.expect(population=5)
    add_glider()
    hand.drag(spot(app), spot(app, 0, -2), spot(app, -1, -4))
    for name in ("Turn right", "Turn right", "Next phase", "Next phase", "Previous phase"):
        hand.press(name)
    for name in ("Nudge right", "Nudge right", "Place"):
        hand.press(name)
    app.expect(population=10)
    hand.press("Play Life")
    app.page.wait_for_function("document.getElementById('generation').dataset.value > 40")
    hand.press("Pause")
    expect(app.button("Play Life")).to_be_visible()
    block = live(app)
    assert normalised(block) == {(0, 0), (0, 1), (1, 0), (1, 1)}
    hand.press("Reset")
    app.expect(generation=0, population=10)
    assert naive.run(live(app), LIFE, 40) == block


def test_two_gliders_make_a_block_by_mouse(app):
    collide_two_gliders(app, Mouse(app))


def test_a_phone_builds_by_touch_alone(visit):
    app = visit("#lexicon=glider", device="phone")
    fingers = Fingers(app)
    collide_two_gliders(app, fingers)

    fingers.press("Select")
    fingers.drag(spot(app, -8, -9), spot(app, 0, 0), spot(app, 8, 9))
    expect(app.button("Cut")).to_be_visible()
    bar, view = (app.page.locator(name).bounding_box() for name in ("#context", "#clear-view"))
    assert bar["height"] < view["height"] / 4
    for button in app.page.locator("#context button:visible, .tools button:visible").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    fingers.press("Cut")
    expect(app.page.locator("#notice")).to_have_text("Copied to the clipboard.")
    app.expect(population=0)
    fingers.press("Paste from clipboard")
    fingers.press("Place")
    app.expect(population=10)

    for tool in ("Draw", "Line", "Rectangle"):
        if tool != "Draw":
            fingers.press("Shapes")
        fingers.press(tool)
        before = board(app)
        # The first finger has begun to draw by the time the second comes down.
        fingers.move(
            [(100, 260)],
            [(100, 300)],
            [(100, 300), (200, 300)],
            [(100 + 2 * CELL, 300), (200 + 2 * CELL, 300)],
        )
        panned = board(app)
        assert abs(panned.view.x - (before.view.x - 2)) <= 1
        fingers.move([(150, 300), (250, 300)], [(125, 300), (275, 300)], [(100, 300), (300, 300)])
        pinched = board(app)
        assert pinched.view.width == pytest.approx(before.view.width / 2, abs=1)
        assert cells(pinched.pattern) == cells(before.pattern)
        fingers.press("Zoom out")
    fingers.drag((40, 160), (50, 170), (40 + 2 * CELL, 160 + 2 * CELL))
    app.expect(population=10 + 8)


def test_shapes_and_the_eraser(app):
    app.button("Rectangle").click()
    drag(app, spot(app, 5, 5), spot(app, 14, 2), spot(app, 9, 8))
    app.expect(population=5 + 14)
    app.button("Line").click()
    drag(app, spot(app, -9, -9), spot(app, -3, -6))
    app.expect(population=5 + 14 + 7)
    app.button("Erase").click()
    drag(app, spot(app, 3, 5), spot(app, 12, 5))
    app.expect(population=5 + 9 + 7)


def test_the_clipboard_carries_rle_both_ways(app):
    keys = app.page.keyboard
    keys.press("ControlOrMeta+A")
    expect(app.button("Cut")).to_be_visible()
    keys.press("ControlOrMeta+C")
    expect(app.page.locator("#notice")).to_have_text("Copied to the clipboard.")
    assert app.page.evaluate("navigator.clipboard.readText()").endswith(f"rule = B3/S23\n{GLIDER}\n")
    keys.press("ControlOrMeta+V")
    app.page.get_by_label("How it lands").select_option("xor")
    drag(app, spot(app, 8, 0))
    drag(app, spot(app, 8, 0))
    app.expect(population=10)
    paste(app, "x = 3, y = 1\n3o!")
    app.button("Open instead").click()
    app.expect(population=3)
    app.button("Undo").click()
    app.expect(population=10)


def test_drawing_selecting_and_turning_by_keys_alone(app):
    def press(keys):
        for key in keys.split():
            app.page.keyboard.press(key)

    app.button("Clear").click()
    # Clear's sentence comes a moment later, and would take the place of one below.
    expect(app.page.locator("#announcement")).to_contain_text("population 0.")
    press("k Space")
    expect(app.page.locator("#announcement")).to_contain_text("alive")
    press("ArrowDown l Enter ArrowRight ArrowRight Enter")
    app.expect(generation=0, population=4)
    press("s Enter ArrowLeft ArrowLeft ArrowUp Enter")
    expect(app.page.locator("#held-size")).to_have_text("3 × 2")
    press("> x Enter Escape Escape")
    expect(app.page.locator("#announcement")).to_have_text("Cursor off.")
    assert normalised(live(app)) == {(0, 0), (1, 0), (1, 1), (1, 2)}


def test_a_seeded_fill_repeats_and_details_are_shared(app):
    app.button("Select").click()
    drag(app, spot(app, -6, -6), spot(app, 6, 6))
    fills = []
    for seed in ("1", "2", "1"):
        app.button("Fill at random").click()
        app.page.get_by_label("Seed", exact=True).fill(seed)
        app.page.get_by_label("Symmetry").select_option("diagonal")
        app.button("Fill").click()
        fills.append(normalised(live(app)))
    assert fills[0] == fills[2] == {(y, x) for x, y in fills[0]} != fills[1]
    app.page.locator("#edit-details").click()
    dialog = app.page.get_by_role("dialog", name="About this pattern")
    for label, value in (("Name", "汤 🍜"), ("Author", "<b>Ada</b>"), ("Comments", "one\ntwo")):
        dialog.get_by_label(label).fill(value)
    app.button("Apply").click()
    pattern = board(app).pattern
    assert (pattern.name, pattern.author, pattern.comments) == ("汤 🍜", "<b>Ada</b>", ("one", "two"))


def test_advance_can_be_pressed_twice_in_one_spot(reuse):
    app = reuse("#lexicon=glider")
    app.page.locator("#board").press("Control+a")
    app.button("Advance").hover()
    for phase in "12":
        app.page.mouse.down()
        app.page.mouse.up()
        expect(app.page.locator("#phase")).to_have_text(phase)
