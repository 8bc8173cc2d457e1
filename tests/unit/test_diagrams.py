"""Under a rule table, tiles step only cells near a change, and HashLife has small leaves. Both against the twin."""

import random

import pytest

import naive_families
from playlife.engine import Simulation
from playlife.engine.tiles import tiles
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

# State 1 flies north-west and state 2 south-east, through each other as state 3. State 4 stays.
DRIFT = """@RULE Drift
@TABLE
n_states:5
neighborhood:Moore
symmetries:none
var a={0,1,2,3,4}
var b={a}
var c={a}
var d={a}
var e={a}
var f={a}
var g={a}
var h={a}
var own={0,1,2,3}
var up={1,3}
var down={2,3}
own,a,b,c,up,d,e,f,down,3
own,a,b,c,up,d,e,f,g,1
own,a,b,c,d,e,f,g,down,2
own,a,b,c,d,e,f,g,h,0
"""


def cells_of(universe):
    return {(x, y): state for x, y, state in universe.cells().tolist()}


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize(
    ("grid", "algorithm"),
    [("", "hashlife"), *((grid, "tiles") for grid in ("", ":T64,64", ":T70,41", ":K66*,50", ":P66,66"))],
)
def test_sparse_cells_cross_every_border_while_being_edited(grid, algorithm, monkeypatch):
    monkeypatch.setattr(tiles, "SLICE", 1)  # So that edits come in the middle of a generation.
    rng, rule = random.Random(grid), parse_rule("Drift" + grid, [DRIFT])

    def point():
        return rng.randrange(-20, 20), rng.randrange(-20, 20)

    cells = {point(): rng.randrange(1, 5) for _ in range(14)} | {(3, 3): 1, (-4, -4): 2}
    start = Snapshot(Quadtree.from_cells([(*cell, state) for cell, state in cells.items()]), rule)
    universe = Simulation(start, algorithm=algorithm)
    for generations in (1, 2, 3, 5, 8, 13, 21):
        universe.advance(generations)
        for _ in range(generations):
            cells = naive_families.step(cells, rule, 0)
        if universe.advance_within(1, 0):
            cells = naive_families.step(cells, rule, 0)
        assert cells_of(universe) == cells
        cell, state = point(), rng.randrange(1, 5)
        universe.paint([cell, gone := rng.choice(sorted(cells))], state)
        universe.paint([gone], 0)
        cells = {place: each for place, each in (cells | {cell: state}).items() if place != gone}
        assert universe.state_at(*cell) == cells.get(cell, 0)


def test_small_leaves_survive_growth_and_collection():
    rng, rule = random.Random(1), parse_rule("Drift", [DRIFT])
    cells = [(x, y, rng.randrange(1, 4)) for x in range(120) for y in range(120) if rng.random() < 0.1]
    start = Snapshot(Quadtree.from_cells(cells), rule)
    hashed, tiled = (
        Simulation(start, algorithm="hashlife", memory_budget=2**21),
        Simulation(start, algorithm="tiles"),
    )
    hashed.advance(200)
    tiled.advance(200)
    assert hashed.snapshot() == tiled.snapshot()
    for shrink in range(7):
        view = -200 >> shrink, -200 >> shrink, 600 >> shrink, 600 >> shrink, shrink
        assert (hashed.sample(*view) == tiled.sample(*view)).all()
