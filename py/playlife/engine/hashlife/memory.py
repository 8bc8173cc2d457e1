"""Grows HashLife's node store and collects its garbage, a little at a time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import empty, zeros
from playlife.engine.diagram_kernels import Lookup
from playlife.engine.hashlife.gc_kernels import mark, sweep, unmark_free
from playlife.engine.hashlife.store_kernels import (
    FIRST_FREE,
    FRAME_WORDS,
    MAX_LEVEL,
    NODE_WORDS,
    PARTIAL,
    POOL_COUNTERS,
    POPULATION,
    RESERVE,
    ROOT,
    ROW_BITS,
    SE,
    SLOTS,
    SPARE,
    STORE_COUNTERS,
    UNUSED,
    WORK,
    NodeStore,
    Pool,
    leaf_words,
)
from playlife.errors import MemoryBudgetError
from playlife.quadtree.nodes import LEAF_BITS
from playlife.quadtree.slices import Work

GROWTH = 4
USABLE = 1 - 1 / GROWTH
"""The share of the budget that the final arrays take: the smaller ones that they replaced fit in the rest."""

NODE_SHARE = 0.65
NODE_SHARE_WITH_SMALL_LEAVES = 0.85
SLOTS_A_ROW = 2
OVERHEAD_BYTES = 1 + 4 * SLOTS_A_ROW  # For each row: its mark and its slots.
COUNT_BYTES = 8
CHUNK = 2**16


class Table:
    """Owns the arrays of one `Pool`: the nodes or the leaves."""

    def __init__(self, words: int, most: int) -> None:
        self.most = capacity = min(max(most, 2 * RESERVE), 1 << ROW_BITS)
        while capacity // GROWTH >= 2 * RESERVE:
            capacity //= GROWTH
        self.arrays = empty((capacity, words), np.int32), empty(capacity, np.int64)
        """The rows, and the large counts that nodes refer to. One tuple, so both are replaced at once."""
        self.rows[0] = 0
        self.slots = zeros(SLOTS_A_ROW * capacity, np.int32)
        self.counters = zeros(POOL_COUNTERS, np.int32)
        self.counters[[UNUSED, SPARE, SLOTS]] = 1, capacity - 1, len(self.slots)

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
        return Pool._make((self.rows, self.slots, self.counters))


class NodeMemory:
    """Owns the arrays of a `NodeStore`. While `make_room` is unfinished, nodes may be read but not added."""

    def __init__(self, planes: int, leaf_level: int, lookup: Lookup, budget: int) -> None:
        self._shape, self._budget = (lookup, planes, leaf_level), budget
        words = leaf_words(planes, leaf_level)
        share = NODE_SHARE if leaf_level == LEAF_BITS else NODE_SHARE_WITH_SMALL_LEAVES
        node_bytes = 4 * NODE_WORDS + COUNT_BYTES + OVERHEAD_BYTES
        self.nodes = Table(NODE_WORDS, int(budget * USABLE * share / node_bytes))
        self.leaves = Table(words, int(budget * USABLE * (1 - share) / (4 * words + OVERHEAD_BYTES)))
        self.frames = zeros((MAX_LEVEL + 1) * FRAME_WORDS, np.int32)
        self.counters = zeros(STORE_COUNTERS, np.int32)
        self._making_room = False

    @property
    def store(self) -> NodeStore:
        return NodeStore._make(
            (self.nodes.pool(), self.leaves.pool(), self.frames, self.counters, *self._shape)
        )

    @property
    def counts(self) -> NDArray[np.int64]:
        return self.nodes.arrays[1]

    @property
    def nbytes(self) -> int:
        return self.counts.nbytes + sum(t.rows.nbytes + t.slots.nbytes for t in (self.nodes, self.leaves))

    def has_room(self, nodes: int = 0, leaves: int = 0) -> bool:
        return not self._making_room and min(self.nodes.spare - nodes, self.leaves.spare - leaves) >= RESERVE

    def make_room(self, nodes: int = 0, leaves: int = 0) -> Work[None]:
        if self._making_room:
            # An interrupt ended the last call. The trees are whole, but the index and the futures may not be.
            yield from self._collect(SE + 1)
        self._making_room = True
        needs = {self.nodes: nodes + RESERVE, self.leaves: leaves + RESERVE}
        for table, need in needs.items():
            while table.spare < need and table.can_grow:
                yield from self._grow(table)
        short = {table: need for table, need in needs.items() if table.spare < need}
        # First keep the cached futures of squares in use. If that frees too little, drop them too.
        for words, share in ((PARTIAL + 1, 1 / 3), (SE + 1, 1 / 16)):
            if short:
                yield from self._collect(words)
                short = {t: need for t, need in short.items() if t.spare < need + share * len(t.rows)}
        self._making_room = False
        if short:
            raise MemoryBudgetError.over(self._budget)

    def _grow(self, table: Table) -> Work[None]:
        capacity = len(table.rows) * GROWTH
        rows = empty((capacity, table.rows.shape[1]), np.int32)
        for start in range(0, table.used, CHUNK):
            stop = min(start + CHUNK, table.used)
            rows[start:stop] = table.rows[start:stop]
            if table is self.nodes:  # Large counts are not copied, so populations must be counted again.
                rows[start:stop, POPULATION] = 0
            yield
        table.slots = empty(SLOTS_A_ROW * capacity, np.int32)
        table.arrays = rows, empty(capacity if table is self.nodes else 0, np.int64)
        marks = self._marks(1)
        unmark_free(table.pool(), rows.shape[1], marks[table is self.leaves])
        yield from self._sweep(table, marks)

    def _collect(self, words: int) -> Work[None]:
        marks = self._marks(0)
        self.counters[WORK] = CHUNK
        for square in {int(self.counters[ROOT]), *self.frames.tolist()}:
            while not mark(self.store, *marks, square, words):
                self.counters[WORK] = CHUNK
                yield
        for table in (self.nodes, self.leaves):
            yield from self._sweep(table, marks)

    def _marks(self, value: int) -> tuple[NDArray[Any], ...]:
        nodes, leaves = (empty(table.used, np.uint8) for table in (self.nodes, self.leaves))
        nodes[:] = leaves[:] = value
        leaves[0] = 1
        return nodes, leaves

    def _sweep(self, table: Table, marks: tuple[NDArray[Any], ...]) -> Work[None]:
        yield from _clear(table.slots)
        table.counters[[FIRST_FREE, SPARE, SLOTS]] = 0, len(table.rows) - table.used, len(table.slots)
        for stop in range(table.used, 1, -CHUNK):
            sweep(self.store, table is self.nodes, *marks, max(stop - CHUNK, 1), stop)
            yield


def _clear(array: NDArray[Any]) -> Work[None]:
    for start in range(0, len(array), 8 * CHUNK):
        array[start : start + 8 * CHUNK] = 0
        yield
