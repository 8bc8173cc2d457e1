"""Converts text with a character per cell and a line per row, as in diagrams and matrices, to cells."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from playlife.formats.standard.leaves import Runs, single_cells, to_quadtree
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import LEAF

MAX_TITLE_LINES = 1000

_MAX_PADDING = 8
_MAX_DENSE_CELLS = 2**25
_CHUNK_CHARS = 2**18


def row_widths(rows: str) -> NDArray[np.int32]:
    widths = np.empty(rows.count("\n") + 1, np.int32)
    done, last_end = 0, -1
    for start, chars in chunks(rows + "\n"):
        if len(ends := np.flatnonzero(chars == ord("\n")) + start):
            widths[done : done + len(ends)] = np.diff(ends, prepend=last_end) - 1
            done, last_end = done + len(ends), int(ends[-1])
    return widths


def to_cells(rows: str, alive: str) -> Quadtree:
    """The cells of rows that may be ragged, with the first character at (0, 0)."""
    if alive not in rows:
        return Quadtree.empty()
    if len(rows) <= _MAX_DENSE_CELLS:
        widths = row_widths(rows)
        width = int(widths.max())
        if (width + LEAF) * (len(widths) + LEAF) <= min(_MAX_PADDING * len(rows), _MAX_DENSE_CELLS):
            live = np.frombuffer(rows.replace("\n", "").encode("ascii"), np.uint8) == ord(alive)
            dense = np.zeros((len(widths), width), np.uint8)
            dense[np.arange(width) < widths[:, None]] = live
            return Quadtree.from_array(dense)
    return to_quadtree(_live_cells(rows, alive))


def _live_cells(rows: str, alive: str) -> Iterator[Runs]:
    y = row_start = 0
    for start, chars in chunks(rows):
        row_starts = np.append(row_start, np.flatnonzero(chars == ord("\n")) + start + 1).astype(np.int64)
        places = np.flatnonzero(chars == ord(alive)) + start
        row = np.searchsorted(row_starts, places, side="right") - 1
        yield single_cells(places - row_starts[row], row.astype(np.int64) + y)
        y, row_start = y + len(row_starts) - 1, int(row_starts[-1])


def chunks(text: str) -> Iterator[tuple[int, NDArray[np.uint8]]]:
    """Yield the text in chunks of character codes, each with its offset."""
    for start in range(0, len(text), _CHUNK_CHARS):
        yield start, np.frombuffer(text[start : start + _CHUNK_CHARS].encode("ascii"), np.uint8)
