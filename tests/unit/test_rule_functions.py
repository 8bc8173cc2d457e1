"""A rule made from a function does what a loop that calls the function does, wherever a rule can be used."""

import itertools
import os
import pickle
import random
import secrets
import zlib
from functools import cache, partial

import numpy as np
import pytest

import playlife
from playlife import PatternError, Rule, arrays
from playlife.app.board.learn.forecast import Forecast
from playlife.app.board.learn.reasons import explain
from playlife.engine import Simulation
from playlife.formats.links.patterns import write_link
from playlife.public.rule import parsed_rule
from playlife.public.sources import snapshot_of
from playlife.quadtree import Rect

SQUARE = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
OFFSETS = {
    "moore": SQUARE,
    "von neumann": [(0, -1), (-1, 0), (1, 0), (0, 1)],
    "hexagonal": [(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)],
}


def life(cell, neighbours):
    return sum(neighbours) == 3 or (cell and sum(neighbours) == 2)


def wireworld(cell, neighbours):
    return (0, 2, 3, 1 if neighbours.count(1) in (1, 2) else 3)[cell]


def fading(base, states):
    """The Generations form of a two-state function."""

    def function(cell, neighbours):
        if cell < 2 and base(cell, tuple(int(each == 1) for each in neighbours)):
            return 1
        return (cell + 1) % states if cell else 0

    return function


def scrambled(states):
    """A function with no symmetry, under which empty space stays empty."""
    return lambda cell, around: _hashed(cell, around) % states


def _hashed(cell, around):
    return zlib.crc32(repr((cell, around)).encode()) // 7 if cell or any(around) else 0


def of_counts(function, states):
    return lambda cell, neighbours: function(cell, tuple(map(neighbours.count, range(states))))


def cyclic(cell, counts):
    later = (cell + 1) % len(counts)
    return later if counts[later] >= 2 else cell


CASES = {
    **{f"{states} {kind}": (scrambled(states), states, kind) for kind in OFFSETS for states in (2, 3)},
    **{f"fading {kind}": (fading(scrambled(2), 3), 3, kind) for kind in OFFSETS},
    "7 von neumann": (scrambled(7), 7, "von neumann"),
    **{f"counts {kind}": (of_counts(cyclic, 5), 5, kind) for kind in OFFSETS},
}
each_case = pytest.mark.parametrize("case", CASES)


@cache
def rule_of(case):
    function, states, kind = CASES[case]
    return (
        Rule.from_counts(cyclic, states, kind)
        if "counts" in case
        else Rule.from_function(function, states, kind)
    )


def naive(function, kind, board, generations):
    """On a torus."""
    height, width = board.shape
    rows = board.tolist()
    for _ in range(generations):
        rows = [
            [
                function(
                    rows[y][x], tuple(rows[(y + dy) % height][(x + dx) % width] for dx, dy in OFFSETS[kind])
                )
                for x in range(width)
            ]
            for y in range(height)
        ]
    return np.array(rows, np.uint8)


def soup(states, margin=0):
    return np.pad(np.random.default_rng(26).integers(0, states, (8, 10), np.uint8), margin)


@each_case
def test_it_runs_as_the_function_does(case):
    function, states, kind = CASES[case]
    rule, board = rule_of(case), soup(states, margin=6)
    expected = naive(function, kind, board, 5)
    assert expected.any()
    for algorithm in "tiles", "hashlife":
        simulation = Simulation(snapshot_of(board, rule=rule), algorithm=algorithm)
        simulation.advance(5)
        assert np.array_equal(simulation.snapshot().cells.to_array(Rect(0, 0, 22, 20)), expected), algorithm
    expected = naive(function, kind, soup(states), 5)
    assert np.array_equal(arrays.evolve(soup(states), 5, rule), expected)
    assert np.array_equal(playlife.read(soup(states), rule=f"{rule}:T10,8").after(5), expected)


@each_case
def test_why_gives_the_functions_result(case):
    function, states, kind = CASES[case]
    pattern = snapshot_of(soup(states, margin=1), rule=rule_of(case))
    forecast = Forecast(Simulation(pattern), pattern.rule)
    told = [[explain(forecast, (x, y))["next"] for x in range(12)] for y in range(10)]
    assert told == naive(function, kind, soup(states, margin=1), 1).tolist()
    assert pattern.rule.transition.neighbours(False) == OFFSETS[kind]


@each_case
def test_files_links_and_pickles_carry_the_whole_rule(case):
    rule = rule_of(case)
    pattern = playlife.read(soup(rule.states), rule=rule)
    texts = pattern.dumps("rle"), pattern.dumps("mc"), "#" + write_link(snapshot_of(pattern))
    copies = [playlife.read(text).rule for text in texts] + [pickle.loads(pickle.dumps(rule))]
    for copy in copies:
        assert copy == rule
        assert parsed_rule(copy) == parsed_rule(rule)
    assert "lambda" not in texts[0]


@pytest.mark.parametrize("states", [2, 3])
@pytest.mark.parametrize(("place", "offset"), list(enumerate(SQUARE)))
def test_copying_a_neighbour_makes_a_spaceship_that_moves_away_from_it(states, place, offset):
    rule = Rule.from_function(lambda _, neighbours: neighbours[place], states)
    dot = playlife.read([[states - 1]], rule=rule)
    assert dot.after(3) == dot.shift(-3 * offset[0], -3 * offset[1])
    found = playlife.identify(dot)
    assert (found.kind, found.period) == ("spaceship", 1)


def just_friends(cell, around):
    ring = [around[place] for place in (0, 1, 2, 4, 7, 6, 5, 3)]
    adjacent = any(ring[place] and ring[place - 1] for place in range(8))
    return sum(ring) in (1, 2) if cell else sum(ring) == 2 and not adjacent


@pytest.mark.parametrize(
    ("name", "function", "states", "kind"),
    [
        ("Life", life, 2, "moore"),
        ("Just Friends", just_friends, 2, "Moore"),
        ("B2/S34H", lambda cell, around: sum(around) in ((3, 4) if cell else (2,)), 2, "hexagonal"),
        ("Ulam-Warburton", lambda cell, around: cell or sum(around) == 1, 2, "von Neumann"),
        ("Ulam-Warburton", lambda cell, a: cell or a[1] + a[3] + a[4] + a[6] == 1, 2, "moore"),
        ("Rule 30", lambda cell, a: cell or a[0] ^ (a[1] | a[2]), 2, "moore"),
        ("B/S", lambda *_: np.False_, 2, "moore"),
        ("B03/S23", lambda cell, a: life(cell, a) or not (cell or any(a)), 2, "moore"),
        ("Brian's Brain", fading(lambda cell, around: not cell and sum(around) == 2, 3), 3, "moore"),
        ("12/2-a/3", fading(just_friends, 3), 3, "moore"),
        ("WireWorld", wireworld, 4, "moore"),
    ],
)
def test_a_known_rule_is_recognised(name, function, states, kind):
    assert parsed_rule(Rule.from_function(function, states, kind)) == parsed_rule(name)


def test_known_rules_are_recognised_from_counts():
    def history(cell, counts):
        on = sum(counts[1::2]) in ((2, 3) if cell % 2 else (3,)) and not (cell % 2 and counts[6])
        return ((1, 1, 1, 3, 3, 5, 6) if on else (0, 2, 2, 4, 4, 4, 6))[cell]

    assert Rule.from_counts(history, 7) == "LifeHistory"
    assert Rule.from_counts(lambda cell, counts: counts[1] == 3 or (cell and counts[1] == 2)) == "B3/S23"
    assert Rule.from_counts(lambda cell, counts: wireworld(cell, (1,) * counts[1]), 4) == "WireWorld"


def test_langtons_loops_are_recognised():
    cases = np.array(list(itertools.product(range(8), repeat=5)), np.uint8)
    boards = np.zeros((len(cases), 3, 3), np.uint8)
    boards[:, [1, 0, 1, 1, 2], [1, 1, 0, 2, 1]] = cases
    table = arrays.evolve(boards, 1, "Langtons-Loops")[:, 1, 1].reshape([8] * 5)
    assert Rule.from_function(lambda cell, around: table[cell][around], 8, "von neumann") == "Langtons-Loops"


@pytest.mark.parametrize("kind", OFFSETS)
def test_both_forms_of_one_rule_are_equal(kind):
    assert Rule.from_counts(cyclic, 3, kind) == Rule.from_function(of_counts(cyclic, 3), 3, kind)


@pytest.mark.parametrize("states", [2, 3])
def test_tables_that_differ_in_one_case_are_different_rules(states):
    base = fading(life, states) if states > 2 else life

    def changed(case):
        return lambda cell, around: (base(cell, around) + ((cell, *around) == case)) % states

    cases = random.Random(26).sample(list(itertools.product(range(states), repeat=5))[1:], 12)
    rules = [Rule.from_function(each, states, "von neumann") for each in (base, *map(changed, cases))]
    assert len(set(rules)) == len(set(map(parsed_rule, rules))) == 13


@pytest.mark.parametrize("stays_full", [0, 1])
@pytest.mark.parametrize("generations", [3, 4])
def test_birth_from_nothing_shows_the_cells_that_differ_from_the_background(stays_full, generations):
    def function(cell, around):
        return stays_full if cell and all(around) else 1 - _hashed(cell, around) % 2

    rule, board = Rule.from_function(function), soup(2, margin=5)
    expected = naive(function, "moore", board ^ stays_full, generations) ^ (stays_full or generations % 2)
    assert np.array_equal(arrays.evolve(board, generations, rule), expected)
    assert np.array_equal(
        playlife.read(board, rule=rule).after(generations).to_array((0, 0, 20, 18)), expected
    )


def test_birth_from_nothing_needs_two_states():
    with pytest.raises(PatternError, match="into state 2, which would fill the whole plane"):
        Rule.from_function(lambda *_: 2, 3)


def test_an_exception_is_kept_as_the_cause():
    with pytest.raises(PatternError) as caught:
        Rule.from_function(lambda cell, around: 1 // (2 - cell - around[0]) > 1)
    assert "ZeroDivisionError" in str(caught.value)
    assert caught.value.values["case"] == "cell=1, neighbours=(1, 0, 0, 0, 0, 0, 0, 0)"
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize("result", [2, -1, 0.5, 1.0, "1", None, [1], np.array([0, 1])], ids=repr)
def test_a_bad_state_is_refused(result):
    with pytest.raises(PatternError, match=r"returned .* for cell=1, counts=\(5, 3\)"):
        Rule.from_counts(lambda cell, counts: result if cell and counts[1] == 3 else 0)


class Dice:
    def __init__(self):
        self.source = random.Random(1)

    def roll(self):
        return self.source.random()


@pytest.mark.parametrize(
    "draw",
    [
        random.random,
        random.Random(1).random,
        random.SystemRandom().random,
        np.random.rand,
        np.random.default_rng(1).random,
        partial(np.random.RandomState(1).uniform, 0, 1),
        Dice().roll,
        lambda: random.Random().random(),
        lambda: np.random.default_rng().random(),
        lambda: secrets.randbits(8),
        lambda: os.urandom(1)[0],
    ],
)
def test_chance_is_refused_however_rare(draw):
    def function(cell, around):
        return cell if around != (0, 1, 1, 0, 1, 0, 0, 1) or draw() > -1 else 1 - cell

    with pytest.raises(
        PatternError, match=r"random number for cell=0, neighbours=\(0, 1, 1, 0, 1, 0, 0, 1\)"
    ):
        Rule.from_function(function)


def test_a_function_that_remembers_is_refused():
    calls = itertools.count()
    with pytest.raises(PatternError, match="returned 1 and then 0"):
        Rule.from_function(lambda *_: next(calls) == 7)


def test_a_seeded_generator_is_not_chance():
    shared = random.Random()

    def reseeding(cell, around):
        shared.seed(repr((cell, around)))
        return shared.randrange(2)

    own = Rule.from_function(lambda cell, around: random.Random(repr((cell, around))).randrange(2))
    assert Rule.from_function(reseeding) == own


@pytest.mark.parametrize(
    ("make", "kind", "most"),
    [
        *zip([Rule.from_function] * 3, OFFSETS, (4, 12, 6), strict=True),
        *zip([Rule.from_counts] * 3, OFFSETS, (10, 22, 13), strict=True),
    ],
)
def test_too_many_states_are_refused_before_any_call(make, kind, most):
    for states in most + 1, 10**30, 1, 0, -3:
        with pytest.raises(PatternError, match=f"2 to {most} states, not {states}"):
            make(pytest.fail, states, kind)


def test_other_bad_arguments_are_refused():
    with pytest.raises(PatternError, match="Unknown neighbourhood “square”"):
        Rule.from_function(life, neighbourhood="square")
    with pytest.raises(TypeError, match="not from str"):
        Rule.from_function("B3/S23")
    with pytest.raises(TypeError):
        Rule.from_function(life, 2.5)
