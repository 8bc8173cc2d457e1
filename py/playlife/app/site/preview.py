"""The picture that chat apps show beside a link: a glider gun at work, and our name in cells."""

import functools
import html
import math
import zlib
from collections import Counter
from urllib.parse import urlsplit

from playlife.app.site.cache import SiteError
from playlife.render import png_file

PATH = "static/share/preview.png"
COLUMNS, ROWS, CELL_PIXELS = 80, 42, 15

Cell = tuple[int, int]
Colour = tuple[int, ...]

_GUN = """
........................O...........
......................O.O...........
............OO......OO............OO
...........O...O....OO............OO
OO........O.....O...OO..............
OO........O...O.OO....O.O...........
..........O.....O.......O...........
...........O...O....................
............OO......................
"""
_NAME = """
OOOO..O................O.....O...OO......
O...O.O................O........O........
O...O.O.OOO...O..O.....O.....O.OOO..OO...
OOOO..O....O..O..O.....O.....O..O..O..O..
O.....O..OOO..O..O.....O.....O..O..OOOO..
O.....O.O..O..O..O.....O.....O..O..O.....
O.....O..OOO...OOO.....OOOO..O..O...OOO..
.................O.......................
..............OOO........................
"""
_GUN_AT, _NAME_AT = (24, 5), (19, 28)  # Inside the square that some apps cut out.
_GENERATIONS = 172  # By then the stream has left the picture.
_GROUND, _DEAD, _ALIVE, _LETTER = (9, 22, 18), (15, 33, 27), (94, 234, 178), (255, 255, 255)
_TRAIL_AT_FIRST, _TRAIL_FADING = (
    0.3,
    0.9,
)  # The share of a live cell's colour, and what a generation leaves of it.
_GAP_PIXELS, _CORNER_PIXELS = 1, 3


def addressed(page: str, address: str) -> str:
    """The page with its picture named in full, given the address of the site. Most apps follow no other."""
    if not address:
        return page
    parts = urlsplit(address)
    if parts.scheme not in ("http", "https") or not parts.netloc or "?" in address or "#" in address:
        raise SiteError(f"{address} is not a site's address. Give one such as https://example.org/life/.")
    folder = address.removesuffix("index.html").rstrip("/")
    return page.replace(f'content="{PATH}"', f'content="{html.escape(folder)}/{PATH}"')


@functools.cache
def draw() -> bytes:
    colours = _gun_with_trails() | dict.fromkeys(_cells(_NAME, *_NAME_AT), _LETTER)
    lines = []
    for y in range(ROWS):
        squares = [_square(colours.get((x, y), _DEAD)) for x in range(COLUMNS)]
        lines += [bytes([png_file.UNFILTERED]) + b"".join(line) for line in zip(*squares, strict=True)]
    return png_file.write(
        COLUMNS * CELL_PIXELS, ROWS * CELL_PIXELS, zlib.compress(b"".join(lines)), alpha=False
    )


def _cells(picture: str, left: int, top: int) -> set[Cell]:
    rows = enumerate(picture.split(), top)
    return {(x, y) for y, row in rows for x, mark in enumerate(row, left) if mark == "O"}


def _step(cells: set[Cell]) -> set[Cell]:
    """The engine needs NumPy, which a build may not have."""
    near = (-1, 0, 1)
    counts = Counter((x + dx, y + dy) for x, y in cells for dx in near for dy in near if dx or dy)
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}


def _gun_with_trails() -> dict[Cell, Colour]:
    cells = _cells(_GUN, *_GUN_AT)
    colours: dict[Cell, Colour] = {}
    for age in reversed(range(_GENERATIONS)):
        colours |= dict.fromkeys(cells, _mixed(_DEAD, _ALIVE, _TRAIL_AT_FIRST * _TRAIL_FADING**age))
        cells = _step(cells)
    return colours | dict.fromkeys(cells, _ALIVE)


def _mixed(under: Colour, over: Colour, share: float) -> Colour:
    return tuple(round(low + (high - low) * share) for low, high in zip(under, over, strict=True))


@functools.cache
def _square(colour: Colour) -> list[bytes]:
    """The lines of pixels of one cell, with rounded corners."""
    straight = CELL_PIXELS / 2 - _GAP_PIXELS - _CORNER_PIXELS
    beyond = [max(abs(at + 0.5 - CELL_PIXELS / 2) - straight, 0) for at in range(CELL_PIXELS)]

    def pixel(across: float, down: float) -> bytes:
        cover = _CORNER_PIXELS + 0.5 - math.hypot(across, down)
        return bytes(_mixed(_GROUND, colour, min(max(cover, 0), 1)))

    return [b"".join(pixel(across, down) for across in beyond) for down in beyond]
