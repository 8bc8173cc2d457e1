"""Random cells."""

import random

import numpy as np

from playlife.quadtree import Quadtree, Rect
from playlife.rules import Grid

LARGEST_SIDE = 2048
_DENSITY = 3 / 8  # Makes three live neighbours, and so a birth, as likely as can be.


def soup_area(view: Rect, grid: Grid) -> Rect:
    """A bounded grid, or else the view; of a side that is too long, the part nearest the view's middle."""
    x, width = _span(view.x, view.width, grid.left, grid.width)
    y, height = _span(view.y, view.height, grid.top, grid.height)
    return Rect(x, y, width, height)


def soup(area: Rect) -> Quadtree:
    # numpy.random is large, and the page would have to download it.
    noise = np.frombuffer(random.randbytes(area.width * area.height), np.uint8)
    states = (noise < round(256 * _DENSITY)).view(np.uint8)
    return Quadtree.from_array(states.reshape(area.height, area.width), area.x, area.y)


def _span(view_start: int, view_length: int, grid_start: int, grid_length: int) -> tuple[int, int]:
    length = min(grid_length or view_length, LARGEST_SIDE)
    start = view_start + (view_length - length) // 2
    if grid_length:
        start = max(grid_start, min(start, grid_start + grid_length - length))
    return start, length
