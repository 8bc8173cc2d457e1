"""A hash of cells and their places that does not depend on how the tree is cut into squares.

It is the sum of state × ACROSS**x × DOWN**y, so a square's sum follows from those of its quarters. Cells that
fit a bitmap are hashed as one, however they are held.
"""

import numpy as np

from playlife.quadtree.nodes import LEAF
from playlife.quadtree.tree import Quadtree

_PRIME = 2**31 - 1  # A product of two remainders fits in 64 bits.
_BITMAP_PRIME = 1_000_000_007  # Python divides fastest by a number under 2**30.
_ACROSS, _DOWN = 48271, 950706376


def fingerprint(cells: Quadtree) -> int:
    if (small := cells.small) and small.bitmap:
        # The coordinates are scaled because Python gives -1 and -2 the same hash.
        return hash((small.bitmap.bits % _BITMAP_PRIME, 4 * small.x, 4 * small.y))
    leaves, levels = cells.nodes
    row_sums = np.zeros(1, np.int64)  # For each of the rows that a leaf's plane can have.
    for x in range(LEAF):
        row_sums = np.concatenate([row_sums, (row_sums + _weight(x, 0)) % _PRIME])
    sums = np.zeros(len(leaves), np.int64)
    for plane in range(leaves.shape[1]):
        for y in range(LEAF):
            sums = (sums + row_sums[leaves[:, plane, y]] * ((_weight(0, y) << plane) % _PRIME)) % _PRIME
    for height, level in enumerate(levels):
        half = LEAF << height
        weights = np.array([_weight(x, y) for y in (0, half) for x in (0, half)], np.int64)
        sums = (sums[level] * weights % _PRIME).sum(axis=1) % _PRIME
    return int(sums[cells.nodes.root]) * _weight(cells.x, cells.y) % _PRIME


def _weight(x: int, y: int) -> int:
    return pow(_ACROSS, x, _PRIME) * pow(_DOWN, y, _PRIME) % _PRIME
