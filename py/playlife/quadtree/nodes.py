"""The arrays of a quadtree, and how they are built a whole level at a time.

A leaf is 16×16 cells as bit planes: `leaves[leaf, plane, y]` has bit x set where that bit of the cell's state
is. `levels[k][node]` holds the north-west, north-east, south-west and south-east quarter of a square of side
32 << k, as rows of the level below. Row 0 is the empty square everywhere, and no other row is empty.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.errors import MEMORY_BUDGET, MemoryBudgetError
from playlife.quadtree.interning import interning
from playlife.quadtree.slices import Work, changing, finish, is_large, pause

LEAF_BITS = 4
LEAF = 1 << LEAF_BITS

MAX_TREE_BYTES = MEMORY_BUDGET * 3 // 8
"""The largest tree allowed. It is more than any algorithm can hold within the memory budget."""

_NODE_BYTES = 16
_FEW_LEAVES = 200  # Up to this many are quicker to assemble one by one than with whole-array operations.

# Equal squares can become different when shifted or merged, so a small tree could grow to billions of them.
_FREE_GROWTH_BYTES = MEMORY_BUDGET // 16
_MOST_GROWTH = 8

Leaves = NDArray[np.uint16]
Level = NDArray[np.int32]
Integers = NDArray[Any]
"""int64 where that is enough, otherwise Python integers."""


class Nodes(NamedTuple):
    """The arrays of one quadtree, with no position. The root is the last row of the last level."""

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


def group(xs: Integers, ys: Integers) -> tuple[Integers, Integers, Integers]:
    """The distinct points, and which of them each given point is. Coordinates are not negative."""
    span = int(xs.max()) + 1
    kind = integer_type(span * (int(ys.max()) + 1))
    keys, places = np.unique(ys.astype(kind) * span + xs.astype(kind), return_inverse=True)
    return keys % span, keys // span, places


def _grouping(xs: Integers, ys: Integers) -> Work[tuple[Integers, Integers, Integers]]:
    """Like `group`, in no particular order."""
    span = int(xs.max()) + 1
    if not is_large(len(xs)) or object in (xs.dtype, ys.dtype, integer_type(span * (int(ys.max()) + 1))):
        return group(xs, ys)
    keys, places = yield from interning((ys.astype(np.int64) * span + xs + 1)[:, None])
    ys, xs = np.divmod(keys[1:, 0] - 1, span)
    return xs, ys, places - 1


def assemble(xs: Integers, ys: Integers, leaves: Leaves) -> Nodes:
    """The tree of leaves at distinct places, counted in leaves from its top-left corner."""
    return finish(assembling(xs, ys, leaves))


def assembling(xs: Integers, ys: Integers, leaves: Leaves) -> Work[Nodes]:
    if len(leaves) <= _FEW_LEAVES:
        return _assembled_one_by_one(xs.tolist(), ys.tolist(), leaves)
    leaves, ids = yield from interning(leaves)
    if len(leaves) == 1:
        return EMPTY
    xs, ys, ids = xs[ids != 0], ys[ids != 0], ids[ids != 0]
    levels: list[Level] = []
    while not levels or xs.any() or ys.any():
        yield from pause(len(ids))
        quarters = ((ys & 1) * 2 + (xs & 1)).astype(np.intp)
        xs, ys, parents = yield from _grouping(xs >> 1, ys >> 1)
        children = np.zeros((len(xs), 4), np.int32)
        children[parents, quarters] = ids
        level, ids = yield from interning(children)
        levels.append(level)
    return Nodes(leaves, tuple(levels))


def _assembled_one_by_one(xs: list[int], ys: list[int], leaves: Leaves) -> Nodes:
    size, data = leaves.shape[1] * LEAF * leaves.itemsize, leaves.tobytes()
    distinct = {bytes(size): 0}
    ids = [distinct.setdefault(data[at : at + size], len(distinct)) for at in range(0, len(data), size)]
    placed = [square for square in zip(xs, ys, ids, strict=True) if square[2]]
    if not placed:
        return EMPTY
    levels: list[Level] = []
    while not levels or len(placed) > 1 or placed[0][:2] != (0, 0):
        parents: dict[tuple[int, int], list[int]] = {}
        for x, y, row in placed:
            parents.setdefault((x >> 1, y >> 1), [0, 0, 0, 0])[(y & 1) * 2 + (x & 1)] = row
        rows: dict[tuple[int, ...], int] = {(0, 0, 0, 0): 0}
        placed = [(x, y, rows.setdefault(tuple(quarters), len(rows))) for (x, y), quarters in parents.items()]
        levels.append(np.array(list(rows), np.int32))
    unique = np.frombuffer(bytearray().join(distinct), leaves.dtype).reshape(-1, *leaves.shape[1:])
    return Nodes(unique, tuple(levels))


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


def deriving(
    root: list[int],
    depth: int,
    split: Callable[[Level, int], Level],
    make_leaves: Callable[[Level], Leaves],
    source_bytes: int = MAX_TREE_BYTES,
) -> Work[Nodes]:
    """Build a tree from the top down, visiting each distinct square once.

    A square is named by a key, a row of integers, all zero for a square known to be empty. `split` turns the
    keys of one level into those of their quarters, and `make_leaves` turns the lowest keys into leaves.
    A tree that far outgrows the `source_bytes` that it is made from is refused before it is built.
    """
    room = min(_FREE_GROWTH_BYTES + _MOST_GROWTH * source_bytes, MAX_TREE_BYTES)
    keys = np.array([root], np.int32)
    drafts = []
    for level in reversed(range(depth)):
        room -= len(keys) * _NODE_BYTES
        check_room(room)
        quarters = yield from changing(partial(_at_level, split, level), keys)
        keys, places = yield from interning(quarters.reshape(-1, len(root)))
        del quarters
        drafts.append(places.reshape(-1, 4))
    leaves, ids = yield from interning(
        (yield from changing(make_leaves, keys, lambda size: check_room(room - size)))
    )
    levels = []
    while drafts:
        rows, ids = yield from interning(ids[drafts.pop()])
        levels.append(rows)
    return Nodes(leaves, tuple(levels))


def _at_level(split: Callable[[Level, int], Level], level: int, keys: Level) -> Level:
    return split(keys, level)


def check_room(spare_bytes: int) -> None:
    if spare_bytes < 0:
        raise MemoryBudgetError.over(MEMORY_BUDGET)
