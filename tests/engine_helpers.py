"""What the engine's tests share."""

import naive
from playlife.engine import Simulation
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def universe_of(cells, rule="B3/S23", **options):
    return Simulation(Snapshot(Quadtree.from_cells(list(cells)), parse_rule(rule)), **options)


def live(universe):
    return {(x, y) for x, y, _ in universe.cells().tolist()}


def soup(rng, rule, x, y, side):
    points = ((x + rng.randrange(side), y + rng.randrange(side)) for _ in range(side * side // 2))
    return {naive.seen_at(rule.grid, *point) for point in points} - {None}
