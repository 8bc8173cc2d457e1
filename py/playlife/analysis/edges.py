"""What the edges of a bounded grid mean for finding objects and their movement."""

import numpy as np

from playlife.errors import PatternError
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import Integers
from playlife.rules.grid import Grid

_MARGIN = 64  # How far an object may reach across a join.
_MOST_UNWRAPPED = 10_000  # cells


def is_plain_torus(grid: Grid) -> bool:
    """The only bounded grid on which a pattern does the same wherever it is."""
    return grid.kind == "T" and not grid.shift


def unwrapped(cells: Quadtree, grid: Grid) -> Quadtree:
    """A small pattern on a torus in one piece: cut at its widest gaps, not at the grid's edges."""
    if not is_plain_torus(grid) or not 0 < cells.population <= _MOST_UNWRAPPED:
        return cells
    rows = cells.cells().astype(object)
    for axis, side in enumerate((grid.width, grid.height)):
        if side:
            used = np.unique(rows[:, axis])
            first = used[np.argmax(np.diff(used, prepend=used[-1] - side))]
            rows[rows[:, axis] < first, axis] += side
    return Quadtree.from_cells(rows.tolist())


def with_margin(rows: Integers, grid: Grid) -> Integers:
    """Cells in reading order, with copies round a torus so that what lies across a join is whole."""
    for axis, (start, side) in enumerate(((grid.left, grid.width), (grid.top, grid.height))):
        if not side:
            continue
        places = rows[:, axis].astype(object) - start
        if is_plain_torus(grid):
            before, after = (
                rows[places >= side - _MARGIN].astype(object),
                rows[places < _MARGIN].astype(object),
            )
            before[:, axis] -= side
            after[:, axis] += side
            rows = Quadtree.from_cells([*before.tolist(), *rows.tolist(), *after.tolist()]).cells()
        elif places.min() == 0 or places.max() == side - 1:
            raise PatternError(
                "A census cannot tell objects apart at the edge of the grid {grid}. Select a part inside it.",
                grid=str(grid),
            )
    return rows
