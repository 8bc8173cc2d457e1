import random

import pytest

import naive
import playlife
from engine_helpers import GLIDER, live, soup, universe_of
from playlife import PatternError, lexicon
from playlife.analysis import finish
from playlife.analysis.objects import Splitter
from playlife.rules import LIFE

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
    assert playlife.census(universe_of(BLOCK, "B36/S23")) == {"xs4_33": 1}
    assert playlife.census(universe_of(BLOCK + moved(GLIDER, 10**30, 0))) == {"block": 1, "glider": 1}


@pytest.mark.parametrize(("rule", "cause"), [("/2/3", "Life-like"), ("B3/S23:P4,4", "edge of the grid")])
def test_a_census_that_could_be_wrong_is_refused(rule, cause):
    with pytest.raises(PatternError, match=cause):
        playlife.census(universe_of(BLOCK, rule))
