"""Signs drawn on cells. Each has its own shape, so that none depends on colour."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree import Rect
from playlife.render.lattice import Lattice
from playlife.render.painter import Pixels
from playlife.render.viewport import Window

_SMALLEST_MARKED_CELL = 5  # CSS pixels.


def legible(window: Window, ratio: float) -> bool:
    return not window.scale.shrink and window.scale.pixels >= _SMALLEST_MARKED_CELL * ratio


def cells_shown(window: Window) -> Rect:
    return window.lattice.cells_under(Rect(*window[:4]), window.scale.pixels)


def stamp(pixels: Pixels, window: Window, chosen: NDArray[np.bool_], sign: str, colour: int) -> None:
    """Draw a sign on each cell that is true in a mask over `cells_shown(window)`."""
    area, size, lattice = cells_shown(window), window.scale.pixels, window.lattice
    rows, columns = np.nonzero(chosen)
    # Python's integers, as the view may be too far from the origin for NumPy's.
    starts = [lattice.row_start(area.y + row, size) for row in range(area.height)]
    lefts = np.array([area.x * size + start - window.left for start in starts])
    down, across = _sign(sign, size, lattice)
    upside_down = np.reshape(lattice.points_up(area.x % 2 + columns, area.y % 2 + rows), (-1, 1))
    x = (lefts[rows] + columns * size)[:, None] + across
    y = (area.y * size - window.top + rows * size)[:, None] + np.where(upside_down, size - down, down)
    x, y = np.broadcast_arrays(x, y)
    seen = (x >= 0) & (x < window.width) & (y >= 0) & (y < window.height)
    pixels.view(np.uint32)[y[seen], x[seen], 0] = colour


@lru_cache(maxsize=8)
def _sign(name: str, size: int, lattice: Lattice) -> Any:
    """The rows and columns of its pixels within a cell, whose first row and column are grid lines."""
    tip, radius = lattice.tips(size)[0], lattice.inner_radius(size)
    x = np.abs(np.arange(-tip, size + tip) - size / 2)
    below = np.arange(size)[:, None] - round(2 * radius) / 2
    y, from_rim = np.abs(below), lattice.depth(x, below, size)
    half_stroke = max(0.5, size / 16)
    within = np.maximum(x, y) <= max(1.5, radius * 0.6)
    shapes = {
        "born": within & (np.minimum(x, y) <= half_stroke),
        "dies": within & (np.abs(x - y) <= half_stroke),
        "changes": within & (y <= half_stroke),
        "neighbour": (from_rim > 0) & (from_rim <= max(1, size / 12)),
        "asked": (from_rim >= 0) & (from_rim <= max(2, size / 5)),
    }
    rows, columns = np.nonzero(shapes[name])
    return rows, columns - tip
