"""Work on a huge board comes in slices. Small slices here make a small board stand for one."""

import itertools
import random

import numpy as np
import pytest

from playlife import formats
from playlife.engine import Simulation, pace, selector, trial
from playlife.engine.hashlife import hashlife
from playlife.engine.tiles import memory, tiles
from playlife.formats.standard import macrocell
from playlife.quadtree import Quadtree, slices
from playlife.quadtree.interning import interning
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot


def soup(side, rule="B3/S23", states=2):
    cells = np.random.default_rng(side).integers(0, states, (side, side))
    return Snapshot(Quadtree.from_array(cells, -70, -50), parse_rule(rule))


def counted(work):
    """The result, and how often the work paused."""
    pauses = 0
    try:
        while True:
            next(work)
            pauses += 1
    except StopIteration as end:
        return end.value, pauses


@pytest.mark.parametrize("kind", [np.uint8, np.int32, np.int64])
@pytest.mark.parametrize("batch", [1, 7, 300])
def test_interning_keeps_each_row_once(kind, batch, monkeypatch):
    monkeypatch.setattr(slices, "BATCH", batch)
    rows = np.random.default_rng(batch).integers(0, 3, (200, 4)).astype(kind)
    (distinct, places), pauses = counted(interning(rows))
    assert (distinct[places] == rows).all()
    assert sorted(distinct.tolist()) == sorted(map(list, {(0, 0, 0, 0), *map(tuple, rows.tolist())}))
    assert not distinct[0].any()
    assert bool(pauses) == (batch < len(rows))


@pytest.mark.parametrize(("rule", "states"), [("B3/S23", 2), ("/2/3", 3)])
def test_macrocell_is_the_same_text_in_slices(rule, states, monkeypatch):
    pattern = soup(100, rule, states)
    whole = formats.write(pattern, "mc")
    monkeypatch.setattr(slices, "BATCH", 40)
    text, pauses = counted(macrocell.writing(pattern))
    assert text == whole
    assert pauses > 10


def test_a_snapshot_in_slices_is_of_its_first_moment(monkeypatch):
    universe, twin = Simulation(soup(150), algorithm="tiles"), Simulation(soup(150), algorithm="tiles")
    universe.advance(3)
    twin.advance(3)
    before = twin.snapshot()
    twin.advance(2)
    twin.paint([(900, 900)], 1)
    after = twin.snapshot()
    monkeypatch.setattr(slices, "BATCH", 20)
    work = universe.snapshotting()
    next(work)
    universe.advance(2)
    assert not universe.snapshot_within(0)
    universe.paint([(900, 900)], 1)
    assert counted(work)[0] == before
    assert universe.snapshot() == after


def test_the_tile_store_grows_in_slices_that_reading_and_editing_may_interrupt(monkeypatch):
    start, rng = soup(200, "B2/S"), random.Random(1)
    twin = Simulation(soup(200, "B2/S:P4000,4000"))
    monkeypatch.setattr(memory, "CHUNK", 30)
    monkeypatch.setattr(memory, "FIRST_CAPACITY", 256)
    universe, idle = Simulation(start, algorithm="tiles"), 0
    while universe.generation < 560:
        done = universe.advance_within(50, 0)
        twin.advance(done)
        idle += not done
        point = rng.randrange(-70, 130), rng.randrange(-50, 150)
        assert (universe.population, universe.state_at(*point)) == (twin.population, twin.state_at(*point))
        if not done and idle == 12:
            state = 1 - twin.state_at(*point)
            universe.paint([point], state)
            twin.paint([point], state)
    assert idle > 24
    assert universe.snapshot().cells == twin.snapshot().cells


@pytest.mark.parametrize(("rule", "states"), [("B3/S23", 2), ("Langtons-Loops", 8)])
def test_each_algorithm_takes_over_in_slices(rule, states, monkeypatch):
    monkeypatch.setattr(hashlife, "INSERTED", 9)
    monkeypatch.setattr(tiles, "FLIPPED", 9)
    start = soup(90, rule, states)
    leaves = selector.AlgorithmSelector(start, 2**26, "tiles").algorithm.leaf_list()
    forest = hashlife.HashLife(Quadtree.empty(), start.rule, 0, 2**26)
    _, planting = counted(forest.starting_over(leaves, 0))
    store, flipping = counted(tiles.Tiles.taking_over(forest.leaves_if_few(1000), start.rule, 0, 2**26))
    assert forest.cells() == store.cells() == start.cells
    assert min(planting, flipping) > 3


@pytest.mark.parametrize("seed", range(4))
def test_tracing_and_editing_may_come_in_the_middle_of_a_change_of_algorithm(seed, monkeypatch):
    ticks, rng = itertools.count(), random.Random(seed)
    monkeypatch.setattr(pace, "clock", lambda: next(ticks))
    monkeypatch.setattr(trial, "THINNING", 0)
    monkeypatch.setattr(pace, "LEAF_SECONDS", 1)
    monkeypatch.setattr(tiles, "SLICE", 200)
    monkeypatch.setattr(hashlife, "INSERTED", 20)
    universe, twin = Simulation(soup(90)), Simulation(soup(90), algorithm="tiles")
    twin.advance(len(universe.trace(5)))
    used = set()
    for _ in range(150):
        twin.advance(len(universe.trace(3)) if rng.random() < 0.1 else universe.advance_within(500, 0))
        if rng.random() < 0.05:
            point = rng.randrange(20), rng.randrange(20)
            universe.paint([point], 1)
            twin.paint([point], 1)
        assert (universe.generation, universe.population) == (twin.generation, twin.population)
        used.add(type(universe._selector.algorithm))
    assert used == {tiles.Tiles, hashlife.HashLife}
