"""Wraps already compressed pixels in a PNG file, so that the caller can compress them in slices."""

import struct
import zlib

UNFILTERED, FROM_ABOVE = 0, 2
"""PNG's filter types, one of which starts each row. FROM_ABOVE stores the difference from the row above."""

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_CHANNEL = 8
_RGB, _RGBA = 2, 6


def write(width: int, height: int, compressed_rows: bytes, alpha: bool) -> bytes:
    # The three zeros ask for deflate, the usual filters and no interlacing.
    header = struct.pack(">2I5B", width, height, _BITS_A_CHANNEL, _RGBA if alpha else _RGB, 0, 0, 0)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", compressed_rows) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
