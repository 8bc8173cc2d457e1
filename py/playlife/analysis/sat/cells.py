"""Helpers for the small sets of (x, y) cells that the SAT searches use."""

from collections.abc import Iterable
from dataclasses import replace

from playlife.engine import Simulation
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Work
from playlife.rules.grid import Grid
from playlife.snapshot import Snapshot

Cell = tuple[int, int]

SQUARE = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


def cells_in(box: Rect) -> set[Cell]:
    return {(x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)}


def grown(cells: Iterable[Cell], grid: Grid) -> set[Cell]:
    """Return the cells and their neighbours, including those across joined edges."""
    near = {(x + dx, y + dy) for x, y in cells for dx, dy in SQUARE}
    return {cell for x, y in near if (cell := grid.seen_at(x, y))}


def live_cells(tree: Quadtree) -> set[Cell]:
    box = tree.bounds or Rect(0, 0, 0, 0)
    # Listed from the corner, since coordinates may be too large for NumPy.
    return {(box.x + x, box.y + y) for x, y, _ in tree.moved(-box.x, -box.y).cells().tolist()}


def tree_of(cells: set[Cell]) -> Quadtree:
    if not cells:
        return Quadtree.empty()
    left, top = min(cells)
    return Quadtree.from_cells([(x - left, y - top, 1) for x, y in cells]).moved(left, top)


def history(pattern: Snapshot, generations: int) -> Work[list[Quadtree]]:
    """Run the pattern on our engine and return every generation, to check a solver's answer."""
    universe, phases = Simulation(replace(pattern, generation=0)), [pattern.cells]
    for _ in range(generations):
        universe.advance(1)
        phases.append(universe.snapshot().cells)
        yield 0
    return phases
