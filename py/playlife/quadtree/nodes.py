"""The arrays of a quadtree, and how they are built a whole level at a time.

A leaf is 16×16 cells as bit planes: `leaves[leaf, plane, y]` has bit x set where that bit of the cell's state
is. `levels[k][node]` holds the north-west, north-east, south-west and south-east quarter of a square of side
32 << k, as rows of the level below. Row 0 is the empty square everywhere, and no other row is empty.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.errors import MEMORY_BUDGET, MemoryBudgetError

LEAF_BITS = 4
LEAF = 1 << LEAF_BITS

MAX_TREE_BYTES = MEMORY_BUDGET * 3 // 8
"""More than any algorithm holds within the budget."""

_BATCH = 2**15  # Rows copied at a time, so that a large level is never held twice over.
_NODE_BYTES = 16
_MIX = np.uint64(0x9E3779B97F4A7C15)

# Squares that were equal may differ once shifted or merged. A small tree can be made to yield billions.
_FREE_GROWTH_BYTES = MEMORY_BUDGET // 16
_MOST_GROWTH = 8

Leaves = NDArray[np.uint16]
Level = NDArray[np.int32]
Integers = NDArray[Any]
"""int64 where that is enough, otherwise Python integers."""


class Nodes(NamedTuple):
    """The root is the last row of the last level."""

    leaves: Leaves
    levels: tuple[Level, ...]

    @property
    def root(self) -> int:
        return len(self.levels[-1]) - 1

    @property
    def side(self) -> int:
        return LEAF << len(self.levels)

    @property
    def nbytes(self) -> int:
        return self.leaves.nbytes + sum(level.nbytes for level in self.levels)


EMPTY = Nodes(np.zeros((1, 1, LEAF), np.uint16), (np.zeros((1, 4), np.int32),))


def integer_type(largest: int) -> Any:
    return np.int64 if largest < 2**62 else object


def pack(states: NDArray[np.uint8]) -> Leaves:
    """Leaves from squares of 16×16 states."""
    planes = max(int(states.max(initial=0)).bit_length(), 1)
    flat = states.reshape(len(states), LEAF * LEAF)
    packed = [np.packbits(flat & (1 << plane), axis=1, bitorder="little") for plane in range(planes)]
    return np.stack(packed, axis=1).view(np.uint16)


def unpack(leaves: Leaves) -> NDArray[np.uint8]:
    """Squares of 16×16 states from leaves."""
    bits = np.unpackbits(np.ascontiguousarray(leaves).view(np.uint8), axis=2, bitorder="little")
    states = bits[:, 0]
    for plane in range(1, leaves.shape[1]):
        states |= bits[:, plane] << plane
    return states.reshape(len(leaves), LEAF, LEAF)


def mirrored(leaves: Leaves) -> Leaves:
    """With left and right exchanged."""
    bits = np.unpackbits(leaves.byteswap().view(np.uint8), axis=2)
    return np.packbits(bits, axis=2, bitorder="little").view(np.uint16)


def transposed(leaves: Leaves) -> Leaves:
    return pack(unpack(leaves).swapaxes(1, 2))


def with_planes(leaves: Leaves, planes: int) -> Leaves:
    """The same leaves with empty planes added or removed."""
    if leaves.shape[1] == planes:
        return np.ascontiguousarray(leaves)
    resized = np.zeros((len(leaves), planes, LEAF), np.uint16)
    resized[:, : leaves.shape[1]] = leaves[:, :planes]
    return resized


def occupied(leaves: Leaves) -> Leaves:
    """One plane: the cells that are not zero."""
    return leaves if leaves.shape[1] == 1 else np.bitwise_or.reduce(leaves, axis=1, keepdims=True)


def intern(rows: NDArray[Any]) -> tuple[NDArray[Any], Level]:
    """The distinct rows, after an empty one, and where each given row went."""
    words = np.ascontiguousarray(rows).reshape(len(rows), rows[:1].size).view(np.uint32)
    used = np.flatnonzero(words.any(axis=1))
    # Sorting by a hash brings equal rows together. A collision can only leave a duplicate, which is harmless.
    used = used[np.argsort(_hashes(words)[used])]
    first = np.ones(len(used), bool)
    for start in range(1, len(used), _BATCH):
        neighbours = words[used[start - 1 : start + _BATCH]]
        first[start : start + _BATCH] = (neighbours[1:] != neighbours[:-1]).any(axis=1)
    places = np.zeros(len(rows), np.int32)
    places[used] = np.cumsum(first, dtype=np.int32)
    used = used[first]
    distinct = np.zeros((len(used) + 1, *rows.shape[1:]), rows.dtype)
    rows.take(used, axis=0, out=distinct[1:], mode="clip")  # The default mode would fill a buffer first.
    return distinct, places


def _hashes(words: NDArray[np.uint32]) -> NDArray[np.uint64]:
    hashes = np.zeros(len(words), np.uint64)
    for start in range(0, len(words), _BATCH):
        some = hashes[start : start + _BATCH]
        for column in words[start : start + _BATCH].T:
            some[:] = (some ^ (some >> np.uint64(29)) ^ column) * _MIX
    return hashes


def group(xs: Integers, ys: Integers) -> tuple[Integers, Integers, Integers]:
    """The distinct points, and which of them each given point is. Coordinates are not negative."""
    span = int(xs.max()) + 1
    kind = integer_type(span * (int(ys.max()) + 1))
    keys, places = np.unique(ys.astype(kind) * span + xs.astype(kind), return_inverse=True)
    return keys % span, keys // span, places


def assemble(xs: Integers, ys: Integers, leaves: Leaves) -> Nodes:
    """The tree of leaves at distinct places, counted in leaves from its top-left corner."""
    leaves, ids = intern(leaves)
    if len(leaves) == 1:
        return EMPTY
    xs, ys, ids = xs[ids != 0], ys[ids != 0], ids[ids != 0]
    levels: list[Level] = []
    while not levels or xs.any() or ys.any():
        quarters = ((ys & 1) * 2 + (xs & 1)).astype(np.intp)
        xs, ys, parents = group(xs >> 1, ys >> 1)
        children = np.zeros((len(xs), 4), np.int32)
        children[parents, quarters] = ids
        level, ids = intern(children)
        levels.append(level)
    return Nodes(leaves, tuple(levels))


def scatter(nodes: Nodes) -> tuple[Integers, Integers, Level]:
    """The inverse of `assemble`: the place and the row of every leaf that is not empty."""
    xs = ys = np.zeros(1, integer_type(nodes.side))
    ids = np.array([nodes.root], np.int32)
    for level in reversed(nodes.levels):
        children = level[ids]
        parents, quarters = np.nonzero(children)
        xs, ys = xs[parents] * 2 + (quarters & 1), ys[parents] * 2 + (quarters >> 1)
        ids = children[parents, quarters]
    return xs, ys, ids


def derive(
    root: list[int],
    depth: int,
    split: Callable[[Level, int], Level],
    finish: Callable[[Level], Leaves],
    source_bytes: int = MAX_TREE_BYTES,
) -> Nodes:
    """Build a tree from the top down, visiting each distinct square once.

    A square is named by a key, a row of integers, all zero for a square known to be empty. `split` turns the
    keys of one level into those of their quarters, and `finish` turns the lowest keys into leaves.
    A tree that far outgrows the `source_bytes` that it is made from is refused before it is built.
    """
    room = min(_FREE_GROWTH_BYTES + _MOST_GROWTH * source_bytes, MAX_TREE_BYTES)
    keys = np.array([root], np.int32)
    drafts = []
    for level in reversed(range(depth)):
        room -= len(keys) * _NODE_BYTES
        check_room(room)
        keys, places = intern(split(keys, level).reshape(-1, len(root)))
        drafts.append(places.reshape(-1, 4))
    leaves, ids = intern(_in_batches(finish, keys, room))
    levels = []
    while drafts:
        rows, ids = intern(ids[drafts.pop()])
        levels.append(rows)
    return Nodes(leaves, tuple(levels))


def check_room(spare_bytes: int) -> None:
    if spare_bytes < 0:
        raise MemoryBudgetError.over(MEMORY_BUDGET)


def _in_batches(change: Callable[[Level], NDArray[Any]], keys: Level, room: int) -> NDArray[Any]:
    """A row for each key, if they fit in so many bytes."""
    first = change(keys[:_BATCH])
    check_room(room - len(keys) * first[0].nbytes)
    if len(keys) <= _BATCH:
        return first
    rows = np.empty((len(keys), *first.shape[1:]), first.dtype)
    rows[:_BATCH] = first
    for start in range(_BATCH, len(keys), _BATCH):
        rows[start : start + _BATCH] = change(keys[start : start + _BATCH])
    return rows
