"""The geometry of a bounded grid's edges, for finding objects that lie across them."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from playlife.analysis.shapes import Cell
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import Integers
from playlife.rules.grid import Grid

_MARGIN = 64  # How far an object may reach across a join.
_MOST_UNWRAPPED = 10_000  # The most cells that `unwrapped` handles.


def is_plain_torus(grid: Grid) -> bool:
    """Whether the grid is a torus without a shift, the only bounded grid on which position makes no difference."""
    return grid.kind == "T" and not grid.shift


def unwrapped(cells: Quadtree, grid: Grid) -> Quadtree:
    """Move the cells of a small pattern that wraps round a torus, so that it is in one piece."""
    if not is_plain_torus(grid) or not 0 < cells.population <= _MOST_UNWRAPPED:
        return cells
    rows = cells.cells().astype(object)
    for axis, side in enumerate((grid.width, grid.height)):
        if side:
            used = np.unique(rows[:, axis])
            first = used[np.argmax(np.diff(used, prepend=used[-1] - side))]
            rows[rows[:, axis] < first, axis] += side
    return Quadtree.from_cells(rows.tolist())


def copies(cell: Cell, grid: Grid, reach: int = _MARGIN) -> Iterator[Cell]:
    """Yield the positions outside the grid, within `reach`, at which joined edges show this cell again."""
    if grid.kind in ("", "P"):
        return
    width, height = grid.width, grid.height
    x, y = cell[0] - grid.left, cell[1] - grid.top
    for across, down in product((-1, 0, 1) if width else (0,), (-1, 0, 1) if height else (0,)):
        # A cross-surface and a sphere have no cells diagonally beyond their corners.
        if not (across or down) or (across and down and grid.kind in "CS"):
            continue
        if grid.kind == "S":
            column, row = (y, width - 1 - x) if down else (width - 1 - y, x)
        elif grid.kind == "T" and grid.shift:
            column = (x - down * grid.shift * (grid.axis == 0)) % width
            row = (y - across * grid.shift * (grid.axis == 1)) % height
        else:
            twists = {"T": (), "K": (grid.axis,), "C": (0, 1)}[grid.kind]
            column = (-1 - grid.shift - x) % width if down and 0 in twists else x
            row = (-1 - grid.shift - y) % height if across and 1 in twists else y
        column, row = column + across * width, row + down * height
        if (not width or -reach <= column < width + reach) and (not height or -reach <= row < height + reach):
            yield column + grid.left, row + grid.top


def near_joins(rows: Integers, grid: Grid) -> list[Cell]:
    """Return the cells that are near enough to a joined edge to be part of an object lying across it."""
    near = np.zeros(len(rows), bool)
    for axis, (start, side) in enumerate(((grid.left, grid.width), (grid.top, grid.height))):
        if side and grid.kind != "P":
            near |= (rows[:, axis] < start + _MARGIN) | (rows[:, axis] >= start + side - _MARGIN)
    return [(x, y) for x, y in rows[near, :2].tolist()]


def is_inside(cell: Cell, grid: Grid) -> bool:
    x, y = cell[0] - grid.left, cell[1] - grid.top
    return (not grid.width or 0 <= x < grid.width) and (not grid.height or 0 <= y < grid.height)


def corners(grid: Grid, beyond: int = 0) -> list[Cell]:
    """The corner cells, or the places that far outside them."""
    columns = grid.left - beyond, grid.left + grid.width - 1 + beyond
    rows = grid.top - beyond, grid.top + grid.height - 1 + beyond
    return list(product(columns, rows))
