"""Compresses a picture into a PNG, in slices."""

import zlib

import numpy as np

from playlife.quadtree.slices import Work
from playlife.render import png_file
from playlife.render.painter import Pixels

_ROWS_IN_A_SLICE = 16


def write(pixels: Pixels) -> Work[bytes]:
    """Encode the pixels as a PNG, yielding progress from 0 to 1."""
    height, width, _ = pixels.shape
    rows = np.full((height, 1 + 3 * width), png_file.FROM_ABOVE, np.uint8)
    rows[:, 1:] = colours = pixels[:, :, :3].reshape(height, -1)
    rows[1:, 1:] -= colours[:-1]
    packer, data = zlib.compressobj(), bytearray()
    for top in range(0, height, _ROWS_IN_A_SLICE):
        data += packer.compress(rows[top : top + _ROWS_IN_A_SLICE].tobytes())
        yield top / height
    return png_file.write(width, height, bytes(data) + packer.flush(), alpha=False)
