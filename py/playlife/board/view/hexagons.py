"""The hexagonal lattice, in pixels of the whole plane.

Each row of cells lies half a cell to the left of the one above, which puts a cell's six neighbours round it. A pixel
belongs to the cell whose middle is nearest. `cell_at` is the one place that says so, and the rest is made from it.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.board.view.pixel_kernels import Stencil, spread_samples
from playlife.compiler import zeros
from playlife.quadtree import Rect


def row_start(row: Any, size: int) -> Any:
    """The first pixel of the row's cell 0."""
    return -row * size // 2


def cell_at(x: Any, y: Any, size: int) -> tuple[Any, Any]:
    """The column and row of a pixel, or of arrays of pixels."""
    upper = (2 * y + 1 - size) // (2 * size)
    columns, distances = [], []
    for row in (upper, upper + 1):
        column, across = divmod(x - row_start(row, size), size)
        columns.append(column)
        # Rows are a whole cell apart, not √3/2 of one, so height counts for less.
        distances.append(4 * (2 * across + 1 - size) ** 2 + 3 * (2 * (y - row * size) + 1 - size) ** 2)
    lower = distances[1] < distances[0]
    return columns[0] + lower * (columns[1] - columns[0]), upper + lower


def cells_under(pixels: Rect, size: int) -> Rect:
    """The cells that `spread` needs for these pixels."""
    top, bottom = pixels.y // size - 1, (pixels.bottom - 1) // size + 2
    left = (pixels.x - row_start(top, size)) // size - 1
    right = (pixels.right - row_start(bottom, size)) // size + 2
    return Rect(left, top, right - left, bottom - top)


def pixels_over(cells: Rect, size: int) -> Rect:
    """An upright box round the cells."""
    tip = size // 6 + 1
    left = cells.x * size + row_start(cells.bottom - 1, size)
    right = cells.right * size + row_start(cells.y, size)
    return Rect(left, cells.y * size - tip, right - left, cells.height * size + 2 * tip)


def spread(values: NDArray[np.uint8], pixels: Rect, size: int, out: NDArray[np.uint8]) -> None:
    """Give each pixel the value of its cell. `values` is for `cells_under(pixels, size)`."""
    cells = cells_under(pixels, size)
    # The lattice repeats every cell across and every two rows down.
    pairs, first_row = divmod(pixels.y, 2 * size)
    whole_cells, first_column = divmod(pixels.x, size)
    corner = (2 * pairs - cells.y) * cells.width + whole_cells + pairs - cells.x
    columns, rows = _tile(size)
    places: Any = zeros((2 * size, size), np.int32)
    places[:] = (corner + rows * cells.width + columns)[:, first_column : first_column + size]
    source: Any = values
    target: Any = out
    stencil = Stencil(places, size, first_row, 2 * cells.width + 1)
    spread_samples(target, pixels.width, pixels.height, source, stencil)


def rule_lines(picture: NDArray[Any], pixels: Rect, size: int, thickness: int, colour: int) -> None:
    """Colour the upper left sides of every hexagon, in a picture of those pixels."""
    for y, x in _lines(size, thickness):
        picture[(y - pixels.y) % (2 * size) :: 2 * size, (x - pixels.x) % size :: size] = colour


@lru_cache(maxsize=2)
def _tile(size: int) -> tuple[Any, Any]:
    return cell_at(np.arange(2 * size), np.arange(2 * size)[:, None], size)


@lru_cache(maxsize=2)
def _lines(size: int, thickness: int) -> Any:
    x, y = np.arange(size), np.arange(2 * size)[:, None]
    column, row = cell_at(x, y, size)
    column_before, row_before = cell_at(x - thickness, y, size)
    upright = (column_before != column) & (row_before == row)
    return np.argwhere(upright | (cell_at(x, y - thickness, size)[1] != row)).tolist()
