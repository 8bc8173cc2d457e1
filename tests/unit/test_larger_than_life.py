"""The algorithm for wide neighbourhoods, against its naive twin."""

import random
from collections import Counter

import pytest

import naive_larger
from engine_helpers import live, universe_of
from playlife.engine import Simulation
from playlife.engine.ranged import ranged
from playlife.engine.ranged.taps import counting_for
from playlife.errors import MemoryBudgetError, PatternError
from playlife.public.sources import snapshot_of
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.rules.shapes import LETTERS, Shape
from playlife.snapshot import Snapshot

GROWING = "R1,C2,S0-8,B1-8"


def random_rule(rng, letter, size):
    """Its lists are dense among the counts that a soup has, so that a count that is one out shows."""
    states, tail, heaviest = rng.choice([2, 2, 3, 5]), "", 1
    lengths = {"@": size * (size + 1), "W": (2 * size + 1) ** 2 * rng.choice([1, 2])}
    digits = "".join(rng.choices("0123456712349BF", k=lengths.get(letter, 0)))
    if letter == "W" and rng.random() < 0.6:
        weights = [rng.choice([0, 0, 2]), *(rng.randrange(1, 16) for _ in range(states - 1))]
        tail, heaviest = "," + "".join(f"{weight:x}" for weight in weights), max(weights)
    tail += rng.choice(["", "H", "L"]) if digits else ""
    most = heaviest * sum(max(w, 0) for w in naive_larger.weights_of(letter, size, digits).values())

    def counts(least):
        firsts = [rng.randint(least, max(most // 2, least)) for _ in range(rng.choice([0, 1, 3, 6]))]
        return [f"{first}-{min(first + rng.randint(0, most // 8), most)}" for first in firsts]

    survival, birth = counts(0), [*counts(1), str(max(most // 5, 1))]
    if states == 2 and rng.random() < 0.4:
        birth, survival = [*birth, "0"], survival + [str(most)] * rng.randrange(2)
    grid = rng.choice(["", "", ":T{},{}", ":P{},{}"]).format(rng.randint(1, 50), rng.randint(1, 40))
    try:
        return parse_rule(
            f"R{size},C{states},S{','.join(survival)},B{','.join(birth)},N{letter}{digits}{tail}{grid}"
        )
    except PatternError as error:
        assert "state 0" in str(error)
        return random_rule(rng, letter, size)


def scattered(rng, rule, side, count):
    grid, (x, y) = rule.grid, (rng.randint(-30, 10), rng.randint(-30, 10))
    points = ((x + rng.randrange(side), y + rng.randrange(side)) for _ in range(count))
    if grid.kind:
        points = ((x % grid.width + grid.left, y % grid.height + grid.top) for x, y in points)
    return {point: rng.choice([1, 1, rng.randrange(1, rule.states)]) for point in points}


def check_against_twin(rng, rule, side, rounds):
    cells, generation = scattered(rng, rule, side, side * side // 2), rng.randrange(2)
    tree = Quadtree.from_cells([(*cell, state) for cell, state in cells.items()])
    universe = Simulation(Snapshot(tree, rule, generation))
    for _ in range(rounds):
        universe.advance(rng.randint(1, 3))
        # This may stop within a generation, which the edit below must then give up.
        for _ in range(rng.randrange(6)):
            universe.advance_within(1, 0)
        for each in range(generation, generation := universe.generation):
            cells = naive_larger.step(cells, rule, each)
        stroke, state = scattered(rng, rule, 5, rng.choice([0, 9])), rng.randrange(rule.states)
        universe.paint(stroke, state)
        cells = {cell: s for cell, s in (cells | dict.fromkeys(stroke, state)).items() if s}
        assert {(x, y): state for x, y, state in universe.cells().tolist()} == cells, str(rule)
        assert universe.population == len(cells)
    return universe, cells


@pytest.fixture
def small_patches(monkeypatch):
    """So that a small soup spans many patches, outgrows its store, and takes several slices a generation."""
    for name, value in {"SMALLEST_SIDE": 16, "_SIDES_A_REACH": 1, "_FIRST_BYTES": 1, "SLICE": 900}.items():
        monkeypatch.setattr(ranged, name, value)


@pytest.mark.usefixtures("either_mode", "small_patches")
@pytest.mark.parametrize("letter", LETTERS)
def test_every_neighbourhood_matches_the_naive_twin(letter):
    rng = random.Random(letter)
    for size in (1, 2, 3, 4, 6) * (3 if letter == "W" else 1):
        check_against_twin(rng, random_rule(rng, letter, size), 14, 3)


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize(("letter", "size"), [("M", 9), ("N", 12), ("B", 12), ("L", 7), ("C", 10), ("G", 16)])
def test_counts_too_large_for_a_byte_match_the_naive_twin(letter, size):
    rng = random.Random(letter)
    check_against_twin(rng, random_rule(rng, letter, size), 30, 1)


@pytest.mark.usefixtures("small_patches")
@pytest.mark.parametrize("rule", ["R2,C2,S12-24,B13-24", "R1,C2,S2-3,B3:T37,20", "R1,C2,S2-3,B3:P20,37"])
def test_patches_that_sleep_wake_when_they_must(rule):
    check_against_twin(random.Random(rule), parse_rule(rule), 24, 40)


@pytest.mark.usefixtures("either_mode", "small_patches")
@pytest.mark.parametrize("shrink", [0, 1, 3, 5, 45])
def test_pictures_show_the_cells(shrink):
    universe, cells = check_against_twin(random.Random(1), parse_rule("R2,C4,S2-9,B4-6:T61,47"), 40, 1)
    left, top = (-13 >> shrink), (-9 >> shrink)
    counts, picture = (
        Counter((x >> shrink, y >> shrink) for x, y in cells),
        universe.sample(left, top, 21, 19, shrink),
    )
    densities = {place: -(-255 * count >> 2 * shrink) for place, count in counts.items()} if shrink else cells
    assert picture.any()
    assert picture.tolist() == [[densities.get((left + x, top + y), 0) for x in range(21)] for y in range(19)]


@pytest.mark.parametrize("letter", "MNBD+X*#HA3LG")
def test_a_straight_sided_figure_takes_as_few_taps_at_any_range(letter):
    def taps(size):
        return sum(len(rows) for rows in counting_for(Shape(letter, size)).taps[0])

    assert taps(30) == taps(50)


@pytest.mark.parametrize(
    ("grid", "cells"),
    [
        (":T10000,10000", [(-5000, -5000), (0, 0), (4990, 17)]),
        ("", [(0, 0), (5400, 5400), (-(10**17), 10**17)]),
    ],
)
def test_memory_follows_the_cells_and_not_their_box(grid, cells):
    universe = universe_of(cells, GROWING + grid, memory_budget=2**20)
    universe.advance(2)
    wrapped = (lambda n: (n + 5000) % 10000 - 5000) if grid else int
    near = range(-2, 3)
    assert live(universe) == {
        (wrapped(x + dx), wrapped(y + dy)) for x, y in cells for dx in near for dy in near
    }


def test_a_ship_leaves_no_patches_behind():
    ship = snapshot_of("x = 3, y = 3, rule = R1,C2,S2-3,B3\nbo$2bo$3o!")
    universe = Simulation(ship, memory_budget=2**19)
    universe.advance(40_000)
    assert universe.snapshot().cells == ship.cells.moved(10_000, 10_000)


def test_a_settled_board_goes_any_distance_at_once():
    universe = universe_of([(0, 0), (1, 0), (2, 0)], "R1,C2,S2-3,B3")
    universe.advance(10**30 + 1)
    assert (universe.generation, live(universe)) == (10**30 + 1, {(1, -1), (1, 0), (1, 1)})


def test_growth_stops_at_the_budget_with_the_cells_intact():
    universe = universe_of([(0, 0)], "R7,C0,M1,S1..225,B1..225,NM", memory_budget=2**21)
    with pytest.raises(MemoryBudgetError):
        universe.advance(1000)
    assert universe.generation > 20
    assert universe.population == (14 * universe.generation + 1) ** 2


def test_an_emptied_board_can_be_drawn_on_anywhere():
    far, universe = 10**40, universe_of([(0, 0)], GROWING)
    universe.advance(1)
    with pytest.raises(PatternError, match="apart"):
        universe.paint([(far, far)], 1)
    universe.paint(live(universe), 0)
    universe.paint([(far, far)], 1)
    universe.advance(1)
    assert (universe.generation, universe.bounds) == (2, (far - 1, far - 1, 3, 3))
