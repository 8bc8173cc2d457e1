"""Paints a lab's arrays on the canvas."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree import Rect
from playlife.render.theme import Palette, Theme
from playlife.render.viewport import Cell

_SMALLEST_EVEN_CELL = 2  # Pixels. Below this, cells of one size would waste too much of the room.
_LEAST_GAPS_A_CELL = 6


def palette(colours: Iterable[Sequence[int]]) -> Palette:
    """A colour for each state, from (red, green, blue)."""
    return np.array([[*colour, 255] for colour in colours], np.uint8).view(np.uint32).ravel()


class LabPainter:
    """Paints in `area`, the part of the canvas that no bar or panel covers.

    `pixels` is the whole canvas, [y, x], in packed colours. Both are measured in device pixels.
    """

    def __init__(self, pixels: NDArray[np.uint32], area: Rect, ratio: float, theme: Theme) -> None:
        self.pixels, self.area, self.ratio, self.theme = pixels, area, ratio, theme
        self._first: tuple[Rect, int, int] | None = None

    def room(self, cell: float) -> tuple[int, int]:
        """How many columns and rows fit the area, if a cell is `cell` CSS pixels a side."""
        side = max(1, round(cell * self.ratio))
        return max(1, self.area.width // side), max(1, self.area.height // side)

    def show(self, states: NDArray[Any], colours: Palette, within: Rect | None = None, gap: int = 0) -> Rect:
        """Paint `colours[states]` as large as fits, centred, in square cells. Gives where it went.

        `gap` device pixels are left between cells that are large enough.
        """
        area, (rows, columns) = within or self.area, states.shape
        scale = min(area.width / columns, area.height / rows)
        if scale >= _SMALLEST_EVEN_CELL:
            scale = int(scale)
        width, height = max(1, int(columns * scale)), max(1, int(rows * scale))
        place = Rect(area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, width, height)
        wide = colours.take(states).take(np.arange(width) * columns // width, axis=1)
        target = self.pixels[place.y : place.y + height, place.x : place.x + width]
        target[:] = wide.take(np.arange(height) * rows // height, axis=0)
        for line in range(gap if scale >= _LEAST_GAPS_A_CELL * gap else 0):
            target[line :: int(scale)] = target[:, line :: int(scale)] = self.theme.packed("background")
        self._first = self._first or (place, columns, rows)
        return place

    def cell_at(self, x: float, y: float) -> Cell | None:
        """The cell under a device pixel, in the first array shown."""
        if not self._first:
            return None
        place, columns, rows = self._first
        column, row = (x - place.x) * columns // place.width, (y - place.y) * rows // place.height
        return (int(column), int(row)) if 0 <= column < columns and 0 <= row < rows else None
