import random

import pytest

from playlife.app.board.tools.stroke import line

TOUCH = {"kind": "touch"}


@pytest.mark.parametrize("kind", ["mouse", "touch", "pen"])
def test_a_click_toggles(page, kind):
    page.drag(page.at(2, -3), kind=kind)
    assert page.cells == {(2, -3)}
    page.drag(page.at(2, -3), kind=kind)
    assert page.cells == set()


def test_a_shaky_tap_changes_one_cell(page):
    page.drag((405, 300), (410, 302), **TOUCH)
    assert page.cells == {(0, 0)}


@pytest.mark.parametrize("kind", ["mouse", "touch"])
def test_a_fast_drag_has_no_gaps_and_is_one_undo_step(page, kind):
    page.drag(page.at(-10, 0), page.at(10, 0), page.at(15, 5), kind=kind)
    assert page.cells == {(x, 0) for x in range(-10, 11)} | {(10 + n, n) for n in range(6)}
    page.send("undo")
    assert (page.population, page.status["can_undo"]) == (0, False)


def test_lines_touch_and_stay_near_the_true_line():
    rng = random.Random(1)
    for _ in range(200):
        dx, dy = rng.randint(-30, 30), rng.randint(1, 30)
        cells = [(0, 0), *line((0, 0), (dx, dy))]
        assert cells[-1] == (dx, dy)
        assert all(max(abs(x - cells[n][0]), abs(y - cells[n][1])) == 1 for n, (x, y) in enumerate(cells[1:]))
        assert all(2 * abs(x * dy - y * dx) <= max(abs(dx), dy) for x, y in cells)


def test_a_drag_from_a_live_cell_erases(page):
    page.drag(page.at(0, 0), page.at(4, 0))
    page.drag(page.at(2, 0), page.at(9, 0))
    assert page.cells == {(0, 0), (1, 0)}


def test_draws_while_running(page):
    page.send("play")
    page.run(0.5)
    page.drag(page.at(0, 0), page.at(1, 0), page.at(1, 1), page.at(0, 1))
    page.run(0.5)
    assert page.status["running"]
    assert page.cells == {(0, 0), (1, 0), (1, 1), (0, 1)}


@pytest.mark.parametrize(("tool", "button"), [("draw", 1), ("draw", 2), ("pan", 0)])
def test_pans(page, tool, button):
    before = page.view
    page.send("tool", tool=tool)
    page.drag(page.at(0, 0), page.at(5, -2), button=button)
    assert (page.view.x, page.view.y, page.population) == (before.x - 5, before.y + 2, 0)


def test_hovering_does_nothing(page):
    before = page.view
    page.pointer("move", 10, 10)
    page.pointer("up", 50, 50)
    assert (page.view, page.population) == (before, 0)


@pytest.mark.parametrize("head_start", [0, 60])
def test_two_fingers_pinch_about_their_middle_and_leave_no_cell(page, head_start):
    page.pointer("down", 350 - head_start, 300, id=1, **TOUCH)
    page.pointer("move", 350, 300, id=1, **TOUCH)
    page.pointer("down", 450, 300, id=2, **TOUCH)
    page.pointer("move", 300, 300, id=1, **TOUCH)
    page.pointer("move", 500, 300, id=2, **TOUCH)
    page.pointer("up", 500, 300, id=2, **TOUCH)
    page.pointer("move", 364, 300, id=1, **TOUCH)
    page.pointer("up", 364, 300, id=1, **TOUCH)
    assert (page.population, page.status["can_undo"], page.view.width) == (0, False, 25)
    page.drag((464, 300), **TOUCH)
    assert page.cells == {(0, 0)}


def test_a_cancelled_touch_leaves_the_entry_untouched(page):
    page.send("open-lexicon", slug="glider")
    page.pointer("down", 100, 100, **TOUCH)
    page.pointer("move", 200, 100, **TOUCH)
    page.pointer("cancel", 0, 0, **TOUCH)
    assert page.share() == "lexicon=glider"


def test_a_palm_does_not_disturb_a_pen(page):
    page.pointer("down", *page.at(0, 0), kind="pen")
    page.drag(page.at(9, 9), page.at(5, 5), id=2, **TOUCH)
    page.pointer("up", *page.at(1, 0), kind="pen")
    assert page.cells == {(0, 0), (1, 0)}


def test_cells_too_small_to_see_are_panned_and_the_user_is_told(page):
    page.send("zoom", factor=1 / 16)
    before = page.view
    page.drag((100, 100), (150, 100))
    page.drag((100, 100), (150, 100))
    assert (page.view.x, page.population) == (before.x - 100, 0)
    assert page.said("notice") == ["The cells are too small to draw on. Zoom in to draw."]
    page.drag((100, 100))
    assert len(page.said("notice")) == 2


def test_a_stroke_does_not_follow_the_view_across_the_plane(page):
    page.pointer("down", *page.at(0, 0))
    page.send("pan", dx=-16e9, dy=0)
    page.pointer("move", *page.at(1, 0))
    page.send("zoom", factor=1e-6)
    page.pointer("up", 0, 0)
    assert page.cells == {(0, 0), (10**9 + 1, 0)}


def test_drawing_stays_on_a_bounded_grid(friend):
    friend.send("open-link", link="#rle=!&rule=B3/S23:T5,5", first=True)
    friend.drag(friend.at(3, 0))
    assert not friend.status["can_undo"]
    friend.drag(friend.at(-9, 0), friend.at(9, 0))
    assert friend.cells == {(x, 0) for x in range(-2, 3)}
