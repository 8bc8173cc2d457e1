"""HashLife's forest: every distinct square, stored once.

A square of side 2**level is named by a number: 0 if it is empty, negative for a leaf (level 4, laid out as in a
`Quadtree`), and positive for a node, which holds its four quarters and the futures worked out for it.
"""

from typing import Any, NamedTuple

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Ints,
    Lanes,
    Longs,
    any_bit,
    constant_lanes,
    lane,
    load,
    multiply_lanes,
    narrow,
    shift_right,
    splat,
    store,
    unrolled,
)
from playlife.engine.rule_kernels import Lookup
from playlife.quadtree.nodes import LEAF_BITS

# A node's words. FULL is its centre 2**(level - 2) generations on. PARTIAL is its centre after a shorter step,
# of 2**(PARTIAL_STEP - 1) generations, so that a change of step keeps most of what is known.
NW, NE, SW, SE, FULL, PARTIAL, PARTIAL_STEP = range(7)
NODE_WORDS = 8
UNKNOWN = -(2**31)

# A pool's counters. Rows from UNUSED on have never been handed out.
FIRST_FREE, UNUSED, SPARE, HASH_SHIFT, POOL_COUNTERS = range(5)

# The forest's counters. STEPS is for the odometer.
ROOT, LEVEL, WORK, STEPS, FOREST_COUNTERS = range(5)

MAX_LEVEL = 300
FRAME_WORDS = 32
RESERVE = 16 * MAX_LEVEL
"""More rows than a step takes between two looks at what is spare."""


class Pool(NamedTuple):
    """A hash table of rows. `chains` links the rows of a bucket, and the free rows, inverted to tell them apart."""

    rows: Ints
    chains: Ints
    buckets: Ints
    counters: Ints


class Forest(NamedTuple):
    """`frames` holds, for each level, the squares of the step in progress, which garbage collection keeps."""

    nodes: Pool
    leaves: Pool
    frames: Ints
    counters: Ints
    lookup: Lookup
    planes: Any


@kernel
def node_at(forest: Forest, node: int) -> Ints:
    return forest.nodes.rows[node * NODE_WORDS :]


@kernel
def leaf_at(forest: Forest, leaf: int) -> Ints:
    return forest.leaves.rows[leaf * (-8 * forest.planes) :]


@kernel
def quarters(forest: Forest, node: int) -> tuple[int, ...]:
    words = node_at(forest, node)
    return tuple(words[quarter] for quarter in unrolled(4))


@kernel
def vectors_of(leaf: Ints, planes: Any) -> tuple[Lanes, ...]:
    """For each plane, the top eight rows and the bottom eight."""
    return tuple(load(leaf, 4 * half) for half in unrolled(2 * planes))


@kernel
def bucket_of(pool: Pool, a: int, b: int, c: int, d: int) -> int:
    mixed = a * 0x9E3779B1 + b * 0x85EBCA77 + c * 0xC2B2AE3D + d * 0x27D4EB2F
    return shift_right(mixed, pool.counters[HASH_SHIFT])


@kernel
def leaf_bucket(pool: Pool, vectors: tuple[Lanes, ...]) -> int:
    factors, mixed = constant_lanes(0x2C1B3C6D, 0x297A2D39, 0x7FEB352D, 0x846CA68B), splat(0)
    for vector in vectors:
        mixed += vector
        mixed = multiply_lanes(mixed ^ mixed >> 15, factors)
    mixed ^= mixed >> 16
    return bucket_of(pool, *tuple(lane(mixed, index) for index in unrolled(4)))


@kernel
def link(pool: Pool, row: int, bucket: int) -> None:
    pool.chains[row] = pool.buckets[bucket]
    pool.buckets[bucket] = row


@kernel
def take_row(pool: Pool, bucket: int) -> int:
    row = pool.counters[FIRST_FREE]
    if row:
        pool.counters[FIRST_FREE] = ~pool.chains[row]
    else:
        row = pool.counters[UNUSED]
        pool.counters[UNUSED] = row + 1
    pool.counters[SPARE] -= 1
    link(pool, row, bucket)
    return row


@kernel
def join(forest: Forest, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these quarters."""
    if not nw | ne | sw | se:
        return 0
    bucket = bucket_of(forest.nodes, nw, ne, sw, se)
    node = forest.nodes.buckets[bucket]
    while node:
        a, b, c, d = quarters(forest, node)
        if not a ^ nw | b ^ ne | c ^ sw | d ^ se:
            return node
        node = forest.nodes.chains[node]
    node = take_row(forest.nodes, bucket)
    words = node_at(forest, node)
    words[NW], words[NE], words[SW], words[SE] = nw, ne, sw, se
    words[FULL], words[PARTIAL], words[PARTIAL_STEP] = UNKNOWN, 0, 0
    return node


@kernel
def leaf_of(forest: Forest, vectors: tuple[Lanes, ...]) -> int:
    """The leaf with these cells."""
    union = splat(0)
    for vector in vectors:
        union |= vector
    if not any_bit(union):
        return 0
    bucket = leaf_bucket(forest.leaves, vectors)
    row = forest.leaves.buckets[bucket]
    while row:
        difference = splat(0)
        for index, stored in enumerate(vectors_of(leaf_at(forest, -row), forest.planes)):
            difference |= stored ^ vectors[index]
        if not any_bit(difference):
            return -row
        row = forest.leaves.chains[row]
    row = take_row(forest.leaves, bucket)
    for index, vector in enumerate(vectors):
        store(leaf_at(forest, -row), 4 * index, vector)
    return -row


@kernel
def plant_leaves(forest: Forest, leaves: Ints, ids: Ints, count: int) -> None:
    for index in range(count):
        ids[index] = leaf_of(forest, vectors_of(leaves[index * 8 * forest.planes :], forest.planes))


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
        return leaf_of(forest, vectors_of(leaves[ids[start] * 8 * forest.planes :], forest.planes))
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
    if level == LEAF_BITS:
        old, new = tuple(vectors_of(leaf_at(forest, leaf), forest.planes) for leaf in (square, flips))
        return leaf_of(forest, tuple(old[index] ^ new[index] for index in unrolled(len(old))))
    ours, theirs = quarters(forest, square), quarters(forest, flips)
    return join(forest, *tuple(flipped(forest, ours[q], theirs[q], level - 1) for q in unrolled(4)))
