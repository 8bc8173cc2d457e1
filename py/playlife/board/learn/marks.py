"""Signs drawn on cells. Each has its own shape, so that none depends on colour."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.board.view import hexagons
from playlife.board.view.painter import Pixels
from playlife.board.view.viewport import Window
from playlife.quadtree import Rect

_SMALLEST_MARKED_CELL = 5  # CSS pixels.


def legible(window: Window, ratio: float) -> bool:
    return not window.scale.shrink and window.scale.pixels >= _SMALLEST_MARKED_CELL * ratio


def cells_shown(window: Window) -> Rect:
    size, pixels = window.scale.pixels, Rect(*window[:4])
    if window.hexagonal:
        return hexagons.cells_under(pixels, size)
    return Rect(pixels.x // size, pixels.y // size, pixels.width // size + 2, pixels.height // size + 2)


def stamp(pixels: Pixels, window: Window, chosen: NDArray[np.bool_], sign: str, colour: int) -> None:
    """Draw a sign on the chosen ones of `cells_shown(window)`."""
    area, size = cells_shown(window), window.scale.pixels
    rows, columns = np.nonzero(chosen)
    # Python's integers, as the view may be too far from the origin for NumPy's.
    starts = [hexagons.row_start(area.y + row, size) if window.hexagonal else 0 for row in range(area.height)]
    lefts = np.array([area.x * size + start - window.left for start in starts])
    down, across = _sign(sign, size, window.hexagonal)
    x = (lefts[rows] + columns * size)[:, None] + across
    y = (area.y * size - window.top + rows * size)[:, None] + down
    seen = (x >= 0) & (x < window.width) & (y >= 0) & (y < window.height)
    pixels.view(np.uint32)[y[seen], x[seen], 0] = colour


@lru_cache(maxsize=8)
def _sign(name: str, size: int, hexagonal: bool) -> Any:
    """The rows and columns of its pixels within a cell, whose first row and column are grid lines."""
    x = np.abs(np.arange(size) - size / 2)
    y = x[:, None]
    half_stroke, far = max(0.5, size / 16), np.maximum(x, y)
    within = far <= max(1.5, size * 0.3)
    from_rim = size / 2 - (np.sqrt(x * x + y * y) if hexagonal else far)
    shapes = {
        "born": within & (np.minimum(x, y) <= half_stroke),
        "dies": within & (np.abs(x - y) <= half_stroke),
        "changes": within & (y <= half_stroke),
        "neighbour": (from_rim > 0) & (from_rim <= max(1, size / 12)),
        "asked": (from_rim >= 0) & (from_rim <= max(2, size / 5)),
    }
    return np.nonzero(shapes[name])
