"""Groups cells and boxes that lie near one another."""

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree.nodes import Integers

Numbers = NDArray[np.int64]

FAR = 256
"""Wider gaps are shortened to this, since objects so far apart are separate anyway."""


def closed_up(coordinates: Integers) -> Numbers:
    """Map coordinates of any size to small ones, by shortening each gap that is wider than FAR."""
    distinct, places = np.unique(coordinates, return_inverse=True)
    return np.cumsum(np.minimum(np.diff(distinct, prepend=distinct[:1]), FAR).astype(np.int64))[places]


def components(count: int, first: Numbers, second: Numbers) -> list[Numbers]:
    """Return the connected components of `count` nodes, with an edge from each `first[i]` to `second[i]`."""
    labels = np.arange(count, dtype=np.int64)
    while len(first):
        labels[np.maximum(first, second)] = np.minimum(first, second)
        while not np.array_equal(higher := labels[labels], labels):
            labels = higher
        first, second = labels[first], labels[second]
        first, second = first[first != second], second[first != second]
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)


def touching(xs: Numbers, ys: Numbers) -> list[Numbers]:
    """Group the cells that are linked by shared neighbours. The cells must be in reading order."""
    stride = int(xs.max()) + 3
    keys, pairs = ys * stride + xs, []
    for step in (1, 2, *(dy * stride + dx for dy in (1, 2) for dx in range(-2, 3))):
        places = np.minimum(np.searchsorted(keys, keys + step), len(keys) - 1)
        found = np.flatnonzero(keys[places] == keys + step)
        pairs.append(np.stack([found, places[found]]).astype(np.int64))
    return components(len(keys), *np.concatenate(pairs, axis=1))


def within(boxes: Numbers, seeds: list[int], distance: int) -> list[Numbers]:
    """Group each seed box with the boxes within `distance` of it. A box is (left, right, top, bottom)."""
    left, right, top, bottom = boxes.T
    pairs = []
    for seed in seeds:
        gaps = np.maximum.reduce(
            [left - right[seed], left[seed] - right, top - bottom[seed], top[seed] - bottom]
        )
        near = np.flatnonzero(gaps <= distance)
        pairs.append(np.stack([np.full(len(near), seed), near]).astype(np.int64))
    return [group for group in components(len(boxes), *np.concatenate(pairs, axis=1)) if len(group) > 1]
