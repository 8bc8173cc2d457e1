"""The memory of the tile store: freeing empty tiles and growing it, a little at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import empty, zeros
from playlife.engine.lookup import lookup_for
from playlife.engine.tiles.store_kernels import (
    BUCKET_BITS,
    CAPACITY,
    COUNTERS,
    FIRST_FREE,
    LEAF_ROWS,
    PARITY,
    QUEUED,
    RESERVE,
    SEAMS,
    SPARE,
    STRIDE,
    TileStore,
    enlist_all,
    reclaim,
    tile_words,
)
from playlife.engine.tiles.walk_kernels import WALK_WORDS
from playlife.errors import MemoryBudgetError
from playlife.quadtree.slices import Work, finish
from playlife.rules import ParsedRule
from playlife.rules.circuits import DiagramWalk

FIRST_CAPACITY = 512
CHUNK = 2**13
"""Tiles copied or tidied in one slice."""

_INDEX_BYTES = 32  # For each tile: its place, its entry in both queues, and a bucket or two.
_SPLIT_WORDS = (
    3 * LEAF_ROWS * 8
)  # Room for a plane of the leaves that overlap a tile, in up to three columns.


class TileMemory:
    """Owns the arrays of a `TileStore`. While `make_room` is unfinished, tiles may be read but not changed."""

    def __init__(self, store: TileStore, budget: int, capacity: int | None = None) -> None:
        self.store, self._budget = store, budget
        self._tile_bytes = 4 * tile_words(store.planes, store.walks, store.strips) + _INDEX_BYTES
        # A store that doubles has its old arrays beside the new, so the new take two thirds of the budget at most.
        self.most_tiles = budget * 2 // 3 // self._tile_bytes
        finish(self._resize(capacity or FIRST_CAPACITY))

    @property
    def counters(self) -> NDArray[np.int32]:
        return cast("NDArray[np.int32]", self.store.counters)

    @property
    def capacity(self) -> int:
        return int(self.counters[CAPACITY])

    @property
    def in_use(self) -> int:
        return self.capacity - int(self.counters[SPARE])

    @property
    def has_grown(self) -> bool:
        return self.capacity > FIRST_CAPACITY

    def make_room(self, expected: int = 0) -> Work[None]:
        """`expected` is a guess at the tiles that a new board will need in the end."""
        if self.counters[SPARE] >= RESERVE:
            return
        capacity = self.capacity
        yield from _in_chunks(1, capacity, partial(reclaim, self.store))
        if self.counters[SPARE] >= max(capacity // 4, 2 * RESERVE):
            return
        # A large board gets its store in one go: the memory of outgrown arrays does not return to the system.
        wanted = self.most_tiles if expected > self.most_tiles // 2 else 2 * capacity
        # The old arrays and the new exist side by side while one is copied to the other.
        larger = min(wanted, self._budget // self._tile_bytes - capacity)
        if larger >= capacity + 2 * RESERVE:
            yield from self._resize(larger)
        elif self.counters[SPARE] < max(capacity // 64, 2 * RESERVE):
            raise MemoryBudgetError.over(self._budget)

    def _resize(self, capacity: int) -> Work[None]:
        """The old store stays as it is until the new one is whole, so this may be dropped at any point."""
        old, counters = self.store, zeros(COUNTERS, np.int32)
        counters[:] = self.counters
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
        self.store = store


def empty_store(rule: ParsedRule, grid_words: list[int], seam_count: int, parity: int) -> TileStore:
    """A store for the rule and grid that holds only the empty tile 0."""
    circuits = rule.transition.circuits()
    planes, walks = circuits[0].planes, isinstance(circuits[0], DiagramWalk)
    strips = bool(rule.transition.two_state) and len(circuits) == 1 and not rule.grid.kind
    tiles, places = zeros((1, tile_words(planes, walks, strips)), np.int32), zeros((1, 2), np.int64)
    tiles[0, QUEUED : QUEUED + 2] = 1
    queues, buckets = zeros((1, 2), np.int32), zeros(1, np.int32)
    counters = zeros(COUNTERS, np.int32)
    counters[[PARITY, SEAMS, STRIDE]] = parity, seam_count, 1 + strips
    grid = zeros(len(grid_words), np.int64)
    grid[:] = grid_words
    scratch = zeros(_SPLIT_WORDS * planes + WALK_WORDS * walks, np.int32)
    return TileStore._make(
        (tiles, queues, counters, places, buckets, grid, scratch, lookup_for(rule), planes, walks, strips)
    )


def _in_chunks(first: int, stop: int, work: Callable[[int, int], object]) -> Work[None]:
    """Call `work` on each chunk of a range. Going from last to first leaves the free tiles in order."""
    for end in range(stop, first, -CHUNK):
        work(max(end - CHUNK, first), end)
        if stop > CHUNK:
            yield


def _extended(array: Any, rows: int) -> Work[Any]:
    larger = empty((rows, *array.shape[1:]), array.dtype)

    def fill(start: int, stop: int) -> None:
        kept = array[start:stop]
        larger[start : start + len(kept)], larger[start + len(kept) : stop] = kept, 0

    yield from _in_chunks(0, rows, fill)
    return larger
