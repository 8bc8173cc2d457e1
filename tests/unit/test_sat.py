"""Run backwards and Search a box, against brute force, in Python and on the command line."""

import random
from itertools import product

import numpy as np
import pytest

import playlife
from playlife.analysis.sat import parents
from playlife.analysis.sat.boxes import BoxSearch
from playlife.analysis.sat.cells import cells_in, live_cells, tree_of
from playlife.analysis.sat.clauses import clauses_of, encoding_of
from playlife.analysis.sat.solver import ALIVE, Solver
from playlife.commands.cli import main
from playlife.public.sources import snapshot_of
from playlife.quadtree import Rect
from playlife.quadtree.slices import finish
from playlife.rules import LIFE, parse_rule
from playlife.snapshot import Snapshot

RULES = ["B3/S23", "B36/S125", "B2-a/S12", "B2/S34H", "B13/S012V", "W110", "R1,C2,S2-3,B3"]
WORD = "o3bob3o$o3bo2bo$5o2bo$o3bo2bo$o3bob3o!"


def pattern(cells, rule):
    return playlife.Pattern(Snapshot(tree_of(set(cells)), parse_rule(rule)))


def subsets(box):
    cells = sorted(cells_in(box))
    return [
        frozenset(c for c, on in zip(cells, bits, strict=True) if on)
        for bits in product((0, 1), repeat=len(cells))
    ]


def stepped(sets, rule):
    """Each set of cells a generation later, by the engine, which runs them side by side."""
    apart = 16
    together = pattern({(x + apart * at, y) for at, cells in enumerate(sets) for x, y in cells}, rule)
    later = [set() for _ in sets]
    for x, y in live_cells(snapshot_of(together.after(1)).cells):
        at = (x + apart // 4) // apart
        later[at].add((x - apart * at, y))
    return list(map(frozenset, later))


def every(search):
    return list(iter(lambda: finish(search.another()), None))


@pytest.mark.parametrize("rule", RULES)
def test_the_clauses_allow_just_what_the_engine_does(rule):
    squares = [{(at % 3, at // 3) for at in range(9) if case >> (8 - at) & 1} for case in range(512)]
    clauses = clauses_of(parse_rule(rule))
    for case, later in enumerate(stepped(squares, rule)):
        for lives in (False, True):
            values = np.array([*(case >> (8 - at) & 1 for at in range(9)), lives]) * 2 - 1
            assert (clauses == values).any(axis=1).all() == (lives == ((1, 1) in later))


@pytest.mark.parametrize("rule", RULES)
def test_the_clauses_for_sorted_rows_allow_just_what_all_the_clauses_do(rule):
    clauses, encoding = clauses_of(parse_rule(rule)), encoding_of(parse_rule(rule))
    for case in product((-1, 1), repeat=10):
        values = np.array(case)
        allowed = (clauses == values).any(axis=1).all()
        if encoding.sorts_rows:
            values[:3], values[6:9] = sorted(case[:3], reverse=True), sorted(case[6:9], reverse=True)
        assert (encoding.clauses == values).any(axis=1).all() == allowed


@pytest.mark.parametrize("rule", RULES[:5])
def test_the_solver_lists_the_parents_that_brute_force_does(rule):
    box, chance = Rect(0, 0, 4, 3), random.Random(rule)
    starts = subsets(box)
    children = stepped(starts, rule)
    for target in [*chance.sample(children, 4), *chance.sample(starts, 4)]:
        solver, found = Solver(parse_rule(rule)), set()
        before = solver.unknown(cells_in(box))
        finish(solver.require_step(before, dict.fromkeys(target, ALIVE)))
        while finish(solver.solve()):
            found.add(parent := frozenset(solver.alive_in(before)))
            solver.forbid(before, parent)
        assert found == {start for start, child in zip(starts, children, strict=True) if child == target}


@pytest.mark.parametrize("rule", ["B3/S23:T3,2", "B3/S23:P3,2", "B3/S23:K3*,2", "B3/S23:C3,2"])
def test_a_small_grid_has_a_past_just_when_brute_force_finds_one(rule):
    boards = subsets(Rect(-1, -1, 3, 2))
    step = {
        board: frozenset(live_cells(snapshot_of(pattern(board, rule).after(1)).cells)) for board in boards
    }
    chance = random.Random(rule)
    for generations, reached in ((1, set(step.values())), (2, {step[each] for each in step.values()})):
        for board in [*chance.sample(boards, 4), *chance.choices(list(step.values()), k=4)]:
            target = pattern(board, rule)
            past = playlife.parent(target, generations)
            assert (past is not None) == (board in reached)
            assert past is None or past.after(generations) == target


@pytest.mark.parametrize(
    ("source", "generations"),
    [(WORD, 1), (WORD, 2), ("r-pentomino", 3), ("glider", 10), ("x = 0, y = 0\n!", 1)],
)
def test_a_past_becomes_exactly_the_pattern_wherever_it_lies(source, generations):
    target = playlife.read(source).shift(2**70, -5)
    assert playlife.parent(target, generations).after(generations) == target


def test_a_rule_file_of_two_states_has_a_past():
    drift = "@RULE Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n1,0,1,0,0,0\n"
    target = playlife.read("x = 0, y = 0, rule = Drift\n3o$3o$obo!", [drift]).after(1)
    assert playlife.parent(target).after(1) == target


def test_another_parent_is_tried_when_one_leads_nowhere(monkeypatch):
    target = playlife.read("x = 0, y = 0, rule = B3/S23:P5,5\n#CXRLE Pos=0,0\no!")
    outcomes, go_back = [], parents.PastSearch._go_back

    def watched(self, alive, generation, patience):
        outcomes.append((yield from go_back(self, alive, generation, patience)))
        return outcomes[-1]

    monkeypatch.setattr(parents.PastSearch, "_go_back", watched)
    assert playlife.parent(target, 8).after(8) == target
    assert not outcomes[0]


def test_none_in_the_box_is_told_from_none_in_time():
    assert playlife.parent("x = 0, y = 0, rule = B/S8\n3o$obo$3o!") is None  # The middle would have survived.
    with pytest.raises(TimeoutError, match="may still exist"):
        playlife.search((9, 9), 19, seconds=0.05)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: playlife.parent("o91$91bo2$o!"), "the limit is 10,000"),
        (lambda: playlife.parent("o!", 0), "1 to 10"),
        (lambda: playlife.parent(pattern({(0, 0)}, "B03/S23")), "has B0"),
        (lambda: playlife.search((4, 4), rule="B0123478/S01234678"), "has B0"),
        (lambda: playlife.search((4, 4), rule="WireWorld"), "two states"),
        (lambda: playlife.search((4, 4), rule="R2,C2,S2-3,B3"), "range 1"),
        (lambda: playlife.search((10**9, 4)), "10,000 at most"),
        (lambda: playlife.search((4, 4), 0), "1 or more"),
        (lambda: playlife.search((4, 4), rule="B3/S23:T6,6"), "inside the grid"),
    ],
)
def test_what_cannot_be_searched_is_refused(ask, cause):
    with pytest.raises(playlife.PatternError, match=cause):
        ask()


def test_the_size_limit_keeps_within_a_small_device_s_memory(monkeypatch):
    monkeypatch.setattr("playlife.analysis.sat.clauses.MEMORY_BUDGET", 128 << 20)
    with pytest.raises(playlife.PatternError, match="3,697 at most"):
        playlife.search((70, 70))


def test_a_4_by_4_box_holds_13_still_lifes_and_no_period_3():
    found = every(BoxSearch(Rect(0, 0, 4, 4), 1, (0, 0), LIFE))
    assert len(found) == len({playlife.identify(each).apgcode for each in found}) == 13
    assert playlife.search(size=(4, 4), period=3) is None


@pytest.mark.parametrize(("rule", "period"), [*product(RULES[:3], (1, 2)), ("B2-a/S12", 4)])
def test_a_box_holds_what_brute_force_finds(rule, period):
    def shapes(cells):
        whole = pattern(cells, rule)
        return {each.turn(quarters).at(0, 0) for each in (whole, whole.flip("x")) for quarters in range(4)}

    box, expected = Rect(0, 0, 4, 3), set()
    starts = subsets(box)[1:]
    step = dict(zip(starts, stepped(starts, rule), strict=True))
    for start in starts:
        phases = [start]
        for _ in range(period):
            phases.append(step.get(phases[-1]))
        if phases[-1] == start and start not in phases[1:-1]:
            expected.add(frozenset().union(*map(shapes, phases[1:])))
    found = every(BoxSearch(box, period, (0, 0), parse_rule(rule)))
    firsts = [pattern(live_cells(each.cells), rule).at(0, 0) for each in found]
    assert len(found) == len(expected)
    assert all(any(first in kind for first in firsts) for kind in expected)


def test_a_spaceship_has_exactly_its_period():
    ship = playlife.search(size=(7, 7), period=4, displacement=(2, 0))
    assert playlife.identify(ship).apgcode == "xq4_6frc"
    assert ship.after(4) == ship.shift(2, 0)
    assert playlife.search((4, 4), 4, (-1, 1)).population == 5
    assert playlife.search((5, 5), 8, (2, 2)) is None  # A glider's two periods are not one.
    assert playlife.search((4, 4), 1, (10**30, 0)) is None


def test_the_command_line(capsys):
    assert main(["parent", "acorn", "-g", "2"]) == 0
    assert playlife.read(capsys.readouterr().out).after(2) == playlife.read("acorn")
    assert main(["parent", "acorn", "--link"]) == 0
    show = playlife.read(capsys.readouterr().out)
    assert show.after(1) == playlife.read("acorn") and "STOP 1" in show.comments[0]
    assert main(["search", "4x4", "-n", "99"]) == 0
    assert capsys.readouterr().out.count("!") == 13
    assert main(["search", "7×7", "--period", "4", "--displacement=-2,0"]) == 0
    assert playlife.identify(playlife.read(capsys.readouterr().out)).displacement == (-2, 0)
    assert main(["search", "4x4", "--period", "3"]) == 1
    assert "None exists in a box of 4 × 4" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["search", "4"])
    assert "two whole numbers" in capsys.readouterr().err
