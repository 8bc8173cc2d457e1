"""The algorithm for Larger than Life: one dense field, which follows the pattern as it moves and grows."""

import itertools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import empty, zeros
from playlife.engine import ranged_kernels as kernels
from playlife.engine.canvas_kernels import MARGIN, Canvas
from playlife.engine.odometer import Odometer
from playlife.engine.ranged_kernels import (
    BIRTH,
    BOX,
    GRID,
    HEIGHT,
    ROW,
    SIDE,
    SLACK,
    STEPS,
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
_LEAST_GROWTH = 32
_BYTES_A_CELL = 12  # Two boards and the sums, in the old field and the new.


class _Layout(NamedTuple):
    """A field, and where it lies. It is replaced whole, so that an interrupt finds the old one or the new."""

    area: Rect
    boards: NDArray[np.uint8]
    sums: NDArray[np.int32]
    counters: NDArray[np.int32]

    def present(self) -> tuple[Rect, NDArray[np.uint8]]:
        """The box round the cells, and its states."""
        left, top, right, bottom = self.counters[BOX : BOX + 4].tolist()
        box = Rect(self.area.x + left, self.area.y + top, max(right - left, 0), max(bottom - top, 0))
        return box, self.boards[self.counters[SIDE], top:bottom, left:right]


class Ranged:
    _layout: _Layout

    def __init__(
        self, cells: Quadtree, rule: LargerThanLife, grid: Grid, generation: int, budget: int
    ) -> None:
        self._rule, self._grid, self._budget = rule, grid, budget
        self._odometer = Odometer(generation)
        parts = []
        for half, group in itertools.groupby(range(-rule.reach, rule.reach + 1), rule.half_width):
            rows = list(group)
            parts.append((-half, rows[0], half + 1, rows[-1] + 1))
        self._rectangles = zeros((len(parts), 4), np.int32)
        self._rectangles[:] = parts
        counters = zeros(kernels.COUNTERS, np.int32)
        counters[[WRAPS, kernels.REACH]] = grid.kind == "T", rule.reach
        counters[[kernels.STATES, kernels.RECTANGLES]] = rule.states, len(parts)
        counters[BIRTH : BIRTH + 2] = rule.birth
        # The kernel always counts the cell itself.
        counters[SURVIVAL : SURVIVAL + 2] = [limit + (not rule.counts_itself) for limit in rule.survival]
        self._load(cells, counters)

    @property
    def generation(self) -> int:
        return self._odometer.reading(int(self._layout.counters[STEPS]))

    def advance(self, limit: int) -> int:
        box, states = self._layout.present()
        _, boards, sums, counters = self._layout
        if not states.size:
            self._odometer = Odometer(self.generation + limit, int(counters[STEPS]))
            return limit
        self._odometer = self._odometer.geared(int(counters[STEPS]), 1)
        counters[WORK] = SLICE
        done = kernels.step(
            kernels.Field._make((boards, sums, self._rectangles, counters)), min(limit, SLICE)
        )
        if not done and counters[WORK] == SLICE:
            moved = self._laid_out(box, counters)
            moved.present()[1][:] = states
            self._layout = moved
        return done

    def population(self) -> int:
        return int(np.count_nonzero(self._layout.present()[1]))

    def cells(self) -> Quadtree:
        box, states = self._layout.present()
        return Quadtree.from_array(states, box.x, box.y) if states.size else Quadtree.empty()

    def states(self, points: list[tuple[int, int]]) -> list[int]:
        box, states = self._layout.present()
        return [int(states[y - box.y, x - box.x]) if box.holds(x, y) else 0 for x, y in points]

    def flip(self, cells: Quadtree) -> None:
        self._load(self.cells().merged(cells, np.bitwise_xor), self._layout.counters)

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        (box, states), side = self._layout.present(), 1 << canvas.shrink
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

    def _load(self, cells: Quadtree, counters: NDArray[np.int32]) -> None:
        layout = self._laid_out(cells.bounds or Rect(0, 0, 0, 0), counters)
        if cells.bounds:
            layout.present()[1][:] = cells.to_array(cells.bounds)
        self._layout = layout

    def _laid_out(self, box: Rect, earlier: NDArray[np.int32]) -> _Layout:
        """An empty field with room round a box. It takes the rule and the count of steps from earlier counters."""
        area, counters = self._area_for(box), zeros(kernels.COUNTERS, np.int32)
        counters[:] = earlier
        for place, rect in ((BOX, box), (GRID, extent(self._grid, area).overlap(area) or area)):
            x, y = rect.x - area.x, rect.y - area.y
            counters[place : place + 4] = x, y, x + rect.width, y + rect.height
        counters[[WIDTH, HEIGHT, SIDE, ROW]] = area.width, area.height, 0, 0
        boards, sums = (
            zeros((2, area.height, area.width), np.uint8),
            empty((area.height + 1, area.width), np.int32),
        )
        return _Layout(area, boards, sums, counters)

    def _area_for(self, box: Rect) -> Rect:
        """Room to grow is given up near the budget, so that a board runs as far after loading as it did before."""
        wraps = self._grid.kind == "T"
        inner = extent(self._grid, box) if wraps else box
        growth = 0 if wraps else _LEAST_GROWTH + max(box.width, box.height) // 8
        for halvings in range(growth.bit_length() + 1):
            margin = 2 * (self._rule.reach + SLACK) + (growth >> halvings)
            area = Rect(
                inner.x - margin, inner.y - margin, inner.width + 2 * margin, inner.height + 2 * margin
            )
            if area.width * area.height * _BYTES_A_CELL <= self._budget:
                return area
        raise MemoryBudgetError.over(self._budget)
