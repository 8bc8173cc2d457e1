"""Small pictures as SVG paths, which the page can colour: thumbnails and QR codes."""

import importlib

import numpy as np
from numpy.typing import ArrayLike

from playlife.engine import Universe
from playlife.messages.keeping import THUMBNAIL_SIDE

_SMALLEST_SIDE = 10  # Cells. A glider should not fill its picture.
_QR_MARGIN = 4  # As the standard asks.


def thumbnail(universe: Universe) -> str:
    bounds = universe.bounds
    if not bounds:
        return ""
    shrink = ((max(bounds.width, bounds.height) - 1) // (THUMBNAIL_SIDE - 1)).bit_length()
    left, top = bounds.x >> shrink, bounds.y >> shrink
    width = ((bounds.x + bounds.width - 1) >> shrink) - left + 1
    height = ((bounds.y + bounds.height - 1) >> shrink) - top + 1
    size = THUMBNAIL_SIDE // max(width, height, _SMALLEST_SIDE)
    x, y = ((THUMBNAIL_SIDE - size * side) // 2 for side in (width, height))
    return path_of(universe.sample(left, top, width, height, shrink), x, y, size)


def qr_code(link: str) -> tuple[int, str]:
    """The side of the code with its margin, and its dark squares."""
    encoder = importlib.import_module("segno.encoder")  # Comes with the site, as package.json pins it.
    # Any mask is valid, and trying all eight would hold the board up.
    matrix = encoder.encode(link, micro=False, mask=2).matrix
    return len(matrix) + 2 * _QR_MARGIN, path_of([list(row) for row in matrix], _QR_MARGIN, _QR_MARGIN, 1)


def path_of(picture: ArrayLike, x: int, y: int, size: int) -> str:
    edges = np.diff(np.asarray(picture) != 0, axis=1, prepend=False, append=False)
    runs = (np.argwhere(edges).reshape(-1, 4) * size).tolist()
    return "".join(f"M{x + left} {y + top}h{end - left}v{size}h{left - end}z" for top, left, _, end in runs)
