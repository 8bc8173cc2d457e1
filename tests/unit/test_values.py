"""Patterns as values: their laws, with dictionaries of cells as the naive twin."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playlife
from playlife import Pattern, PatternError, read
from playlife.quadtree import Quadtree
from playlife.snapshot import Snapshot

GLIDER = read("bo$2bo$3o!")
BLOCK = read("2o$2o!")
GUN = read("Gosper glider gun")
FOUR_STATES = playlife.Rule("B2/S/C4")

law = settings(max_examples=30, deadline=None, derandomize=True, database=None)
near = st.integers(-20, 20)
distances = near | st.integers(-(2**70), 2**70)


def pattern_of(cells, rule=GLIDER.rule):
    return Pattern(
        Snapshot(Quadtree.from_cells([(x, y, state) for (x, y), state in cells.items()])), rule=rule
    )


def cells_of(pattern):
    return {(x, y): state for x, y, state in pattern.cells().tolist()}


def cell_maps(side, states, least=0):
    points = st.tuples(st.integers(-1, side - 2), st.integers(-1, side - 2))
    return st.dictionaries(points, st.integers(1, states - 1), min_size=least, max_size=25)


lives = st.builds(Pattern.shift, cell_maps(6, 2).map(pattern_of), near, near)


@law
@given(cell_maps(6, 4), cell_maps(6, 4), distances)
def test_operators_go_by_position(a, b, dx):
    p, q = (pattern_of(cells, FOUR_STATES).shift(dx, 3) for cells in (a, b))
    only_a, only_b = ({at: one[at] for at in one.keys() - other} for one, other in ((a, b), (b, a)))
    results = [cells_of(each.shift(-dx, -3)) for each in (p | q, p & q, p ^ q, p - q)]
    assert results == [a | b, {at: a[at] for at in a.keys() & b}, only_a | only_b, only_a]


@law
@given(lives, lives, lives)
def test_the_laws_of_sets(p, q, r):
    assert p | q == q | p == (p ^ q) | (p & q)
    assert p & (q | r) == (p & q) | (p & r)
    assert p - (q | r) == (p - q) & (p - r)
    assert p ^ q ^ q == p


@law
@given(lives, st.integers(-9, 9))
def test_turns_and_flips(p, quarters):
    assert cells_of(p.turn(1)) == {(-y, x): 1 for x, y in cells_of(p)}
    assert cells_of(p.flip("x")) == {(-x, y): 1 for x, y in cells_of(p)}
    assert p.flip("x").flip("y") == p.turn(2)
    assert p.turn(quarters).turn(1) == p.turn(quarters + 1)
    assert p.turn(quarters).turn(-quarters) == p == p.flip("y").flip("y")


@law
@given(lives, distances, distances, st.integers(0, 9), st.integers(0, 9))
def test_time_adds_up_and_commutes_with_every_move(p, dx, dy, first, second):
    def moved(pattern):
        return pattern.turn(first).flip("x").shift(dx, dy)

    assert moved(p).after(first).after(second) == moved(p.after(first + second))


@pytest.mark.parametrize("grid", ["T8,8", "T7,7", "P6,6"])
def test_a_bounded_grid_turns_about_its_middle(grid):
    p = read(f"x = 3, y = 3, rule = B3/S23:{grid}\nbo$2bo$3o!")
    for move in (lambda p: p.turn(1), lambda p: p.flip("x"), lambda p: p.flip("y")):
        assert move(p).after(13) == move(p.after(13))
    with pytest.raises(PatternError, match="does not fit"):
        p.shift(8, 0)


@law
@given(cell_maps(40, 4), distances, distances)
def test_equal_patterns_hash_alike_however_their_trees_are_cut(cells, dx, dy):
    p = pattern_of(cells, FOUR_STATES)
    far = pattern_of({(dx, dy): 3}, FOUR_STATES) - p
    for twin in ((p | far) - far, p.turn(1).turn(3), read(p.dumps("mc")), pickle.loads(pickle.dumps(p))):
        assert (type(twin), twin, hash(twin)) == (Pattern, p, hash(p))


def test_equality_counts_cells_place_and_rule_but_not_generation_or_notes():
    assert {BLOCK, BLOCK.after(7), read("#N Mine\n#C Note\n2o$2o!")} == {BLOCK}
    assert BLOCK not in (BLOCK.shift(1, 0), read("x = 2, y = 2, rule = B36/S23\n2o$2o!"), "2o$2o!")
    assert BLOCK.after(7) == BLOCK
    assert (BLOCK.after(7) != BLOCK) is False
    orientations = [p.turn(n).at(0, 0) for p in (GLIDER, GLIDER.flip("x")) for n in range(4)]
    assert len(set(map(hash, orientations))) == 8


def naive_find(whole, part):
    zone = {(x + i, y + j) for x, y in part for i in (-1, 0, 1) for j in (-1, 0, 1)}
    left, top = next(iter(part))
    offsets = sorted(((x - left, y - top) for x, y in whole), key=lambda offset: offset[::-1])
    return [
        (dx, dy)
        for dx, dy in offsets
        if all(whole.get((x + dx, y + dy)) == part.get((x, y)) for x, y in zone)
    ]


@settings(law, max_examples=50)
@given(cell_maps(4, 4, least=1), cell_maps(30, 3), st.lists(st.tuples(near, near), max_size=8))
def test_find_agrees_with_looking_everywhere(part, litter, offsets):
    whole = {(x + dx, y + dy): state for dx, dy in offsets for (x, y), state in part.items()} | litter
    assert pattern_of(whole, FOUR_STATES).find(pattern_of(part, FOUR_STATES)) == naive_find(whole, part)


def test_find_within_bounds():
    pair = BLOCK | BLOCK.shift(3, 0)
    assert pair.find(BLOCK.shift(1, 1), bounds=(0, 0, 5, 2)) == [(-1, -1), (2, -1)]
    assert pair.find(BLOCK, bounds=(0, 0, 4, 2)) == [(0, 0)]
    assert pair.find(BLOCK, bounds=(0, 0, 1, 1)) == []


def test_huge_patterns():
    huge, eater = GUN.after(30 * 10**12), read("2o$obo$2bo$2b2o!")
    both = huge | eater.shift(-(2**80), 7)
    assert both.find(eater) == [(-(2**80), 7)]
    assert both.find(huge.shift(5, 5)) == [(-5, -5)]
    assert {both.turn(1).turn(-1) - eater.shift(-(2**80), 7)} == {huge}
    with pytest.raises(PatternError, match=r"occurs [\d,]{15,} times"):
        huge.find(GLIDER.after(1))


def test_everything_deals_in_one_kind_of_pattern():
    universe = playlife.load(GLIDER)
    universe.advance(4)
    given = [universe.snapshot(), read(universe), read(np.ones((1, 1))), read("#lexicon=block")]
    given += [playlife.machines.get("spacefiller").pattern, playlife.metafy(BLOCK, 0)]
    assert {type(each) for each in given} == {Pattern}
    assert (given[0].generation, given[0].population, given[0].rule) == (4, 5, "B3/S23")
    assert (playlife.identify(GLIDER).name, playlife.census(BLOCK)) == ("glider", {"block": 1})


def test_a_name_is_a_source_unless_it_is_a_pattern_too():
    assert read("gosper-glider-gun") == playlife.load("GOSPER glider gun").snapshot() == GUN
    assert repr(GUN) == "<Pattern 'Gosper glider gun', B3/S23, generation 0, population 36, 36 × 9 at (0, 0)>"
    assert read("101").population == 2


@pytest.mark.parametrize(
    ("mistake", "error", "said"),
    [
        (lambda: read("glidr"), PatternError, "no pattern named “glidr”"),
        (lambda: GLIDER.flip("z"), PatternError, "“x” or “y”"),
        (lambda: GLIDER.after(-1), PatternError, "forwards"),
        (lambda: GLIDER.shift(0.5, 0), TypeError, "float"),
        (lambda: GLIDER | "o!", TypeError, "unsupported operand"),
        (lambda: GLIDER.find("o!"), TypeError, "playlife.read"),
        (lambda: GLIDER.find(GLIDER - GLIDER), PatternError, "empty"),
        (lambda: GLIDER | Pattern(rule=FOUR_STATES), PatternError, "different rules"),
        (lambda: (p := read("x = 1, y = 1, rule = B0/S2\no!")) | p.after(1), PatternError, "alternates"),
        (lambda: setattr(GLIDER, "colour", 1), AttributeError, "colour"),
    ],
)
def test_mistakes(mistake, error, said):
    with pytest.raises(error, match=said):
        mistake()
