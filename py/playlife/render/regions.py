"""Where a rectangle of cells lies on the canvas, and how it is outlined."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import zeros
from playlife.quadtree import Rect
from playlife.render.lattice import Tiling
from playlife.render.viewport import Window


class Region(NamedTuple):
    """Masks for the pixels of `box`, a part of the canvas."""

    box: Rect
    inside: NDArray[np.bool_]
    border: NDArray[np.bool_]


def samples_of(cells: Rect, shrink: int) -> Rect:
    left, top = cells.x >> shrink, cells.y >> shrink
    return Rect(left, top, ((cells.right - 1) >> shrink) + 1 - left, ((cells.bottom - 1) >> shrink) + 1 - top)


def on_canvas(cells: Rect, window: Window) -> Rect:
    """An upright box round the pixels that show any of the cells. It may lie far off the canvas."""
    size, shrink = window.scale
    samples = samples_of(cells, shrink)
    box = window.lattice.pixels_over(samples, size)
    return box._replace(x=box.x - window.left, y=box.y - window.top)


def visible(box: Rect, window: Window) -> Rect | None:
    return box.overlap(Rect(0, 0, window.width, window.height))


def on_plane(box: Rect, window: Window) -> Rect:
    return box._replace(x=box.x + window.left, y=box.y + window.top)


def part(picture: NDArray[Any], box: Rect) -> NDArray[Any]:
    seen = box.overlap(Rect(0, 0, picture.shape[1], picture.shape[0])) or Rect(0, 0, 0, 0)
    return picture[seen.y : seen.bottom, seen.x : seen.right]


def grown(box: Rect, margin: int) -> Rect:
    return Rect(box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin)


@lru_cache(maxsize=3)  # One entry each for the grid, the selection and the cursor.
def tiling_region(tiling: Tiling, cells: Rect, window: Window, stroke: int) -> Region | None:
    """Return masks for the cells and for a border `stroke` pixels thick, or None if they are off screen."""
    size, shrink = window.scale
    box = visible(grown(on_canvas(cells, window), stroke), window)
    if not box:
        return None
    pixels, chosen = on_plane(grown(box, stroke), window), samples_of(cells, shrink)
    area = tiling.cells_under(pixels, size)
    values, spread = (
        zeros((area.height, area.width), np.uint8),
        zeros((pixels.height, pixels.width), np.uint8),
    )
    part(values, chosen._replace(x=chosen.x - area.x, y=chosen.y - area.y))[:] = 1
    tiling.spread(values, pixels, size, spread)
    inside = spread.view(np.bool_)[stroke:-stroke, stroke:-stroke]
    near = _dilated(_dilated(spread.view(np.bool_), 2 * stroke).T, 2 * stroke).T
    return Region(box, inside, near ^ inside)


def _dilated(mask: NDArray[np.bool_], reach: int) -> NDArray[np.bool_]:
    """OR each row with the next `reach` rows."""
    done = 0
    while done < reach:
        step = min(done + 1, reach - done)
        mask, done = mask[:-step] | mask[step:], done + step
    return mask
