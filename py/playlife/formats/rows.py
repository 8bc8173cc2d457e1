"""What diagrams and matrices share: a character for each cell, and a line for each row."""

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree import Quadtree

MAX_TITLE_LINES = 1000

_MAX_PADDING = 8


def row_widths(rows: str) -> NDArray[np.intp]:
    chars = np.frombuffer(f"\n{rows}\n".encode("ascii"), np.uint8)
    return np.diff(np.flatnonzero(chars == ord("\n"))) - 1


def to_cells(rows: str, alive: str) -> Quadtree:
    """The cells of rows that may be ragged, with the first character at (0, 0)."""
    widths = row_widths(rows)
    live = np.frombuffer(rows.replace("\n", "").encode("ascii"), np.uint8) == ord(alive)
    if not live.any():
        return Quadtree.empty()
    width = int(widths.max())
    if width * len(widths) <= _MAX_PADDING * len(live):
        dense = np.zeros((len(widths), width), np.uint8)
        dense[np.arange(width) < widths[:, None]] = live
        return Quadtree.from_array(dense)
    ends, places = np.cumsum(widths), np.flatnonzero(live)
    ys = np.searchsorted(ends, places, side="right")
    return Quadtree.from_cells(np.column_stack([places - (ends - widths)[ys], ys]))
