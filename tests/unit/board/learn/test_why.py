import random

import numpy as np
import pytest

from playlife.app.board.learn.forecast import Forecast
from playlife.app.board.learn.reasons import explain
from playlife.engine import Simulation
from playlife.quadtree import Quadtree, Rect
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

AREA = Rect(-3, -3, 6, 6)
COUNTING = (
    *(
        "B3/S23",
        "B2/S",
        "B36/S125",
        "B2/S34H",
        "B13/S02V",
        "B03/S23",
        "B0123478/S34678",
        "B01/S24V",
        "B02/S3H",
    ),
    *("B3/S23:T6,6", "B3/S23:P6,6", "B3/S23:K6*,6", "B3/S23:C6,6", "B3/S23:S6", "B3/S23:T6+1,6"),
    *("B2/S34H:T6,6", "B03/S23:T6,6", "B03/S23:P6,6"),
)
OTHERS = ("B2-a/S12", "345/2/4", "WireWorld", "LifeHistory", "R2,C0,M1,S5..9,B6..8,NM")


def soup(spelling, generation):
    rule, chance = parse_rule(spelling), random.Random(spelling)
    states = [[chance.randrange(rule.states) for _ in range(6)] for _ in range(6)]
    return Snapshot(Quadtree.from_array(states, AREA.x, AREA.y), rule, generation)


def asked(page):
    return page.status["why"]["cell"]


@pytest.mark.parametrize("spelling", COUNTING + OTHERS)
@pytest.mark.parametrize("generation", [0, 1])
def test_a_reason_agrees_with_stepping_the_whole_board(spelling, generation):
    pattern = soup(spelling, generation)
    forecast, twin = Forecast(Simulation(pattern), pattern.rule), Simulation(pattern)
    twin.advance(1)
    for x, y in np.ndindex(6, 6):
        reason = explain(forecast, (x - 3, y - 3))
        assert reason["next"] == twin.state_at(x - 3, y - 3)
        if spelling in COUNTING:
            assert (reason["live"] in reason["wanted"]) == (reason["cause"] in ("birth", "survival"))
        else:
            assert reason["cause"] in ("arrangement", "generations", "ageing", "table", "range")
    assert forecast.universe.snapshot() == pattern


def test_nothing_lives_outside_a_grid():
    pattern = soup("B3/S23:T6,6", 0)
    forecast = Forecast(Simulation(pattern), pattern.rule)
    assert explain(forecast, (3, 0))["cause"] == "outside"
    assert [explain(forecast, (x, 0))["joined"] for x in (1, 2)] == [False, True]


@pytest.mark.parametrize(
    ("cells", "after", "cause", "count"),
    [
        ("101000010", "000010000", "birth", 3),
        ("100010001", "000010000", "survival", 2),
        ("000011000", "000000000", "loneliness", 1),
        ("010111010", "111101111", "crowding", 4),
        ("000000000", "000000000", "barren", 0),
    ],
)
def test_examples(page, cells, after, cause, count):
    answer = page.send("step-example", name="any", cells=list(map(int, cells)))[0]
    assert answer["cells"] == list(map(int, after))
    assert (answer["reason"]["cause"], answer["reason"]["live"]) == (cause, count)


@pytest.fixture
def blinker(page):
    page.drag(page.at(-1, 0), page.at(1, 0))
    page.run(0.1)
    return page


def test_only_the_changing_cells_are_marked_and_leaving_takes_the_marks_away(blinker):
    plain = blinker.pixels
    blinker.send("enter-mode", mode="why")
    blinker.run(0.1)
    rows, columns = np.nonzero((blinker.pixels != plain).any(axis=2))
    marked = {blinker.context.viewport.cell_at(x, y) for x, y in zip(columns, rows, strict=True)}
    assert marked == {(-1, 0), (1, 0), (0, -1), (0, 1)}
    blinker.send("leave-mode", mode="why")
    blinker.run(0.1)
    assert (blinker.pixels == plain).all()


@pytest.mark.parametrize("kind", ["mouse", "touch"])
def test_a_tap_asks_and_draws_only_after_leaving(blinker, kind):
    blinker.send("enter-mode", mode="why")
    blinker.drag(blinker.at(0, 1), kind=kind)
    assert (asked(blinker)["cause"], blinker.population) == ("birth", 3)
    blinker.send("leave-mode", mode="why")
    blinker.drag(blinker.at(0, 1), kind=kind)
    assert (blinker.status["why"], blinker.population) == (None, 4)


def test_the_reason_follows_the_cursor_the_mouse_and_the_generations(blinker):
    blinker.send("enter-mode", mode="why")
    blinker.send("cursor")
    assert (blinker.said("announce"), asked(blinker)["cause"]) == (["1, 0: alive"], "loneliness")
    blinker.send("nudge", dx=-1, dy=0)
    blinker.send("confirm")
    assert (asked(blinker)["cause"], blinker.population) == ("survival", 3)
    x, y = blinker.at(0, 1)
    blinker.send("why-point", x=x, y=y)
    assert asked(blinker)["cause"] == "birth"
    blinker.send("step")
    assert asked(blinker)["cause"] == "loneliness"


def test_tiny_cells_are_not_marked(blinker):
    blinker.send("enter-mode", mode="why")
    blinker.send("zoom", factor=1 / 64)
    blinker.run(0.1)
    assert not blinker.status["why"]["marked"]
