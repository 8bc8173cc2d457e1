"""The edge-of-chaos model, against Langton's figures and a naive twin."""

import csv
import math
import random
from collections import Counter
from itertools import product

import numpy as np
import pytest

from playlife import PatternError
from playlife.compiler import bounds_checked
from playlife.labs.chaos import LIFE_LAMBDA, Automaton, Space, Sweep, Table, Walk, measure

LANGTON = Space(4, 2)
SPACES = [
    LANGTON,
    Space(2, 1),
    Space(2, 8),
    Space(16, 1),
    Space(3, 1, 2),
    Space(8, 1, 2, False),
    Space(2, 2, 2, False),
]


def elementary(number):
    return Table(Space(2, 1), [number >> case & 1 for case in range(8)])


def life():
    cases = product((0, 1), repeat=9)
    return Table(Space(2, 1, 2), [sum(case) == 3 or (sum(case) == 4 and case[4] == 1) for case in cases])


def naive_step(table, rows):
    space, height, width = table.space, len(rows), len(rows[0])
    across = range(-space.radius, space.radius + 1)
    down = across if space.dimensions == 2 else [0]

    def next_state(x, y):
        entry = 0
        for dy, dx in product(down, across):
            if space.diagonals or dx == 0 or dy == 0:
                entry = entry * space.states + rows[(y + dy) % height][(x + dx) % width]
        return int(table.entries[entry])

    return [[next_state(x, y) for x in range(width)] for y in range(height)]


def naive_entropy(items):
    return -sum(count / len(items) * math.log2(count / len(items)) for count in Counter(items).values())


def test_lambda_of_known_rules():
    assert life().lambda_ == LIFE_LAMBDA == 140 / 512
    assert (elementary(30).lambda_, elementary(110).lambda_) == (4 / 8, 5 / 8)


def test_entries_and_groups():
    for space, entries, groups in ((LANGTON, 1024, 544), (Space(8, 1, 2, False), 32768, 8352)):
        assert (space.entries, len(set(space.groups().tolist()))) == (entries, groups)


def test_rule_110_grows_left_and_a_glider_glides():
    row = Automaton(elementary(110), [0, 0, 0, 1, 0, 0, 0])
    row.advance(3)
    assert row.cells.tolist() == [1, 1, 0, 1, 0, 0, 0]
    glider = np.pad([[0, 1, 0], [0, 0, 1], [1, 1, 1]], 2)
    torus = Automaton(life(), glider)
    torus.advance(12)
    assert (torus.cells == np.roll(glider, (3, 3), (0, 1))).all()


@pytest.mark.parametrize("space", SPACES, ids=str)
def test_the_kernel_matches_its_twin(space):
    dice = random.Random(str(space))
    table = Table(space, np.frombuffer(dice.randbytes(space.entries), np.uint8) % space.states)
    for width, height in ((1, 1), (3, 2), (13, 7)):
        rows = [
            dice.choices(range(space.states), k=width) for _ in range(height if space.dimensions == 2 else 1)
        ]
        automaton = Automaton(table, rows if space.dimensions == 2 else rows[0])
        for steps in (1, 0, 5):
            with bounds_checked():
                automaton.advance(steps)
            for _ in range(steps):
                rows = naive_step(table, rows)
            assert np.atleast_2d(automaton.cells).tolist() == rows


@pytest.mark.parametrize("space", SPACES, ids=str)
def test_a_walk_is_quiescent_isotropic_and_only_fills_zeros(space):
    walk, lower = Walk(space, 5), np.zeros(space.entries)
    turn = np.flip if space.dimensions == 1 else np.rot90
    for target in (0, 0.1, 0.3, 0.55, 0.75, 1):
        table = walk.table(target)
        assert (table.entries == lower)[lower != 0].all()
        lower = table.entries
        for state in range(space.states):
            assert lower[int(f"{state:x}" * len(space.offsets), space.states)] == state
        plain = Automaton.random(table, 24)
        turned = Automaton(table, turn(plain.cells))
        plain.advance()
        turned.advance()
        assert (turn(plain.cells) == turned.cells).all()


def test_a_walk_lands_near_its_target():
    walk = Walk(LANGTON, 1)
    assert walk.table(0).lambda_ == 3 / 1024
    assert all(abs(walk.table(step / 100).lambda_ - step / 100) <= 2 / 1024 for step in range(1, 101))


@pytest.mark.parametrize("seed", range(6))
def test_measures_match_their_twin(seed, monkeypatch):
    monkeypatch.setattr("playlife.labs.chaos.automaton._LOOKUPS_IN_A_BATCH", 700)
    automaton = Automaton.random(Walk(LANGTON, seed).table(0.15 + seed / 9), 20, seed)
    history = [automaton.cells.tolist()]
    for _ in range(60):
        history += naive_step(automaton.table, history[-1:])
    repeats = [(history.index(row), step) for step, row in enumerate(history) if history.index(row) < step]
    pairs = [pair for step in range(30, 60) for pair in zip(history[step], history[step + 1], strict=True)]
    before, after = map(naive_entropy, zip(*pairs, strict=True))
    with bounds_checked():
        run = measure(automaton, 60)
    assert run.entropy == pytest.approx(before)
    assert run.mutual_information == pytest.approx(before + after - naive_entropy(pairs), abs=1e-12)
    assert (run.transient, run.period) == next(
        ((first, again - first) for first, again in repeats), (None, None)
    )


def test_a_hundred_walks_show_langtons_curves():
    sweep = Sweep(LANGTON, tables=100).run()
    stops = dict(zip(sweep.targets, sweep.summary(), strict=True))
    ordered, disordered = stops[0.1], stops[0.75]
    assert ordered.entropy < 0.3
    assert disordered.entropy > 1.9
    peak = max(stops, key=lambda target: stops[target].mutual_information)
    assert 0.25 <= peak <= 0.5
    assert stops[peak].mutual_information > 4 * disordered.mutual_information
    assert ordered.capped <= 15
    assert disordered.capped >= 95
    assert disordered.transient is None


def test_slices_give_the_same_sweep_and_capped_runs_have_no_transient():
    whole, sliced = (Sweep(LANGTON, 7, tables=2, cap=50) for _ in range(2))
    assert not sliced.run(0).done
    while not sliced.done:
        sliced.run(0)
    assert sliced.csv() == whole.run().csv()
    rows = list(csv.DictReader(whole.csv().splitlines()))
    assert [row["seed"] for row in rows] == ["7"] * 16 + ["8"] * 16
    assert (rows[0]["outcome"], rows[0]["period"]) == ("repeats", "1")
    assert (rows[-1]["outcome"], rows[-1]["transient"]) == ("no repeat within the cap", "")


def test_a_shared_seed_keeps_its_run():
    """Links hold seeds, so these figures, from the first release, must never change."""
    run = measure(Automaton.random(Walk(LANGTON, 68).table(0.4), 256, 68), 10_000)
    assert (run.lambda_, run.transient, run.period) == (410 / 1024, 8536, 56)


def test_a_patch_is_the_middle_twenty_cells():
    cells = Automaton.random(Walk(LANGTON).table(0.5), patch=True).cells
    assert cells[54:74].any()
    assert not np.delete(cells, range(54, 74)).any()


def test_a_table_reads_its_own_digits():
    table = Walk(Space(16, 1)).table(0.8)
    assert (Table(table.space, table.digits().upper()).entries == table.entries).all()


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Space(5, 1, 2), r"5\^9 table entries, and the limit is 262,144"),
        (lambda: Space(1), "States"),
        (lambda: Space(2, 1.5), "radius"),
        (lambda: Space(2, 1, 3), "Dimensions"),
        (lambda: Walk(LANGTON, -1), "seed"),
        (lambda: Walk(LANGTON).table(math.nan), "λ"),
        (lambda: Table(LANGTON, "0123"), "1,024 entries, and has 4"),
        (lambda: Table(Space(2, 1), "01201200"), "from 0 to 1"),
        (lambda: Table(Space(2, 1), "01x"), "x"),
        (lambda: Automaton(elementary(30), [0, 256]), "from 0 to 1"),
        (lambda: Automaton(life(), [0, 1]), "2-dimensional"),
        (lambda: Automaton(life(), [[0, 1], [0]]), "same length"),
        (lambda: Automaton.random(life(), 513), "size"),
        (lambda: Sweep(LANGTON, tables=0), "Tables"),
        (lambda: Sweep(LANGTON, cap=10**6), "cap"),
    ],
)
def test_bad_settings_name_their_cause(attempt, cause):
    with pytest.raises(PatternError, match=cause):
        attempt()
