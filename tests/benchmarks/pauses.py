"""How long the worker goes without reading messages, on a board of 64 million cells."""

MEASURE = """
import time
import numpy as np
from playlife.engine import Simulation
from playlife.formats.standard import macrocell
from playlife.snapshot import Snapshot
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule

def slices_of(work):
    ends = [time.perf_counter(), *(time.perf_counter() for _ in work), time.perf_counter()]
    return ends[-1] - ends[0], max(np.diff(ends))

def running(universe, generations):
    while generations:
        generations -= universe.advance_within(generations, 0)
        yield

def measure(side):
    states = np.frombuffer(np.random.default_rng(1).bytes(side * side), np.uint8).reshape(side, side) & 1
    universe = Simulation(Snapshot(Quadtree.from_array(states), parse_rule("B2/S")), algorithm="tiles")
    growing, snapshot = slices_of(running(universe, 128)), slices_of(universe.snapshotting())
    return growing, snapshot, slices_of(macrocell.writing(universe.snapshot()))

measure(500)  # To compile the kernels.
measure(8000)
"""
WORK = "128 generations, in which the store of tiles doubles", "A snapshot", "Writing macrocell"


def report(visit, _runs):
    print("| 8000² soup of B2/S | In all, ms | Longest slice, ms |\n|---|--:|--:|")
    for name, (total, longest) in zip(WORK, visit().python(MEASURE), strict=True):
        print(f"| {name} | {total * 1000:,.0f} | {longest * 1000:,.0f} |")
    print()
