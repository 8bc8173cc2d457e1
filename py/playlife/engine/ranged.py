"""The algorithm for Larger than Life: one dense field, which follows the pattern as it moves and grows."""

import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import empty, zeros
from playlife.engine import ranged_kernels as kernels
from playlife.engine.canvas_kernels import MARGIN, Canvas
from playlife.engine.ranged_kernels import (
    BIRTH,
    BOX,
    GRID,
    HEIGHT,
    ROW,
    SIDE,
    SLACK,
    SURVIVAL,
    WIDTH,
    WORK,
    WRAPS,
)
from playlife.engine.seams import extent
from playlife.errors import MemoryBudgetError
from playlife.quadtree import Quadtree, Rect
from playlife.rules import Grid
from playlife.rules.multistate import LargerThanLife

SLICE = 6_000_000
_BYTES_A_CELL = 12  # Two boards and the sums, in the old field and the new.


class Ranged:
    def __init__(self, cells: Quadtree, rule: LargerThanLife, grid: Grid, budget: int) -> None:
        self._rule, self._grid, self._budget = rule, grid, budget
        parts = []
        for half, group in itertools.groupby(range(-rule.reach, rule.reach + 1), rule.half_width):
            rows = list(group)
            parts.append((-half, rows[0], half + 1, rows[-1] + 1))
        self._rectangles = zeros((len(parts), 4), np.int32)
        self._rectangles[:] = parts
        self._counters = counters = zeros(kernels.COUNTERS, np.int32)
        counters[[WRAPS, kernels.REACH]] = grid.kind == "T", rule.reach
        counters[[kernels.STATES, kernels.RECTANGLES]] = rule.states, len(parts)
        counters[BIRTH : BIRTH + 2] = rule.birth
        # The kernel always counts the cell itself.
        counters[SURVIVAL : SURVIVAL + 2] = [limit + (not rule.counts_itself) for limit in rule.survival]
        self._load(cells)

    def advance(self, limit: int) -> int:
        box, states = self._present()
        if not states.size:
            return limit
        self._counters[WORK] = SLICE
        done = kernels.step(self._field, min(limit, SLICE))
        if not done and self._counters[WORK] == SLICE:
            self._lay_out(box)[:] = states
        return done

    def population(self) -> int:
        return int(np.count_nonzero(self._present()[1]))

    def cells(self) -> Quadtree:
        box, states = self._present()
        return Quadtree.from_array(states, box.x, box.y) if states.size else Quadtree.empty()

    def states(self, points: list[tuple[int, int]]) -> list[int]:
        box, states = self._present()
        return [int(states[y - box.y, x - box.x]) if box.holds(x, y) else 0 for x, y in points]

    def flip(self, cells: Quadtree) -> None:
        self._load(self.cells().merged(cells, np.bitwise_xor))

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        (box, states), side = self._present(), 1 << canvas.shrink
        seen = box.overlap(Rect(left * side, top * side, canvas.width * side, canvas.height * side))
        if seen is None:
            return
        part = states[seen.y - box.y : seen.bottom - box.y, seen.x - box.x : seen.right - box.x]
        if canvas.shrink:
            counts = part != 0
            for axis, (start, size) in enumerate([(seen.y, seen.height), (seen.x, seen.width)]):
                counts = np.add.reduceat(
                    counts, sorted({0, *range(-start % side, size, side)}), axis, np.int32
                )
            part = np.ceil(counts * (255 / min(side, 2**30) ** 2)).astype(np.uint8)
        x, y = seen.x // side - left + MARGIN, seen.y // side - top + MARGIN
        samples: Any = canvas.samples
        samples[y : y + part.shape[0], x : x + part.shape[1]] = part

    def _present(self) -> tuple[Rect, NDArray[np.uint8]]:
        left, top, right, bottom = self._counters[BOX : BOX + 4].tolist()
        box = Rect(self._area.x + left, self._area.y + top, max(right - left, 0), max(bottom - top, 0))
        return box, self._boards[self._counters[SIDE], top:bottom, left:right]

    def _load(self, cells: Quadtree) -> None:
        states = self._lay_out(cells.bounds or Rect(0, 0, 0, 0))
        if cells.bounds:
            states[:] = cells.to_array(cells.bounds)

    def _lay_out(self, box: Rect) -> NDArray[np.uint8]:
        """Start an empty field with room round a box, and give the box's part of it."""
        inner = extent(self._grid, box) if self._grid.kind == "T" else box
        margin = 2 * (self._rule.reach + SLACK) + (0 if self._grid.kind == "T" else 32 + max(box[2:]) // 8)
        area = Rect(inner.x - margin, inner.y - margin, inner.width + 2 * margin, inner.height + 2 * margin)
        if area.width * area.height * _BYTES_A_CELL > self._budget:
            raise MemoryBudgetError.over(self._budget)
        self._area, self._boards = area, zeros((2, area.height, area.width), np.uint8)
        sums = empty((area.height + 1, area.width), np.int32)
        self._field = kernels.Field._make((self._boards, sums, self._rectangles, self._counters))
        for place, rect in ((BOX, box), (GRID, extent(self._grid, area).overlap(area) or area)):
            x, y = rect.x - area.x, rect.y - area.y
            self._counters[place : place + 4] = x, y, x + rect.width, y + rect.height
        self._counters[[WIDTH, HEIGHT, SIDE, ROW]] = area.width, area.height, 0, 0
        return self._present()[1]
