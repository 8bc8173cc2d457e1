"""Draws marks beside a bounded grid: hatching on a dead edge, and matching arrows on joined edges."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree import Rect
from playlife.render.painter import Pixels
from playlife.render.regions import samples_of
from playlife.render.theme import Theme
from playlife.render.viewport import Window
from playlife.rules import Grid

# All sizes are in CSS pixels.
_ARROW_SPACING, _HATCH_SPACING = 240, 8
_HEAD, _ARROW = 10, 30  # The lengths of an arrow's head and of the whole arrow.
_HATCH = 3  # From the middle of a stroke to its side.
_ARROW_GAP, _HATCH_GAP = 10, 5  # From the cells to the middle of a mark.
_SHORTEST_EDGE = 24  # A shorter edge gets no marks, since they would hide the grid.


class Edge(NamedTuple):
    """One side of a bounded grid, and how it is marked."""

    axis: int
    """0 if it runs across, 1 if it runs down."""
    far: bool
    """Whether it is the bottom or the right."""
    heads: int
    """The number of arrowheads. Joined edges have the same number, and a dead edge has none."""
    backwards: bool
    shift: int
    """How many cells its arrows are moved along it."""


def edges_of(grid: Grid) -> Iterator[Edge]:
    for axis, breadth in enumerate((grid.height, grid.width)):
        for far in (False, True) if breadth else ():
            heads = {"P": 0, "S": 1 + far}.get(grid.kind, 1 + axis)
            twisted = grid.kind == "C" or (grid.kind == "K" and axis == grid.axis)
            shift = grid.shift if axis == grid.axis and not far else 0
            yield Edge(axis, far, heads, twisted and far, -shift if twisted else shift)


def mark_edges(pixels: Pixels, grid: Grid, window: Window, ratio: float, theme: Theme) -> None:
    picture = pixels.view(np.uint32)[..., 0]
    picture[_marks(grid, window, ratio)] = theme.edge if grid.kind == "P" else theme.cell


@lru_cache(maxsize=1)
def _marks(grid: Grid, window: Window, ratio: float) -> tuple[Any, Any]:
    """Return the rows and columns of all the marks' pixels."""
    found = [np.zeros((0, 2), int)]
    for edge in edges_of(grid):
        shape = _shape(edge, ratio, window.lattice.sheared)
        found += [shape + middle for middle in _middles(edge, grid, window, ratio)]
    x, y = np.concatenate(found).T
    seen = (x >= 0) & (x < window.width) & (y >= 0) & (y < window.height)
    return y[seen], x[seen]


def _middles(edge: Edge, grid: Grid, window: Window, ratio: float) -> Iterator[tuple[int, int]]:
    """Yield the canvas position of each mark on an edge. Marks repeat, so that some are visible at any zoom."""
    (size, shrink), axis = window.scale, edge.axis
    box = [n * size for n in samples_of(Rect(grid.left, grid.top, grid.width, grid.height), shrink)]
    start, length = box[axis], box[2 + axis] if (grid.width, grid.height)[axis] else 0
    if 0 < length < _SHORTEST_EDGE * ratio:
        return
    gap = round((_ARROW_GAP if edge.heads else _HATCH_GAP) * ratio)
    gap += window.lattice.tips(size)[1 - axis]
    if window.lattice.sheared:
        gap += axis * (size // 6 + gap // 8)  # Clear of a slanting side.
    level = box[1 - axis] + box[3 - axis] + gap if edge.far else box[1 - axis] - gap - 1

    def slant(y: int) -> int:
        return (size - 2 * y) // 4 if window.lattice.sheared else 0

    first = window.top if axis else window.left - slant(level)
    last = first + (window.height if axis else window.width)
    spacing = round((_ARROW_SPACING if edge.heads else _HATCH_SPACING) * ratio)
    shift = edge.shift * size >> shrink
    # Marks shifted off one end come back at the other.
    for moved in (shift - length, shift, shift + length) if shift else (0,):
        low, high = first - spacing, last + spacing
        if length:
            # Skip both corners, or an arrow on one would have no matching arrow on the joined edge.
            low, high = max(low, start + moved + 1, start), min(high, start + length + min(moved, 0))
        for along in range(low + (start + length // 2 + moved - low) % spacing, high, spacing):
            x, y = (level, along) if axis else (along, level)
            x, y = x + slant(y) - window.left, y - window.top
            if -spacing < x < window.width + spacing and -spacing < y < window.height + spacing:
                yield x, y


def _shape(edge: Edge, ratio: float, sheared: bool) -> NDArray[Any]:
    """Return the (x, y) of a mark's pixels, relative to its middle."""
    reach = round(_ARROW * ratio / 2)
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    way_x, way_y = (1, 0) if not edge.axis else (-(0.2**0.5), 0.8**0.5) if sheared else (0, 1)
    along, aside = (x * way_x + y * way_y) / ratio, (y * way_x - x * way_y) / ratio
    if edge.heads:
        to_tip = _ARROW / 2 + (along if edge.backwards else -along)
        breadth = np.where(to_tip < edge.heads * _HEAD, to_tip % _HEAD / 2, 0)
        inked = (to_tip >= 0) & (to_tip < _ARROW) & (abs(aside) <= np.maximum(breadth, 1))
    else:
        inked = (abs(aside) <= _HATCH) & (abs(along - aside) < 1)
    return np.stack([x[inked], y[inked]], axis=1)
