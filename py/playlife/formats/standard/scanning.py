"""The fast path for large RLE data. On anything unusual or faulty it gives up, and `runs` takes over."""

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import empty, zeros
from playlife.formats.standard.scan_kernels import REACH, Places, deduplicate, gather, scan
from playlife.formats.standard.tags import MEANINGS
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import LEAF, LEAF_BITS, Level, Nodes

_BYTES_A_LEAF = 4  # Room is made for a two-state leaf in every so many bytes of data.
_MOST_LEAVES = 2**21  # These take 64 MiB, since duplicates are removed only at the end.


def read(items: bytes, states: int, x: int, y: int) -> Quadtree | None:
    """Parse RLE data without white space, with its top-left corner at (x, y). Returns None if it gives up."""
    planes = (states - 1).bit_length()
    capacity = min(len(items) // _BYTES_A_LEAF, _MOST_LEAVES) // planes + 2
    chars = np.frombuffer(items + b"\0", np.uint8)
    xs, ys, leaves = (
        empty(capacity, np.int32),
        empty(capacity, np.int32),
        empty((capacity, planes, LEAF), np.uint16),
    )
    places = Places._make((xs, ys, zeros((REACH >> LEAF_BITS) + 1, np.int32)))
    count = scan(chars, len(items), MEANINGS, states, x % LEAF, y % LEAF, places, leaves, capacity, planes)
    if count < 2:
        return None
    leaves[0] = 0
    xs, ys = xs[1:count], ys[1:count]
    column, line = x >> LEAF_BITS, y >> LEAF_BITS
    # Centre the root on the origin, since the engine would have to rebuild any other tree.
    across, down = (column, line) if max(abs(x), abs(y)) < REACH else (0, 0)
    reach = max(
        -across - int(xs.min()), across + int(xs.max()) + 1, -down - int(ys[0]), down + int(ys[-1]) + 1
    )
    depth = (reach - 1).bit_length() + 1
    half = 1 << depth - 1
    xs += across + half
    ys += down + half
    nodes = _tree(places.xs, places.ys, leaves[:count], depth)
    return Quadtree(nodes, (column - across - half) * LEAF, (line - down - half) * LEAF)


def _tree(xs: object, ys: object, leaves: NDArray[np.uint16], depth: int) -> Nodes:
    distinct, ids = _distinct(leaves.reshape(len(leaves), -1).view(np.int32))
    levels = []
    for above in reversed(range(depth)):
        parents = zeros((min(len(ids), 4**above + 1), 4), np.int32)
        count = gather(Places._make((xs, ys, zeros(1 << above, np.int32))), ids, len(ids), parents)
        level, ids = _distinct(parents[:count])
        levels.append(level)
    return Nodes(distinct.view(np.uint16).reshape(len(distinct), -1, LEAF), tuple(levels))


def _distinct(rows: Level) -> tuple[Level, Level]:
    """Deduplicate rows, like `intern`. Only the first row may be empty. `rows` is overwritten."""
    bits, ids = (len(rows) * 5 // 4).bit_length(), empty(len(rows), np.int32)
    count = deduplicate(rows, len(rows), zeros(1 << bits, np.int32), bits, ids, rows.shape[1])
    return rows[:count].copy(), ids
