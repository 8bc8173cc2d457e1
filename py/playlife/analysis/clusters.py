"""Groups cells and boxes that lie near one another."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree.nodes import Integers

Numbers = NDArray[np.int64]

_FAR = 256  # Objects this far apart are separate anyway.
_SMALL = 2**24  # Coordinates up to this are small enough as they are.


def closed_up(coordinates: Integers) -> Numbers:
    """Map coordinates of any size to small ones from 0. Only gaps too wide to matter are changed."""
    least = coordinates.min()
    if coordinates.max() - least <= _SMALL:
        return np.asarray(coordinates - least, np.int64)
    distinct, places = np.unique(coordinates, return_inverse=True)
    return np.cumsum(np.minimum(np.diff(distinct, prepend=distinct[:1]), _FAR).astype(np.int64))[places]


def touching(xs: Numbers, ys: Numbers) -> list[Numbers]:
    """Group the cells that are linked by shared neighbours. The cells must be in reading order."""
    stride = int(xs.max()) + 5
    keys = ys * stride + xs
    # A run is the cells of one row that are linked along it. Each run touches a range of runs in a lower row.
    is_start = np.diff(keys, prepend=keys[0] - 3) > 2
    starts, ends = keys[is_start], keys[np.append(is_start[1:], True)]
    down = np.array([[stride], [2 * stride]], np.int64)
    first = ends.searchsorted((starts + down - 2).ravel())
    counts = starts.searchsorted((ends + down + 2).ravel(), "right") - first
    upper = np.repeat(np.tile(np.arange(len(starts)), 2), counts)
    lower = np.arange(len(upper)) + np.repeat(first + counts - np.cumsum(counts), counts)
    return _grouped(labels(len(starts), upper, lower)[np.cumsum(is_start) - 1])


def near_pairs(boxes: Numbers, seeds: list[int], distance: int) -> tuple[Integers, Integers, Numbers]:
    """Each seed box, each box within `distance` of it, and their gap. A box is (left, right, top, bottom)."""
    left, right, top, bottom = np.ascontiguousarray(boxes.T)
    near = [
        np.flatnonzero((left <= east) & (right >= west) & (top <= south) & (bottom >= north))
        for west, east, north, south in (boxes[seeds] + np.array([-distance, distance] * 2)).tolist()
    ]
    first, second = np.repeat(seeds, [len(each) for each in near]), np.concatenate(near)
    one, other = boxes[first], boxes[second]
    return first, second, np.maximum(one[:, ::2] - other[:, 1::2], other[:, ::2] - one[:, 1::2]).max(axis=1)


def linked(count: int, first: Integers, second: Integers) -> list[Numbers]:
    """The groups of two or more nodes that the edges connect."""
    return _grouped(labels(count, first, second), fewest=2)


def labels(count: int, first: Integers, second: Integers) -> Integers:
    """For each of `count` nodes, the lowest node that it is connected to. Edges join `first[i]` and `second[i]`."""
    lowest = np.arange(count)
    while len(first):
        lowest[np.maximum(first, second)] = np.minimum(first, second)
        while not np.array_equal(higher := lowest[lowest], lowest):
            lowest = higher
        first, second = lowest[first], lowest[second]
        apart = first != second
        first, second = first[apart], second[apart]
    return lowest


def _grouped(groups: Integers, fewest: int = 1) -> list[Numbers]:
    """The indices in each group that has at least `fewest`, given the group of each index."""
    order = np.argsort(groups, kind="stable")
    cuts = [0, *(np.flatnonzero(np.diff(groups[order])) + 1).tolist(), len(order)]
    return [order[start:stop] for start, stop in pairwise(cuts) if stop - start >= fewest]
