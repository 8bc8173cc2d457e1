"""Which part of the plane a picture shows, and how large."""

from typing import NamedTuple

from playlife.board.view import hexagons
from playlife.board.view.painter import Area
from playlife.board.view.regions import grown
from playlife.board.view.viewport import Scale, Window
from playlife.quadtree import Rect
from playlife.rules import Grid

MARGIN = 2  # Cells


class Camera(NamedTuple):
    """Sizes are in pixels."""

    longest_side: int
    largest_cell: int
    grid: Grid
    hexagonal: bool

    def frame(self, cells: Rect, margin: int = MARGIN) -> Window | None:
        """The cells, or all of a small grid, at a pixel a cell or more. None if they do not fit."""
        grid = self.grid
        windows = [self.fit(grown(cells, margin))]
        if grid.width and grid.height:
            windows.insert(0, self.fit(grown(Rect(grid.left, grid.top, grid.width, grid.height), 1)))
        return next((window for window in windows if not window.scale.shrink), None)

    def fit(self, cells: Rect) -> Window:
        """The cells, however far out that takes."""
        across = cells.width + (cells.height // 2 + 1 if self.hexagonal else 0)
        longest = max(across, cells.height + self.hexagonal)
        shrink = ((longest - 1) // self.longest_side).bit_length()
        size = max(1, min(self.longest_side // longest, self.largest_cell))
        box = Rect(
            cells.x >> shrink, cells.y >> shrink, -(-cells.width >> shrink), -(-cells.height >> shrink)
        )
        if not self.hexagonal:
            return Window(
                box.x * size, box.y * size, box.width * size, box.height * size, Scale(size, shrink)
            )
        if size > 1:
            size -= size % 2  # So that every row is shifted by the same number of pixels.
        return Window(*hexagons.pixels_over(box, size), Scale(size, shrink), hexagonal=True)


def area_under(window: Window) -> Area:
    """The samples that a window shows."""
    size, shrink = window.scale
    if window.hexagonal:
        return Area(*hexagons.cells_under(Rect(*window[:4]), size), shrink)
    return Area(window.left // size, window.top // size, window.width // size, window.height // size, shrink)
