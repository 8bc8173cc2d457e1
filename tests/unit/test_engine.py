import random
from collections import Counter

import numpy as np
import pytest

import naive
from engine_helpers import GLIDER, live, soup, universe_of
from playlife.engine.tiles import tiles
from playlife.errors import MemoryBudgetError, PatternError
from playlife.quadtree import Quadtree
from playlife.rules import Totalistic, parse_rule
from playlife.snapshot import Snapshot


def test_every_circuit_follows_its_rule_on_all_512_neighbourhoods():
    rng = random.Random(0)
    inputs = [(sum((case >> cell & 1) << case for case in range(512)),) for cell in range(9)]
    for _ in range(300):
        birth, survival = (frozenset(rng.sample(range(9), rng.randrange(10))) for _ in range(2))
        (circuit,) = Totalistic(birth - {0}, survival).circuits()
        (result,) = circuit.combine(*(circuit.summarise(*inputs[row : row + 3]) for row in (0, 3, 6)))
        for case in range(512):
            assert result >> case & 1 == (
                (case & ~16).bit_count() in (survival if case & 16 else birth - {0})
            )


GRIDS = [
    "",
    ":T1,1",
    ":T2,40",
    ":T64,32",
    ":T64,64",
    ":T9,128",
    ":T33,65",
    ":T0,7",
    ":T70,0",
    ":P1,9",
    ":P64,64",
    ":P31,0",
    ":P45,37",
]


@pytest.mark.parametrize("name", ["B3/S23", "B1256/S048"])
@pytest.mark.parametrize("grid", GRIDS)
def test_steps_and_edits_match_the_naive_twin(name, grid, either_mode):
    rng, rule = random.Random(grid), parse_rule(name + grid)
    cells = soup(rng, rule, -33, -33, 20) | soup(rng, rule, -4, -4, 8)
    universe = universe_of(cells, name + grid)
    for _ in range(30 if name == "B3/S23" else 5):
        generations = rng.randrange(6)
        universe.advance(generations)
        cells = naive.run(cells, rule, generations)
        if rng.random() < 0.4:
            stroke, state = (
                soup(rng, rule, rng.randrange(-36, 32), rng.randrange(-36, 32), 4),
                rng.randrange(2),
            )
            universe.paint(stroke, state)
            cells = cells | stroke if state else cells - stroke
        assert live(universe) == cells
        assert universe.population == len(cells)


def test_an_edit_wakes_sleeping_tiles_for_good():
    universe = universe_of([(31, 31), (32, 31), (31, 32), (32, 32)])
    universe.advance(10**30 + 1)
    universe.paint([(10, 10)], 1)
    for _ in range(4):
        universe.advance(1)
        assert universe.population == 4


def test_a_generation_can_be_read_and_edited_while_half_done(monkeypatch, either_mode):
    monkeypatch.setattr(tiles, "SLICE", 1)
    rng, rule = random.Random(5), parse_rule("B3/S23:T900,700")
    cells = {(x + i, y + j) for x in range(-440, 440, 32) for y in range(-340, 340, 32) for i, j in GLIDER}
    universe = universe_of(cells, str(rule))
    assert universe.advance_within(1, 0) == 0
    for _ in range(12):
        stroke = soup(rng, rule, rng.randrange(-450, 450), rng.randrange(-350, 350), 9)
        universe.paint(stroke, 1)
        cells |= stroke
        for _ in range(rng.randrange(6)):
            cells = naive.run(cells, rule, universe.advance_within(1, 0))
        assert live(universe) == cells


@pytest.mark.parametrize("side", [10**6, 10**18])
def test_a_glider_crosses_the_corner_of_a_vast_torus(side):
    corner = side // 2 - 4
    universe = universe_of([(corner + x, corner + y) for x, y in GLIDER], f"B3/S23:T{side},{side}")
    universe.advance(40)
    assert live(universe) == {(corner + 10 - side + x, corner + 10 - side + y) for x, y in GLIDER}


def test_a_glider_leaves_no_tiles_behind():
    universe = universe_of([(10**40 + x, y) for x, y in GLIDER], memory_budget=2**18, algorithm="tiles")
    universe.advance(400_000)
    assert universe.bounds == (10**40 + 100_000, 100_000, 3, 3)


def test_the_memory_budget_stops_growth_with_the_pattern_intact():
    tight, roomy = (
        universe_of([(0, 0)], "B1/S1", memory_budget=budget, algorithm="tiles") for budget in (2**20, 2**28)
    )
    with pytest.raises(MemoryBudgetError, match="1 MiB"):
        tight.advance(10**6)
    roomy.advance(tight.generation)
    assert tight.generation > 100
    assert tight.snapshot() == roomy.snapshot()


@pytest.mark.parametrize("shrink", [0, 1, 2, 3, 4, 5, 7, 40, 80])
@pytest.mark.parametrize("grid", ["", ":T90,77"])
def test_samples_match_counted_cells(shrink, grid, either_mode):
    cells = soup(random.Random(shrink), parse_rule("B3/S23" + grid), -70, -50, 120) | {(44, -38)}
    left, top, width, height = (
        (-61 >> shrink) - 1,
        (-35 >> shrink) - 1,
        (100 >> shrink) + 3,
        (70 >> shrink) + 3,
    )
    counts = Counter((x >> shrink, y >> shrink) for x, y in cells)
    exact = np.array([[counts[left + x, top + y] / 4**shrink for x in range(width)] for y in range(height)])
    picture = universe_of(cells, "B3/S23" + grid).sample(left, top, width, height, shrink)
    assert ((picture > 0) == (exact > 0)).all()
    assert np.abs(picture - exact * (255 if shrink else 1)).max() <= (1 if shrink else 0)


def test_bad_requests_change_nothing():
    universe = universe_of(GLIDER, "B3/S23:P8,8")
    universe.paint([(4, 0)], 1)
    with pytest.raises(PatternError, match="-1"):
        universe.advance(-1)
    with pytest.raises(PatternError, match="no state 2"):
        universe.paint([(0, 0)], 2)
    with pytest.raises(PatternError, match="does not fit"):
        universe.restore(Snapshot(Quadtree.from_cells([(9, 9)]), parse_rule("B3/S23:T8,8")))
    assert (live(universe), universe.generation) == (set(GLIDER), 0)
