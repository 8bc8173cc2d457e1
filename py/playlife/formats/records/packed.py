"""Stores a quadtree's arrays as JSON, which is much quicker than writing a pattern file.

docs/links.md gives the layout, which must not change.
"""

import base64
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.errors import MAX_TREE_DEPTH
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import LEAF, Nodes

_MOST_PLANES = 8
_MOST_LEVELS = 2 * MAX_TREE_DEPTH  # A running pattern can move further than a file can describe.


def pack(cells: Quadtree) -> dict[str, Any]:
    leaves, levels = cells.nodes
    return {
        "x": cells.x,
        "y": cells.y,
        "planes": leaves.shape[1],
        "leaves": _encoded(leaves, "<u2"),
        "levels": [_encoded(level, "<i4") for level in levels],
    }


def unpack(fields: Any) -> Quadtree:
    """Rebuild a quadtree. Raises ValueError, TypeError or KeyError if the fields are damaged."""
    x, y, planes = fields["x"], fields["y"], fields["planes"]
    if {type(x), type(y), type(planes)} != {int} or max(abs(x), abs(y)) >> _MOST_LEVELS:
        raise ValueError("The position is out of range.")
    if not (1 <= planes <= _MOST_PLANES and 1 <= len(fields["levels"]) <= _MOST_LEVELS):
        raise ValueError("The size is out of range.")
    leaves = _rows(fields["leaves"], "<u2", planes * LEAF).reshape(-1, planes, LEAF)
    levels = tuple(_rows(level, "<i4", 4) for level in fields["levels"])
    for level, below in zip(levels, (leaves, *levels), strict=False):
        if level.min() < 0 or level.max() >= len(below):
            raise ValueError("A quarter is no row of the level below.")
    return Quadtree(Nodes(leaves, levels), x, y)


def _encoded(array: NDArray[Any], kind: str) -> str:
    return base64.b64encode(np.asarray(array, kind).tobytes()).decode()


def _rows(text: str, kind: str, width: int) -> NDArray[Any]:
    rows = np.frombuffer(base64.b64decode(text), kind).reshape(-1, width).copy()
    if not len(rows) or rows[0].any() or not rows[1:].any(axis=1).all():
        raise ValueError("The first row must be empty, and no other.")
    return rows
