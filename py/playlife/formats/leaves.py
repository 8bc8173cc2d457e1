"""From runs of cells to a quadtree and back, a leaf's row at a time, so that cells are never listed one by one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import (
    LEAF,
    LEAF_BITS,
    Integers,
    Leaves,
    assemble,
    group,
    integer_type,
    occupied,
    scatter,
)

_BATCH = 2**17
_WORDS_IN_BATCH = 2**12


class Runs(NamedTuple):
    """Horizontal runs of cells that are not dead. They do not overlap, and lie at or beyond (0, 0)."""

    xs: Integers
    ys: Integers
    lengths: Integers
    states: NDArray[np.uint8]


def to_quadtree(chunks: list[Runs]) -> Quadtree:
    if not chunks:
        return Quadtree.empty()
    planes = max(int(runs.states.max()) for runs in chunks).bit_length()
    parts = [_leaves(pieces, planes) for runs in chunks for pieces in _cut_at_leaves(runs)]
    columns, lines, places = group(*(np.concatenate([part[axis] for part in parts]) for axis in (0, 1)))
    leaves = np.zeros((len(columns), planes, LEAF), np.uint16)
    while parts:  # A leaf may be spread over several parts, but stands only once in each.
        last = parts.pop()[2]
        leaves[places[-len(last) :]] |= last
        places = places[: -len(last)]
    return Quadtree(assemble(columns, lines, leaves))


def from_quadtree(cells: Quadtree) -> Iterator[Runs]:
    """The longest runs in reading order, in batches of whole rows."""
    if not cells.population:
        return
    columns, lines, ids = scatter(cells.nodes)
    kind = integer_type(max(abs(cells.x), abs(cells.y)) + cells.nodes.side)
    # A word is one row of one leaf. Quadtree order already runs from left to right within any one row.
    leaf, down = np.nonzero((occupied(cells.nodes.leaves)[:, 0] != 0)[ids])
    ys = lines.astype(kind)[leaf] * LEAF + down + cells.y
    order = np.argsort(ys, kind="stable")
    leaf, down, ys = leaf[order], down[order], ys[order]
    lefts = columns.astype(kind) * LEAF + cells.x
    start = 0
    while start < len(ys):
        end = int(np.searchsorted(ys, ys[min(start + _WORDS_IN_BATCH, len(ys)) - 1], side="right"))
        batch = slice(start, end)
        yield _runs(lefts[leaf[batch]], ys[batch], cells.nodes.leaves[ids[leaf[batch]], :, down[batch]])
        start = end


def _runs(xs: Integers, ys: Integers, words: NDArray[np.uint16]) -> Runs:
    """The runs in words of 16 cells, each given as its bit planes and the place of its first cell."""
    states = np.zeros(len(words) * LEAF, np.uint8)
    for plane in range(words.shape[1]):
        bits = np.unpackbits(np.ascontiguousarray(words[:, plane]).view(np.uint8), bitorder="little")
        states |= bits * np.uint8(1 << plane)
    edges = np.ones(len(states) + 1, bool)
    edges[1:-1] = states[1:] != states[:-1]
    edges[LEAF:-1:LEAF] |= (np.diff(xs) != LEAF) | (np.diff(ys) != 0)
    live = states != 0
    firsts, lasts = np.flatnonzero(edges[:-1] & live), np.flatnonzero(edges[1:] & live)
    word = firsts >> LEAF_BITS
    return Runs(xs.take(word) + (firsts & (LEAF - 1)), ys.take(word), lasts - firsts + 1, states.take(firsts))


def _cut_at_leaves(runs: Runs) -> Iterator[Runs]:
    """The same cells in runs that cross no edge of a leaf, at most a batch at a time."""
    stops = runs.xs + runs.lengths
    counts = (((stops - 1) >> LEAF_BITS) - (runs.xs >> LEAF_BITS) + 1).astype(np.intp)
    ends = np.cumsum(counts)
    starts = ends - counts
    for first in range(0, int(ends[-1]), _BATCH):
        last = min(first + _BATCH, int(ends[-1]))
        run = np.arange(len(counts)).repeat(ends.clip(first, last) - starts.clip(first, last))
        xs = runs.xs.take(run)
        edges = ((xs >> LEAF_BITS) + (np.arange(first, last) - starts.take(run))) << LEAF_BITS
        xs = np.maximum(xs, edges)
        yield Runs(
            xs, runs.ys.take(run), np.minimum(stops.take(run), edges + LEAF) - xs, runs.states.take(run)
        )


def _leaves(runs: Runs, planes: int) -> tuple[Integers, Integers, Leaves]:
    columns, lines, places = group(runs.xs >> LEAF_BITS, runs.ys >> LEAF_BITS)
    bits = (((1 << runs.lengths) - 1) << (runs.xs & (LEAF - 1))).astype(np.uint16)
    rows = places * (planes * LEAF) + (runs.ys & (LEAF - 1)).astype(np.intp)
    leaves = np.zeros((len(columns), planes, LEAF), np.uint16)
    for plane in range(planes):  # The bits do not overlap, so adding them sets them.
        np.add.at(leaves.reshape(-1), rows + plane * LEAF, bits * ((runs.states >> plane) & 1))
    return columns, lines, leaves
