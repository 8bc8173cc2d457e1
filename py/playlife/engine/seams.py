"""A bounded grid as the engine sees it: a rectangle, and the seams that join its edges."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from playlife.quadtree import Rect
from playlife.rules import Grid


class Seam(NamedTuple):
    """One join between edges: a strip of cells that is copied to ghost cells just outside the grid.

    The copy of the cell (x, y) of `source` is at `across`·(x, y, 1), `down`·(x, y, 1).
    """

    source: Rect
    across: tuple[int, int, int]
    down: tuple[int, int, int]


def extent(grid: Grid, endless: Rect) -> Rect:
    """The grid's cells. An infinite axis takes its range from `endless`."""
    x, width = (grid.left, grid.width) if grid.width else (endless.x, endless.width)
    y, height = (grid.top, grid.height) if grid.height else (endless.y, endless.height)
    return Rect(x, y, width, height)


def seams(grid: Grid, box: Rect) -> list[Seam]:
    """The seams of a grid whose cells are `box`."""
    found = []
    for ghosts in _runs(grid, box):
        first, last = grid.seen_at(ghosts.x, ghosts.y), grid.seen_at(ghosts.right - 1, ghosts.bottom - 1)
        if first and last:
            source = Rect(*first, 1, 1).union(Rect(*last, 1, 1))
            dx, dy = ((end > start) - (end < start) for start, end in zip(first, last, strict=True))
            along = -dx * first[0] - dy * first[1]
            across = (dx, dy, along + ghosts.x) if ghosts.width > 1 else (0, 0, ghosts.x)
            down = (dx, dy, along + ghosts.y) if ghosts.height > 1 else (0, 0, ghosts.y)
            found.append(Seam(source, across, down))
    return found


def _runs(grid: Grid, box: Rect) -> Iterator[Rect]:
    """The ring of ghost cells round the grid, cut into strips that each copy consecutive cells."""

    def pieces(start: int, size: int, axis: int) -> list[tuple[int, int]]:
        shift = grid.shift if axis == grid.axis else 0
        return [(start + a, b - a) for a, b in pairwise(sorted({0, size, shift % size, -shift % size}))]

    columns = (box.x - 1, box.right) if grid.width else ()
    rows = (box.y - 1, box.bottom) if grid.height else ()
    yield from (Rect(x, y, width, 1) for y in rows for x, width in pieces(box.x, box.width, 0))
    yield from (Rect(x, y, 1, height) for x in columns for y, height in pieces(box.y, box.height, 1))
    yield from (Rect(x, y, 1, 1) for x in columns for y in rows)
