"""HashLife's node store as store_lanes, which holds every distinct square once.

A square's *future* is its centre some generations later.

A square of side 2**level is named by a number: 0 if it is empty, negative for a leaf, and positive for a node, which
holds its four quarters and the futures worked out for it. Under a rule with gates, a leaf is 16×16 cells, laid out
as in a `Quadtree`. A diagram is followed cell by cell, so it pays to remember smaller squares: a leaf is 4×4 bytes.
"""

from typing import Any, NamedTuple

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Ints,
    Lanes,
    any_bit,
    choose,
    constant_lanes,
    lane,
    load,
    multiply_lanes,
    narrow,
    shift_right,
    shuffle,
    splat,
    unrolled,
    widen,
)
from playlife.compiler.language import store as store_lanes
from playlife.engine.diagram_kernels import Lookup

# A node's words. FULL is its centre 2**(level - 2) generations on. PARTIAL is its centre after a shorter step,
# of 2**(PARTIAL_STEP - 1) generations, so that a change of step keeps most of what is known.
NW, NE, SW, SE, FULL, PARTIAL, PARTIAL_STEP, POPULATION, NODE_WORDS = range(9)
UNKNOWN = -(2**31)

SMALL_LEAF_BITS = 2

# A pool's counters. Rows from UNUSED on have never been handed out.
FIRST_FREE, UNUSED, SPARE, SLOTS, POOL_COUNTERS = range(5)

# The store's counters. STEPS counts finished steps.
ROOT, LEVEL, WORK, STEPS, STORE_COUNTERS = range(5)

MAX_LEVEL = 300
FRAME_WORDS = 32
RESERVE = 16 * MAX_LEVEL
"""Rows kept spare. A step uses fewer than this between two checks for room."""

ROW_BITS = 26
_ROW_MASK = (1 << ROW_BITS) - 1
_FACTORS = 0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F

Quarters = tuple[int, ...]


class Pool(NamedTuple):
    """A hash table of rows, with linear probing. The first word of a free row names the next.

    A slot holds a row's number and some bits of its hash, so that a search seldom reads a row that it does not want.
    """

    rows: Ints
    slots: Ints
    counters: Ints


class NodeStore(NamedTuple):
    """HashLife's nodes and leaves, as kernels see them.

    `frames` holds, for each level, the squares of the step in progress, which garbage collection keeps.
    """

    nodes: Pool
    leaves: Pool
    frames: Ints
    counters: Ints
    lookup: Lookup
    planes: Any
    leaf_level: Any


def leaf_words(planes: int, leaf_level: int) -> int:
    return 4 if leaf_level == SMALL_LEAF_BITS else 8 * planes


@kernel
def node_at(store: NodeStore, node: int) -> Ints:
    return store.nodes.rows[node * NODE_WORDS :]


@kernel
def leaf_at(store: NodeStore, leaf: int) -> Ints:
    return store.leaves.rows[leaf * -leaf_words(store.planes, store.leaf_level) :]


@kernel
def quarters(store: NodeStore, node: int) -> Quarters:
    words = node_at(store, node)
    return tuple(words[quarter] for quarter in unrolled(4))


@kernel
def vectors_of(store: NodeStore, words: Ints) -> tuple[Lanes, ...]:
    """The words of a leaf. A large one has, for each plane, the top eight rows and the bottom eight."""
    return tuple(load(words, word) for word in unrolled(0, leaf_words(store.planes, store.leaf_level), 4))


@kernel
def hash_of(a: int, b: int, c: int, d: int) -> int:
    return a * _FACTORS[0] + b * _FACTORS[1] + c * _FACTORS[2] + d * _FACTORS[3]


@kernel
def leaf_hash(vectors: tuple[Lanes, ...]) -> int:
    factors, mixed = constant_lanes(0x2C1B3C6D, 0x297A2D39, 0x7FEB352D, 0x846CA68B), splat(0)
    for vector in vectors:
        mixed += vector
        mixed = multiply_lanes(mixed ^ mixed >> 15, factors)
    mixed ^= mixed >> 16
    return hash_of(*tuple(lane(mixed, index) for index in unrolled(4)))


@kernel
def first_slot(pool: Pool, hashed: int) -> int:
    return narrow(widen(shift_right(hashed, 1)) * pool.counters[SLOTS] >> 31)


@kernel
def next_slot(pool: Pool, slot: int) -> int:
    return (slot or pool.counters[SLOTS]) - 1


@kernel
def row_in(entry: int, hashed: int) -> int:
    """The row in a slot's entry if the hash bits match, and otherwise the empty row 0."""
    row = entry ^ hashed << ROW_BITS
    return choose(row & ~_ROW_MASK, 0, row)


@kernel
def enlist(pool: Pool, row: int, hashed: int) -> None:
    slot = first_slot(pool, hashed)
    while pool.slots[slot]:
        slot = next_slot(pool, slot)
    pool.slots[slot] = row | hashed << ROW_BITS


@kernel
def take_row(pool: Pool, words: Any, slot: int, hashed: int) -> int:
    row = pool.counters[FIRST_FREE]
    if row:
        pool.counters[FIRST_FREE] = pool.rows[row * words]
    else:
        row = pool.counters[UNUSED]
        pool.counters[UNUSED] = row + 1
    pool.counters[SPARE] -= 1
    pool.slots[slot] = row | hashed << ROW_BITS
    return row


@subroutine
def find_or_add(nodes: Pool, nw: int, ne: int, sw: int, se: int) -> int:
    if not nw | ne | sw | se:
        return 0
    hashed = hash_of(nw, ne, sw, se)
    slot = first_slot(nodes, hashed)
    while nodes.slots[slot]:
        node = row_in(nodes.slots[slot], hashed)
        words = nodes.rows[node * NODE_WORDS :]
        if not words[NW] ^ nw | words[NE] ^ ne | words[SW] ^ sw | words[SE] ^ se:
            return node
        slot = next_slot(nodes, slot)
    node = take_row(nodes, NODE_WORDS, slot, hashed)
    words = nodes.rows[node * NODE_WORDS :]
    words[NW], words[NE], words[SW], words[SE] = nw, ne, sw, se
    store_lanes(words, FULL, constant_lanes(UNKNOWN & 0xFFFFFFFF, 0, 0, 0))
    return node


@kernel
def join(store: NodeStore, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these quarters."""
    return find_or_add(store.nodes, nw, ne, sw, se)


@kernel
def likely_node(store: NodeStore, parts: Lanes) -> int:
    """The node in the first slot that a search for these quarters would look at."""
    terms = multiply_lanes(parts, constant_lanes(*_FACTORS))
    sums = terms + shuffle(terms, terms, (2, 3, 0, 1))
    hashed = lane(sums, 0) + lane(sums, 1)
    return row_in(store.nodes.slots[first_slot(store.nodes, hashed)], hashed)


@kernel
def join_each(store: NodeStore, wanted: tuple[Lanes, ...], results: Ints, places: Any) -> None:
    """Join each four quarters, and put the node at its place in `results`.

    Most are in their first slot. Those are all read before any is tested, so that the cache misses overlap.
    """
    nodes = tuple(likely_node(store, parts) for parts in wanted)
    wrong = tuple(load(node_at(store, nodes[at]), 0) ^ wanted[at] for at in unrolled(len(wanted)))
    for at, place in enumerate(places):
        results[place] = nodes[at]
        if any_bit(wrong[at]):
            results[place] = join(store, *tuple(lane(wanted[at], quarter) for quarter in unrolled(4)))


@kernel
def leaf_of(store: NodeStore, vectors: tuple[Lanes, ...]) -> int:
    """The leaf with these cells."""
    union = splat(0)
    for vector in vectors:
        union |= vector
    if not any_bit(union):
        return 0
    hashed = leaf_hash(vectors)
    slot = first_slot(store.leaves, hashed)
    while store.leaves.slots[slot]:
        leaf, difference = -row_in(store.leaves.slots[slot], hashed), splat(0)
        for index, stored in enumerate(vectors_of(store, leaf_at(store, leaf))):
            difference |= stored ^ vectors[index]
        if not any_bit(difference):
            return leaf
        slot = next_slot(store.leaves, slot)
    leaf = -take_row(store.leaves, 4 * len(vectors), slot, hashed)
    for index, vector in enumerate(vectors):
        store_lanes(leaf_at(store, leaf), 4 * index, vector)
    return leaf
