"""HashLife's garbage collector. Both phases work in slices."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Bytes
from playlife.engine.hashlife.pool_kernels import FIRST_FREE, SPARE, Pool, enlist, row_at
from playlife.engine.hashlife.store_kernels import (
    FULL,
    PARTIAL,
    ROOT,
    TOP,
    UNKNOWN,
    WORK,
    NodeStore,
    node_at,
)


@subroutine
def mark(store: NodeStore, nodes: Bytes, leaves: Bytes, square: int, words: int) -> bool:
    """Mark every square reachable through each node's first `words`. Returns False if work ran out first."""
    if square <= 0:
        leaves[0 if square == UNKNOWN else -square] = 1
        return True
    if nodes[square]:
        return True
    if store.counters[WORK] < 0:
        return False
    for word in range(words):
        if not mark(store, nodes, leaves, node_at(store, square)[word], words):
            return False
    nodes[square] = 1
    store.counters[WORK] -= 1
    return True


@kernel
def mark_all(store: NodeStore, nodes: Bytes, leaves: Bytes, words: int) -> bool:
    """Mark from the root, and from the squares of the step in progress and their futures."""
    for index in range(store.counters[TOP]):
        node = store.lists[index]
        for square in (node, node_at(store, node)[FULL], node_at(store, node)[PARTIAL]):
            if not mark(store, nodes, leaves, square, words):
                return False
    return mark(store, nodes, leaves, store.counters[ROOT], words)


@kernel
def is_lost(nodes: Bytes, leaves: Bytes, square: int) -> bool:
    return square != UNKNOWN and not (nodes[square] if square > 0 else leaves[-square])


@kernel
def forget_lost(store: NodeStore, nodes: Bytes, leaves: Bytes, start: int, stop: int) -> None:
    """Make marked nodes forget the futures that are not marked."""
    for node in range(start, stop):
        words = node_at(store, node)
        if nodes[node] and is_lost(nodes, leaves, words[FULL]):
            words[FULL] = UNKNOWN
        if nodes[node] and is_lost(nodes, leaves, words[PARTIAL]):
            words[PARTIAL] = UNKNOWN


@kernel
def unmark_free(pool: Pool, marks: Bytes) -> None:
    row = pool.counters[FIRST_FREE]
    while row:
        marks[row] = 0
        row = row_at(pool, row)[0]


@kernel
def sweep(pool: Pool, marks: Bytes, start: int, stop: int) -> None:
    """Put the marked rows of a pool back in its emptied slots, and free the others."""
    for row in range(stop - 1, start - 1, -1):
        if marks[row]:
            enlist(pool, row)
        else:
            row_at(pool, row)[0] = pool.counters[FIRST_FREE]
            pool.counters[FIRST_FREE] = row
            pool.counters[SPARE] += 1
