"""Which cells are on screen, and how large. Positions are integers, exact at any distance from the origin."""

import math
from typing import NamedTuple

from playlife.errors import MAX_TREE_DEPTH
from playlife.motion.camera import (
    CELL,
    FITTED_SHARE,
    FRACTION_BITS,
    LARGEST_CELL,
    LARGEST_FITTED_CELL,
    middle_of,
)
from playlife.quadtree import Rect
from playlife.render.lattice import SQUARES, Lattice

Cell = tuple[int, int]

_SMALLEST_DRAWABLE_CELL = 3  # CSS pixels
_MAX_SHRINK = MAX_TREE_DEPTH
_ROUNDING = 1e-9  # Offsets the rounding error in 2**log2(scale).


class Scale(NamedTuple):
    """2**shrink cells take up `pixels` device pixels. Either `pixels` is 1 or `shrink` is 0."""

    pixels: int
    shrink: int

    @classmethod
    def nearest(cls, zoom: float) -> "Scale":
        """The scale closest to 2**zoom device pixels a cell."""
        return cls(round(2**zoom), 0) if zoom >= 0 else cls(1, round(-zoom))

    @classmethod
    def within(cls, zoom: float) -> "Scale":
        """Return the largest scale of at most 2**zoom device pixels per cell."""
        zoom += _ROUNDING
        return cls(math.floor(2**zoom), 0) if zoom >= 0 else cls(1, math.ceil(-zoom))

    @property
    def zoom(self) -> float:
        return math.log2(self.pixels) - self.shrink


class Window(NamedTuple):
    """The canvas as a rectangle of the whole plane drawn at one scale, in device pixels."""

    left: int
    top: int
    width: int
    height: int
    scale: Scale
    lattice: Lattice = SQUARES


class Framing(NamedTuple):
    """A request to fit a rectangle of cells on screen."""

    cells: Rect
    share: float
    """How much of the open area's width or height the cells may take."""
    largest_cell: int
    whole: bool
    """Whether to make room for the corners that stick out when rows are sheared."""


class Viewport:
    """Tracks which part of the plane is on screen, and pans and zooms it.

    Arguments are in CSS pixels. The "open area" is the part of the canvas that no bar or panel covers. A
    "position" is a fixed-point location on the drawn plane. It differs from cell coordinates for hexagons,
    whose rows are shifted.
    """

    def __init__(self) -> None:
        self.ratio = 1.0
        self.following = False
        """Whether the view follows the pattern. Panning turns this off."""
        self.watching: Framing | None = None
        """The last framing, until the user moves the view. While it is set, the pattern's activity is kept in view."""
        self.held = False
        """Whether the user is editing, so that the view must not move."""
        self.strayed = False
        """Whether the view has moved automatically since it was last set."""
        self.directed = False
        """Whether `look_at` set the view. Any other move clears this."""
        self.stretch = 1.0
        """Extra magnification about the middle of the open area, while animating between two scales."""
        self._lattice = SQUARES
        self._width = self._height = 0
        self._open_area = Rect(0, 0, 1, 1)
        self._left = self._top = 0
        self._scale = Scale(LARGEST_FITTED_CELL, 0)
        self._zoom = self._scale.zoom  # Not rounded, so that small zoom steps add up.
        self._framing: Framing | None = None  # What to fit again when the open area changes.

    @property
    def window(self) -> Window:
        left, top = self._to_pixels(self._left), self._to_pixels(self._top)
        return Window(left, top, self._width, self._height, self._scale, self._lattice)

    @property
    def open_area(self) -> Rect:
        """The part of the canvas that no bar or panel covers, in device pixels."""
        return self._open_area

    @property
    def middle(self) -> tuple[float, float]:
        """The middle of the open area, in device pixels."""
        area = self._open_area
        return area.x + area.width / 2, area.y + area.height / 2

    @property
    def framed(self) -> bool:
        return self._framing is not None

    @property
    def cell_size(self) -> float:
        return float(2**self._scale.zoom / self.ratio)

    @property
    def drawable(self) -> bool:
        """Whether cells are large enough to draw on."""
        return self._scale.shrink == 0 and self._scale.pixels >= _SMALLEST_DRAWABLE_CELL * self.ratio

    @property
    def cells_in_view(self) -> Rect:
        """The cells in the open area. For hexagons, a rectangle of the same size with the same middle."""
        seen = self.picture_in_view
        left = self._left + self._to_span(self._open_area.x) + self._shear(middle_of(seen)[1])
        return seen._replace(x=(left + CELL // 2) >> FRACTION_BITS)

    @property
    def cells_on_canvas(self) -> Rect:
        """All the cells on the canvas, including those outside the open area."""
        right, bottom = (max(0, side - 1) / self.ratio for side in (self._width, self._height))
        xs, ys = zip(*(self.cell_at(x, y) for x in (0, right) for y in (0, bottom)), strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    @property
    def room(self) -> tuple[int, int]:
        return self.picture_in_view[2:]

    @property
    def picture_in_view(self) -> Rect:
        """The open area on the drawn plane, in cell widths. It is comparable with a `footprint`."""
        area, half = self._open_area, 1 << (FRACTION_BITS - 1)
        return Rect(
            (self._left + self._to_span(area.x) + half) >> FRACTION_BITS,
            (self._top + self._to_span(area.y) + half) >> FRACTION_BITS,
            max(1, self._to_span(area.width) >> FRACTION_BITS),
            max(1, self._to_span(area.height) >> FRACTION_BITS),
        )

    @property
    def centre(self) -> tuple[int, int]:
        """The position in the middle of the open area."""
        x, y = self.middle
        return self._left + self._to_span(x), self._top + self._to_span(y)

    def footprint(self, cells: Rect) -> Rect:
        """Return the cells' bounding box on the drawn plane, in cell widths."""
        if not self._lattice.sheared:
            return cells
        left, right = cells.x - cells.bottom // 2, cells.right - cells.y // 2
        return cells._replace(x=left, width=right - left)

    def position_of(self, cells: Rect) -> tuple[int, int]:
        """Return the position of the cells' middle."""
        x, y = middle_of(cells)
        return x - self._shear(y), y

    def set_lattice(self, lattice: Lattice) -> None:
        """Change the cell shape, keeping the same cell in the middle."""
        if lattice == self._lattice:
            return
        y = self.centre[1]
        self._left += self._shear(y)
        self._lattice = lattice
        self._left -= self._shear(y)
        if self._framing:
            self._frame(self._framing)

    def centre_on(self, x: int, y: int) -> None:
        self._end_direction()
        self._framing, self.strayed = None, True
        self._place(x, y, *self.middle)

    def magnify(self, factor: float) -> bool:
        before, self.strayed = self._zoom, True
        self._zoom_about(factor, *self.middle)
        return self._zoom != before

    def look_at(self, x: float, y: float, cell_size: float, gliding: bool = False) -> None:
        """Centre the view on a point, where (0.5, 0.5) is the middle of cell (0, 0).

        With `gliding`, cells get exactly `cell_size`. Otherwise they get the nearest size that draws sharply.
        """
        self._give_to_user()
        self.following, self.directed = False, True
        self._set_zoom(math.log2(cell_size * self.ratio))
        if gliding:
            self._scale = Scale.within(self._zoom)
            self.stretch = max(1.0, 2 ** (self._zoom - self._scale.zoom))
        else:
            self._zoom = self._scale.zoom
        self._place(*self._position(x, y), *self.middle)

    def sharp_size(self, cell_size: float, at_most: bool = False) -> float:
        """Return the nearest cell size that draws sharply. An animation that ends on it does not jump."""
        zoom = math.log2(min(cell_size, LARGEST_CELL) * self.ratio)
        return float(2 ** (Scale.within(zoom) if at_most else Scale.nearest(zoom)).zoom / self.ratio)

    def on_canvas(self, x: float, y: float) -> tuple[float, float]:
        """Return the canvas location, in CSS pixels, of a point given as for `look_at`."""
        (across, down), centre, middle = self._position(x, y), self.centre, self.middle
        unit = self.cell_size * self.stretch / CELL
        return (
            middle[0] / self.ratio + (across - centre[0]) * unit,
            middle[1] / self.ratio + (down - centre[1]) * unit,
        )

    @property
    def point_in_middle(self) -> tuple[float, float]:
        """The point in the middle of the view, in the coordinates of `look_at`."""
        x, y = self.centre
        return (x + self._shear(y)) / CELL, y / CELL

    def resume(self, left: int, top: int, pixels: int) -> None:
        """Take over the view of the starter, which plays while the engine loads."""
        self._end_direction()
        self._framing, self.strayed = None, True
        self._left, self._top, self._scale = left, top, Scale(pixels, 0)
        self._zoom = self._scale.zoom

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        left, top, _, _, (pixels, shrink), lattice = self.window
        column, row = lattice.cell_at(
            left + math.floor(x * self.ratio), top + math.floor(y * self.ratio), pixels
        )
        return column << shrink, row << shrink

    def resize(self, width: float, height: float, ratio: float, inset: list[float]) -> None:
        """Resize the canvas. Framed cells are fitted again, and otherwise the middle and the cell size are kept."""
        middle_x = self._left + self._to_span(self._width / 2)
        middle_y = self._top + self._to_span(self._height / 2)
        density_change, self.ratio = ratio / self.ratio, ratio
        self._width, self._height = round(width * ratio), round(height * ratio)
        top, right, bottom, left = (round(side * ratio) for side in inset)
        self._open_area = Rect(
            left, top, max(1, self._width - left - right), max(1, self._height - top - bottom)
        )
        if self._framing:
            self._frame(self._framing)
        else:
            self._set_zoom(self._zoom + math.log2(density_change))
            self._place(middle_x, middle_y, self._width / 2, self._height / 2)

    def pan(self, dx: float, dy: float) -> None:
        self._give_to_user()
        self.following = False
        self._left -= self._to_span(dx * self.ratio)
        self._top -= self._to_span(dy * self.ratio)

    def zoom(self, factor: float, point: tuple[float, float] | None = None) -> None:
        """Zoom about a point, or about the middle of the open area."""
        self._give_to_user()
        x, y = (point[0] * self.ratio, point[1] * self.ratio) if point else self.middle
        self._zoom_about(factor, x, y)

    def zoom_to(self, cell_size: float) -> None:
        self._end_direction()
        self._framing = None
        self._zoom_about(cell_size * self.ratio / 2**self._zoom, *self.middle)

    def reveal(self, cells: Rect) -> None:
        """Move just far enough to have the cells in the open area, or fit them if that is not enough."""
        seen, spot = self.picture_in_view, self.footprint(cells)
        if spot.width > seen.width or spot.height > seen.height:
            self.fit(cells)
            return
        left, top = (
            self._left + self._to_span(self._open_area.x),
            self._top + self._to_span(self._open_area.y),
        )
        dx = _overhang(spot.x * CELL - left, spot.width * CELL, self._to_span(self._open_area.width))
        dy = _overhang(spot.y * CELL - top, spot.height * CELL, self._to_span(self._open_area.height))
        if dx or dy:
            self.pan(0, 0)
            self._left, self._top = self._left + dx, self._top + dy

    def fit(self, cells: Rect, largest_cell: int = LARGEST_FITTED_CELL) -> None:
        """Fit the cells with a margin, making no cell larger than `largest_cell`."""
        self._frame(Framing(cells, FITTED_SHARE, largest_cell, whole=True))

    def show(self, cells: Rect) -> None:
        """Restore a view saved from `cells_in_view`, possibly on a different screen."""
        self._frame(Framing(cells, 1, LARGEST_CELL, whole=False))

    def hold(self) -> None:
        """Keep the cells still, even if the open area is resized, until the pattern runs."""
        self._framing, self.held = None, True

    def watch_what_is_drawn(self) -> None:
        """Keep the current view, but let it follow the pattern once that runs."""
        self.watching = Framing(self.cells_in_view, 1, LARGEST_CELL, whole=True)
        self.strayed = False

    def let_run(self) -> None:
        """Note that the pattern is running, so that a resize no longer refits its old bounds."""
        self._framing, self.held = None, False

    def _give_to_user(self) -> None:
        self._end_direction()
        self._framing = self.watching = None
        self.strayed = False

    def _end_direction(self) -> None:
        self.directed = False
        if self.stretch != 1:
            self.stretch = 1.0
            self._zoom_about(1, *self.middle)

    def _position(self, x: float, y: float) -> tuple[int, int]:
        down = round(y * CELL)
        return round(x * CELL) - self._shear(down), down

    def _zoom_about(self, factor: float, x: float, y: float) -> None:
        anchor_x, anchor_y = self._left + self._to_span(x), self._top + self._to_span(y)
        self._set_zoom(self._zoom + math.log2(factor))
        self._place(anchor_x, anchor_y, x, y)

    def _frame(self, framing: Framing) -> None:
        self._end_direction()
        self._framing = self.watching = cells, share, largest_cell, whole = framing
        self.held = self.strayed = False
        across = self.footprint(cells).width if whole else cells.width
        width = max(1, int(self._open_area.width * share))
        height = max(1, int(self._open_area.height * share))
        if pixels := min(width // across, height // cells.height, round(largest_cell * self.ratio)):
            self._scale = Scale(pixels, 0)
        else:
            shrink = max((across - 1) // width, (cells.height - 1) // height).bit_length()
            self._scale = Scale(1, min(shrink, _MAX_SHRINK))
        self._zoom = self._scale.zoom
        self._place(*self.position_of(cells), *self.middle)

    def _shear(self, y: int) -> int:
        """How far to the left the cells at that height are drawn."""
        return (y - CELL // 2) // 2 if self._lattice.sheared else 0

    def _set_zoom(self, zoom: float) -> None:
        self._zoom = max(-_MAX_SHRINK, min(zoom, math.log2(LARGEST_CELL * self.ratio)))
        self._scale = Scale.nearest(self._zoom)

    def _place(self, position_x: int, position_y: int, x: float, y: float) -> None:
        """Bring a position on the plane to the device pixel (x, y)."""
        self._left, self._top = position_x - self._to_span(x), position_y - self._to_span(y)

    def _to_span(self, pixels: float) -> int:
        return round(pixels * (1 << FRACTION_BITS) / self._scale.pixels) << self._scale.shrink

    def _to_pixels(self, position: int) -> int:
        bits = FRACTION_BITS + self._scale.shrink
        return (position * self._scale.pixels + (1 << (bits - 1))) >> bits


def _overhang(start: int, length: int, room: int) -> int:
    """How far a span sticks out before 0, as a negative number, or else beyond the room."""
    return min(start, 0) or max(start + length - room, 0)
