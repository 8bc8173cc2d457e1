"""Arrays of Brice Due's OTCA metapixel: a square of Life that behaves as one cell of any B/S rule."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from playlife.catalogue.machines import get
from playlife.formats.links.generated import PITCH
from playlife.quadtree import Quadtree, Rect, measure
from playlife.quadtree.interning import intern
from playlife.quadtree.nodes import Nodes
from playlife.quadtree.tree import depth_for
from playlife.rules import Totalistic

Grid = NDArray[np.uint8]
"""Which metapixels are on, indexed [y, x]."""

_DEPTH = depth_for(PITCH)
# Where the machine "Life in Life" has a metapixel that is off, and one that is on, each with four neighbours' tubs.
_OFF_CORNER, _ON_CORNER = PITCH, 3 * PITCH
_LEAST_DENSITY_ON = 45_000 / PITCH**2  # At the start, off has about 24,000 cells and on 66,000.

# For each count of neighbours, the cell that puts it in the rule, by completing an eater.
_BIRTH_CELLS = [(148, y) for y in (1516, 1506, 1496, 1470, 1460, 1450, 1424, 1414, 1404)]
_SURVIVAL_CELLS = [(162, y) for y in (1518, 1508, 1498, 1472, 1462, 1452, 1426, 1416, 1406)]

# Each corner of a square holds a tub that belongs to the metapixel diagonally beyond it.
_TUB = [(0, -1), (-1, 0), (1, 0), (0, 1)]
_TUB_INSET = 3


def build(grid: Grid, rule: Totalistic) -> Quadtree:
    """The array, with its corner at the origin."""
    pair = _pair(rule)
    off, on = pair.levels[_DEPTH][pair.root, :2]
    side = 1 << max((max(grid.shape) - 1).bit_length(), 1)
    ids = np.zeros((side, side), np.int32)
    ids[: grid.shape[0], : grid.shape[1]] = np.where(grid, on, off)
    levels = list(pair.levels[:_DEPTH])
    while side := side // 2:
        level, ids = intern(ids.reshape(side, 2, side, 2).swapaxes(1, 2).reshape(-1, 4))
        levels.append(level)
    # Along the edge, the tubs of neighbours that do not exist would let ships escape.
    return Quadtree(Nodes(pair.leaves, tuple(levels))).combined(_outer_tubs(*grid.shape), "xor")


def read(cells: Quadtree, area: Rect) -> tuple[Grid, Totalistic]:
    """What `build` was given, if it made these cells. `area` is their bounds. Other cells give nonsense."""
    nodes = cells.framed(area.x, area.y, max(depth_for(max(area.width, area.height)), _DEPTH)).nodes
    ids = np.array([[nodes.root]])
    for level in reversed(nodes.levels[_DEPTH:]):
        ids = level[ids].reshape(*ids.shape, 2, 2).swapaxes(1, 2).reshape(2 * len(ids), -1)
    ids = ids[: area.height // PITCH, : area.width // PITCH]
    grid = measure.densities(nodes)[_DEPTH][ids] > _LEAST_DENSITY_ON
    birth, survival = (
        frozenset(count for count, cell in enumerate(places) if measure.state_at(nodes, *cell))
        for places in (_BIRTH_CELLS, _SURVIVAL_CELLS)
    )
    return grid.astype(np.uint8), Totalistic(birth, survival)


@cache
def _pair_as_cut() -> Quadtree:
    """A metapixel that is off, and to its right one that is on."""
    source = get("life-in-life").pattern.cells
    off, on = (Quadtree(source.framed(corner, corner, _DEPTH).nodes) for corner in (_OFF_CORNER, _ON_CORNER))
    return off.combined(on.moved(PITCH, 0), "or")


@lru_cache(maxsize=1)
def _pair(rule: Totalistic) -> Nodes:
    pair = _pair_as_cut()
    flips = [
        (left + x, y)
        for places, counts in ((_BIRTH_CELLS, rule.birth), (_SURVIVAL_CELLS, rule.survival))
        for count, (x, y) in enumerate(places)
        if measure.state_at(pair.nodes, x, y) != (count in counts)
        for left in (0, PITCH)
    ]
    if flips:
        pair = pair.combined(Quadtree.from_cells(flips), "xor")
    return pair.framed(0, 0, _DEPTH + 1).nodes


def _outer_tubs(rows: int, columns: int) -> Quadtree:
    def middles(squares: int) -> list[int]:
        return [
            square * PITCH + at for square in range(squares) for at in (_TUB_INSET, PITCH - 1 - _TUB_INSET)
        ]

    xs, ys = middles(columns), middles(rows)
    outer = [(x, y) for x in xs for y in (ys[0], ys[-1])] + [(x, y) for x in (xs[0], xs[-1]) for y in ys]
    return Quadtree.from_cells([(x + dx, y + dy) for x, y in outer for dx, dy in _TUB])
