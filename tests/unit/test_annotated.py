"""History, Super and Investigator: their gates against the naive twin, in every case that matters."""

import itertools
import random

import pytest

import naive_annotated
import naive_families
from playlife.engine import Simulation
from playlife.public.sources import snapshot_of
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

BASES = ["Life", "B2-a3/S12-k", "B24/S35H", "B12/S013V", "B0123478/S34678", "MAPFxJqIG8IYE1SNgiqKvzAyA"]
CASES = 6000


@pytest.mark.parametrize("layer", ["History", "Super", "Investigator"])
@pytest.mark.parametrize("base", BASES)
def test_gates_agree_with_the_tables(base, layer):
    rng, transition = random.Random(base + layer), parse_rule(base + layer).transition
    (circuit,), squares = transition.circuits(), []
    for _ in range(CASES):
        # Few states at a time, since most of the tables' rows need some state to be absent.
        few = [0, *rng.choices(range(transition.states), k=rng.randint(1, 3))]
        squares.append([*rng.choices(few, k=4), rng.choice([0, 1, *few, rng.randrange(transition.states)])])
        squares[-1] += rng.choices(few, k=4)

    def planes(states):
        return tuple(int("".join("01"[s >> plane & 1] for s in states), 2) for plane in range(circuit.planes))

    cells = [planes(states) for states in zip(*squares, strict=True)]
    found = circuit.combine(*(circuit.summarise(*cells[row : row + 3]) for row in (0, 3, 6)))
    expected = planes([naive_annotated.next_state(transition, square) for square in squares])
    assert tuple(bits % 2**CASES for bits in found) == expected


@pytest.mark.parametrize(
    ("rule", "state", "after"), [("LifeSuper", 9, {1, 2, 9, 10}), ("LifeInvestigator", 4, {1, 4})]
)
def test_a_board_of_low_states_takes_a_high_one_later(rule, state, after):
    universe = Simulation(snapshot_of(f"x = 3, y = 1, rule = {rule}\n3A!"))
    universe.advance(2)
    universe.paint([(10, 0), (11, 0), (12, 0)], state)
    universe.advance(1)
    assert (universe.rule, universe.generation) == (rule, 3)
    assert {state for x, _, state in universe.cells().tolist()} == after
    assert universe.state_at(11, 1) == (state if rule == "LifeSuper" else 1)


@pytest.mark.parametrize("algorithm", ["tiles", "hashlife"])
@pytest.mark.parametrize(
    ("name", "states"),
    [("B24/S35HSuper", (7, 9, 14, 23)), ("B36/S23Investigator", (2, 4, 9, 17))],
)
def test_a_few_high_states_act_across_the_borders_of_plain_squares(name, states, algorithm):
    """Each lone cell lies on a side or corner of a tile whose neighbours have no high state."""
    rng, rule, cells = random.Random(name), parse_rule(name), {}
    spots = [(dx, dy) for dx in (0, 15, 31) for dy in (0, 15, 31)]
    for index, (state, (dx, dy)) in enumerate(itertools.product(states, spots)):
        x, y = 128 * index + dx, dy
        cells |= {(x + rng.randint(-2, 2), y + rng.randint(-2, 2)): 1 for _ in range(9)} | {(x, y): state}
    tree = Quadtree.from_cells([(*cell, state) for cell, state in cells.items()])
    universe = Simulation(Snapshot(tree, rule), algorithm=algorithm)
    for generation in range(4):
        cells = naive_families.step(cells, rule, generation)
        universe.advance(1)
        assert {(x, y): state for x, y, state in universe.cells().tolist()} == cells
