import random
from collections import Counter

import pytest

import naive_families
from playlife.engine import Simulation
from playlife.engine.ever_alive import EverAliveTracker
from playlife.engine.hashlife import leaf_rule
from playlife.errors import PatternError
from playlife.quadtree import Quadtree
from playlife.rules import LIFE, gates, parse_rule
from playlife.rules.mapped import letters_of
from playlife.snapshot import Snapshot

TABLE = """@RULE Mingle
@TABLE
n_states:5
neighborhood:Moore
symmetries:rotate4
var a={0,1,2,3,4}
var b={a}
var c={a}
var d={a}
var e={a}
var f={a}
var g={a}
var live={1,2,3,4}
0,live,0,a,b,c,d,e,f,live
live,0,a,0,b,c,d,e,f,0
1,a,b,2,c,d,e,f,g,4
"""
HASHABLE = [
    "B2-a3j/S12",
    "B2/S34H",
    "B0123478/S34678",
    "MAPY8oIEA",
    "W110",
    "/2/3",
    "23/3/2",
    "2-i34q/2ce3/6",
    "12/13/256V",
    "LifeHistory",
    "B24/S35HSuper",
    "B36/S23Investigator",
    "WireWorld",
    "Mingle",
    "JvN29",
]
SURFACES = [":T33+5,20", ":T20,35-34", ":K34*+1,9", ":K9,40*", ":K1*,2", ":C37,12", ":C1,1", ":S35", ":S2"]
RANGED = ["R2,C0,M1,S7..12,B7..9,NM", "R3,C4,M0,S3..9,B4..7,NN", "R4,C0,M1,S14..30,B14..22,NC"]
CASES = [
    *((name, algorithm) for name in HASHABLE for algorithm in ("tiles", "hashlife")),
    *((name + grid, None) for name in ("B36/S23", "345/2/4") for grid in SURFACES),
    *((name + grid, None) for name in ("B03/S23", "Mingle", *RANGED) for grid in ("", ":T21,9", ":P17,18")),
]


def soup(rng, rule, side):
    left, top = rng.randrange(-20, 5), rng.randrange(-20, 5)
    box = (rule.grid.left - 1, rule.grid.top - 1) if rule.grid.kind else (left, top)
    points = ((box[0] + rng.randrange(side), box[1] + rng.randrange(side)) for _ in range(side * side // 2))
    cells = {naive_families.read_at(rule.grid, *point) for point in points} - {None}
    return {cell: rng.choice([1, rng.randrange(1, rule.states)]) for cell in sorted(cells)}


def pattern_of(cells, rule, generation=0):
    return Snapshot(Quadtree.from_cells([(*cell, state) for cell, state in cells.items()]), rule, generation)


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize(("name", "algorithm"), CASES)
def test_steps_edits_and_pictures_match_the_naive_twin(name, algorithm):
    rng, rule = random.Random(name), parse_rule(name, [TABLE])
    cells = soup(rng, rule, 11)
    universe = Simulation(pattern_of(cells, rule, 1), algorithm=algorithm)
    for generations in (1, 3, 2) if "R" in name else (1, 9, 2):
        for generation in range(universe.generation, universe.generation + generations):
            cells = naive_families.step(cells, rule, generation)
        universe.advance(generations)
        stroke, state = soup(rng, rule, 4), rng.randrange(rule.states)
        universe.paint(stroke, state)
        cells = {cell: s for cell, s in (cells | dict.fromkeys(stroke, state)).items() if s}
        assert {(x, y): state for x, y, state in universe.cells().tolist()} == cells
        assert universe.population == len(cells)
    near, far = universe.sample(-90, -90, 180, 180, 0).copy(), universe.sample(-25, -25, 50, 50, 2)
    assert {(x - 90, y - 90): near[y, x] for y, x in zip(*near.nonzero(), strict=True)} == cells
    counts = Counter((x >> 2, y >> 2) for x, y in cells)
    assert {(x - 25, y - 25): round(far[y, x] / 16) for y, x in zip(*far.nonzero(), strict=True)} == counts


@pytest.mark.parametrize("name", HASHABLE[:5])
def test_a_two_state_rule_on_hashlifes_small_leaves_matches_the_naive_twin(name, monkeypatch):
    monkeypatch.setattr(leaf_rule, "SLOW_GATES", 0)
    rule = parse_rule(name)
    assert leaf_rule.leaf_rule_of(rule).leaf_level == 2
    cells = soup(random.Random(name), rule, 11)
    universe = Simulation(pattern_of(cells, rule), algorithm="hashlife")
    universe.advance(7)
    for generation in range(7):
        cells = naive_families.step(cells, rule, generation)
    assert {(x, y): state for x, y, state in universe.cells().tolist()} == cells


@pytest.mark.parametrize("name", ["/2/3", "B03/S23", "12/13/256V", "LifeSuper", "Mingle", RANGED[0]])
def test_the_cells_ever_alive_are_counted_in_every_family(name):
    rule = parse_rule(name, [TABLE])
    cells = soup(random.Random(1), rule, 8)
    tracker, ever = EverAliveTracker(pattern_of(cells, rule)), set(cells)
    for generation in range(5):
        cells = naive_families.step(cells, rule, generation)
        ever |= set(cells)
    assert tracker.catch_up(5, 60)
    assert tracker.count == len(ever)


@pytest.mark.parametrize("exceptions", [1, 5, 30, 400])
def test_any_table_becomes_gates_that_agree_with_it(exceptions):
    rng = random.Random(exceptions)
    inputs = [(sum((case >> 8 - cell & 1) << case for case in range(512)),) for cell in range(9)]
    for _ in range(20):
        table = LIFE.transition.table ^ sum(1 << case for case in rng.sample(range(1, 512), exceptions))
        for circuit in (gates.circuit_of(table), gates.TableCircuit(table)):
            (result,) = circuit.combine(*(circuit.summarise(*inputs[row : row + 3]) for row in (0, 3, 6)))
            assert result % 2**512 == table


@pytest.mark.parametrize("share", [0.03, 0.5, 0.97])
def test_an_isotropic_table_becomes_few_gates_that_agree_with_it(share):
    rng = random.Random(share)
    inputs = [(sum((case >> 8 - cell & 1) << case for case in range(512)),) for cell in range(9)]
    shapes = [cases for count in range(9) for cases in letters_of(count).values()]
    kinds = [sum(1 << case + own for case in cases) for own in (0, 16) for cases in shapes]
    for _ in range(8):
        table = LIFE.transition.table ^ sum(rng.sample(kinds[1:], round(share * 101)))
        circuit = gates.circuit_of(table)
        (result,) = circuit.combine(*(circuit.summarise(*inputs[row : row + 3]) for row in (0, 3, 6)))
        assert result % 2**512 == table
        assert len(circuit.gates) < 150


def test_a_state_that_the_rule_lacks_is_refused():
    with pytest.raises(PatternError, match="no state 5"):
        Simulation(pattern_of({(0, 0): 4, (1, 0): 5, (2, 0): 3}, parse_rule("Mingle", [TABLE])))
