"""HashLife's garbage collector. Both phases work in slices."""

from typing import Any

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Bytes, Longs
from playlife.engine.hashlife.forest_kernels import (
    FIRST_FREE,
    FULL,
    PARTIAL,
    PARTIAL_STEP,
    SPARE,
    UNKNOWN,
    WORK,
    Forest,
    bucket_of,
    leaf_at,
    leaf_bucket,
    link,
    node_at,
    quarters,
    vectors_of,
)


@subroutine
def mark(forest: Forest, nodes: Bytes, leaves: Bytes, square: int, words: int) -> bool:
    """Mark all that the first `words` of each node lead to. Gives False if work ran out first."""
    if square <= 0:
        leaves[0 if square == UNKNOWN else -square] = 1
        return True
    if nodes[square]:
        return True
    if forest.counters[WORK] < 0:
        return False
    for word in range(words):
        if not mark(forest, nodes, leaves, node_at(forest, square)[word], words):
            return False
    nodes[square] = 1
    forest.counters[WORK] -= 1
    return True


@kernel
def is_lost(nodes: Bytes, leaves: Bytes, square: int) -> bool:
    return square != UNKNOWN and not (nodes[square] if square > 0 else leaves[-square])


@kernel
def sweep(
    forest: Forest, of_nodes: Any, nodes: Bytes, leaves: Bytes, counts: Longs, start: int, stop: int
) -> None:
    """Put the marked rows of a pool back in its emptied buckets, and free the others."""
    pool, marks = (forest.nodes, nodes) if of_nodes else (forest.leaves, leaves)
    for row in range(stop - 1, start - 1, -1):
        if not marks[row] or pool.chains[row] < 0:
            pool.chains[row] = ~pool.counters[FIRST_FREE]
            pool.counters[FIRST_FREE] = row
            pool.counters[SPARE] += 1
            if of_nodes:
                counts[row] = 0
        elif of_nodes:
            link(pool, row, bucket_of(pool, *quarters(forest, row)))
            words = node_at(forest, row)
            if is_lost(nodes, leaves, words[FULL]):
                words[FULL] = UNKNOWN
            if is_lost(nodes, leaves, words[PARTIAL]):
                words[PARTIAL], words[PARTIAL_STEP] = 0, 0
        else:
            link(pool, row, leaf_bucket(pool, vectors_of(leaf_at(forest, -row), forest.planes)))
