"""A small pattern held as one integer behaves exactly as the same cells held as a tree."""

import operator
import pickle
import random
from dataclasses import replace

import numpy as np
import pytest

import playlife
from playlife import PatternError
from playlife.analysis import identity
from playlife.analysis.small_cycles import small_cycle
from playlife.compiler.kernel import bounds_checked
from playlife.engine import Simulation
from playlife.engine.bitmaps import advanced
from playlife.formats.standard import rle, small_runs
from playlife.quadtree import Quadtree, Rect, nodes
from playlife.quadtree.bitmap import SIDE
from playlife.quadtree.matching import places_in_bitmap, places_of
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

SIDES = (1, 2, 5, 16, 17, 40, SIDE - 9, SIDE - 2, SIDE - 1, SIDE)
RULES = (
    "B3/S23",
    "B36/S23",
    "B2/S",
    "B/S",
    "B/S012345678",
    "B1357/S02468",
    "B2-a/S12",
    "B2ce3ai5-k/S1e23-q4z6c",
    "B2/S34H",
    "B13/S012V",
    "B03/S23",
    "B0123478/S34678",
    "W30",
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
)


def both_forms(rng, sides=SIDES, far=(0, 0, 0, -(2**70))):
    """Random cells as a bitmap, as a tree that was built without one, and as a set."""
    width, height, x, y = rng.choice(sides), rng.choice(sides), rng.randint(-9, 9), rng.randint(-9, 9)
    x += rng.choice(far)
    drawn = np.random.default_rng(rng.getrandbits(32)).random((height, width)) < rng.choice((0.03, 0.4, 1))
    drawn[rng.randrange(height), 0] = drawn[rng.randrange(height), -1] = True
    small, tree = Quadtree.from_array(drawn, x, y), Quadtree.from_array(np.pad(drawn, (0, SIDE)), x, y)
    assert small.bitmap and not tree.bitmap
    return small, tree, {(x + across, y + down) for down, across in np.argwhere(drawn).tolist()}


def points(cells):
    rows = cells.cells().tolist()
    assert rows == sorted(rows, key=lambda row: row[1::-1]) and all(row[2] == 1 for row in rows)
    return {(x, y) for x, y, _ in rows}


def pattern(cells):
    return playlife.read(Snapshot(cells))


@pytest.mark.parametrize("seed", range(40))
def test_the_two_forms_measure_move_and_write_alike(seed):
    rng = random.Random(seed)
    small, tree, cells = both_forms(rng)
    assert points(small) == points(tree) == points(tree.small) == cells
    assert points(Quadtree(small.nodes, small.x, small.y)) == cells
    assert (small.population, small.bounds) == (tree.population, tree.bounds)
    assert small == tree == small == pickle.loads(pickle.dumps(small)) and hash(small) == hash(tree)
    assert small != tree.moved(0, 1) and small != small.moved(1, 0)
    assert len({pattern(small), pattern(tree)}) == 1
    assert hash(pattern(small)) != hash(pattern(small).shift(1, 0))
    area = Rect(small.x + rng.randint(-20, 20), small.y + rng.randint(-20, 20), 30, 25)
    for rect in (area, small.bounds):
        assert np.array_equal(small.to_array(rect), tree.to_array(rect))
    corner = small.x - rng.randint(-2, 40), small.y - rng.randint(-2, 40), rng.choice((1, 4, 9, 70))
    for change in (
        lambda each: each.flipped("x"),
        lambda each: each.flipped("y"),
        lambda each: each.transposed(),
        lambda each: each.turned(seed),
        lambda each: each.framed(*corner),
        lambda each: each.cropped(area),
    ):
        ours, theirs = change(small), change(tree)
        assert (points(ours), ours.bounds) == (points(theirs), theirs.bounds)
    for format in ("rle", "cells"):
        assert pattern(small).dumps(format) == pattern(tree).dumps(format)


@pytest.mark.parametrize("seed", range(40))
def test_combining_is_that_of_sets(seed):
    rng = random.Random(seed)
    (a, a_tree, a_cells), (b, _, b_cells) = both_forms(rng, far=[0]), both_forms(rng, far=[0])
    for merge in (operator.or_, operator.and_, operator.xor, operator.sub):
        ours, theirs = merge(pattern(a), pattern(b)), merge(pattern(a_tree), pattern(b))
        assert points(ours) == merge(a_cells, b_cells)
        assert (ours, hash(ours), ours.bounds) == (theirs, hash(theirs), theirs.bounds)
    assert points(a.combined(b, "xor")) == a_cells ^ b_cells and not a.combined(a, "xor").bounds


@pytest.mark.parametrize("seed", range(12))
def test_finding_agrees_with_the_tree(seed):
    rng = random.Random(seed)
    part, _, _ = both_forms(rng, (1, 2, 3), far=[0])
    dust = np.random.default_rng(seed).random((12, SIDE)) < 0.06
    whole = Quadtree.from_array(dust, 3, -4)
    for x in (3, 60, 3 + SIDE - part.bounds.width):
        whole = whole.combined(part.moved(x - part.x, 12 - part.y), "or")
    found = places_in_bitmap(part, whole)
    assert len(found) >= 3 and found == [(x, y) for x, y, _ in places_of(part, whole).cells().tolist()]


def test_a_part_is_not_found_across_the_end_of_a_row():
    assert playlife.read(f"{SIDE - 1}bo$o!").find(playlife.read("o2bo!")) == []


@pytest.mark.parametrize("rule", RULES)
def test_stepping_agrees_with_a_universe(rule):
    rng, ran = random.Random(rule), 0
    for generations in (1, 1, 2, 3, 8, 9, 16, 17, 31, 75, 150, 401):
        small, tree, _ = both_forms(rng, SIDES if generations < 50 and generations % 2 else (5, 16), far=[0])
        start = Snapshot(small, parse_rule(rule), rng.randrange(4), name="kept")
        universe = Simulation(replace(start, cells=tree), algorithm="tiles")
        universe.advance(generations)
        assert playlife.read(start).after(generations)._present() == universe.snapshot()
        ran += advanced(start, generations).generation > start.generation
    assert ran >= 3


@pytest.mark.parametrize("name", ["glider", "LWSS", "blinker", "pulsar", "diehard", "o!", "pi-heptomino"])
def test_a_run_that_settles_or_reaches_an_edge_of_the_board(name):
    for quarters in range(4):
        start = playlife.read(name).turn(quarters)
        universe = Simulation(start._present(), algorithm="tiles")
        for generations in (17, 18, 125, 250, 601):
            universe.advance(generations - universe.generation)
            assert start.after(generations)._present() == universe.snapshot()
        with bounds_checked():
            assert advanced(start._present(), 601).generation > 100


def test_rle_is_read_as_it_is_without_the_short_cuts(monkeypatch):
    rng, texts = random.Random(1), []
    items = ["b", "o", "o", "$", "2o", "3b", "12o", "2$"] * 8 + [
        "0o",
        "03b",
        "125b",
        "126o",
        "124$",
        "7",
        "\n",
    ]
    headers = ["", "", "x = 3, y = 3\n", "x = 0, y = 0, rule = B63/S23\n", "x = 9, y = 1, rule = B3/S23\n"]
    headers += ["#CXRLE Pos=-7,12 Gen=5\nx = 1, y = 2, rule = B03/S\n", "#CXRLE Pos=1,2\nx = 4, y = 4\n"]
    for _ in range(600):
        data = "".join(rng.choices(items, k=rng.choice((1, 2, 3, 6, 30))))
        texts.append(rng.choice(headers) + data + rng.choice(("!", "!\n")))

    def outcome(text):
        try:
            return playlife.read(text)._present()
        except PatternError as error:
            return str(error)

    assert sum(rle.read_plain(text) is not None for text in texts) > 300
    quick = [*map(outcome, texts)]
    monkeypatch.setattr(small_runs, "read", lambda *_: None)
    assert quick == [*map(outcome, texts)]


@pytest.mark.parametrize(
    "source, rule",
    [
        (name, "B3/S23")
        for name in ("block", "bi-block", "pulsar", "glider", "LWSS", "pentadecathlon", "clock")
    ]
    + [(name, "B3/S23") for name in ("mold", "queen bee shuttle", "loafer", "figure-8", "3o5b2o$8b2o!")]
    + [("glider", "B36/S23"), ("glider", "B3/S2-i34q"), ("o$bo!", "B2/S"), ("2o!", "B2/S013V")],
)
def test_identify_agrees_with_the_general_way(source, rule, monkeypatch):
    start = playlife.read(source, rule=rule).after(1).shift(-7, 3)
    cycle = small_cycle(start._present(), 60_000)
    assert cycle
    limits = 60_000, 16 * cycle.period
    quick = [playlife.identify(start, limit) for limit in limits]
    monkeypatch.setattr(identity, "small_cycle", lambda *_: None)
    for ours, limit in zip(quick, limits, strict=True):
        theirs = playlife.identify(start, limit)
        assert ours == theirs
        assert (ours.period_map, ours.phase_populations) == (theirs.period_map, theirs.phase_populations)


@pytest.mark.parametrize("seed", range(10))
def test_few_leaves_are_assembled_as_many_are(seed, monkeypatch):
    rng = random.Random(seed)
    reach = rng.choice((40, 3000, 2**70))
    cells = [(rng.randrange(reach) & ~7, rng.randrange(reach) & ~7, rng.choice((1, 5))) for _ in range(30)]
    few = Quadtree.from_cells(cells)
    monkeypatch.setattr(nodes, "_FEW_LEAVES", -1)
    many = Quadtree.from_cells(cells)
    assert few.cells().tolist() == many.cells().tolist() and few.nbytes == many.nbytes


@pytest.mark.parametrize("seed", range(6))
def test_finding_in_a_wide_pattern_agrees_with_the_tree(seed):
    rng = np.random.default_rng(seed)
    drawn = rng.random((40, 300)) < (0.03, 0.3)[seed % 2]
    part = Quadtree.from_array([[[1]], [[1, 1], [1, 1]], [[1, 0, 0, 1]]][seed % 3], -2, 5)
    drawn[:3] = False
    whole = Quadtree.from_array(drawn, 7, -3)
    for x in (7, 150, 307 - part.bounds.width):
        whole = whole.combined(part.moved(x - part.x, -3 - part.y), "or")
    found = places_in_bitmap(part, whole)
    assert len(found) >= 3 and found == [(x, y) for x, y, _ in places_of(part, whole).cells().tolist()]
