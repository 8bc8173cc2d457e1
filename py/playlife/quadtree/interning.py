"""Removes duplicate rows from an array, by sorting on a hash of each row.

The order of the result sets the order of a macrocell file's lines, so changing it changes saved files.
A collision can only leave a duplicate, which is harmless. Rows of one word never collide.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree.slices import Work, batches, finish, pause

_MIX = np.uint64(0x9E3779B97F4A7C15)

Numbers = NDArray[np.int32]
Run = tuple[Numbers, NDArray[np.uint64]]
"""The indices of distinct rows and their hashes, both sorted by hash."""


def intern(rows: NDArray[Any]) -> tuple[NDArray[Any], Numbers]:
    """Return the distinct rows, with an all-zero row first, and the index among them of each given row."""
    return finish(interning(rows))


def interning(rows: NDArray[Any]) -> Work[tuple[NDArray[Any], Numbers]]:
    words = np.ascontiguousarray(rows).reshape(len(rows), rows[:1].size)
    words = words.view(np.uint64 if rows.itemsize == 8 else np.uint32)
    places, runs = np.zeros(len(rows), np.int32), []
    for batch in batches(len(rows)):
        used = (np.flatnonzero(words[batch].any(axis=1)) + batch.start).astype(np.int32)
        runs.append(_distinct(words, (used, _hashes(words[used])), places, 0))
        yield from pause(len(rows))
    if len(runs) > 1:
        runs = yield from _merging(words, runs, places)
    distinct, count = np.zeros((1 + sum(len(kept) for kept, _ in runs), *rows.shape[1:]), rows.dtype), 1
    for kept, _ in runs:
        # The default mode would fill a buffer first.
        rows.take(kept, axis=0, out=distinct[count : count + len(kept)], mode="clip")
        count += len(kept)
        yield from pause(len(rows))
    return distinct, places


def _merging(words: NDArray[Any], runs: list[Run], places: Numbers) -> Work[list[Run]]:
    """Turn a run for each batch into a run for each range of hashes, and `places` into ranks among them all."""
    limits = np.arange(1, len(runs), dtype=np.uint64) * np.uint64(2**64 // len(runs))
    cuts = [
        [slice(*ends) for ends in pairwise([0, *hashes.searchsorted(limits), None])] for _, hashes in runs
    ]
    ranks, merged, count = np.zeros(len(places), np.int32), [], 0
    for parts in zip(*cuts, strict=True):
        numbers = np.concatenate([run[0][part] for run, part in zip(runs, parts, strict=True)])
        hashes = np.concatenate([run[1][part] for run, part in zip(runs, parts, strict=True)])
        merged.append(_distinct(words, (numbers, hashes), ranks, count))
        count += len(merged[-1][0])
        yield
    for batch, (kept, _) in zip(batches(len(places)), runs, strict=True):
        places[batch] = np.concatenate([[0], ranks[kept]])[places[batch]]
        yield
    return merged


def _distinct(words: NDArray[Any], rows: Run, ranks: Numbers, before: int) -> Run:
    """Drop duplicates, and write each row's rank among the distinct ones to `ranks`, counting on from `before`."""
    order = np.argsort(rows[1])
    numbers, hashes = rows[0][order], rows[1][order]
    first = np.ones(len(order), bool)
    alike = np.flatnonzero(hashes[1:] == hashes[:-1])
    first[alike + 1] = (words[numbers[alike]] != words[numbers[alike + 1]]).any(axis=1)
    ranks[numbers] = before + np.cumsum(first, dtype=np.int32)
    return numbers[first], hashes[first]


def _hashes(words: NDArray[Any]) -> NDArray[np.uint64]:
    hashes = np.zeros(len(words), np.uint64)
    for column in words.T:
        hashes = (hashes ^ (hashes >> np.uint64(29)) ^ column) * _MIX
    return hashes
