"""Moving cells into the store and out of it. Outside it, a leaf is always 16×16 cells as bit planes."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Ints, Longs, byte_signs, load, narrow, unrolled
from playlife.compiler.language import store as store_lanes
from playlife.engine.canvas_kernels import draw_states
from playlife.engine.hashlife.pool_kernels import transposed
from playlife.engine.hashlife.store_kernels import (
    NodeStore,
    join,
    leaf_at,
    leaf_of,
    node_at,
    quarters,
    vectors_of,
)
from playlife.quadtree.nodes import LEAF, LEAF_BITS


@subroutine
def small_square(store: NodeStore, x: int, y: int, side: int) -> int:
    """A square of the 4×4 small leaves that lie in `scratch`."""
    if side == 1:
        return leaf_of(store, (load(store.lookup.scratch, 16 * (4 * y + x)),))
    half = side >> 1
    return join(
        store, *tuple(small_square(store, x + q % 2 * half, y + q // 2 * half, half) for q in unrolled(4))
    )


@kernel
def insert_square(store: NodeStore, planes: Ints) -> int:
    """The square with these 16×16 cells."""
    if store.leaf_level == LEAF_BITS:
        return leaf_of(store, vectors_of(store, planes))
    draw_states(store.lookup.scratch, LEAF, planes, store.planes)
    for start in range(0, LEAF * LEAF, 4 * LEAF):
        band = store.lookup.scratch[start:]
        for index, leaf in enumerate(transposed(*tuple(load(band, LEAF * row) for row in unrolled(4)))):
            store_lanes(band, LEAF * index, leaf)
    return small_square(store, 0, 0, 4)


@kernel
def write_planes(store: NodeStore, square: int, planes: Ints) -> None:
    """The inverse of `insert_square`."""
    if store.leaf_level == LEAF_BITS:
        for index, vector in enumerate(vectors_of(store, leaf_at(store, square))):
            store_lanes(planes, 4 * index, vector)
        return
    for band in range(4):
        halves = tuple(node_at(store, node_at(store, square)[(band & 2) + side]) for side in unrolled(2))
        leaves = tuple(leaf_at(store, halves[at // 2][(band & 1) * 2 + at % 2]) for at in unrolled(4))
        rows = transposed(*tuple(load(leaf, 0) for leaf in leaves))
        for plane in range(store.planes):
            bits = tuple(byte_signs(row << (7 - plane & 7)) for row in rows)
            words = planes[8 * plane + 2 * band :]
            words[0], words[1] = bits[0] | bits[1] << LEAF, bits[2] | bits[3] << LEAF


@kernel
def export_leaves(store: NodeStore, rows: Ints, leaves: Ints, count: int) -> None:
    """Write out squares of 16×16, given by the absolute values of their numbers."""
    for index in range(count):
        square = -rows[index] if store.leaf_level == LEAF_BITS else rows[index]
        write_planes(store, square, leaves[index * 8 * store.planes :])


@kernel
def insert_leaves(store: NodeStore, leaves: Ints, ids: Ints, count: int) -> None:
    for index in range(count):
        ids[index] = insert_square(store, leaves[index * 8 * store.planes :])


@kernel
def insert_nodes(store: NodeStore, children: Ints, ids: Ints, count: int) -> None:
    for index in range(count):
        ids[index] = join(store, *tuple(children[4 * index + quarter] for quarter in unrolled(4)))


@kernel
def partition(places: Longs, ids: Ints, start: int, stop: int, axis: int, bit: int) -> int:
    """Move the leaves whose coordinate lacks that bit to the front, and return where the others begin."""
    middle = start
    for index in range(start, stop):
        x, y = places[2 * index], places[2 * index + 1]
        is_low = narrow(~places[2 * index + axis] >> bit) & 1
        places[2 * index], places[2 * index + 1] = places[2 * middle], places[2 * middle + 1]
        places[2 * middle], places[2 * middle + 1] = x, y
        ids[index], ids[middle] = ids[middle], ids[index]
        middle += is_low
    return middle


@subroutine
def insert_list(
    store: NodeStore, places: Longs, ids: Ints, leaves: Ints, start: int, stop: int, level: int
) -> int:
    """The square that holds a run of listed leaves, whose places count from the root's corner. Reorders them."""
    if start == stop:
        return 0
    if level == LEAF_BITS:
        return insert_square(store, leaves[ids[start] * 8 * store.planes :])
    bit = level - LEAF_BITS - 1
    south = partition(places, ids, start, stop, 1, bit)
    cuts = (
        start,
        partition(places, ids, start, south, 0, bit),
        south,
        partition(places, ids, south, stop, 0, bit),
        stop,
    )
    return join(
        store,
        *tuple(insert_list(store, places, ids, leaves, *cuts[q : q + 2], level - 1) for q in unrolled(4)),
    )


@subroutine
def flipped(store: NodeStore, square: int, flips: int, level: int) -> int:
    """The exclusive or of two squares."""
    if not square or not flips:
        return square | flips
    if level == store.leaf_level:
        old, new = tuple(vectors_of(store, leaf_at(store, leaf)) for leaf in (square, flips))
        return leaf_of(store, tuple(old[index] ^ new[index] for index in unrolled(len(old))))
    ours, theirs = quarters(store, square), quarters(store, flips)
    return join(store, *tuple(flipped(store, ours[q], theirs[q], level - 1) for q in unrolled(4)))
