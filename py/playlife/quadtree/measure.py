"""Measures a tree's population, bounds and so on. The time depends on its distinct squares, not its cells."""

from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree.nodes import LEAF, LEAF_BITS, Integers, Nodes, integer_type, occupied
from playlife.quadtree.rect import Rect


def population(nodes: Nodes) -> int:
    return total(nodes, _leaf_populations(nodes))


def densities(nodes: Nodes) -> list[NDArray[np.float64]]:
    """The share of each square's cells that live: for the leaves, and then for each level."""
    shares = [_leaf_populations(nodes) / LEAF**2]
    for level in nodes.levels:
        shares.append(_row_sums(shares[-1][level]) / 4)
    return shares


def state_at(nodes: Nodes, x: int, y: int) -> int:
    """The state of the cell at (x, y), counted from the root's corner."""
    square = nodes.root if 0 <= x < nodes.side and 0 <= y < nodes.side else 0
    for bit, level in reversed(list(enumerate(nodes.levels, LEAF_BITS))):
        square = int(level[square, (y >> bit & 1) * 2 + (x >> bit & 1)])
    rows = nodes.leaves[square, :, y % LEAF].tolist()
    return sum((row >> x % LEAF & 1) << plane for plane, row in enumerate(rows))


def _leaf_populations(nodes: Nodes) -> Integers:
    words = np.ascontiguousarray(occupied(nodes.leaves)).reshape(-1, LEAF).view(np.uint64)
    return _row_sums(np.bitwise_count(words).astype(np.uint16))


def _row_sums(rows: Integers) -> Integers:
    """Sum rows of four by hand, because NumPy is slow to sum along a short axis."""
    sums: Integers = rows[:, 0] + rows[:, 1] + rows[:, 2] + rows[:, 3]
    return sums


def total(nodes: Nodes, counts: Integers) -> int:
    """The sum, over every place that a leaf has in the tree, of that leaf's count."""
    for level in nodes.levels:
        # The narrowest type that cannot overflow keeps the look-ups in the cache.
        largest = 4 * int(counts.max())
        kind = np.uint16 if largest < 2**16 else integer_type(largest)
        counts = _row_sums(counts.astype(kind, copy=False).take(level))
    return int(counts[nodes.root])


def highest_state(nodes: Nodes) -> int:
    if nodes.leaves.shape[1] == 1:
        return min(nodes.root, 1)
    state, leading = 0, occupied(nodes.leaves)[:, 0]
    for plane in reversed(range(nodes.leaves.shape[1])):
        if (higher := leading & nodes.leaves[:, plane]).any():
            state, leading = state | 1 << plane, higher
    return state


def bounds(nodes: Nodes) -> Rect | None:
    if not nodes.root:
        return None
    left, right, top, bottom = (_edge(nodes, down, last) for down in (False, True) for last in (False, True))
    return Rect(left, top, right - left + 1, bottom - top + 1)


def least_span(nodes: Nodes) -> int:
    """A quick lower limit for the longer side of the bounds: the gap between the first leaf and the last."""
    places: list[tuple[int, int]] = []
    for quarters in ((0, 1, 2, 3), (3, 2, 1, 0)):
        square, x, y = nodes.root, 0, 0
        for level in reversed(nodes.levels):
            children = level[square].tolist()
            quarter = next(filter(children.__getitem__, quarters), 0)
            square, x, y = children[quarter], 2 * x + quarter % 2, 2 * y + quarter // 2
        places.append((x, y))
    (x, y), (last_x, last_y) = places
    return (max(abs(last_x - x), abs(last_y - y)) - 1) * LEAF


def _edge(nodes: Nodes, down: bool, last: bool) -> int:
    """The first or last column (or row, if `down`) that holds a cell."""
    halves = ((0, 1), (2, 3)) if down else ((0, 2), (1, 3))
    position, ids = 0, [nodes.root]
    for level in reversed(nodes.levels):
        quarters = level.take(ids, axis=0).T.tolist()
        for half in (last, not last):
            one, other = halves[half]
            if ids := list({*quarters[one], *quarters[other]} - {0}):
                break
        position = position * 2 + half
    rows = np.bitwise_or.reduce(nodes.leaves.take(ids, axis=0), axis=(0, 1)).tolist()
    columns = reduce(or_, rows)
    used = [at for at in range(LEAF) if (rows[at] if down else columns >> at & 1)]
    return position * LEAF + used[-1 if last else 0]
