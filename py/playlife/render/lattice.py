"""Maps between cells and pixels. A cell of any shape takes up `size` pixels on each axis."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import zeros
from playlife.quadtree import Rect
from playlife.render.pixel_kernels import Stencil, spread_samples

PATH_SIDE = 6
"""The side of a cell in SVG path units. With 6, every corner has whole coordinates."""


@dataclass(frozen=True)
class Lattice:
    """The geometry of square cells, and the base class for other shapes (see `Tiling`)."""

    sheared: ClassVar[bool] = False
    """Whether each row lies half a cell to the left of the one above."""

    def row_start(self, row: Any, size: int) -> Any:
        """Return the x of the first pixel of the row's cell 0, ignoring any tip that sticks out."""
        return -row * size // 2 if self.sheared else 0

    def tips(self, size: int) -> tuple[int, int]:
        """How far a cell may stick out of its square: sideways, and up and down."""
        return 0, 0

    def cell_at(self, x: Any, y: Any, size: int) -> tuple[Any, Any]:
        """The column and row of a pixel, or of arrays of pixels."""
        return x // size, y // size

    def cells_under(self, pixels: Rect, size: int) -> Rect:
        """Return a rectangle that includes every cell visible in these pixels."""
        left, top = pixels.x // size, pixels.y // size
        return Rect(left, top, -(-pixels.right // size) - left, -(-pixels.bottom // size) - top)

    def pixels_over(self, cells: Rect, size: int) -> Rect:
        """Return the bounding box of the cells, in pixels."""
        across, down = self.tips(size)
        left = cells.x * size + self.row_start(cells.bottom - 1, size) - across
        right = cells.right * size + self.row_start(cells.y, size) + across
        return Rect(left, cells.y * size - down, right - left, cells.height * size + 2 * down)

    def inner_radius(self, size: int) -> float:
        """Return the distance from a cell's middle to its top."""
        return size / 2

    def depth(self, x: Any, y: Any, size: int) -> Any:
        """Return the distance to the cell's outline from a point (x, y), which is relative to the cell's middle."""
        return size / 2 - np.maximum(abs(x), abs(y))

    def points_up(self, x: Any, y: Any) -> Any:
        """Whether the cell is a triangle that points up."""
        return False

    def paths(self, area: Rect, row: int, start: int, end: int) -> list[str]:
        """Return SVG paths for a run of cells, relative to the area's corner."""
        length = (end - start) * PATH_SIDE
        return [f"M{start * PATH_SIDE} {row * PATH_SIDE}h{length}v{PATH_SIDE}h-{length}z"]


SQUARES = Lattice()


class Tiling(Lattice):
    """The base class for cells that are not square. The tiling must repeat every two rows.

    Its drawing methods need only `cell_at`.
    """

    columns: ClassVar[int] = 1
    """The tiling repeats after this many columns."""

    def cells_under(self, pixels: Rect, size: int) -> Rect:
        top, bottom = pixels.y // size - 1, (pixels.bottom - 1) // size + 2
        left = (pixels.x - self.row_start(top, size)) // size - 1
        right = (pixels.right - self.row_start(bottom, size)) // size + 2
        return Rect(left, top, right - left, bottom - top)

    def spread(self, values: NDArray[np.uint8], pixels: Rect, size: int, out: NDArray[np.uint8]) -> None:
        """Give each pixel the value of its cell. `values` is for `cells_under(pixels, size)`."""
        cells, width = self.cells_under(pixels, size), self.columns * size
        pairs, first_row = divmod(pixels.y, 2 * size)
        repeats, first_column = divmod(pixels.x, width)
        corner = (2 * pairs - cells.y) * cells.width + repeats * self.columns + pairs * self.sheared - cells.x
        columns, rows = _tile(self, size)
        places: Any = zeros((2 * size, width), np.int32)
        places[:] = (corner + rows * cells.width + columns)[:, first_column : first_column + width]
        source: Any = values
        target: Any = out
        stencil = Stencil(places, size, self.columns, first_row, 2 * cells.width + self.sheared)
        spread_samples(target, pixels.width, pixels.height, source, stencil)

    def rule_lines(self, picture: NDArray[Any], pixels: Rect, size: int, thickness: int, colour: int) -> None:
        """Draw grid lines on the top and left of every cell. `picture` covers the rectangle `pixels`."""
        width, height = self.columns * size, 2 * size
        for y, x in _lines(self, size, thickness):
            picture[(y - pixels.y) % height :: height, (x - pixels.x) % width :: width] = colour


@lru_cache(maxsize=2)
def _tile(tiling: Tiling, size: int) -> tuple[Any, Any]:
    return tiling.cell_at(np.arange(2 * tiling.columns * size), np.arange(2 * size)[:, None], size)


@lru_cache(maxsize=2)
def _lines(tiling: Tiling, size: int, thickness: int) -> Any:
    x, y = np.arange(tiling.columns * size), np.arange(2 * size)[:, None]
    column, row = tiling.cell_at(x, y, size)
    column_before, row_before = tiling.cell_at(x - thickness, y, size)
    upright = (column_before != column) & (row_before == row)
    return np.argwhere(upright | (tiling.cell_at(x, y - thickness, size)[1] != row)).tolist()
