"""The soup as rows of cells, each creature in its genotype's colour and its unborn daughter paler."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.board.labs.easel import Easel, palette
from playlife.labs.tierra.layout import CELLS
from playlife.quadtree import Rect

_HUES = 251
_FREE, _CHOSEN = 2 * _HUES, 2 * _HUES + 1
_STRIPE = 5  # CSS pixels. Cells are not square, so that a creature is tall enough to pick.
_FINGER_ROWS = (0, -1, 1, -2, 2)
_TURNS = np.arange(_HUES)[:, None] / _HUES - np.array([0, 1 / 3, 2 / 3])
_COLOURS = 140 + 95 * np.cos(2 * np.pi * _TURNS) + (np.arange(_HUES)[:, None] % 3 - 1) * 18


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
    return (size * 58 + label % _HUES * 97 + 22) % _HUES


def colour_of(size: int, label: int) -> str:
    return "#" + bytes(_COLOURS[_hue(size, label)].astype(np.uint8)).hex()


def paint(easel: Easel, blocks: NDArray[Any], chosen: tuple[int, int] | None) -> Stripes:
    """`chosen` is the size and label of a genotype to stand out."""
    start, size, child, child_size, label = blocks.T
    hues, carrying = _hue(size, label), child_size > 0
    shades = np.where((size == chosen[0]) & (label == chosen[1]), _CHOSEN, hues) if chosen else hues
    steps = np.zeros(CELLS, np.int32)
    # A block's last cell is left free, to part it from a neighbour of the same colour.
    for first, length, shade in (
        (start, size, shades),
        (child[carrying], child_size[carrying], hues[carrying] + _HUES),
    ):
        steps[first], steps[first + length - 1] = shade - _FREE, _FREE - shade
    background = np.array(easel.theme.colour("background")[:3], float)
    ink = np.full(3, 0 if background.mean() > 127 else 255)
    colours = np.vstack([_COLOURS, 0.4 * _COLOURS + 0.6 * background, 0.06 * ink + 0.94 * background, ink])
    by_address = palette(colours.astype(int).tolist()).take(_FREE + np.cumsum(steps))
    area = easel.area
    height = min(round(_STRIPE * easel.ratio), area.height)
    rows = area.height // height
    addresses = (
        (np.arange(rows * area.width) * (CELLS / (rows * area.width))).astype(np.intp).reshape(rows, -1)
    )
    lines = by_address.take(addresses).repeat(height, axis=0)
    easel.pixels[area.y : area.y + len(lines), area.x : area.right] = lines
    return Stripes(area, height, addresses)
