"""Writes a PNG."""

import struct
import zlib
from collections.abc import Generator

import numpy as np

from playlife.board.painter import Pixels

_TRUE_COLOUR = 2
_FROM_ABOVE = 2  # The filter that stores a row's difference from the one above.
_ROWS_IN_A_SLICE = 16


def write(pixels: Pixels) -> Generator[float, None, bytes]:
    """Yields the share done."""
    height, width, _ = pixels.shape
    rows = np.full((height, 1 + 3 * width), _FROM_ABOVE, np.uint8)
    rows[:, 1:] = colours = pixels[:, :, :3].reshape(height, -1)
    rows[1:, 1:] -= colours[:-1]
    packer, data = zlib.compressobj(), bytearray()
    for top in range(0, height, _ROWS_IN_A_SLICE):
        data += packer.compress(rows[top : top + _ROWS_IN_A_SLICE].tobytes())
        yield top / height
    header = _chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, _TRUE_COLOUR, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + header + _chunk(b"IDAT", bytes(data) + packer.flush()) + _chunk(b"IEND", b"")
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
