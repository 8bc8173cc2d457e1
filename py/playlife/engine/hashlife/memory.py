"""Grows HashLife's node store and collects its garbage, a little at a time."""

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import empty, zeros
from playlife.engine.diagram_kernels import Lookup
from playlife.engine.hashlife.gc_kernels import forget_lost, mark_all, sweep, unmark_free
from playlife.engine.hashlife.pool_kernels import FIRST_FREE, POOL_COUNTERS, SLOT_BITS, SPARE, UNUSED, Pool
from playlife.engine.hashlife.store_kernels import (
    BLANK_NODE,
    MAX_BATCH,
    PARTIAL,
    POPULATION,
    RESERVE,
    SE,
    STORE_COUNTERS,
    WORK,
    NodeStore,
    leaf_words,
    list_words,
)
from playlife.errors import MemoryBudgetError
from playlife.quadtree.nodes import LEAF_BITS
from playlife.quadtree.slices import Work

GROWTH = 4
USABLE = 1 - 1 / GROWTH
"""The share of the budget that the final arrays take: the smaller ones that they replaced fit in the rest."""

NODE_SHARE = 0.65
NODE_SHARE_WITH_SMALL_LEAVES = 0.85
FIRST_ROWS = 2**15
"""A table starts with at least this many rows, if its budget allows."""

CHUNK = 2**15
"""Rows handled in one slice."""

_COUNT_BYTES = 8
_MOST_ROWS = 2**26
_FULLEST = 0.7  # The share of the slots that a full table uses, at most.
_ROWS_A_BATCHED_NODE = 2**11  # A small store gets small batches, since all that they refer to must be kept.


class Table:
    """Owns the arrays of one `Pool`: the nodes or the leaves."""

    def __init__(self, key_words: int, blank: tuple[int, ...], budget: float) -> None:
        self._shape, words = (key_words, blank), key_words + len(blank)
        row_bytes = 4 * words + 1 + _COUNT_BYTES * bool(blank)  # One byte is for its mark.
        slots = _slots_for(int(budget / (row_bytes + 4 / _FULLEST)))
        most = int(min((budget - 4 * slots) / row_bytes, _MOST_ROWS))
        self.most = capacity = max(most, 2 * RESERVE)
        while capacity // GROWTH >= FIRST_ROWS:
            capacity //= GROWTH
        self.arrays = empty((capacity, words), np.int32), empty(capacity * bool(blank), np.int64)
        """The rows, and the large counts that nodes refer to. One tuple, so both are replaced at once."""
        self.rows[0] = 0
        self.slots = zeros(_slots_for(capacity), np.int32)
        self.counters = zeros(POOL_COUNTERS, np.int32)
        self.counters[[UNUSED, SPARE, SLOT_BITS]] = 1, capacity - 1, len(self.slots).bit_length() - 1

    @property
    def rows(self) -> NDArray[np.int32]:
        return self.arrays[0]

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
        return Pool._make((self.rows, self.slots, self.counters, *self._shape))

    def growing(self) -> Work[None]:
        capacity, has_counts = len(self.rows) * GROWTH, bool(len(self.arrays[1]))
        rows = empty((capacity, self.rows.shape[1]), np.int32)
        for start in range(0, self.used, CHUNK):
            stop = min(start + CHUNK, self.used)
            rows[start:stop] = self.rows[start:stop]
            if has_counts:  # Large counts are not copied, so populations must be counted again.
                rows[start:stop, POPULATION] = 0
            yield
        self.slots = empty(_slots_for(capacity), np.int32)
        self.arrays = rows, empty(capacity * has_counts, np.int64)
        marks = self.marks(1)
        if self.counters[FIRST_FREE]:
            unmark_free(self.pool(), marks)
        yield from self.sweeping(marks)

    def marks(self, value: int) -> NDArray[np.uint8]:
        marks = empty(self.used, np.uint8)
        marks[:], marks[0] = value, 1
        return marks

    def sweeping(self, marks: NDArray[np.uint8]) -> Work[None]:
        """Fill the slots anew with the marked rows, and free the others."""
        cleared = self.slots.view(np.uint8)  # NumPy fills bytes several times faster than words.
        for start in range(0, len(cleared), 64 * CHUNK):
            cleared[start : start + 64 * CHUNK] = 0
            yield
        bits = len(self.slots).bit_length() - 1
        self.counters[[FIRST_FREE, SPARE, SLOT_BITS]] = 0, len(self.rows) - self.used, bits
        for stop in range(self.used, 1, -CHUNK):
            sweep(self.pool(), marks, max(stop - CHUNK, 1), stop)
            yield


class NodeMemory:
    """Owns the arrays of a `NodeStore`. While `make_room` is unfinished, nodes may be read but not added."""

    def __init__(self, planes: int, leaf_level: int, lookup: Lookup, budget: int) -> None:
        self._shape, self._budget = (lookup, planes, leaf_level), budget
        words = leaf_words(planes, leaf_level)
        share = NODE_SHARE if leaf_level == LEAF_BITS else NODE_SHARE_WITH_SMALL_LEAVES
        self.nodes = Table(4, BLANK_NODE, budget * USABLE * share)
        self.leaves = Table(words, (), budget * USABLE * (1 - share))
        self._lists = empty(list_words(words), np.int32)
        self.counters = zeros(STORE_COUNTERS, np.int32)
        self.batch = min(self.nodes.most // _ROWS_A_BATCHED_NODE, MAX_BATCH)
        """The most nodes to work out together."""
        self._making_room = False

    @property
    def store(self) -> NodeStore:
        return NodeStore._make(
            (self.nodes.pool(), self.leaves.pool(), self._lists, self.counters, *self._shape)
        )

    @property
    def counts(self) -> NDArray[np.int64]:
        return self.nodes.arrays[1]

    @property
    def nbytes(self) -> int:
        return self.counts.nbytes + sum(t.rows.nbytes + t.slots.nbytes for t in (self.nodes, self.leaves))

    def has_room(self) -> bool:
        return not self._making_room and min(self.nodes.spare, self.leaves.spare) >= RESERVE

    def make_room(self, nodes: int = 0, leaves: int = 0) -> Work[None]:
        if self._making_room:
            # An interrupt ended the last call. The trees are whole, but the index and the futures may not be.
            yield from self._collect(SE + 1)
        self._making_room = True
        needs = {self.nodes: nodes + RESERVE, self.leaves: leaves + RESERVE}
        for table, need in needs.items():
            while table.spare < need and table.can_grow:
                yield from table.growing()
        short = {table: need for table, need in needs.items() if table.spare < need}
        # First keep the cached futures of squares in use. If that frees too little, drop them too.
        for words, share in ((PARTIAL + 1, 1 / 3), (SE + 1, 1 / 16)):
            if short:
                yield from self._collect(words)
                short = {t: need for t, need in short.items() if t.spare < need + share * len(t.rows)}
        self._making_room = False
        if short:
            raise MemoryBudgetError.over(self._budget)

    def _collect(self, words: int) -> Work[None]:
        marks = self.nodes.marks(0), self.leaves.marks(0)
        self.counters[WORK] = CHUNK
        while not mark_all(self.store, *marks, words):
            self.counters[WORK] = CHUNK
            yield
        for start in range(1, self.nodes.used, CHUNK):
            forget_lost(self.store, *marks, start, min(start + CHUNK, self.nodes.used))
            yield
        yield from self.nodes.sweeping(marks[0])
        yield from self.leaves.sweeping(marks[1])


def _slots_for(rows: int) -> int:
    return 1 << int(rows / _FULLEST).bit_length()
