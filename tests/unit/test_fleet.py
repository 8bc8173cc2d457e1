"""A fleet keeps its picture for ever."""

import numpy as np
import pytest

import playlife
from playlife.labs.fleet import fleet
from playlife.public.sources import snapshot_of
from playlife.snapshot import Snapshot


def flown(pattern, generations):
    universe = playlife.load(playlife.read(pattern).dumps())
    start = universe.cells()
    universe.advance(generations)
    return start, universe


@pytest.mark.parametrize("seed", range(11))
def test_any_fleet_is_merely_moved(seed):
    random = np.random.default_rng(seed)
    bitmap = random.random(random.integers(8, 30, 2)) < (seed + 1) / 11  # The last is solid.
    start, universe = flown(fleet(bitmap), 4 * 250)
    assert universe.rule == "B3/S23"
    assert len(start) == 9 * bitmap.sum() > 0
    assert np.array_equal(universe.cells(), start - [2 * 250, 0, 0])


def test_ships_stand_where_the_dots_are():
    cells = fleet([[1, 0, 0], [1, 0, 1]]).cells()
    assert {(x // 7, y // 6) for x, y, _ in cells.tolist()} == {(0, 0), (0, 1), (2, 1)}


@pytest.mark.parametrize("step", [(6, 0), (0, 5)])
def test_ships_one_cell_closer_would_collide(step):
    ship = snapshot_of(fleet([[1]])).cells
    start, universe = flown(Snapshot(ship.combined(ship.moved(*step), "or")), 40)
    assert not np.array_equal(universe.cells(), start - [20, 0, 0])


@pytest.mark.parametrize("bitmap", [[1, 0], [[0, 2]], [[0.5]]])
def test_what_is_no_bitmap_is_refused(bitmap):
    with pytest.raises(playlife.PatternError, match="rows of 0 and 1"):
        fleet(bitmap)
