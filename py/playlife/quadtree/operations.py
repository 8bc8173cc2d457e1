"""Shifting, masking and merging trees without listing their cells. Positions count from a root's corner."""

from collections.abc import Callable

import numpy as np

from playlife.quadtree.nodes import LEAF, LEAF_BITS, Leaves, Level, Nodes, deriving, with_planes
from playlife.quadtree.rect import Rect
from playlife.quadtree.slices import Work, finish

Merge = Callable[[Leaves, Leaves], Leaves]


def deepened(nodes: Nodes, depth: int) -> Nodes:
    """The same cells in the north-west corner of a tree with at least `depth` levels."""
    parent = np.array([[0, 0, 0, 0], [1, 0, 0, 0]], np.int32)
    if nodes.root > 1:
        nodes = Nodes(nodes.leaves, (*nodes.levels[:-1], nodes.levels[-1][[0, -1]]))
    return Nodes(nodes.leaves, nodes.levels + (parent[: nodes.root + 1],) * (depth - len(nodes.levels)))


def windowing(nodes: Nodes, x: int, y: int, depth: int) -> Work[Nodes]:
    """The square of `depth` levels whose corner is at (x, y)."""
    nodes = deepened(nodes, depth)
    if x == y == 0 and len(nodes.levels) == depth:
        return nodes

    def square(column: int, row: int) -> int:
        """The node of the window's size at that place."""
        above = len(nodes.levels) - depth
        node = nodes.root if 0 <= column < 1 << above and 0 <= row < 1 << above else 0
        for bit in reversed(range(above)):
            node = int(nodes.levels[depth + bit][node, (row >> bit & 1) * 2 + (column >> bit & 1)])
        return node

    def split(keys: Level, level: int) -> Level:
        # Each square straddles the 2×2 source squares of its key, at the same offset on the whole level.
        grid = nodes.levels[level][keys].reshape(-1, 2, 2, 2, 2).swapaxes(2, 3).reshape(-1, 4, 4)
        left, top = x >> (level + LEAF_BITS) & 1, y >> (level + LEAF_BITS) & 1
        quarters = np.stack(
            [grid[:, j : j + 2, i : i + 2] for j in (top, top + 1) for i in (left, left + 1)], 1
        )
        # Clear the neighbours that a square does not overlap, so that equal squares get equal keys.
        if x % (LEAF << level) == 0:
            quarters[:, :, :, 1] = 0
        if y % (LEAF << level) == 0:
            quarters[:, :, 1] = 0
        return quarters

    def make_leaves(keys: Level) -> Leaves:
        quarters = nodes.leaves[keys].astype(np.uint32)
        halves = [quarters[:, i] | quarters[:, i + 1] << LEAF for i in (0, 2)]
        rows = np.concatenate(halves, axis=2)[:, :, y % LEAF : y % LEAF + LEAF]
        return np.asarray(rows >> (x % LEAF), np.uint16)

    column, row = x >> (depth + LEAF_BITS), y >> (depth + LEAF_BITS)
    root = [square(column + i, row + j) for j in (0, 1) for i in (0, 1)]
    return (yield from deriving(root, depth, split, make_leaves, nodes.nbytes))


def solid(rect: Rect, depth: int) -> Nodes:
    """A tree whose live cells are those of the rectangle. No level has more than nine different squares."""
    leaves = [[0] * LEAF]
    levels: list[list[list[int]]] = [[[0, 0, 0, 0]] for _ in range(depth)]
    known: dict[tuple[Rect, int], int] = {}

    def square(rect: Rect, height: int) -> int:
        side = LEAF << height
        part = rect.overlap(Rect(0, 0, side, side))
        if part is None:
            return 0
        if (part, height) not in known:
            rows = levels[height - 1] if height else leaves
            if height:
                corners = [(part.x - i, part.y - j) for j in (0, side // 2) for i in (0, side // 2)]
                rows.append([square(Rect(x, y, part.width, part.height), height - 1) for x, y in corners])
            else:
                bits = (1 << part.right) - (1 << part.x)
                rows.append([bits if part.y <= y < part.bottom else 0 for y in range(LEAF)])
            known[part, height] = len(rows) - 1
        return known[part, height]

    square(rect, depth)
    return Nodes(np.array(leaves, np.uint16)[:, None], tuple(np.array(rows, np.int32) for rows in levels))


def merged(first: Nodes, second: Nodes, merge: Merge) -> Nodes:
    """Merge two trees of the same depth, leaf by leaf. Two empty leaves must give an empty one."""
    planes = max(first.leaves.shape[1], second.leaves.shape[1])

    def split(keys: Level, level: int) -> Level:
        return np.stack([first.levels[level][keys[:, 0]], second.levels[level][keys[:, 1]]], axis=2)

    def make_leaves(keys: Level) -> Leaves:
        pair = first.leaves[keys[:, 0]], second.leaves[keys[:, 1]]
        return merge(with_planes(pair[0], planes), with_planes(pair[1], planes))

    size = first.nbytes + second.nbytes
    return finish(deriving([first.root, second.root], len(first.levels), split, make_leaves, size))


def rearranged(nodes: Nodes, quarters: list[int], change: Callable[[Leaves], Leaves]) -> Nodes:
    """A reflection: every square takes its quarters in a new order, and every leaf is changed alike."""
    levels = tuple(np.ascontiguousarray(level[:, quarters]) for level in nodes.levels)
    return Nodes(np.ascontiguousarray(change(nodes.leaves)), levels)
