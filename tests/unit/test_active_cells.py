"""The list of active cells against the naive twin, and the selector's use of it."""

import itertools
import random

import numpy as np
import pytest

import naive_families
from playlife.engine import Simulation, pace
from playlife.engine.active import active_cells
from playlife.engine.active.active_cells import ActiveCells
from playlife.engine.active.influence import Influence
from playlife.engine.hashlife.hashlife import HashLife
from playlife.engine.leaf_list import LeafList
from playlife.engine.tiles.tiles import Tiles
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import finish
from playlife.rules import parse_rule
from playlife.rules.circuits import planes_for
from playlife.snapshot import Snapshot


def ant_rule():
    """Langton's ant. States 0 and 1 are colours, and 2 + 4 × colour + heading is an ant, with headings N, E, S, W."""
    lines = ["@RULE Ant", "@TABLE", "n_states:10", "neighborhood:vonNeumann", "symmetries:none"]
    lines += [f"var {name}={{0,1,2,3,4,5,6,7,8,9}}" for name in "abcd"]
    for colour, heading in itertools.product(range(2), range(4)):
        ant, leaving, around = 2 + 4 * colour + heading, (heading + 1 + 2 * colour) % 4, list("abcd")
        lines.append(f"{ant},a,b,c,d,{1 - colour}")
        around[(leaving + 2) % 4] = str(ant)
        lines += [f"{under},{','.join(around)},{2 + 4 * under + leaving}" for under in range(2)]
    return parse_rule("Ant", ["\n".join(lines)])


def random_rule(rng):
    """A few random transitions in the Moore neighbourhood, of which each needs a state above 1."""
    lines = ["@RULE Random", "@TABLE", "n_states:5", "neighborhood:Moore", "symmetries:none"]
    lines += [f"var {name}={{0,1,2,3,4}}" for name in "abcdefghi"]
    for _ in range(10):
        cells = list("abcdefghi")
        cells[rng.randrange(9)] = str(rng.randrange(2))
        cells[rng.randrange(9)] = str(rng.randrange(2, 5))
        lines.append(",".join([*cells, str(rng.randrange(5))]))
    return parse_rule("Random", ["\n".join(lines)])


ANT = ant_rule()


def tree_of(cells):
    return Quadtree.from_cells([(*cell, state) for cell, state in cells.items()])


def listed(cells, rule=ANT, budget=2**28, origin=0):
    leaves = LeafList.of(tree_of(cells), origin, 0, planes_for(rule.states))
    return finish(ActiveCells.taking_over(leaves, rule, 0, budget))


def run_to(algorithm, generation):
    while algorithm.generation < generation and not algorithm.outgrown:
        algorithm.advance(generation - algorithm.generation)


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize("seed", range(8))
def test_steps_match_the_naive_twin_as_the_board_grows(seed, monkeypatch):
    monkeypatch.setattr(active_cells, "SPARE_LEAVES", 1)
    rng, origin = random.Random(seed), 2**200 * (seed % 2)
    rule, generations = (ANT, 60) if seed < 2 else (random_rule(rng), 18)
    cells = {
        (origin + rng.randrange(16), rng.randrange(16)): rng.randrange(1, rule.states) for _ in range(12)
    }
    algorithm = listed(cells, rule, origin=origin)
    for generation in range(1, generations + 1):
        run_to(algorithm, generation)
        if algorithm.generation < generation:
            assert algorithm.active > active_cells.MOST_ACTIVE
            break
        cells = naive_families.step(cells, rule, 0)
        assert algorithm.population() == len(cells)
    assert algorithm.cells() == tree_of(cells)
    assert algorithm.states([*cells, (-(10**30), 0)]) == [*cells.values(), 0]


def test_an_ant_can_change_only_its_own_cell_and_the_next():
    influence = Influence(ANT.transition)
    masks = finish(influence.masks(finish(influence.quiet_states())))
    assert [int(mask).bit_count() for mask in masks[:10]] == [0, 0] + [2] * 8


@pytest.mark.usefixtures("either_mode")
def test_a_highway_outgrows_the_budget_with_the_cells_intact():
    algorithm, twin = listed({(0, 0): 2}, budget=2**22), Simulation(Snapshot(tree_of({(0, 0): 2}), ANT))
    run_to(algorithm, 10**6)
    assert 15_000 < algorithm.generation < 10**6
    twin.advance(algorithm.generation)
    assert algorithm.cells() == twin.snapshot().cells


def test_it_declines_a_busy_or_scattered_board_and_leaps_over_a_settled_one():
    assert listed({(x, y): 2 for x in range(30) for y in range(30)}) is None
    assert listed({(0, 0): 2, (10**9, 0): 2}) is None
    settled = listed({(0, 0): 1})
    run_to(settled, 10**30)
    assert (settled.generation, settled.population()) == (10**30, 1)


@pytest.fixture
def ant_on_the_list(monkeypatch):
    """A run on a clock where HashLife is slow, and the same run on tiles."""
    now, advance = [0.0], HashLife.advance

    def ticking():
        now[0] += 0.01
        return now[0]

    def slow(self, limit):
        now[0] += 1
        return advance(self, limit)

    monkeypatch.setattr(pace, "clock", ticking)
    monkeypatch.setattr(pace, "LEAF_SECONDS", 1)
    monkeypatch.setattr(HashLife, "advance", slow)
    monkeypatch.setattr(active_cells, "SLICE", 500)
    start = Snapshot(tree_of({(-7, 5): 2}), ANT)
    universe, twin = Simulation(start, memory_budget=2**24), Simulation(start, algorithm="tiles")
    for _ in range(1000):
        twin.advance(universe.advance_within(10**5, 0))
        if isinstance(universe._selector.algorithm, ActiveCells):
            return universe, twin
    pytest.fail("The selector never chose the list.")


@pytest.mark.parametrize("shrink", [0, 1, 4, 5, 7, 70])
def test_draws_and_traces_as_tiles_do(ant_on_the_list, shrink):
    universe, twin = ant_on_the_list
    while universe.generation < 12_000:
        counts, expected = universe.trace(400), []
        while len(expected) < len(counts):
            expected += twin.trace(len(counts) - len(expected))
        assert counts == expected
    for view in ((-21 >> shrink, -9 >> shrink, (50 >> shrink) + 2, (37 >> shrink) + 2), (10**30, 0, 4, 4)):
        assert np.array_equal(universe.sample(*view, shrink), twin.sample(*view, shrink))
    assert isinstance(universe._selector.algorithm, ActiveCells)


def test_an_edit_hands_over_to_tiles(ant_on_the_list):
    for universe in ant_on_the_list:
        universe.paint([(3, 3)], 7)
        assert isinstance(universe._selector.algorithm, Tiles)
        universe.advance(300)
    assert ant_on_the_list[0].snapshot() == ant_on_the_list[1].snapshot()


def test_a_run_goes_on_after_outgrowing_the_list(ant_on_the_list):
    for universe in ant_on_the_list:
        universe.advance(100_000)
    assert not isinstance(ant_on_the_list[0]._selector.algorithm, ActiveCells)
    assert ant_on_the_list[0].snapshot() == ant_on_the_list[1].snapshot()
