import random

import pytest

from playlife.analysis.random_fill import LARGEST_SIDE, soup, soup_area
from playlife.app.board.document.history import UndoHistory, UndoStep
from playlife.app.board.document.opened_board import OpenedBoard
from playlife.app.board.document.populations import Populations
from playlife.app.board.document.timeline import Timeline, weight
from playlife.quadtree import Rect
from playlife.rules import Grid
from playlife.snapshot import Snapshot

GLIDER = "bo$2bo$3o!"


def test_undo_walks_back_through_every_kind_of_change(page):
    rng = random.Random(1)
    page.resize(200, 150)

    def run():
        page.send("play")
        page.run(0.2)
        page.send("pause")

    changes = [
        run,
        lambda: page.drag(*[(rng.randrange(200), rng.randrange(150)) for _ in range(3)]),
        lambda: page.send("step"),
        lambda: page.send("clear"),
        lambda: page.send("random"),
        lambda: page.send("reset"),
        lambda: page.send("open-lexicon", slug="acorn"),
        lambda: page.paste("x = 3, y = 1, rule = B36/S23\n3o!"),
    ]

    def state():
        return page.cells, *(page.status[field] for field in ("generation", "rule", "name", "slug"))

    states = []
    for change in changes * 2 + rng.sample(changes, len(changes)):
        for action in (changes[2], change):  # A step first, so that no change has nothing to do.
            states.append(state())
            action()
    while states:
        page.send("undo")
        assert state() == states.pop()
    assert not page.status["can_undo"]
    assert page.send("undo") == []


@pytest.mark.parametrize("kind", ["clear", "reset", "play"])
def test_what_changes_nothing_adds_no_step(page, kind):
    page.send(kind)
    assert not page.status["can_undo"]


def test_reset_keeps_edits_made_at_the_start_and_drops_later_ones(page):
    page.paste("#CXRLE Pos=0,0 Gen=500\nx = 3, y = 3\n" + GLIDER)
    page.drag((100, 100))
    start = page.cells
    page.send("step")
    page.drag((200, 200))
    page.send("play")
    page.run(0.5)
    page.send("reset")
    assert (page.cells, page.generation, page.status["running"]) == (start, 500, False)
    assert len(start) == 6


def test_reset_finds_a_pattern_that_the_view_has_left(page):
    page.paste(GLIDER)
    home = page.view
    page.send("pan", dx=5000, dy=0)
    page.send("reset")
    assert page.view == home


def test_undoing_a_load_returns_to_the_view(page):
    page.drag(page.at(0, 0))
    home = page.view
    page.paste("5000o!")
    page.send("undo")
    assert page.view == home


def test_clear_keeps_the_rule_and_leaves_a_board_to_draw_on(page):
    page.paste("#N Long\nx = 5000, y = 1, rule = B36/S23\n5000o!")
    page.send("step")
    page.send("clear")
    page.drag((100, 100))
    assert (page.population, page.generation, page.status["rule"], page.status["name"]) == (
        1,
        0,
        "B36/S23",
        "",
    )


def test_random_fills_the_screen_with_small_cells_and_undo_returns_to_the_view(page):
    page.resize(800, 600, inset=(100, 200, 100, 0))
    viewport, before = page.context.viewport, page.view
    page.send("random")
    assert viewport.cell_size == 4
    (left, top), (right, bottom) = viewport.cell_at(0, 0), viewport.cell_at(799, 599)
    xs, ys = zip(*page.cells, strict=True)
    assert (min(xs), min(ys), max(xs), max(ys)) == (left, top, right, bottom)
    assert 0.25 < page.population / (200 * 150) < 0.5
    window = viewport.window
    page.send("play")
    page.run(1)
    assert viewport.window == window
    page.send("undo")
    page.send("undo")
    assert (page.population, page.view[2:], viewport.cell_size) == (0, before[2:], 16)


def test_random_keeps_a_view_that_is_further_out(page):
    page.send("zoom", factor=1 / 8)
    view = page.view
    page.send("random")
    assert page.view == view


def test_random_covers_a_bounded_grid_within_the_cap():
    view, side = Rect(10**30, 10, 50, 40), LARGEST_SIDE
    assert soup_area(view, Grid("T", 30, 21)) == Rect(-15, -10, 30, 21)
    assert soup_area(view, Grid("P", 30, 0)) == Rect(-15, 10, 30, 40)
    assert soup_area(view, Grid("T", 10**6, 8)) == Rect(500_000 - side, -4, side, 8)
    assert soup_area(Rect(-(10**9), 0, 2 * 10**9, 9), Grid()) == Rect(-side // 2, 0, side, 9)


def test_history_forgets_the_oldest_steps_but_never_the_latest():
    patterns = [Snapshot(soup(Rect(0, 0, 256, 256))) for _ in range(5)]
    steps = [
        UndoStep(pattern, Timeline.starting(pattern), Populations(0, 0), "", OpenedBoard())
        for pattern in patterns
    ]
    for budget, kept in [(3.5 * weight(patterns[0]), 3), (1, 1)]:
        history, remembered = UndoHistory(budget), []
        for step in steps:
            history.push(step)
        while history.latest:
            remembered.insert(0, history.latest)
            history.drop_latest()
        assert remembered == steps[-kept:]
        assert history.nbytes == 0
