"""Moving cells into the forest and out of it. Outside it, a leaf is always 16×16 cells as bit planes."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    ZIP32,
    ZIP64,
    Ints,
    Lanes,
    Longs,
    byte_signs,
    load,
    narrow,
    shuffle,
    store,
    unrolled,
)
from playlife.engine.canvas_kernels import draw_states
from playlife.engine.hashlife.forest_kernels import (
    Forest,
    join,
    leaf_at,
    leaf_of,
    node_at,
    quarters,
    vectors_of,
)
from playlife.quadtree.nodes import LEAF, LEAF_BITS


@kernel
def transposed(a: Lanes, b: Lanes, c: Lanes, d: Lanes) -> tuple[Lanes, ...]:
    """Turns four small leaves side by side into four rows of 16 cells, and back."""
    west, east = tuple(shuffle(a, b, z) for z in ZIP32), tuple(shuffle(c, d, z) for z in ZIP32)
    return tuple(shuffle(west[row // 2], east[row // 2], ZIP64[row % 2]) for row in unrolled(4))


@subroutine
def small_square(forest: Forest, x: int, y: int, side: int) -> int:
    """A square of the 4×4 small leaves that lie in `scratch`."""
    if side == 1:
        return leaf_of(forest, (load(forest.lookup.scratch, 16 * (4 * y + x)),))
    half = side >> 1
    return join(
        forest, *tuple(small_square(forest, x + q % 2 * half, y + q // 2 * half, half) for q in unrolled(4))
    )


@kernel
def planted(forest: Forest, planes: Ints) -> int:
    """The square with these 16×16 cells."""
    if forest.leaf_level == LEAF_BITS:
        return leaf_of(forest, vectors_of(forest, planes))
    draw_states(forest.lookup.scratch, LEAF, planes, forest.planes)
    for start in range(0, LEAF * LEAF, 4 * LEAF):
        band = forest.lookup.scratch[start:]
        for index, leaf in enumerate(transposed(*tuple(load(band, LEAF * row) for row in unrolled(4)))):
            store(band, LEAF * index, leaf)
    return small_square(forest, 0, 0, 4)


@kernel
def write_planes(forest: Forest, square: int, planes: Ints) -> None:
    """The inverse of `planted`."""
    if forest.leaf_level == LEAF_BITS:
        for index, vector in enumerate(vectors_of(forest, leaf_at(forest, square))):
            store(planes, 4 * index, vector)
        return
    for band in range(4):
        halves = tuple(node_at(forest, node_at(forest, square)[(band & 2) + side]) for side in unrolled(2))
        leaves = tuple(leaf_at(forest, halves[at // 2][(band & 1) * 2 + at % 2]) for at in unrolled(4))
        rows = transposed(*tuple(load(leaf, 0) for leaf in leaves))
        for plane in range(forest.planes):
            bits = tuple(byte_signs(row << (7 - plane & 7)) for row in rows)
            words = planes[8 * plane + 2 * band :]
            words[0], words[1] = bits[0] | bits[1] << LEAF, bits[2] | bits[3] << LEAF


@kernel
def export_leaves(forest: Forest, rows: Ints, leaves: Ints, count: int) -> None:
    """Write out squares of 16×16, which are named without their signs."""
    for index in range(count):
        square = -rows[index] if forest.leaf_level == LEAF_BITS else rows[index]
        write_planes(forest, square, leaves[index * 8 * forest.planes :])


@kernel
def plant_leaves(forest: Forest, leaves: Ints, ids: Ints, count: int) -> None:
    for index in range(count):
        ids[index] = planted(forest, leaves[index * 8 * forest.planes :])


@kernel
def plant_nodes(forest: Forest, children: Ints, ids: Ints, count: int) -> None:
    for index in range(count):
        ids[index] = join(forest, *tuple(children[4 * index + quarter] for quarter in unrolled(4)))


@kernel
def partition(places: Longs, ids: Ints, start: int, stop: int, axis: int, bit: int) -> int:
    """Move the leaves whose coordinate lacks that bit to the front, and give where the others begin."""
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
def plant_list(
    forest: Forest, places: Longs, ids: Ints, leaves: Ints, start: int, stop: int, level: int
) -> int:
    """The square that holds a run of listed leaves, whose places count from the root's corner. Reorders them."""
    if start == stop:
        return 0
    if level == LEAF_BITS:
        return planted(forest, leaves[ids[start] * 8 * forest.planes :])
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
        forest,
        *tuple(plant_list(forest, places, ids, leaves, *cuts[q : q + 2], level - 1) for q in unrolled(4)),
    )


@subroutine
def flipped(forest: Forest, square: int, flips: int, level: int) -> int:
    """The exclusive or of two squares."""
    if not square or not flips:
        return square | flips
    if level == forest.leaf_level:
        old, new = tuple(vectors_of(forest, leaf_at(forest, leaf)) for leaf in (square, flips))
        return leaf_of(forest, tuple(old[index] ^ new[index] for index in unrolled(len(old))))
    ours, theirs = quarters(forest, square), quarters(forest, flips)
    return join(forest, *tuple(flipped(forest, ours[q], theirs[q], level - 1) for q in unrolled(4)))
