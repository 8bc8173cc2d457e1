"""HashLife's node store as store_lanes, which holds every distinct square once.

A square's *future* is its centre some generations later.

A square of side 2**level is named by a number: 0 if it is empty, negative for a leaf, and positive for a node, which
holds its four quarters and the futures worked out for it. Under a rule with gates, a leaf is 16×16 cells, laid out
as in a `Quadtree`. A diagram is followed cell by cell, so it pays to remember smaller squares: a leaf is 4×4 bytes.
"""

from typing import Any, NamedTuple

from playlife.compiler import kernel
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

# The store's counters. STEPS counts finished steps. FETCHED is never read.
ROOT, LEVEL, WORK, STEPS, FETCHED, STORE_COUNTERS = range(6)

MAX_LEVEL = 300
FRAME_WORDS = 32
RESERVE = 16 * MAX_LEVEL
"""Rows kept spare. A step uses fewer than this between two checks for room."""

ROW_BITS = 26
_ROW_MASK = (1 << ROW_BITS) - 1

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
    return a * 0x9E3779B1 + b * 0x85EBCA77 + c * 0xC2B2AE3D + d * 0x27D4EB2F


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


@kernel
def join(store: NodeStore, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these quarters."""
    if not nw | ne | sw | se:
        return 0
    hashed = hash_of(nw, ne, sw, se)
    slot = first_slot(store.nodes, hashed)
    while store.nodes.slots[slot]:
        node = row_in(store.nodes.slots[slot], hashed)
        a, b, c, d = quarters(store, node)
        if not a ^ nw | b ^ ne | c ^ sw | d ^ se:
            return node
        slot = next_slot(store.nodes, slot)
    node = take_row(store.nodes, NODE_WORDS, slot, hashed)
    words = node_at(store, node)
    words[NW], words[NE], words[SW], words[SE] = nw, ne, sw, se
    store_lanes(words, FULL, constant_lanes(UNKNOWN & 0xFFFFFFFF, 0, 0, 0))
    return node


@kernel
def fetch(store: NodeStore, wanted: tuple[Quarters, ...]) -> None:
    """Prefetch the memory that `join` will read for each of these, so that the cache misses overlap."""
    fetched = 0
    for parts in wanted:
        hashed = hash_of(*parts)
        fetched |= node_at(store, row_in(store.nodes.slots[first_slot(store.nodes, hashed)], hashed))[NW]
    store.counters[FETCHED] = fetched  # WebAssembly has no prefetch, so the reads must be used.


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
