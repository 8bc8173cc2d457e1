"""The tile algorithm: steps every changing part of the board, one generation at a time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import zeros
from playlife.engine import tile_read_kernels as reading
from playlife.engine.canvas_kernels import Canvas
from playlife.engine.seams import extent, seams
from playlife.engine.tile_edit_kernels import flip_leaves
from playlife.engine.tile_step_kernels import step
from playlife.engine.tile_store_kernels import (
    BUCKET_BITS,
    CAPACITY,
    COUNTERS,
    HEADER,
    LENGTH,
    PARITY,
    QUEUED,
    RESERVE,
    SEAMS,
    SPARE,
    TILE,
    TILE_BITS,
    WORK,
    Store,
    sweep,
)
from playlife.errors import MemoryBudgetError, PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.nodes import LEAF, LEAF_BITS, assemble, scatter, with_planes
from playlife.rules import Rule
from playlife.rules.circuits import circuit_for

REACH = 2**60
"""How far from the origin tiles go. Kernels count in 64 bits, with room to add and subtract."""

FIRST_CAPACITY = 512
SLICE = 16_000
"""Tiles stepped in one call of the kernel: under a millisecond for Life."""


class Tiles:
    def __init__(self, cells: Quadtree, rule: Rule, generation: int, budget: int) -> None:
        if max(rule.grid.width, rule.grid.height) > REACH:
            raise PatternError("A side of the grid is over the limit of {limit} cells.", limit=f"{REACH:,}")
        self._circuit = circuit_for(rule.transition)
        self._planes = self._circuit.planes
        self._budget = budget
        box = cells.bounds or Rect(0, 0, 0, 0)
        self._x, self._y = (
            0 if size else _round(at) for size, at in ((rule.grid.width, box.x), (rule.grid.height, box.y))
        )
        self._reach = Rect(self._x - REACH, self._y - REACH, 2 * REACH, 2 * REACH)
        # Endless edges lie so far beyond reach that light would take centuries to get there.
        inside = extent(rule.grid, Rect(-2 * REACH, -2 * REACH, 4 * REACH, 4 * REACH))
        joins = seams(rule.grid, inside)
        words = [*_corners(inside), *(n for s in joins for n in (*_corners(s.source), *s.across, *s.down))]
        self._grid = zeros(len(words), np.int64)
        self._grid[:] = words
        self._counters = zeros(COUNTERS, np.int32)
        self._counters[[PARITY, SEAMS]] = generation & 1, len(joins)
        self._tiles = zeros((1, HEADER + 2 * TILE * self._planes), np.int32)
        self._tiles[0, QUEUED : QUEUED + 2] = 1
        self._places = zeros((1, 2), np.int64)
        self._queues = zeros((1, 2), np.int32)
        self._totals = zeros(0, np.int32)
        self._resize(FIRST_CAPACITY)
        self.flip(cells)

    def advance(self, limit: int) -> int:
        """Do a slice of work, and give the generations finished: `limit` at most, and perhaps none."""
        if not self._counters[LENGTH : LENGTH + 2].any():
            self._counters[PARITY] ^= limit & 1
            return limit
        self._make_room()
        self._counters[WORK] = SLICE
        return step(self._store, self._circuit, min(limit, SLICE))

    def population(self) -> int:
        return reading.population(self._store)

    def cells(self) -> Quadtree:
        most = len(self._tiles) - int(self._counters[SPARE])
        places, leaves = zeros((most, 2), np.int64), zeros((4 * most, self._planes, LEAF), np.uint16)
        count = reading.list_tiles(self._store, places, leaves.view(np.int32))
        if not count:
            return Quadtree.empty()
        left, top = (int(first) for first in places[:count].min(axis=0))
        xs = ((places[:count, :1] - left) * 2 + [0, 1, 0, 1]).ravel()
        ys = ((places[:count, 1:] - top) * 2 + [0, 0, 1, 1]).ravel()
        return Quadtree(assemble(xs, ys, leaves[: 4 * count]), self._x + left * TILE, self._y + top * TILE)

    def states(self, points: list[tuple[int, int]]) -> list[int]:
        near = [(_clamp(x - self._x), _clamp(y - self._y)) for x, y in points]
        states = np.zeros(len(points), np.int32)
        reading.read_states(self._store, np.array(near, np.int64), states, len(points))
        return list(states.tolist())

    def reaches(self, cells: Quadtree) -> bool:
        return cells.bounds is None or self._reach.overlap(cells.bounds) == cells.bounds

    def flip(self, cells: Quadtree) -> None:
        """Combine cells, all inside the grid, with those here by exclusive or."""
        if not cells.placed_leaves:
            return
        if not self.reaches(cells):
            raise PatternError("These cells lie more than {limit} cells apart.", limit=f"{REACH:,}")
        if cells.placed_leaves * self._tiles[0].nbytes > 4 * self._budget:  # Refuse before listing them.
            raise MemoryBudgetError.over(self._budget)
        cells = cells.aligned(0, 0, LEAF)
        xs, ys, ids = scatter(cells.nodes)
        corner = (cells.x - self._x) >> LEAF_BITS, (cells.y - self._y) >> LEAF_BITS
        places = np.stack([xs + corner[0], ys + corner[1]], axis=1).astype(np.int64)
        leaves = with_planes(cells.nodes.leaves, self._planes).view(np.int32)
        done = 0
        while done < len(ids):
            self._make_room()
            done = flip_leaves(self._store, places, ids, leaves, done, len(ids))

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        left, top = _clamp(left - (self._x >> canvas.shrink)), _clamp(top - (self._y >> canvas.shrink))
        if canvas.shrink < TILE_BITS:
            reading.draw_near(self._store, canvas, left, top)
            return
        if len(self._totals) < canvas.width * canvas.height:
            self._totals = zeros(canvas.width * canvas.height, np.int32)
        reading.draw_far(self._store, canvas, left, top, self._totals)

    def _make_room(self) -> None:
        if self._counters[SPARE] >= RESERVE:
            return
        self._buckets[:] = 0
        sweep(self._store)
        capacity = len(self._tiles)
        if self._counters[SPARE] >= max(capacity // 4, 2 * RESERVE):
            return
        # The old arrays and the new exist side by side while one is copied to the other.
        tile_bytes = self._tiles[0].nbytes + self._places[0].nbytes + 2 * self._queues[0].nbytes
        larger = min(2 * capacity, self._budget // tile_bytes - capacity)
        if larger >= capacity + 2 * RESERVE:
            self._resize(larger)
        elif self._counters[SPARE] < max(capacity // 64, 2 * RESERVE):
            raise MemoryBudgetError.over(self._budget)

    def _resize(self, capacity: int) -> None:
        self._tiles, self._places, self._queues = (
            _extended(array, capacity) for array in (self._tiles, self._places, self._queues)
        )
        self._counters[[CAPACITY, BUCKET_BITS]] = capacity, capacity.bit_length()
        self._buckets = zeros(1 << capacity.bit_length(), np.int32)
        scratch = zeros(TILE * self._planes, np.int32)
        arrays = self._tiles, self._queues, self._counters, self._places, self._buckets, self._grid, scratch
        self._store = Store._make((*arrays, self._planes))
        sweep(self._store)


def _extended(array: NDArray[Any], rows: int) -> NDArray[Any]:
    larger = zeros((rows, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


def _corners(rect: Rect) -> tuple[int, int, int, int]:
    return rect.x, rect.y, rect.right, rect.bottom


def _round(coordinate: int) -> int:
    return (coordinate + REACH // 2) // REACH * REACH


def _clamp(coordinate: int) -> int:
    return min(max(coordinate, -4 * REACH), 4 * REACH)
