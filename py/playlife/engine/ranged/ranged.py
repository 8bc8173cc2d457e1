"""Larger than Life, on patches that come and go with the cells."""

import math
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import empty, zeros
from playlife.engine.algorithm import Algorithm
from playlife.engine.canvas_kernels import Canvas
from playlife.engine.generation_counter import GenerationCounter
from playlife.engine.leaf_list import LeafList
from playlife.engine.ranged import cell_kernels
from playlife.engine.ranged.counter import counter_for
from playlife.engine.ranged.step_kernels import ASLEEP, SHORT_OF_PATCHES, step
from playlife.engine.ranged.store_kernels import (
    BUCKET_BITS,
    CAPACITY,
    COUNTERS,
    HEADER,
    PARITY,
    SIDE_BITS,
    STEPS,
    WORK,
    Patches,
    link_all,
)
from playlife.engine.seams import extent
from playlife.engine.static_cells import StaticCells
from playlife.errors import MemoryBudgetError, PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.nodes import LEAF, pack, unpack
from playlife.quadtree.slices import finish
from playlife.rules import ParsedRule
from playlife.rules.circuits import planes_for
from playlife.rules.larger import LargerThanLife

SLICE = 1_000_000
"""Operations on a vector in one call of the kernel: about a millisecond."""

SMALLEST_SIDE, _LARGEST_SIDE = 128, 2048
_SIDES_A_REACH = 8  # Each patch's window is wider than it by twice the reach, which should not add much.
_FIRST_BYTES = 2**17
# For each patch: its header, its place, its entry in `order`, and a bucket or two.
_INDEX_BYTES = 4 * HEADER + 32
_REACH = 2**60
"""How far from the origin patches go. Kernels count in 64 bits, with room to add and subtract."""

_FURTHEST_SHRINK = 40  # From further out, a canvas may be wider than kernels can count.


class _Frame(NamedTuple):
    """Patches, and the origin of their places."""

    x: int
    y: int
    patches: Patches


class Ranged(Algorithm):
    """Runs Larger than Life rules, on square patches that hold a byte for each cell."""

    def __init__(self, cells: Quadtree, rule: ParsedRule, generation: int, budget: int) -> None:
        self._rule, self._budget = rule, budget
        wanted = min(max(_SIDES_A_REACH * rule.traits.reach, SMALLEST_SIDE), _LARGEST_SIDE)
        self._side = 1 << (wanted - 1).bit_length()
        transition, first_points_up = (
            cast(LargerThanLife, rule.transition),
            rule.points_up(*self._origin(cells)),
        )
        self._counter = counter_for(transition, self._side, first_points_up, budget)
        # A store that doubles has its old arrays beside the new, so the new take two thirds of the budget at most.
        spare = budget - cast(Any, self._counter.sums).nbytes
        self._most_patches = spare * 2 // 3 // (2 * self._side**2 + _INDEX_BYTES)
        self._generations = GenerationCounter(generation)
        self._totals = zeros(0, np.int32)
        counters = zeros(COUNTERS, np.int32)
        counters[[SIDE_BITS, PARITY]] = self._side.bit_length() - 1, generation & 1
        self._frame = self._laid_out(cells, counters)

    @property
    def generation(self) -> int:
        return self._generations.at(int(self._counters[STEPS]))

    def advance(self, limit: int, share: float = 1) -> int:
        start, counters = self.generation, self._counters
        self._generations = self._generations.with_stride(int(counters[STEPS]), 1)
        counters[WORK] = math.ceil(SLICE * share)
        outcome = step(self._frame.patches, self._counter, min(limit, SLICE))
        done = self.generation - start
        if outcome == SHORT_OF_PATCHES and not done:
            self._frame = self._frame._replace(patches=self._grown(self._frame.patches))
        if outcome != ASLEEP:
            return done
        self._generations = self._generations.with_stride(int(counters[STEPS]), limit - done)
        after = counters.copy()
        after[PARITY] ^= limit - done & 1
        after[STEPS : STEPS + 1] += 1  # As a slice it wraps round silently, like the kernel's count.
        counters[:] = after  # At once, so that no interrupt can come between the two.
        return limit

    def population(self) -> int:
        return cell_kernels.population(self._frame.patches)

    def cells(self) -> Quadtree:
        x, y, patches = self._frame
        count = cell_kernels.list_squares(patches, empty(0, np.int64), empty(0, np.uint8), 0)
        places, squares = empty((count, 2), np.int64), empty((count, LEAF, LEAF), np.uint8)
        cell_kernels.list_squares(patches, places, squares, count)
        return finish(LeafList(x, y, places, np.arange(count, dtype=np.int32), pack(squares)).assembling())

    def states(self, points: list[tuple[int, int]]) -> list[int]:
        near = [(_clamp(x - self._frame.x), _clamp(y - self._frame.y)) for x, y in points]
        states = np.zeros(len(points), np.int32)
        cell_kernels.read_states(self._frame.patches, np.array(near, np.int64), states, len(points))
        return list(states.tolist())

    def flip(self, cells: Quadtree) -> None:
        if _reaches(self._frame, cells):
            self._frame = self._flipped(self._frame, cells)
        else:
            self._frame = self._laid_out(self.cells().merged(cells, np.bitwise_xor), self._counters)

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        x, y, patches = self._frame
        dx, dy = _clamp(x - (left << canvas.shrink)), _clamp(y - (top << canvas.shrink))
        if not canvas.shrink:
            cell_kernels.draw_states(patches, canvas, dx, dy)
        elif canvas.shrink <= _FURTHEST_SHRINK:
            if len(self._totals) < canvas.width * canvas.height:
                self._totals = zeros(canvas.width * canvas.height, np.int32)
            cell_kernels.draw_densities(patches, canvas, dx, dy, self._totals)
        else:
            StaticCells(self.cells(), self.generation).draw(canvas, left, top)

    @property
    def _counters(self) -> NDArray[np.int32]:
        return cast(NDArray[np.int32], self._frame.patches.counters)

    def _origin(self, cells: Quadtree) -> tuple[int, int]:
        """The origin of the patches. It rarely depends on the cells, so a reloaded board needs the same memory."""
        grid, box = self._rule.grid, cells.bounds or Rect(0, 0, 0, 0)
        if grid.kind == "T":
            return grid.left, grid.top
        # Most patterns lie round (0, 0), or just below and right of it. That should be within one patch.
        middle = box.x + box.width // 2, box.y + box.height // 2
        x, y = ((at + _REACH // 2) // _REACH * _REACH - self._side // 4 for at in middle)
        return x, y

    def _laid_out(self, cells: Quadtree, earlier: NDArray[np.int32]) -> _Frame:
        """New patches, which take the generation from earlier counters."""
        grid, (x, y) = self._rule.grid, self._origin(cells)
        if grid.kind == "T" and max(grid.width, grid.height) > _REACH:
            raise PatternError("A side of the grid is over the limit of {limit} cells.", limit=f"{_REACH:,}")
        # An unbounded axis gets edges so distant that no pattern could reach them in years of running.
        inside = extent(grid, Rect(x - 2 * _REACH, y - 2 * _REACH, 4 * _REACH, 4 * _REACH))
        box = [_clamp(edge) for edge in (inside.x - x, inside.y - y, inside.right - x, inside.bottom - y)]
        edges = zeros(6, np.int64)
        edges[:] = box + ([grid.width, grid.height] if grid.kind == "T" else [0, 0])
        counters = zeros(COUNTERS, np.int32)
        counters[[SIDE_BITS, PARITY, STEPS]] = earlier[[SIDE_BITS, PARITY, STEPS]]
        none = zeros(0, np.int32)
        frame = _Frame(x, y, self._grown(Patches._make((none, none, none, none, none, counters, edges))))
        if not _reaches(frame, cells):
            raise PatternError("These cells lie more than {limit} cells apart.", limit=f"{_REACH:,}")
        return self._flipped(frame, cells)

    def _flipped(self, frame: _Frame, cells: Quadtree) -> _Frame:
        x, y, patches = frame
        if not cells.placed_leaves:
            return frame
        if cells.placed_leaves > self._most_patches * (self._side // LEAF) ** 2:
            raise MemoryBudgetError.over(self._budget)
        flips = LeafList.of(cells, x, y, planes_for(self._rule.states))
        squares = np.ascontiguousarray(unpack(flips.leaves))
        while not cell_kernels.flip_squares(patches, flips.places, flips.ids, squares, len(flips.ids)):
            patches = self._grown(patches)
        return _Frame(x, y, patches)

    def _grown(self, old: Any) -> Patches:
        """A copy with about twice the room. The sizes are a fixed series, so the largest is always the same."""
        before, patch_bytes = int(old.counters[CAPACITY]), 2 * self._side**2
        capacity = self._most_patches
        if capacity <= before:
            raise MemoryBudgetError.over(self._budget)
        while capacity // 2 > max(before, _FIRST_BYTES // patch_bytes):
            capacity //= 2
        counters = _extended(old.counters, COUNTERS, np.int32)
        counters[[CAPACITY, BUCKET_BITS]] = capacity, capacity.bit_length()
        order, buckets = _extended(old.order, capacity, np.int32), empty(1 << capacity.bit_length(), np.int32)
        order[before:], buckets[:] = np.arange(before, capacity), -1
        # The extra LEAF bytes let a row's last vector run past the end.
        cells = _extended(old.cells, capacity * patch_bytes + LEAF, np.uint8)
        headers = _extended(old.headers, capacity * HEADER, np.int32)
        places = _extended(old.places, capacity * 2, np.int64)
        patches = Patches._make((cells, headers, places, order, buckets, counters, old.edges))
        link_all(patches)
        return patches


def _reaches(frame: _Frame, cells: Quadtree) -> bool:
    reach = Rect(frame.x - _REACH, frame.y - _REACH, 2 * _REACH, 2 * _REACH)
    return cells.bounds is None or reach.overlap(cells.bounds) == cells.bounds


def _extended(array: NDArray[Any], length: int, kind: type) -> NDArray[Any]:
    longer = empty(length, kind)
    longer[: len(array)], longer[len(array) :] = array, 0
    return longer


def _clamp(coordinate: int) -> int:
    return min(max(coordinate, -4 * _REACH), 4 * _REACH)
