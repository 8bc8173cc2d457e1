"""HashLife's garbage collector. Both phases work in slices."""

from typing import Any

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Bytes
from playlife.engine.hashlife.store_kernels import (
    FIRST_FREE,
    FULL,
    PARTIAL,
    PARTIAL_STEP,
    SPARE,
    UNKNOWN,
    WORK,
    NodeStore,
    Pool,
    enlist,
    hash_of,
    leaf_at,
    leaf_hash,
    node_at,
    quarters,
    vectors_of,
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
def is_lost(nodes: Bytes, leaves: Bytes, square: int) -> bool:
    return square != UNKNOWN and not (nodes[square] if square > 0 else leaves[-square])


@kernel
def unmark_free(pool: Pool, words: int, marks: Bytes) -> None:
    row = pool.counters[FIRST_FREE]
    while row:
        marks[row] = 0
        row = pool.rows[row * words]


@kernel
def sweep(store: NodeStore, of_nodes: Any, nodes: Bytes, leaves: Bytes, start: int, stop: int) -> None:
    """Put the marked rows of a pool back in its emptied slots, and free the others."""
    pool, marks = (store.nodes, nodes) if of_nodes else (store.leaves, leaves)
    for row in range(stop - 1, start - 1, -1):
        words = node_at(store, row) if of_nodes else leaf_at(store, -row)
        if not marks[row]:
            words[0] = pool.counters[FIRST_FREE]
            pool.counters[FIRST_FREE] = row
            pool.counters[SPARE] += 1
        elif of_nodes:
            enlist(pool, row, hash_of(*quarters(store, row)))
            if is_lost(nodes, leaves, words[FULL]):
                words[FULL] = UNKNOWN
            if is_lost(nodes, leaves, words[PARTIAL]):
                words[PARTIAL], words[PARTIAL_STEP] = 0, 0
        else:
            enlist(pool, row, leaf_hash(vectors_of(store, words)))
