"""The memory of HashLife's forest: growing it and collecting its garbage, a little at a time."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import empty, zeros
from playlife.engine.hashlife.forest_kernels import (
    FIRST_FREE,
    FOREST_COUNTERS,
    FRAME_WORDS,
    HASH_SHIFT,
    MAX_LEVEL,
    NODE_WORDS,
    PARTIAL,
    POOL_COUNTERS,
    RESERVE,
    ROOT,
    SE,
    SPARE,
    UNUSED,
    WORK,
    Forest,
    Pool,
)
from playlife.engine.hashlife.upkeep_kernels import mark, sweep
from playlife.engine.rule_kernels import Lookup
from playlife.errors import MemoryBudgetError

Chore = Iterator[None]
"""Work that yields every few milliseconds."""

GROWTH = 4
USABLE = 1 - 1 / GROWTH
"""The share of the budget that the final arrays take: all their smaller forerunners fit in the rest."""

NODE_SHARE = 0.65
OVERHEAD_BYTES = 13  # For each row: its chain, its mark, and a bucket or two.
COUNT_BYTES = 8
LEAF_WORDS = 8  # For each plane.
CHUNK = 2**17


class Table:
    """The arrays of one pool."""

    def __init__(self, words: int, most: int) -> None:
        self.most = capacity = max(most, 2 * RESERVE)
        while capacity // GROWTH >= 2 * RESERVE:
            capacity //= GROWTH
        self.rows, self.chains = empty((capacity, words), np.int32), empty(capacity, np.int32)
        self.rows[0] = 0
        self.buckets = zeros(1 << capacity.bit_length(), np.int32)
        self.counters = zeros(POOL_COUNTERS, np.int32)
        self.counters[[UNUSED, SPARE, HASH_SHIFT]] = 1, capacity - 1, _hash_shift(capacity)

    @property
    def spare(self) -> int:
        return int(self.counters[SPARE])

    @property
    def used(self) -> int:
        return int(self.counters[UNUSED])

    @property
    def can_grow(self) -> bool:
        return len(self.rows) * GROWTH <= self.most

    def pool(self) -> Pool:
        return Pool._make((self.rows, self.chains, self.buckets, self.counters))


class ForestMemory:
    """Owns the arrays that `forest` names. While a chore is unfinished the trees may be read, but not added to."""

    def __init__(self, planes: int, lookup: Lookup, budget: int) -> None:
        self._planes, self._lookup, self._budget = planes, lookup, budget
        node_bytes = 4 * NODE_WORDS + COUNT_BYTES + OVERHEAD_BYTES
        leaf_bytes = 4 * LEAF_WORDS * planes + OVERHEAD_BYTES
        self.nodes = Table(NODE_WORDS, int(budget * USABLE * NODE_SHARE / node_bytes))
        self.leaves = Table(LEAF_WORDS * planes, int(budget * USABLE * (1 - NODE_SHARE) / leaf_bytes))
        self.counts = zeros(len(self.nodes.rows), np.int64)
        self.frames = zeros((MAX_LEVEL + 1) * FRAME_WORDS, np.int32)
        self.counters = zeros(FOREST_COUNTERS, np.int32)
        self._in_chore = False

    @property
    def forest(self) -> Forest:
        return Forest._make(
            (self.nodes.pool(), self.leaves.pool(), self.frames, self.counters, self._lookup, self._planes)
        )

    def has_room(self, nodes: int = 0, leaves: int = 0) -> bool:
        return not self._in_chore and min(self.nodes.spare - nodes, self.leaves.spare - leaves) >= RESERVE

    def make_room(self, nodes: int = 0, leaves: int = 0) -> Chore:
        if self._in_chore:
            # An interrupt ended the last chore. The trees are whole, but the index and the futures may not be.
            yield from self._collect(SE + 1)
        self._in_chore = True
        needs = {self.nodes: nodes + RESERVE, self.leaves: leaves + RESERVE}
        for table, need in needs.items():
            while table.spare < need and table.can_grow:
                yield from self._grow(table)
        short = {table: need for table, need in needs.items() if table.spare < need}
        # First keep the futures of the squares in use, then give those up too. Freeing little would only thrash.
        for words, share in ((PARTIAL + 1, 1 / 3), (SE + 1, 1 / 16)):
            if short:
                yield from self._collect(words)
                short = {t: need for t, need in short.items() if t.spare < need + share * len(t.rows)}
        self._in_chore = False
        if short:
            raise MemoryBudgetError.over(self._budget)

    def _grow(self, table: Table) -> Chore:
        capacity = len(table.rows) * GROWTH
        rows = empty((capacity, table.rows.shape[1]), np.int32)
        chains, buckets = empty(capacity, np.int32), empty(1 << capacity.bit_length(), np.int32)
        for start in range(0, table.used, CHUNK):
            stop = min(start + CHUNK, table.used)
            rows[start:stop], chains[start:stop] = table.rows[start:stop], table.chains[start:stop]
            yield
        if table is self.nodes:
            counts = empty(capacity, np.int64)
            yield from _clear(counts)
            self.counts = counts
        table.buckets, table.chains = buckets, chains
        table.rows = rows  # Last, because its length is the table's capacity.
        yield from self._sweep(table, self._marks(1))

    def _collect(self, words: int) -> Chore:
        marks = self._marks(0)
        self.counters[WORK] = CHUNK
        for square in {int(self.counters[ROOT]), *self.frames.tolist()}:
            while not mark(self.forest, *marks, square, words):
                self.counters[WORK] = CHUNK
                yield
        for table in (self.nodes, self.leaves):
            yield from self._sweep(table, marks)

    def _marks(self, value: int) -> tuple[NDArray[Any], ...]:
        nodes, leaves = (empty(table.used, np.uint8) for table in (self.nodes, self.leaves))
        nodes[:] = leaves[:] = value
        leaves[0] = 1
        return nodes, leaves

    def _sweep(self, table: Table, marks: tuple[NDArray[Any], ...]) -> Chore:
        yield from _clear(table.buckets)
        table.counters[HASH_SHIFT] = _hash_shift(len(table.rows))
        table.counters[[FIRST_FREE, SPARE]] = 0, len(table.rows) - table.used
        for stop in range(table.used, 1, -CHUNK):
            sweep(self.forest, table is self.nodes, *marks, self.counts, max(stop - CHUNK, 1), stop)
            yield


def _hash_shift(capacity: int) -> int:
    """A bucket is named by the highest bits of a 32-bit hash."""
    return 32 - capacity.bit_length()


def _clear(array: NDArray[Any]) -> Chore:
    for start in range(0, len(array), 8 * CHUNK):
        array[start : start + 8 * CHUNK] = 0
        yield
