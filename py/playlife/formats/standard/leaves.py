"""Converts between runs of cells and a quadtree, 16 cells at a time, without listing single cells."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree import Quadtree, Rect, operations
from playlife.quadtree.nodes import (
    LEAF,
    LEAF_BITS,
    MAX_TREE_BYTES,
    Integers,
    Leaves,
    assemble,
    check_room,
    group,
    integer_type,
    occupied,
    scatter,
)
from playlife.quadtree.tree import depth_for

_BATCH = 2**17
_WORDS_IN_BATCH = 2**12
_LONG_RUN = 2**20  # From this length, a run is quicker to make as a rectangle than leaf by leaf.
_PART_BYTES = 2**24  # The memory that one partial tree may take before it is assembled.
_NODE_BYTES = 16


class Runs(NamedTuple):
    """Horizontal runs of cells that are not dead. They lie at or beyond (0, 0)."""

    xs: Integers
    ys: Integers
    lengths: Integers
    states: NDArray[np.uint8]


class _Placed(NamedTuple):
    """A batch of leaves with their positions, which are distinct and measured in leaves."""

    columns: Integers
    lines: Integers
    leaves: Leaves

    @property
    def most_bytes(self) -> int:
        """An upper bound on the size of their tree, which assumes that no squares are equal."""
        spread = max(int(axis.max() - axis.min()) for axis in (self.columns, self.lines))
        levels_alone = (spread // len(self.leaves)).bit_length() + 1
        return self.leaves.nbytes + len(self.leaves) * levels_alone * _NODE_BYTES


def to_quadtree(chunks: Iterable[Runs], may_overlap: bool = False) -> Quadtree:
    """Build a quadtree from runs. Memory use depends on the distinct squares, since equal ones are shared.

    With `may_overlap`, runs of the same state may overlap.
    """
    trees: list[Quadtree] = []
    for part in _parts(chunks, np.bitwise_or if may_overlap else np.add):  # Adding bits is much quicker.
        trees.append(part)
        check_room(MAX_TREE_BYTES - sum(tree.nbytes for tree in trees))
        # Merge only trees of similar size, so that each square is visited just a few times. Large trees wait
        # until the end: merging takes three times their memory, and the pattern may still be refused.
        while len(trees) > 1 and trees[-2].nbytes <= min(2 * trees[-1].nbytes, _PART_BYTES):
            trees.append(_united(trees.pop(), trees.pop()))
    while len(trees) > 1:
        trees.insert(0, _united(trees.pop(), trees.pop()))
    return trees[0] if trees else Quadtree.empty()


def single_cells(xs: Integers, ys: Integers) -> Runs:
    """Live cells, as runs of one."""
    return Runs(xs, ys, np.ones(len(xs), xs.dtype), np.ones(len(xs), np.uint8))


def _united(first: Quadtree, second: Quadtree) -> Quadtree:
    """Merge two trees whose corners are both at (0, 0)."""
    depth = max(len(first.nodes.levels), len(second.nodes.levels))
    ours, theirs = (operations.deepened(tree.nodes, depth) for tree in (first, second))
    return Quadtree(operations.merged(ours, theirs, np.bitwise_or))


def _parts(chunks: Iterable[Runs], combine: np.ufunc) -> Iterator[Quadtree]:
    """Yield partial trees, each with its corner at (0, 0), which together hold all the runs."""
    waiting: list[_Placed] = []
    size = 0
    for runs in chunks:
        if (long := runs.lengths >= _LONG_RUN).any():
            for x, y, length, state in zip(*(column[long].tolist() for column in runs), strict=True):
                yield Quadtree.filled(Rect(x, y, length, 1), state).framed(
                    0, 0, depth_for(max(x + length, y + 1))
                )
            runs = Runs._make(column[~long] for column in runs)
        for pieces in _cut_at_leaves(runs):
            waiting.append(_leaves(pieces, combine))
            size += waiting[-1].most_bytes
            if size >= _PART_BYTES:
                yield _assembled(waiting)
                waiting, size = [], 0
    if waiting:
        yield _assembled(waiting)


def _assembled(batches: list[_Placed]) -> Quadtree:
    columns, lines, places = group(
        np.concatenate([batch.columns for batch in batches]),
        np.concatenate([batch.lines for batch in batches]),
    )
    planes = max(batch.leaves.shape[1] for batch in batches)
    leaves = np.zeros((len(columns), planes, LEAF), np.uint16)
    for _, _, some in batches:  # A leaf may occur in several batches, but only once in each.
        leaves[places[: len(some)], : some.shape[1]] |= some
        places = places[len(some) :]
    return Quadtree(assemble(columns, lines, leaves))


def from_quadtree(cells: Quadtree) -> Iterator[Runs]:
    """Yield the tree's runs of cells in reading order, in batches of whole rows."""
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
    """Find the runs in 16-cell words. Each word is given as bit planes, with the position of its first cell."""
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
    """Split runs at the edges of leaves, and yield them in batches of limited size."""
    if not len(runs.xs):
        return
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


def _leaves(runs: Runs, combine: np.ufunc) -> _Placed:
    planes = int(runs.states.max()).bit_length()
    columns, lines, places = group(runs.xs >> LEAF_BITS, runs.ys >> LEAF_BITS)
    bits = (((1 << runs.lengths) - 1) << (runs.xs & (LEAF - 1))).astype(np.uint16)
    rows = places * (planes * LEAF) + (runs.ys & (LEAF - 1)).astype(np.intp)
    leaves = np.zeros((len(columns), planes, LEAF), np.uint16)
    for plane in range(planes):
        combine.at(leaves.reshape(-1), rows + plane * LEAF, bits * ((runs.states >> plane) & 1))
    return _Placed(columns, lines, leaves)
