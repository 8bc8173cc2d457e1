import random

import pytest

import naive
from engine_helpers import GLIDER, live, soup, universe_of
from playlife.engine.ever_alive import EverAliveTracker
from playlife.rules import parse_rule


@pytest.mark.parametrize("name", ["B3/S23", "B36/S23:T20,17"])
def test_marks_every_cell_that_lived_across_edits(name):
    rng, rule = random.Random(3), parse_rule(name)
    universe = universe_of(soup(rng, rule, -5, -5, 10), name)
    tracker, ever = EverAliveTracker(universe.snapshot()), set()
    for _ in range(4):
        cells = live(universe)
        for _ in range(9):
            ever |= cells
            cells = naive.step(cells, rule)
        universe.advance(9)
        assert tracker.catch_up(universe.generation, 60)
        ever |= cells
        picture = tracker.sample(-50, -50, 100, 100, 0)
        assert {(x - 50, y - 50) for y, x in zip(*picture.nonzero(), strict=True)} == ever
        universe.paint(soup(rng, rule, -9, -9, 5), rng.randrange(2))
        tracker.rebase(universe.snapshot())


def test_a_gliders_trail_is_counted_over_a_trillion_generations():
    tracker = EverAliveTracker(universe_of(GLIDER).snapshot())
    tracker.catch_up(400, 60)
    near = tracker.count
    tracker.catch_up(404, 60)
    each_lap = tracker.count - near
    assert tracker.catch_up(400 + 4 * 10**12, 60)
    assert tracker.count == near + each_lap * 10**12
