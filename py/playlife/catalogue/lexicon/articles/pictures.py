"""Draws an object from its apgcode. `playlife.formats` reads these too, but needs NumPy."""

import re
from typing import NamedTuple

from playlife.text import svg_paths

_STRIP = 5  # A digit of an apgcode is a column of this many cells.


class Picture(NamedTuple):
    """An SVG path, to be stroked one unit wide in a view box of this size."""

    width: int
    height: int
    path: str


def cells_of(apgcode: str) -> list[tuple[int, int]]:
    code = re.sub("y(.)", lambda gap: "0" * (4 + int(gap[1], 36)), apgcode.partition("_")[2])
    return [
        (x, number * _STRIP + bit)
        for number, strip in enumerate(code.replace("w", "00").replace("x", "000").split("z"))
        for x, digit in enumerate(strip)
        for bit in range(_STRIP)
        if int(digit, 32) >> bit & 1
    ]


def picture_of(apgcode: str) -> Picture:
    cells = cells_of(apgcode)
    width, height = (max(each) + 1 for each in zip(*cells, strict=True))
    rows = svg_paths.rows_of(cells, width, height)
    return Picture(width, height, svg_paths.stroked(rows, 0, 0.5, 1))
