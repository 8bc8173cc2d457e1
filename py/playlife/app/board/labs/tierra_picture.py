"""The soup as rows of cells, each creature in its genotype's colour and its unborn daughter paler."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.app.board.labs.painter import LabPainter, palette
from playlife.labs.tierra.layout import CELLS
from playlife.quadtree import Rect

_HUES = 251
_FREE, _CHOSEN = 2 * _HUES, 2 * _HUES + 1
_STRIPE = 5  # CSS pixels. Cells are not square, so that a creature is tall enough to pick.
_FINGER_ROWS = (0, -1, 1, -2, 2)
_DAUGHTER_SHARE = 0.4  # Of her mother's colour, on the background.
_FREE_SHARE = 0.06  # Of the ink.

# Red, green and blue swing a third of a turn apart, and neighbouring hues differ in brightness too.
_GREY, _SWING, _BRIGHTNESS_STEP = 140, 95, 18
_EACH_HUE = np.arange(_HUES)[:, None]
_TURNS = _EACH_HUE / _HUES - np.array([0, 1 / 3, 2 / 3])
_COLOURS = _GREY + _SWING * np.cos(2 * np.pi * _TURNS) + (_EACH_HUE % 3 - 1) * _BRIGHTNESS_STEP

# Steps round the colour wheel that give similar sizes and labels very different hues.
_HUE_A_CELL, _HUE_A_LABEL, _FIRST_HUE = 58, 97, 22


class Stripes(NamedTuple):
    """Where the soup was painted."""

    area: Rect
    height: int
    addresses: NDArray[np.intp]

    def near(self, x: int, y: int) -> list[int]:
        """The address under a device pixel, then those just above and below it."""
        if not self.area.holds(x, y):
            return []
        row, column = (y - self.area.y) // self.height, self.addresses[:, x - self.area.x]
        return [int(column[row + off]) for off in _FINGER_ROWS if 0 <= row + off < len(column)]


def _hue(size: Any, label: Any) -> Any:
    return (size * _HUE_A_CELL + label % _HUES * _HUE_A_LABEL + _FIRST_HUE) % _HUES


def colour_of(size: int, label: int) -> str:
    return "#" + bytes(_COLOURS[_hue(size, label)].astype(np.uint8)).hex()


def paint(painter: LabPainter, blocks: NDArray[Any], chosen: tuple[int, int] | None) -> Stripes:
    """`chosen` is the size and label of a genotype to stand out."""
    start, size, child, child_size, label = blocks.T
    hues, carrying = _hue(size, label), child_size > 0
    shades = np.where((size == chosen[0]) & (label == chosen[1]), _CHOSEN, hues) if chosen else hues
    steps = np.zeros(CELLS, np.int32)
    # A block's last cell is left free, to separate it from a neighbour of the same colour.
    for first, length, shade in (
        (start, size, shades),
        (child[carrying], child_size[carrying], hues[carrying] + _HUES),
    ):
        steps[first], steps[first + length - 1] = shade - _FREE, _FREE - shade
    background = np.array(painter.theme.colour("background")[:3], float)
    ink = np.full(3, 0 if background.mean() > 127 else 255)
    daughters = _DAUGHTER_SHARE * _COLOURS + (1 - _DAUGHTER_SHARE) * background
    free = _FREE_SHARE * ink + (1 - _FREE_SHARE) * background
    colours = np.vstack([_COLOURS, daughters, free, ink])
    by_address = palette(colours.astype(int).tolist()).take(_FREE + np.cumsum(steps))
    area = painter.area
    height = min(round(_STRIPE * painter.ratio), area.height)
    rows = area.height // height
    places = rows * area.width
    addresses = (np.arange(places) * (CELLS / places)).astype(np.intp).reshape(rows, -1)
    lines = by_address.take(addresses).repeat(height, axis=0)
    painter.pixels[area.y : area.y + len(lines), area.x : area.right] = lines
    return Stripes(area, height, addresses)
