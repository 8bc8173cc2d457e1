"""Cells that no algorithm has room for. They can be drawn, counted, edited and saved, but not advanced."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.engine.algorithm import Algorithm
from playlife.engine.canvas_kernels import MARGIN, Canvas, draw_leaves
from playlife.errors import MemoryBudgetError
from playlife.quadtree import Quadtree, measure
from playlife.quadtree.nodes import LEAF, LEAF_BITS, Level, integer_type

_FULL = 255  # The density of a sample whose every cell lives.


class StaticCells(Algorithm):
    """Stands in for an algorithm when none has room for a pattern, so that the pattern still opens."""

    can_advance = False

    def __init__(self, cells: Quadtree, generation: int) -> None:
        self._generation = generation
        self._cells = cells
        self._drawn: tuple[Quadtree, list[NDArray[np.float64]]] | None = None

    @property
    def generation(self) -> int:
        return self._generation

    def population(self) -> int:
        return self._cells.population

    def cells(self) -> Quadtree:
        return self._cells

    def states(self, points: list[tuple[int, int]]) -> list[int]:
        return [measure.state_at(self._cells.nodes, x - self._cells.x, y - self._cells.y) for x, y in points]

    def flip(self, cells: Quadtree) -> None:
        self._cells, self._drawn = self._cells.merged(cells, np.bitwise_xor), None

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        if self._drawn is None:
            tree = _aligned_to_samples(self._cells)
            self._drawn = tree, measure.densities(tree.nodes)
        tree, densities = self._drawn
        height, ids, xs, ys = _in_view(tree, canvas, left, top)
        if canvas.shrink <= LEAF_BITS:
            leaves = np.ascontiguousarray(tree.nodes.leaves[ids])
            draw_leaves(canvas, leaves.view(np.int32), leaves.shape[1], xs, ys, len(ids))
            return
        shares = np.zeros((canvas.height, canvas.width))
        np.add.at(shares, (ys, xs), densities[height][ids] * 4.0 ** (height + LEAF_BITS - canvas.shrink))
        samples: Any = canvas.samples
        samples[MARGIN:-MARGIN, MARGIN:-MARGIN] = np.ceil(shares * _FULL)


def _aligned_to_samples(cells: Quadtree) -> Quadtree:
    """Align the root so that, at every scale, no sample is split between its quarters.

    If that takes too much memory they stay as they are, and the picture is out by less than a sample.
    """
    box = cells.bounds
    if box is None:
        return cells
    half = max(1 << (max(box.width, box.height) - 1).bit_length(), LEAF)
    try:
        return cells.framed(box.x - box.x % half, box.y - box.y % half, half.bit_length() - LEAF_BITS)
    except MemoryBudgetError:
        return cells


def _in_view(tree: Quadtree, canvas: Canvas, left: int, top: int) -> tuple[int, Level, Level, Level]:
    """The visible squares that are leaves or fit in a sample: their height above the leaves, rows and samples."""
    height, half = len(tree.nodes.levels) - 1, tree.nodes.side // 2
    ids = tree.nodes.levels[-1][-1]
    xs = np.array([(tree.x + across >> canvas.shrink) - left for across in (0, half, 0, half)], object)
    ys = np.array([(tree.y + down >> canvas.shrink) - top for down in (0, 0, half, half)], object)
    while True:
        span = max(LEAF << height >> canvas.shrink, 1)
        seen = (ids != 0) & (-span < xs) & (xs < canvas.width) & (-span < ys) & (ys < canvas.height)
        ids, xs, ys = ids[seen], xs[seen], ys[seen]
        if not height or span == 1:
            return height, ids, xs.astype(np.int32), ys.astype(np.int32)
        height -= 1
        steps = np.array([0, span // 2], integer_type(span))
        ids = tree.nodes.levels[height][ids].ravel()
        xs = (xs.astype(steps.dtype)[:, None] + steps[[0, 1, 0, 1]]).ravel()
        ys = (ys.astype(steps.dtype)[:, None] + steps[[0, 0, 1, 1]]).ravel()
