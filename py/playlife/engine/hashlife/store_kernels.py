"""HashLife's node store, which holds every distinct square once.

A square's *future* is its centre some generations later.

A square of side 2**level is named by a number: 0 if it is empty, negative for a leaf, and positive for a node, which
holds its four quarters and the futures worked out for it. A large leaf is 16×16 cells, laid out as in a `Quadtree`.
A small leaf is 4×4 bytes. `leaf_rule.py` says which a rule gets.
"""

from typing import Any, NamedTuple

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Ints, Lanes, load, shuffle, splat, unrolled
from playlife.compiler.language import store as store_lanes
from playlife.engine.diagram_kernels import Lookup
from playlife.engine.hashlife.pool_kernels import Pool, find_all, find_one, key_at, row_at

# A node's words. FULL is its centre 2**(level - 2) generations on. PARTIAL is its centre after a shorter step,
# of 2**PARTIAL_STEP generations, so that a change of step keeps most of what is known.
NW, NE, SW, SE, FULL, PARTIAL, PARTIAL_STEP, POPULATION, NODE_WORDS = range(9)
UNKNOWN = -(2**31)
BLANK_NODE = UNKNOWN % 2**32, UNKNOWN % 2**32, 0, 0

SMALL_LEAF_BITS = 2

# The store's counters. STEPS counts finished steps. The stack is in use below TOP. BATCH is the most nodes that are
# worked out together.
ROOT, LEVEL, WORK, STEPS, TOP, BATCH, STORE_COUNTERS = range(7)

MAX_LEVEL = 300
MAX_BATCH = 128
RESERVE = 16 * MAX_LEVEL
"""Rows kept spare. A step uses fewer than this between two checks for room."""

STACK_WORDS = 2**15

# Where the lists of one stage of a batch lie in `lists`, after the stack.
_SPARE = STACK_WORDS
_LEFT_OVER = _SPARE + 16 * MAX_BATCH
_KEYS = _LEFT_OVER + MAX_BATCH


class NodeStore(NamedTuple):
    """HashLife's nodes and leaves, as kernels see them.

    `lists` starts with a stack of the squares of the step in progress, which garbage collection keeps.
    """

    nodes: Pool
    leaves: Pool
    lists: Ints
    counters: Ints
    lookup: Lookup
    planes: Any
    leaf_level: Any


def leaf_words(planes: int, leaf_level: int) -> int:
    return 4 if leaf_level == SMALL_LEAF_BITS else 8 * planes


def list_words(leaf_words: int) -> int:
    return _KEYS + (5 * MAX_BATCH + 4) * leaf_words


@kernel
def spare_of(store: NodeStore) -> Ints:
    """Room for 16 words for each node of a batch."""
    return store.lists[_SPARE:]


@kernel
def keys_of(store: NodeStore) -> Ints:
    """The contents of the squares that `find_nodes` or `find_leaves` is about to look up."""
    return store.lists[_KEYS:]


@kernel
def node_at(store: NodeStore, node: int) -> Ints:
    return row_at(store.nodes, node)


@kernel
def leaf_at(store: NodeStore, leaf: int) -> Ints:
    return row_at(store.leaves, -leaf)


@kernel
def quarters(store: NodeStore, node: int) -> tuple[int, ...]:
    words = node_at(store, node)
    return tuple(words[quarter] for quarter in unrolled(4))


@kernel
def vectors_of(store: NodeStore, words: Ints) -> tuple[Lanes, ...]:
    """The words of a leaf. A large one has, for each plane, the top eight rows and the bottom eight."""
    return key_at(store.leaves, words)


@subroutine
def node_of(nodes: Pool, nw: int, ne: int, sw: int, se: int) -> int:
    north, south = shuffle(splat(nw), splat(ne), (0, 4, 1, 5)), shuffle(splat(sw), splat(se), (0, 4, 1, 5))
    return find_one(nodes, (shuffle(north, south, (0, 2)),))


@kernel
def join(store: NodeStore, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these quarters."""
    return node_of(store.nodes, nw, ne, sw, se)


@kernel
def leaf_of(store: NodeStore, vectors: tuple[Lanes, ...]) -> int:
    """The leaf with these cells."""
    return -find_one(store.leaves, vectors)


@kernel
def set_key(store: NodeStore, index: int, vectors: tuple[Lanes, ...]) -> None:
    key = keys_of(store)[4 * len(vectors) * index :]
    for place, vector in enumerate(vectors):
        store_lanes(key, 4 * place, vector)


@kernel
def find_nodes(store: NodeStore, count: int, nodes: Ints) -> None:
    find_all(store.nodes, keys_of(store), count, nodes, store.lists[_LEFT_OVER:])


@kernel
def find_leaves(store: NodeStore, count: int, leaves: Ints) -> None:
    find_all(store.leaves, keys_of(store), count, leaves, store.lists[_LEFT_OVER:])
    for index in range(0, count, 4):
        store_lanes(leaves, index, splat(0) - load(leaves, index))
