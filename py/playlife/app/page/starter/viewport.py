"""Which cells the starter shows, and how large. It agrees to the pixel with the board's `Viewport`."""

from typing import TYPE_CHECKING

from playlife.app.messages.view import Resize
from playlife.motion.camera import CELL, FRACTION_BITS, middle_of

if TYPE_CHECKING:
    from playlife.motion.boxes import Box


class StarterViewport:
    """The starter's position and zoom. Lengths are in device pixels.

    It starts by fitting `cells` into a `share` of the open area, at up to `largest_cell` CSS pixels each.
    """

    def __init__(self, cells: "Box", share: float, largest_cell: int, screen: Resize) -> None:
        self.left = self.top = 0
        """The position of the canvas's top left."""
        self.pixels = 1
        self.too_small = False
        """Whether the framed cells would need less than a pixel each."""
        self._framed: Box | None = cells
        self._share, self._largest_cell = share, largest_cell
        self._zoom = 1.0  # `pixels` before rounding, so that small zoom steps add up.
        self.resize(screen)

    @property
    def corner(self) -> tuple[int, int]:
        """The canvas's top left corner, in pixels from the cell (0, 0)."""
        left, top = ((side * self.pixels + CELL // 2) >> FRACTION_BITS for side in (self.left, self.top))
        return left, top

    @property
    def centre(self) -> tuple[int, int]:
        return self.left + self._span(self._middle[0]), self.top + self._span(self._middle[1])

    @property
    def room(self) -> tuple[int, int]:
        width, height = (max(1, self._span(side) >> FRACTION_BITS) for side in self._open)
        return width, height

    def resize(self, screen: Resize) -> None:
        self.ratio = screen.ratio
        self.width, self.height = round(screen.width * self.ratio), round(screen.height * self.ratio)
        top, right, bottom, left = (round(side * self.ratio) for side in screen.inset)
        self._open = max(1, self.width - left - right), max(1, self.height - top - bottom)
        self._middle = left + self._open[0] / 2, top + self._open[1] / 2
        if self._framed:
            self._frame(self._framed)

    def let_run(self) -> None:
        self._framed = None

    def centre_on(self, x: int, y: int) -> None:
        self.left, self.top = x - self._span(self._middle[0]), y - self._span(self._middle[1])

    def magnify(self, factor: float) -> bool:
        if self.pixels == 1 and factor < 1:
            return False
        centre = self.centre
        self._zoom *= factor
        self.pixels = round(self._zoom)
        self.centre_on(*centre)
        return True

    def _frame(self, cells: "Box") -> None:
        width, height = (max(1, int(side * self._share)) for side in self._open)
        pixels = min(width // cells[2], height // cells[3], round(self._largest_cell * self.ratio))
        self.too_small = not pixels
        self._zoom = self.pixels = max(1, pixels)
        self.centre_on(*middle_of(cells))

    def _span(self, pixels: float) -> int:
        return round(pixels * CELL / self.pixels)
