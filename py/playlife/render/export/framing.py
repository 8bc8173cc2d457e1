"""Chooses the part of the plane that an exported picture shows, and its scale."""

from typing import NamedTuple

from playlife.quadtree import Rect
from playlife.render.lattice import Lattice
from playlife.render.painter import Area
from playlife.render.regions import grown
from playlife.render.viewport import Scale, Window
from playlife.rules import Grid

MARGIN = 2  # Cells


class Framer(NamedTuple):
    """Fits cells into a picture of limited size. `longest_side` and `largest_cell` are in pixels."""

    longest_side: int
    largest_cell: int
    grid: Grid
    lattice: Lattice

    def frame(self, cells: Rect, margin: int = MARGIN) -> Window | None:
        """Frame the cells, or all of a small grid, at one pixel per cell or more. Returns None if they do not fit."""
        grid = self.grid
        windows = [self.fit(grown(cells, margin))]
        if grid.width and grid.height:
            windows.insert(0, self.fit(grown(Rect(grid.left, grid.top, grid.width, grid.height), 1)))
        return next((window for window in windows if not window.scale.shrink), None)

    def fit(self, cells: Rect) -> Window:
        """Frame the cells, zooming out as far as needed."""
        lattice = self.lattice
        tip_across, tip_down = (tip > 0 for tip in lattice.tips(self.largest_cell))
        across = cells.width + tip_across + (cells.height // 2 + 1 if lattice.sheared else 0)
        longest = max(across, cells.height + tip_down)
        shrink = ((longest - 1) // self.longest_side).bit_length()
        size = max(1, min(self.longest_side // longest, self.largest_cell))
        box = Rect(
            cells.x >> shrink, cells.y >> shrink, -(-cells.width >> shrink), -(-cells.height >> shrink)
        )
        if lattice.sheared and size > 1:
            size -= size % 2  # So that every row is shifted by the same number of pixels.
        return Window(*lattice.pixels_over(box, size), Scale(size, shrink), lattice)


def area_under(window: Window) -> Area:
    """The samples that a window shows."""
    size, shrink = window.scale
    return Area(*window.lattice.cells_under(Rect(*window[:4]), size), shrink)
