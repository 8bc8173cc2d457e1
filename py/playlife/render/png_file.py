"""Wraps already compressed pixels in a PNG file, so that the caller can compress them in slices."""

import struct
import zlib

UNFILTERED, FROM_ABOVE = 0, 2
"""PNG's filter types, one of which starts each row. FROM_ABOVE stores the difference from the row above."""

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_CHANNEL = 8
_RGB, INDEXED, _RGBA = 2, 3, 6

Chunk = tuple[bytes, bytes]
"""A chunk's four-letter type, and its data."""


def write(width: int, height: int, compressed_rows: bytes, alpha: bool) -> bytes:
    # The three zeros ask for deflate, the usual filters and no interlacing.
    header = struct.pack(">2I5B", width, height, _BITS_A_CHANNEL, _RGBA if alpha else _RGB, 0, 0, 0)
    return from_chunks([(b"IHDR", header), (b"IDAT", compressed_rows)])


def from_chunks(chunks: list[Chunk]) -> bytes:
    return b"".join([_SIGNATURE, *(_chunk(*each) for each in chunks), _chunk(b"IEND", b"")])


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
