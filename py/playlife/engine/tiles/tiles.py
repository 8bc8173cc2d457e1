"""The tile algorithm: steps every changing part of the board, through every generation."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import empty, zeros
from playlife.engine.algorithm import Algorithm
from playlife.engine.canvas_kernels import Canvas
from playlife.engine.generation_counter import GenerationCounter
from playlife.engine.leaf_list import LeafList
from playlife.engine.seams import extent, seams
from playlife.engine.tiles import read_kernels as reading
from playlife.engine.tiles.edit_kernels import flip_leaves
from playlife.engine.tiles.memory import TileMemory, empty_store
from playlife.engine.tiles.step_kernels import step
from playlife.engine.tiles.store_kernels import (
    LENGTH,
    PARITY,
    STEPS,
    STRIDE,
    TILE,
    WORK,
    TileStore,
    tile_size,
)
from playlife.errors import MemoryBudgetError, PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.nodes import LEAF, LEAF_BITS
from playlife.quadtree.slices import Work, finish
from playlife.rules import ParsedRule
from playlife.rules.gates import transposed

REACH = 2**60
"""How far from the origin tiles go. Kernels count in 64 bits, with room to add and subtract."""

SLICE = 20_000
"""Tiles stepped in one call of the kernel: a millisecond or two for Life."""

FLIPPED = 2**13
"""Leaves flipped in one slice."""

_VISITS_TO_REPAY = 16
"""Strips change to a stride of 2 if the job would visit them this often on average, as changing wakes them all."""


class Tiles(Algorithm):
    """Runs any rule of range 1 through every generation, on tiles or strips. Best for chaotic patterns.

    A tile is *awake* if it or its border has changed since two generations ago. Only those tiles are stepped.
    """

    def __init__(
        self,
        start: Quadtree,
        rule: ParsedRule,
        generation: int,
        budget: int,
        origin: tuple[int, int] | None = None,
    ) -> None:
        self._budget = budget
        self._generations = GenerationCounter(generation)
        self._pending: Work[None] | None = None
        box = start.bounds or Rect(0, 0, 0, 0)
        self._x, self._y = origin or (
            0 if rule.grid.width else _round(box.x + box.width // 2),
            0 if rule.grid.height else _round(box.y + box.height // 2),
        )
        self._reach = Rect(self._x - REACH, self._y - REACH, 2 * REACH, 2 * REACH)
        # Where a torus is cut along tile borders, tiles link straight across the cut and need no ghosts.
        plain = rule.grid.kind == "T" and not rule.grid.shift
        wraps = [
            side if plain and side % (2 * TILE) == 0 else 0 for side in (rule.grid.width, rule.grid.height)
        ]
        grid = replace(rule.grid, width=rule.grid.width - wraps[0], height=rule.grid.height - wraps[1])
        # An unbounded axis gets edges so distant that no pattern could reach them in centuries of running.
        inside = extent(grid, Rect(-2 * REACH, -2 * REACH, 4 * REACH, 4 * REACH))
        joins = seams(grid, inside)
        words = [*_corners(inside), *(side // TILE for side in wraps)]
        words += [word for seam in joins for word in (*_corners(seam.source), *seam.across, *seam.down)]
        self._memory = TileMemory(empty_store(rule, words, len(joins), generation & 1), budget)
        circuits = rule.transition.circuits()
        self._circuits = (transposed(circuits[0]),) if self._store.strips else circuits
        self._planes = circuits[0].planes
        self._all_woken_at = generation
        self._totals = zeros(0, np.int32)
        finish(self._flipping(self._listed(start)))

    @classmethod
    def taking_over(cls, leaves: LeafList, rule: ParsedRule, generation: int, budget: int) -> Work["Tiles"]:
        tiles = cls(Quadtree.empty(), rule, generation, budget, (leaves.x, leaves.y))
        yield from tiles._flipping(leaves)
        return tiles

    @property
    def generation(self) -> int:
        return self._generations.at(int(self._counters[STEPS]))

    def advance(self, limit: int, share: float = 1) -> int:
        """Do a slice of work, or that share of one, and return the generations finished."""
        stride = self._stride_for(limit)
        if self.asleep and stride == self._counters[STRIDE]:
            skipped = limit - limit % stride
            self._generations = self._generations.with_stride(int(self._counters[STEPS]), skipped)
            after = self._counters.copy()
            after[PARITY] ^= skipped & 1
            after[STEPS : STEPS + 1] += 1  # As a slice it wraps round silently, like the kernel's count.
            self._counters[:] = after  # At once, so that no interrupt can come between the two.
            return skipped
        if not self._begin_slice(share):
            return 0
        return step(self._store, self._circuits, stride, min(limit, stride * SLICE))

    @property
    def asleep(self) -> bool:
        return not (self._counters[LENGTH] or self._counters[LENGTH + 1])

    @property
    def can_trace(self) -> bool:
        return not self.asleep

    def trace(self, limit: int) -> list[int]:
        if not self._begin_slice(1):
            return []
        counts = empty(min(limit, SLICE), np.int64)
        return list(counts[: reading.trace(self._store, self._circuits, counts, len(counts))].tolist())

    def population(self) -> int:
        return reading.population(self._store)

    def cells(self) -> Quadtree:
        return finish(self.copying_cells())

    def copying_cells(self) -> Work[Quadtree]:
        return self.leaf_list().assembling()

    def leaf_list(self) -> LeafList:
        most = self._leaves_a_tile * self._memory.in_use
        if self._store.strips:  # They are often nearly empty.
            most = min(most, self.population())
        places, ids = empty((most, 2), np.int64), empty(most, np.int32)
        leaves = empty((most, self._planes, LEAF), np.uint16)
        count = reading.list_leaves(self._store, places, ids, leaves.view(np.int32))
        return LeafList(self._x, self._y, places[:count], ids[:count], leaves)

    def states(self, points: list[tuple[int, int]]) -> list[int]:
        near = [(_clamp(x - self._x), _clamp(y - self._y)) for x, y in points]
        states = np.zeros(len(points), np.int32)
        reading.read_states(self._store, np.array(near, np.int64), states, len(points))
        return list(states.tolist())

    def reaches(self, cells: Quadtree) -> bool:
        return cells.bounds is None or self._reach.overlap(cells.bounds) == cells.bounds

    def flip(self, cells: Quadtree) -> None:
        """Combine cells, all inside the grid, with those here by exclusive or."""
        self._pending = None
        finish(self._flipping(self._listed(cells)))

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        left, top = _clamp(left - (self._x >> canvas.shrink)), _clamp(top - (self._y >> canvas.shrink))
        if canvas.shrink > LEAF_BITS:
            if len(self._totals) != canvas.width * canvas.height:
                self._totals = empty(canvas.width * canvas.height, np.int32)
            self._totals[:] = 0
        reading.draw(self._store, canvas, left, top, self._totals)

    @property
    def _store(self) -> TileStore:
        return self._memory.store

    @property
    def _counters(self) -> NDArray[np.int32]:
        return self._memory.counters

    @property
    def _leaves_a_tile(self) -> int:
        """The most leaves that a tile overlaps."""
        width, height = tile_size(self._store.strips)
        return (width // LEAF + 2 * (width % LEAF > 0)) * (height // LEAF)

    def _stride_for(self, limit: int) -> int:
        """How many generations to step at each visit to a tile, for a job of that length."""
        stride = int(self._counters[STRIDE])
        if not self._store.strips or not limit:
            return stride
        if stride == 2:
            if limit == 1:
                self._all_woken_at = self.generation
            return min(limit, 2)
        if self.generation < self._all_woken_at + 2:  # The queue does not yet show how many strips are busy.
            return 1
        visits = limit * int(self._counters[LENGTH + self._counters[PARITY]])
        return 2 if visits > _VISITS_TO_REPAY * self._memory.in_use else 1

    def _begin_slice(self, share: float) -> bool:
        """Prepare to step. Returns False if this slice was used up in making room."""
        pending, self._pending = self._pending or self._memory.make_room(), None
        for _ in pending:
            self._pending = pending
            return False
        self._generations = self._generations.with_stride(int(self._counters[STEPS]), 1)
        cost = 1 if self._store.walks else self._circuits[0].cost  # A diagram's kernel counts its own work.
        self._counters[WORK] = math.ceil(SLICE * share / cost)
        return True

    def _listed(self, cells: Quadtree) -> LeafList:
        if not self.reaches(cells):
            raise PatternError("These cells lie more than {limit} cells apart.", limit=f"{REACH:,}")
        if cells.placed_leaves > self._leaves_a_tile * self._memory.most_tiles:
            raise MemoryBudgetError.over(self._budget)
        if not cells.placed_leaves:
            cells = cells.empty().moved(self._x, self._y)
        return LeafList.of(cells, self._x, self._y, self._planes)

    def _flipping(self, flips: LeafList) -> Work[None]:
        done, count, fresh = 0, len(flips.ids), self.asleep and not self._memory.has_grown
        while done < count:
            yield from self._memory.make_room(
                expected=self._memory.capacity * count // done if done and fresh else 0
            )
            leaves = flips.leaves.view(np.int32)
            done = flip_leaves(self._store, flips.places, flips.ids, leaves, done, min(done + FLIPPED, count))
            if count > FLIPPED:
                yield


def _corners(rect: Rect) -> tuple[int, int, int, int]:
    return rect.x, rect.y, rect.right, rect.bottom


def _round(coordinate: int) -> int:
    return (coordinate + REACH // 2) // REACH * REACH


def _clamp(coordinate: int) -> int:
    return min(max(coordinate, -4 * REACH), 4 * REACH)
