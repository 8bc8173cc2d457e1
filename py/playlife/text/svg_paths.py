"""Converts cells to an SVG path. It avoids NumPy, which the machine that builds the site may lack."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

Rows = Iterable[Any]
"""Rows that convert to `bytes`, with a byte per cell and 0 for dead. A NumPy array of bytes or booleans works."""

_LIVE = re.compile(rb"[^\0]+")


def rows_of(cells: Iterable[tuple[int, int]], width: int, height: int) -> Rows:
    """Return the rows of a picture in which these (x, y) are alive."""
    rows = [bytearray(width) for _ in range(height)]
    for x, y in cells:
        rows[y][x] = 1
    return rows


def filled(rows: Rows, left: int = 0, top: int = 0, size: int = 1) -> str:
    """Return a path to fill, with a rectangle for each run of cells. A cell is `size` units wide."""
    return "".join(
        f"M{left + x * size} {top + y * size}h{length * size}v{size}h{-length * size}z"
        for x, y, length in _runs(rows)
    )


def stroked(rows: Rows, left: int = 0, top: float = 0, size: int = 1) -> str:
    """Return a shorter path to stroke, with a line along each run. `top` is the middle of the first row."""
    steps = [f"M{left} {top:g}"]
    pen_x = pen_y = 0
    for x, y, length in _runs(rows):
        steps.append(f"m{(x - pen_x) * size} {(y - pen_y) * size}h{length * size}")
        pen_x, pen_y = x + length, y
    return "".join(steps)


def _runs(rows: Rows) -> Iterator[tuple[int, int, int]]:
    for y, row in enumerate(rows):
        for run in _LIVE.finditer(bytes(row)):
            yield run.start(), y, len(run[0])
