import random
from itertools import product

import pytest

import naive
import playlife
from engine_helpers import GLIDER, live, soup, universe_of
from playlife import PatternError
from playlife.analysis.edges import copies, corners, is_inside
from playlife.analysis.objects import Splitter
from playlife.catalogue import lexicon
from playlife.quadtree.slices import finish
from playlife.rules import LIFE, parse_rule

BLOCK = [(0, 0), (1, 0), (0, 1), (1, 1)]


def moved(cells, dx, dy):
    return [(x + dx, y + dy) for x, y in cells]


def test_the_r_pentomino():
    universe = playlife.load(lexicon.get("R-pentomino").rle)
    assert playlife.census(universe) == {"unsettled": 1}
    universe.advance(1103)
    expected = {"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1}
    assert list(playlife.census(universe).items()) == list(expected.items())
    assert universe.generation == 1103


@pytest.mark.parametrize(
    ("name", "objects"),
    [
        ("bi-block", {"block": 2}),
        ("traffic light", {"blinker": 4}),
        ("honey farm", {"beehive": 4}),
        *(
            (name, {name: 1})
            for name in ("pulsar", "LWSS", "MWSS", "HWSS", "pentadecathlon", "beacon", "toad")
        ),
        *((name, {name: 1}) for name in ("aircraft carrier", "block on table", "queen bee shuttle")),
    ],
)
def test_every_phase_splits_the_same_way(name, objects):
    universe = playlife.load(lexicon.get(name).rle)
    for _ in range(lexicon.get(name).period):
        assert playlife.census(universe) == objects
        universe.advance(1)


@pytest.mark.parametrize(
    ("text", "objects"),
    [
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", {"block": 4}),
        ("2o$2o2$2o$obo$bo!", {"block": 1, "boat": 1}),
        ("2o$2o2$3b2o$3b2o!", {"block": 2}),
        ("2o2b2o$2o2b2o!", {"block": 2}),
        ("2ob2o$2obo$3bo$3b2o!", {"block on table": 1}),  # The table needs its block.
    ],
)
def test_still_lifes_that_stand_close(text, objects):
    assert playlife.census(playlife.load(text)) == objects


def test_a_glider_that_brushes_past_a_block():
    passes = 0
    for offset in range(4, 9):
        block = moved(BLOCK, 5 + offset, 5)
        if naive.run({*GLIDER, *block}, LIFE, 80) == {*moved(GLIDER, 20, 20), *block}:
            passes += 1
            universe = universe_of(GLIDER + block)
            for _ in range(60):
                assert playlife.census(universe) == {"block": 1, "glider": 1}
                universe.advance(1)
    assert 0 < passes < 5  # So the closest miss is among them.


@pytest.mark.parametrize("seed", range(12))
def test_the_objects_of_a_settled_soup_make_the_same_future_alone(seed):
    universe = universe_of(soup(random.Random(seed), LIFE, 0, 0, 16))
    found = playlife.identify(universe)
    universe.advance(found.generation + 200)
    pieces = finish(Splitter(LIFE).split(universe.snapshot()))
    assert playlife.census(universe) == found.output
    assert sorted(cell for piece in pieces for cell in piece.at()) == sorted(live(universe))
    alone = [naive.run(piece.at(), LIFE, 31) for piece in pieces]
    assert alone == [set(piece.at(31)) for piece in pieces]
    universe.advance(31)
    assert set().union(*alone) == live(universe)


def test_objects_lie_across_the_joins_of_a_torus():
    universe = universe_of(GLIDER + moved(BLOCK, 5, -5), "B3/S23:T20,20")
    for _ in range(30):
        assert playlife.census(universe) == {"block": 1, "glider": 1}
        universe.advance(3)


def test_other_rules_and_distances():
    assert playlife.census(universe_of([])) == {}
    assert playlife.census(universe_of(BLOCK, "B36/S23")) == {"block": 1}
    assert playlife.census(universe_of(GLIDER, "B38/S238")) == {"glider": 1}
    assert playlife.census(universe_of([(0, 0), (1, 0), (2, 0)], "B/S12")) == {"xs3_7": 1}
    assert playlife.census(universe_of(BLOCK + moved(GLIDER, 10**30, 0))) == {"block": 1, "glider": 1}


def test_a_rule_without_objects_is_refused():
    with pytest.raises(PatternError, match="Life-like"):
        playlife.census(universe_of(BLOCK, "/2/3"))


GRIDS = ["T24,20", "T24+5,20", "T24,20-3", "K24*,20", "K24,20*+1", "C24,20", "S22", "T0,20"]


@pytest.mark.parametrize("grid", GRIDS)
def test_a_copy_across_a_join_is_where_the_grid_says(grid):
    grid = parse_rule("B3/S23:" + grid).grid
    columns, rows = range(-15, 15), range(grid.top - 1, grid.top + grid.height + 1)
    if grid.width:
        columns = range(grid.left - 1, grid.left + grid.width + 1)
    for place in product(columns, rows):
        if not is_inside(place, grid) and not (grid.kind in "CS" and place in corners(grid, 1)):
            assert place in copies(grid.seen_at(*place), grid, 1)


@pytest.mark.parametrize("grid", GRIDS)
def test_a_block_across_any_join_is_a_block(grid):
    rule = parse_rule("B3/S23:" + grid)
    for corner in ((3, rule.grid.top - 1), (rule.grid.left - 1, 3)):
        universe = universe_of([rule.grid.seen_at(*cell) for cell in moved(BLOCK, *corner)], str(rule))
        assert playlife.census(universe) == {"block": 1}
        assert playlife.identify(universe).name == "block"


@pytest.mark.parametrize(
    ("cells", "grid", "objects"),
    [
        ([*BLOCK, (-10, 0)], "P20,20", {"block": 1, "unsettled": 1}),
        (moved(BLOCK, -10, -10), "P20,20", {"block": 1}),
        ([(-10, 0), (-10, 1), (-10, 2)], "P20,20", {"unsettled": 1}),  # A blinker has no room here.
        ([(-10, 0), (-9, 0), (-9, 1), (-9, 2), (-10, 2)], "P20,20", {"unsettled": 1}),
        ([(-10, 0), (-9, 0), (-9, 1), (-9, 2), (-9, 3), (-10, 3)], "P20,20", {"unsettled": 1}),
        ([(x, y) for x in range(-2, 2) for y in (-2, 0)], "T4,4", {"edge_xs8_f0f": 1}),
    ],
)
def test_what_lies_at_an_edge(cells, grid, objects):
    assert playlife.census(universe_of(cells, "B3/S23:" + grid)) == objects


@pytest.mark.parametrize("grid", [*GRIDS[:-1], "P24,20", "P12,12", "T7,7"])
def test_a_bounded_board_splits_into_objects_that_go_on_as_they_say(grid):
    rule = parse_rule("B3/S23:" + grid)
    for seed in range(3):
        side = rule.grid.height
        universe = universe_of(soup(random.Random(seed), LIFE, -(side // 2), -(side // 2), side), str(rule))
        for generations in (5, 3000):
            universe.advance(generations)
            pieces = finish(Splitter(rule).split(universe.snapshot()))
            homes = {copy: cell for cell in live(universe) for copy in (cell, *copies(cell, rule.grid))}
            assert sorted(homes[cell] for piece in pieces for cell in piece.at()) == sorted(live(universe))
            for piece in pieces:
                if piece.cycle and not piece.cycle.moves:
                    alone = {homes[cell] for cell in piece.at()}
                    run = universe_of(list(alone), str(rule))
                    run.advance(piece.cycle.period)
                    assert live(run) == alone
        assert all(piece.cycle for piece in pieces)


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_only_live_cells_are_counted_among_trails(rule):
    universe = universe_of([*((x, y, 1) for x, y in GLIDER), *((x - 9, y, 3) for x, y in BLOCK)], rule)
    universe.advance(50)
    assert playlife.census(universe) == {"block": 1, "glider": 1}
    universe.paint([(-10, 0)], 6)
    assert playlife.census(universe) == {"glider": 1, "unsettled": 1}
