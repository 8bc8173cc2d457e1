"""Langton's loops, von Neumann's constructor, and their relatives' check values."""

from collections import Counter

import numpy as np
import pytest

import golly
import playlife
from playlife import PatternError
from playlife.engine import Simulation
from playlife.labs.replicators import constructor, loop
from playlife.public.sources import snapshot_of
from playlife.quadtree import Quadtree, Rect
from playlife.rules import langton, parse_rule
from playlife.snapshot import Snapshot

needs_golly = pytest.mark.skipif(not golly.INSTALLED, reason=golly.ABSENT)


def universe_of(rule, rows):
    return Simulation(Snapshot(Quadtree.from_array(rows), parse_rule(rule)))


def at(universe, generation):
    universe.advance(generation - universe.generation)
    return snapshot_of(universe).cells


def test_219_transitions_give_857_entries():
    assert sum(len(rings.split()) for rings in langton.TRANSITIONS.values()) == 219
    assert len(langton.table()) == 857


def test_the_colony_grows_as_published():
    universe, seen = loop(), {}
    for generation in (0, 151, 302, 500, 1000):
        seen[generation] = at(universe, generation).population, *universe.bounds[2:]
    assert seen == {
        0: (86, 15, 10), 151: (171, 26, 15), 302: (343, 43, 26), 500: (863, 76, 54), 1000: (4154, 142, 120),
    }  # fmt: skip


def test_the_daughter_is_an_exact_copy():
    universe = loop()
    daughter = at(universe, 0).moved(11, 0)
    assert at(universe, 150).cropped(daughter.bounds) != daughter
    assert at(universe, 151).cropped(daughter.bounds) == daughter


@needs_golly
def test_every_case_agrees_with_gollys_file():
    file = (golly.HOME / "Rules" / "Langtons-Loops.rule").read_text("latin-1")
    cases = np.indices((8,) * 5).reshape(5, 128, 256)
    field = np.zeros((384, 768), np.uint8)
    for states, (y, x) in zip(cases, [(1, 1), (0, 1), (1, 2), (2, 1), (1, 0)], strict=True):
        field[y::3, x::3] = states
    theirs = Simulation(Snapshot(Quadtree.from_array(field), parse_rule("Langtons-Loops", [file])))
    assert at(universe_of("Langtons-Loops", field), 1) == at(theirs, 1)


@pytest.mark.parametrize("name", ["Langtons-Loops", "langtons-loops", "Langton's loops"])
def test_the_rule_needs_no_file(name):
    universe = playlife.load(f"x = 1, y = 1, rule = {name}\nG!")
    assert playlife.load(universe.dumps()).rule == "Langtons-Loops"


def test_a_file_of_the_same_name_wins():
    file = "@RULE Langtons-Loops\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2"
    rule = parse_rule("Langtons-Loops", [file])
    assert (rule.states, rule.states_of) == (3, "")


def test_a_wireworld_ring_has_period_10():
    universe = universe_of("WireWorld", [[0, 2, 1, 3, 3, 0], [3, 0, 0, 0, 0, 3], [0, 3, 3, 3, 3, 0]])
    start = at(universe, 0)
    assert [generation for generation in range(1, 21) if at(universe, generation) == start] == [10, 20]


def test_brians_brain():
    ship, block = universe_of("/2/3", [[1, 1], [2, 2]]), universe_of("/2/3", [[1, 1], [1, 1]])
    assert at(ship, 0).moved(0, -1) == at(ship, 1)
    for generation, firing, dying in [(1, 8, 4), (10, 44, 40), (100, 404, 400)]:
        assert Counter(at(block, generation).cells()[:, 2].tolist()) == {1: firing, 2: dying}


def test_pulses_build_each_of_the_nine_parts():
    built = []
    for pulses in ["10000", "10001", "1001", "1010", "1011", "1100", "1101", "1110", "1111"]:
        universe = universe_of("JvN29", [[9 + 4 * int(bit) for bit in reversed(pulses)]])
        universe.advance(10)
        built.append(universe.state_at(len(pulses), 0))
    assert built == [9, 10, 11, 12, 17, 18, 19, 20, 25]


@needs_golly
def test_gollys_cell_coders():
    universe = playlife.load(golly.HOME / "Patterns/Self-Rep/JvN/cell-coders-demo.rle")
    assert [at(universe, generation).population for generation in (0, 5, 100)] == [500, 509, 518]


def test_the_constructor_writes_life_again_and_again():
    word = [
        "##      ##  ######  ######      ",
        "##      ##  ######  ######      ",
        "##      ##  ##      ##          ",
        "##      ##  ##      ##          ",
        "##      ##  #####   #####       ",
        "##      ##  #####   #####       ",
        "##      ##  ##      ##          ",
        "##      ##  ##      ##          ",
        "######  ##  ##      ######      ",
        "######  ##  ##      ######      ",
        "##      ##  ##      ##          ",
        "################################",
    ]
    universe, above = constructor(), Rect(0, -13, 96, 12)
    assert not at(universe, 0).cropped(above).population
    rows = at(universe, 3200).to_array(above)
    assert ["".join("#" if state else " " for state in row) for row in rows] == [row * 3 for row in word]


@pytest.mark.parametrize(
    ("route", "arrows"),
    [("E", [9]), ("n2 w", [10, 10, 11]), ("N3E2S3E2", [10] * 3 + [9, 9, 12, 12, 12, 9, 9])],
)
def test_the_wire_follows_any_route(route, arrows):
    universe, x, y = Simulation(snapshot_of(constructor(route))), 0, -2
    universe.advance(400)
    for arrow in arrows * 3:
        assert universe.state_at(x, y) in (arrow, arrow + 4)
        dx, dy = [(1, 0), (0, -1), (-1, 0), (0, 1)][arrow - 9]
        x, y = x + dx, y + dy


@pytest.mark.parametrize("route", ["", "up", "N0", "3N", "N-1", "N10001"])
def test_a_bad_route_is_refused(route):
    with pytest.raises(PatternError, match="A route"):
        constructor(route)
