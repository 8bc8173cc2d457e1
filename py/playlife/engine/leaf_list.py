"""Cells as a list of leaves, the form in which one algorithm hands them to the other."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import empty
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import LEAF, LEAF_BITS, Leaves, Level, assembling, scatter, with_planes
from playlife.quadtree.slices import Work, changing


class LeafList(NamedTuple):
    """Cells as leaves and their positions. `leaves[ids[i]]` is `places[i]` leaves from the origin (x, y)."""

    x: int
    y: int
    places: NDArray[np.int64]
    ids: Level
    leaves: Leaves

    @classmethod
    def of(cls, cells: Quadtree, x: int, y: int, planes: int) -> "LeafList":
        cells = cells.aligned(x, y, LEAF)
        xs, ys, ids = scatter(cells.nodes)
        # In the kernels' memory, so that they are not copied there for each call.
        places, rows = empty((len(ids), 2), np.int64), empty(len(ids), np.int32)
        places[:, 0] = xs + (cells.x - x >> LEAF_BITS)
        places[:, 1] = ys + (cells.y - y >> LEAF_BITS)
        rows[:] = ids
        return cls(x, y, places, rows, with_planes(cells.nodes.leaves, planes))

    def assembling(self) -> Work[Quadtree]:
        if not len(self.ids):
            return Quadtree.empty()
        leaves = yield from changing(self.leaves.__getitem__, self.ids)
        xs, ys = self.places.T
        left, top = int(xs.min()), int(ys.min())
        nodes = yield from assembling(xs - left, ys - top, leaves)
        return Quadtree(nodes, self.x + left * LEAF, self.y + top * LEAF)
