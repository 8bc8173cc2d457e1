"""An exception may come between any two instructions of the engine. Cells and generation must still agree."""

import itertools
import random
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

import playlife.engine
from engine_helpers import GLIDER
from playlife.engine import Simulation, pace, trial
from playlife.engine.hashlife import hashlife
from playlife.engine.hashlife import memory as node_memory
from playlife.engine.tiles import memory, tiles
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

ENGINE = str(Path(playlife.engine.__file__).parent)
SOUP = Quadtree.from_array(np.random.default_rng(1).integers(0, 2, (160, 160)), -80, -80)
POINTS = 48


def traced(work, stop_at=None):
    """Give the function of each instruction that the engine runs, and raise in place of one of them."""
    functions, before = [], sys.gettrace()

    def trace(frame, event, _):
        if not frame.f_code.co_filename.startswith(ENGINE):
            return None
        frame.f_trace_opcodes = True
        if event == "opcode":
            if len(functions) == stop_at:
                raise KeyboardInterrupt
            functions.append(frame.f_code.co_qualname)
        return trace

    sys._getframe().f_trace_opcodes = True  # Python 3.12 reports none unless some frame has asked beforehand.
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return functions


@pytest.fixture(autouse=True)
def eventful(monkeypatch):
    """Small stores, and a steady clock on which the selector changes algorithm often."""
    ticks = itertools.count()
    monkeypatch.setattr(pace, "clock", lambda: next(ticks))
    monkeypatch.setattr(trial, "FEW", 4)
    monkeypatch.setattr(pace, "LEAF_SECONDS", 1e-4)
    monkeypatch.setattr(trial, "STAKE", 0)
    monkeypatch.setattr(tiles, "SLICE", 500)
    monkeypatch.setattr(trial, "THINNING", 0)
    monkeypatch.setattr(memory, "FIRST_CAPACITY", 256)
    monkeypatch.setattr(hashlife, "SLICE", 1000)
    monkeypatch.setattr(node_memory, "FIRST_ROWS", 2**13)
    monkeypatch.setattr(node_memory, "CHUNK", 2**12)


CASES = {
    "glider": ("B3/S23:T1000,1000", Quadtree.from_cells(GLIDER), 50, {}, "Tiles.advance"),
    "asleep": ("B3/S23:P9,9", Quadtree.from_array([[1, 1, 1]]), 101, {}, "Tiles.asleep"),
    "tiles grow": ("B2/S:P1000,1000", SOUP, 200, {}, "TileMemory._resize"),
    "alternating": ("B01/S2", SOUP, 41, {}, "Tiles.advance"),
    "HashLife grows": ("B2/S", SOUP, 150, {"algorithm": "hashlife"}, "Table.growing"),
    "HashLife collects": (
        "B3/S23",
        SOUP,
        260,
        {"algorithm": "hashlife", "memory_budget": 2**20},
        "NodeMemory._collect",
    ),
    "hand-over": ("B3/S23", SOUP, 300, {}, "Tiles.taking_over"),
    "patches grow": ("R3,C0,M1,S2..9,B2..3,NM", Quadtree.from_cells(GLIDER), 60, {}, "Ranged._grown"),
    "patches sleep": ("R3,C0,M1,S9..9,B9..9,NM", Quadtree.from_cells(GLIDER), 40, {}, "Ranged.advance"),
}


@pytest.mark.parametrize("name", CASES)
def test_cells_and_generation_agree_after_an_interrupt(name):
    rule, cells, generations, options, wanted = CASES[name]
    start = Snapshot(cells, parse_rule(rule), generation=10**30)

    def expected(generation):
        if generation not in known:
            twin = Simulation(start, algorithm="tiles")
            twin.advance(generation - start.generation)
            known[generation] = twin.snapshot()
        return known[generation]

    def run(universe):
        assert universe.population == cells.population  # So that there is a count to go stale.
        universe.advance(generations)

    run(Simulation(start, **options))  # Compiling runs some of the engine's Python too, but only once.
    known, points, rng, whole = {}, defaultdict(list), random.Random(name), Simulation(start, **options)
    for point, function in enumerate(traced(lambda: run(whole))):
        points[function].append(point)
    assert wanted in points
    # By function, so that rare ones are hit as often as the main loop.
    for choices in itertools.islice(itertools.cycle(points.values()), POINTS):
        universe = Simulation(start, **options)
        with pytest.raises(KeyboardInterrupt):
            traced(lambda universe=universe: run(universe), rng.choice(choices))
        assert universe.snapshot() == expected(universe.generation)
        assert universe.population == expected(universe.generation).cells.population
        universe.advance(start.generation + generations - universe.generation)
        assert universe.snapshot() == expected(start.generation + generations)
