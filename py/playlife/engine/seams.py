"""A bounded grid as the engine sees it: a rectangle, and the seams that join its edges."""

from typing import NamedTuple

from playlife.quadtree import Rect
from playlife.rules import Grid


class Seam(NamedTuple):
    """Each cell (x, y) of `source` is also seen outside the grid, at `across`·(x, y, 1) and `down`·(x, y, 1)."""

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
    if grid.kind != "T":
        return []
    ring = Rect(box.x - 1, box.y - 1, box.width + 2, box.height + 2)
    found = []
    for dy in (0, -grid.height, grid.height) if grid.height else (0,):
        for dx in (0, -grid.width, grid.width) if grid.width else (0,):
            source = box.overlap(ring._replace(x=ring.x - dx, y=ring.y - dy))
            if source and (dx or dy):
                found.append(Seam(source, (1, 0, dx), (0, 1, dy)))
    return found
