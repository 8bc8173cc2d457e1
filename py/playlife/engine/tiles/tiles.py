"""The tile algorithm: steps every changing part of the board, one generation at a time."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import empty, zeros
from playlife.engine.canvas_kernels import Canvas
from playlife.engine.handover import Handover
from playlife.engine.lookup import lookup_for
from playlife.engine.odometer import Odometer
from playlife.engine.seams import extent, seams
from playlife.engine.tiles import read_kernels as reading
from playlife.engine.tiles.edit_kernels import flip_leaves
from playlife.engine.tiles.step_kernels import step
from playlife.engine.tiles.store_kernels import (
    BUCKET_BITS,
    CAPACITY,
    COUNTERS,
    FIRST_FREE,
    LENGTH,
    PARITY,
    QUEUED,
    RESERVE,
    SEAMS,
    SPARE,
    STEPS,
    TILE,
    TILE_BITS,
    WORK,
    TileStore,
    enlist_all,
    reclaim,
    tile_words,
)
from playlife.engine.tiles.walk_kernels import WALK_WORDS
from playlife.errors import MemoryBudgetError, PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.nodes import LEAF
from playlife.quadtree.slices import Sliced, finished
from playlife.rules import Rule
from playlife.rules.circuits import DiagramWalk, circuits_for

REACH = 2**60
"""How far from the origin tiles go. Kernels count in 64 bits, with room to add and subtract."""

FIRST_CAPACITY = 512
SLICE = 20_000
"""Tiles stepped in one call of the kernel: a millisecond or two for Life."""

CHUNK = 2**13
"""Tiles copied or tidied, or leaves flipped, in one slice."""

_LEAVES_A_TILE = 4
_INDEX_BYTES = 32  # For each tile: its place, its turn in both queues, and a bucket or two.


class Tiles:
    def __init__(
        self, start: Quadtree, rule: Rule, generation: int, budget: int, origin: tuple[int, int] | None = None
    ) -> None:
        self._circuits = circuits_for(rule.transition)
        self._planes = self._circuits[0].planes
        self._budget = budget
        walks = isinstance(self._circuits[0], DiagramWalk)
        self._tile_bytes = 4 * tile_words(self._planes, walks) + _INDEX_BYTES
        # A store that doubles has its old arrays beside the new, so the new take two thirds of the budget at most.
        self._most_tiles = budget * 2 // 3 // self._tile_bytes
        self._odometer = Odometer(generation)
        self._chore: Sliced[None] | None = None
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
        # Endless edges lie so far beyond reach that light would take centuries to get there.
        inside = extent(grid, Rect(-2 * REACH, -2 * REACH, 4 * REACH, 4 * REACH))
        joins = seams(grid, inside)
        words = [*_corners(inside), *(side // TILE for side in wraps)]
        words += [word for seam in joins for word in (*_corners(seam.source), *seam.across, *seam.down)]
        self._store = _empty_store(rule, self._planes, walks, words, len(joins), generation & 1)
        self._totals = zeros(0, np.int32)
        finished(self._resize(FIRST_CAPACITY))
        self.flip(start)

    @classmethod
    def taking_over(cls, leaves: Handover, rule: Rule, generation: int, budget: int) -> Sliced["Tiles"]:
        tiles = cls(Quadtree.empty(), rule, generation, budget, (leaves.x, leaves.y))
        yield from tiles._flipping(leaves)
        return tiles

    @property
    def generation(self) -> int:
        return self._odometer.reading(int(self._counters[STEPS]))

    def advance(self, limit: int, share: float = 1) -> int:
        """Do a slice of work, or that share of one, and give the generations finished."""
        if self.asleep:
            self._odometer = self._odometer.geared(int(self._counters[STEPS]), limit)
            after = self._counters.copy()
            after[PARITY] ^= limit & 1
            after[STEPS : STEPS + 1] += 1  # As a slice it wraps round silently, like the kernel's count.
            self._counters[:] = after  # At once, so that no interrupt can come between the two.
            return limit
        return step(self._store, self._circuits, min(limit, SLICE)) if self._begin_slice(share) else 0

    @property
    def asleep(self) -> bool:
        return not self._counters[LENGTH : LENGTH + 2].any()

    def trace(self, limit: int) -> list[int]:
        """Like `advance` while any tile is awake, and gives the population after each generation."""
        if not self._begin_slice(1):
            return []
        counts = empty(min(limit, SLICE), np.int64)
        return list(counts[: reading.trace(self._store, self._circuits, counts, len(counts))].tolist())

    def population(self) -> int:
        return reading.population(self._store)

    def cells(self) -> Quadtree:
        return finished(self.handover().assembling())

    def handover(self) -> Handover:
        most = _LEAVES_A_TILE * (self._capacity - int(self._counters[SPARE]))
        places, ids = empty((most, 2), np.int64), empty(most, np.int32)
        leaves = empty((most, self._planes, LEAF), np.uint16)
        count = reading.list_leaves(self._store, places, ids, leaves.view(np.int32))
        return Handover(self._x, self._y, places[:count], ids[:count], leaves)

    def states(self, points: list[tuple[int, int]]) -> list[int]:
        near = [(_clamp(x - self._x), _clamp(y - self._y)) for x, y in points]
        states = np.zeros(len(points), np.int32)
        reading.read_states(self._store, np.array(near, np.int64), states, len(points))
        return list(states.tolist())

    def reaches(self, cells: Quadtree) -> bool:
        return cells.bounds is None or self._reach.overlap(cells.bounds) == cells.bounds

    def flip(self, cells: Quadtree) -> None:
        """Combine cells, all inside the grid, with those here by exclusive or."""
        self._chore = None
        finished(self._flipping(self._listed(cells)))

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        left, top = _clamp(left - (self._x >> canvas.shrink)), _clamp(top - (self._y >> canvas.shrink))
        if canvas.shrink < TILE_BITS:
            reading.draw_near(self._store, canvas, left, top)
            return
        if len(self._totals) < canvas.width * canvas.height:
            self._totals = zeros(canvas.width * canvas.height, np.int32)
        reading.draw_far(self._store, canvas, left, top, self._totals)

    @property
    def _counters(self) -> NDArray[np.int32]:
        return cast(NDArray[np.int32], self._store.counters)

    @property
    def _capacity(self) -> int:
        return int(self._counters[CAPACITY])

    def _begin_slice(self, share: float) -> bool:
        """False if the slice went on making room."""
        chore, self._chore = self._chore or self._make_room(), None
        for _ in chore:
            self._chore = chore
            return False
        self._odometer = self._odometer.geared(int(self._counters[STEPS]), 1)
        cost = 1 if self._store.walks else self._circuits[0].cost  # A walk counts its own work.
        self._counters[WORK] = math.ceil(SLICE * share / cost)
        return True

    def _listed(self, cells: Quadtree) -> Handover:
        if not self.reaches(cells):
            raise PatternError("These cells lie more than {limit} cells apart.", limit=f"{REACH:,}")
        if cells.placed_leaves > _LEAVES_A_TILE * self._most_tiles:
            raise MemoryBudgetError.over(self._budget)
        if not cells.placed_leaves:
            cells = cells.empty().moved(self._x, self._y)
        return Handover.of(cells, self._x, self._y, self._planes)

    def _flipping(self, flips: Handover) -> Sliced[None]:
        done, count, fresh = 0, len(flips.ids), self.asleep and self._capacity == FIRST_CAPACITY
        while done < count:
            yield from self._make_room(expected=self._capacity * count // done if done and fresh else 0)
            leaves = flips.leaves.view(np.int32)
            done = flip_leaves(self._store, flips.places, flips.ids, leaves, done, min(done + CHUNK, count))
            if count > CHUNK:
                yield

    def _make_room(self, expected: int = 0) -> Sliced[None]:
        """`expected` is a guess at the tiles that a new board will need in the end."""
        if self._counters[SPARE] >= RESERVE:
            return
        capacity = self._capacity
        yield from _in_chunks(1, capacity, partial(reclaim, self._store))
        if self._counters[SPARE] >= max(capacity // 4, 2 * RESERVE):
            return
        # A large board gets its store in one go: the memory of outgrown arrays does not return to the system.
        wanted = self._most_tiles if expected > self._most_tiles // 2 else 2 * capacity
        # The old arrays and the new exist side by side while one is copied to the other.
        larger = min(wanted, self._budget // self._tile_bytes - capacity)
        if larger >= capacity + 2 * RESERVE:
            yield from self._resize(larger)
        elif self._counters[SPARE] < max(capacity // 64, 2 * RESERVE):
            raise MemoryBudgetError.over(self._budget)

    def _resize(self, capacity: int) -> Sliced[None]:
        """The old store stays as it is until the new one is whole, so this may be dropped at any point."""
        old, counters = self._store, zeros(COUNTERS, np.int32)
        counters[:] = self._counters
        counters[[CAPACITY, BUCKET_BITS, FIRST_FREE, SPARE]] = capacity, capacity.bit_length(), 0, 0
        arrays: dict[str, Any] = {
            "tiles": (yield from _extended(old.tiles, capacity)),
            "places": (yield from _extended(old.places, capacity)),
            "queues": (yield from _extended(old.queues, capacity)),
            "buckets": zeros(1 << capacity.bit_length(), np.int32),
            "counters": counters,
        }
        store = old._replace(**arrays)
        yield from _in_chunks(1, capacity, partial(enlist_all, store))
        self._store = store


def _empty_store(
    rule: Rule, planes: int, walks: bool, grid_words: list[int], seam_count: int, parity: int
) -> TileStore:
    """With no tile but tile 0."""
    tiles, places = zeros((1, tile_words(planes, walks)), np.int32), zeros((1, 2), np.int64)
    tiles[0, QUEUED : QUEUED + 2] = 1
    queues, buckets = zeros((1, 2), np.int32), zeros(1, np.int32)
    counters = zeros(COUNTERS, np.int32)
    counters[[PARITY, SEAMS]] = parity, seam_count
    grid = zeros(len(grid_words), np.int64)
    grid[:] = grid_words
    scratch = zeros(TILE * planes + WALK_WORDS * walks, np.int32)
    return TileStore._make(
        (tiles, queues, counters, places, buckets, grid, scratch, lookup_for(rule), planes, walks)
    )


def _in_chunks(first: int, stop: int, work: Callable[[int, int], object]) -> Sliced[None]:
    """From the last chunk to the first, which leaves the free tiles in order."""
    for end in range(stop, first, -CHUNK):
        work(max(end - CHUNK, first), end)
        if stop > CHUNK:
            yield


def _extended(array: Any, rows: int) -> Sliced[Any]:
    larger = empty((rows, *array.shape[1:]), array.dtype)

    def fill(start: int, stop: int) -> None:
        kept = array[start:stop]
        larger[start : start + len(kept)], larger[start + len(kept) : stop] = kept, 0

    yield from _in_chunks(0, rows, fill)
    return larger


def _corners(rect: Rect) -> tuple[int, int, int, int]:
    return rect.x, rect.y, rect.right, rect.bottom


def _round(coordinate: int) -> int:
    return (coordinate + REACH // 2) // REACH * REACH


def _clamp(coordinate: int) -> int:
    return min(max(coordinate, -4 * REACH), 4 * REACH)
