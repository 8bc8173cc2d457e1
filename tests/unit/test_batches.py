"""playlife.arrays, against the naive twin and the engine."""

import signal
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

import naive_families
import playlife
from playlife import PatternError
from playlife.app.board.console.script import Output, execute
from playlife.arrays import cycles, evolve, frames, lifespans, packed, populations, stack
from playlife.compiler import bounds_checked
from playlife.loops import OutOfTime
from playlife.rules import Grid, parse_rule

RULES = [
    "B3/S23",
    "B2-a/S12",
    "B2/S34H",
    "B01/S2",
    "B0123478/S01234678",
    "W110",
    "345/2/5",
    "WireWorld",
    "LifeHistory",
    "Langtons-Loops",
    "R2,C3,S5-11,B6-9",
    "R2,C2,S3-6,B0-2,NN",
    "R1,C2,S3-5,B4-5,NL",
    "R1,C3,S2-6,B3-4,NW1219021A1,012",
]
KINDS = {"wrap": "T", "dead": "P"}
GLIDER = np.pad([[0, 1, 0], [0, 0, 1], [1, 1, 1]], (0, 5))


def soups(shape, rule="B3/S23", seed=0):
    random = np.random.default_rng(seed)
    return random.integers(1, playlife.Rule(rule).states, shape) * (random.random(shape) < 0.45)


def naive_frames(board, generations, rule, edges):
    grid = Grid(KINDS[edges], *board.shape[::-1])
    parsed = replace(parse_rule(rule), grid=grid)
    cells = {(x + grid.left, y + grid.top): int(board[y, x]) for y, x in np.argwhere(board).tolist()}
    history = np.zeros((generations + 1, *board.shape), np.uint8)
    for generation, frame in enumerate(history):
        for (x, y), state in cells.items():
            frame[y - grid.top, x - grid.left] = state
        cells = naive_families.step(cells, parsed, generation)
    return history


def first_repeat(history, phases):
    seen = {}
    for generation, frame in enumerate(history):
        start = seen.setdefault((frame.tobytes(), generation % phases), generation)
        if start < generation:
            return start, generation - start
    return len(history) - 1, 0


@pytest.fixture
def small_pieces(monkeypatch):
    """Several batches, calls and rounds, even for a little work."""
    monkeypatch.setattr(stack, "BATCH_CELLS", 2000)
    monkeypatch.setattr(packed, "WORDS_A_CALL", 150)
    monkeypatch.setattr(cycles, "FIRST_ROUND", 3)
    monkeypatch.setattr(cycles, "SHORT_RUN", 10)


@pytest.mark.parametrize("edges", KINDS)
@pytest.mark.parametrize("rule", RULES)
def test_agrees_with_the_naive_twin(rule, edges, small_pieces):
    for shape in (5, 1, 1), (2, 1, 5), (2, 6, 1), (3, 2, 2), (2, 5, 33), (1, 3, 70):
        boards = soups(shape, rule)
        expected = np.array([naive_frames(board, 9, rule, edges) for board in boards])
        assert np.array_equal(frames(boards, 9, rule, edges), expected)
        assert np.array_equal(populations(boards, 9, rule, edges), np.count_nonzero(expected, axis=(2, 3)))
        for generations in 0, 1, 8, 9:
            assert np.array_equal(evolve(boards, generations, rule, edges), expected[:, generations])


@pytest.mark.parametrize("edges", KINDS)
@pytest.mark.parametrize("rule", ["B3/S23", "B01/S2", "345/2/5", "R2,C3,S5-11,B6-9", "R1,C2,S3-5,B4-5,NL"])
def test_agrees_with_the_engine(rule, edges):
    universe = playlife.load(board := soups((37, 64), rule), rule=f"{rule}:{KINDS[edges]}64,37")
    universe.advance(21)
    assert np.array_equal(evolve(board, 21, universe.rule, edges), np.asarray(universe))
    assert populations(board, 21, rule, edges)[-1] == universe.population


@pytest.mark.parametrize("edges", KINDS)
@pytest.mark.parametrize("rule", ["B3/S23", "B01/S2", "345/2/5", "Langtons-Loops", "R2,C2,S3-6,B0-2,NN"])
def test_cycles_are_those_of_the_whole_history(rule, edges, small_pieces):
    boards, phases = soups((13, 6, 7), rule), parse_rule(rule).traits.phases
    history = frames(boards, 101, rule, edges)
    assert np.array_equal(evolve(boards, 101, rule, edges), history[:, -1])
    exact = sum(first_repeat(history[0], phases))
    for limit in 0, 1, exact - 1, exact, 101:
        expected = [first_repeat(each[: limit + 1], phases) for each in history]
        assert list(zip(*lifespans(boards, limit, rule, edges), strict=True)) == expected


def test_long_lives_are_exact():
    boards = soups((9, 20, 20))
    expected = [first_repeat(history, 1) for history in frames(boards, 700)]
    assert max(expected)[0] > 200
    assert list(zip(*lifespans(boards, 700), strict=True)) == expected


def test_a_glider_comes_round_and_whole_cycles_are_skipped():
    assert tuple(map(int, lifespans(GLIDER, 32))) == (0, 32)
    assert tuple(map(int, lifespans(GLIDER, 31))) == (31, 0)
    assert tuple(map(int, lifespans(GLIDER, 10**30))) == (0, 32)
    assert np.array_equal(evolve(GLIDER, 10**30 + 4), np.roll(GLIDER, (1, 1), (0, 1)))


def test_kernels_stay_inside_their_arrays():
    with bounds_checked():
        for shape in (5, 1, 1), (1, 5, 33):
            boards = soups(shape)
            expected = [first_repeat(naive_frames(board, 20, "B3/S23", "wrap"), 1) for board in boards]
            assert list(zip(*lifespans(boards, 20), strict=True)) == expected
        board = soups((3, 4), "Langtons-Loops")
        assert np.array_equal(
            frames(board, 2, "Langtons-Loops"), naive_frames(board, 2, "Langtons-Loops", "wrap")
        )


@pytest.mark.parametrize("kind", [bool, np.uint8, np.int8, ">i4", float])
@pytest.mark.parametrize("generations", [0, 1, 20])
def test_any_stack_of_any_numbers_is_left_alone(kind, generations):
    plain = soups((2, 3, 32, 9))
    boards = plain.astype(kind).swapaxes(2, 3)
    boards.flags.writeable = False
    result = evolve(boards, generations)
    assert (result.dtype, result.shape, np.shares_memory(result, boards)) == (np.uint8, boards.shape, False)
    assert np.array_equal(result[1, 2], evolve(plain[1, 2].T.tolist(), generations))


@pytest.mark.parametrize("shape", [(4, 5), (2, 3, 4, 5), (0, 4, 5), (2, 0, 5), (4, 0)])
def test_the_shapes_of_results(shape):
    boards, outer = np.zeros(shape), shape[:-2]
    assert evolve(boards, 2).shape == shape
    assert frames(boards, 2).shape == (*outer, 3, *shape[-2:])
    assert np.array_equal(populations(boards, 2), np.zeros((*outer, 3)))
    assert np.array_equal(lifespans(boards, 2), [np.zeros(outer), np.ones(outer)])


def test_rule_files_of_one_name_are_told_apart():
    table = "@RULE Same\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{}\n"
    for state in 0, 2:
        rule = playlife.read("x = 1, y = 1, rule = Same\nA!", [table.format(state)]).rule
        assert evolve([[1]], 1, rule, "dead").tolist() == [[state]]


@pytest.mark.parametrize("function", [evolve, frames, populations, lifespans])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([0, 1], 1), "at least 2 dimensions, not 1"),
        (([[0, 1], [1]], 1), "rows of the same length"),
        (("glider", 1), "holds numbers"),
        (([[0, 2]], 0), "no state 2"),
        (([[256]], 1), "no state 256"),
        (([[-1]], 1), "no state -1"),
        (([[0.5]], 1), "no state 0.5"),
        (([[np.nan]], 1), "no state nan"),
        (([[1]], -1), "time runs forwards"),
        (([[1]], 1, "B9"), "B9"),
        (([[1]], 1, "B3/S23", "torus"), "not 'torus'"),
        (([[1]], 1, "B3/S23:T8,8"), "does not match boards of 1 × 1"),
        (([[1]], 1, "B3/S23:P1,1"), 'edges="wrap"'),
    ],
)
def test_bad_arguments(function, arguments, cause):
    with pytest.raises(PatternError, match=cause):
        function(*arguments)


def test_memory_follows_the_result():
    boards = np.broadcast_to(soups((64, 64)), (8192, 64, 64))
    populations(boards[:8], 8)
    tracemalloc.start()
    populations(boards, 8)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < boards.size / 4


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="It needs a timer signal.")
def test_ctrl_c_stops_an_endless_run():
    board = soups((64, 64))
    expected = evolve(board, 600, "B34/S34")
    before = signal.signal(signal.SIGVTALRM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
            evolve(board, 10**15, "B34/S34")
    finally:
        signal.signal(signal.SIGVTALRM, before)
    assert np.array_equal(evolve(board, 600, "B34/S34"), expected)


def test_the_consoles_time_limit_stops_an_endless_run():
    names = {"playlife": playlife, "soup": soups((64, 64))}
    with pytest.raises(OutOfTime):
        execute(
            "playlife.arrays.evolve(soup, 10**15, 'B34/S34')", 1, names, Output(print), 0.05, lambda _: None
        )
