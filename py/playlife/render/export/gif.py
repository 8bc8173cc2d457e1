"""Writes a looping animated GIF. Each frame holds only the pixels that changed."""

import struct
from typing import Any

import numpy as np

from playlife.compiler import zeros
from playlife.render.export import gif_kernels as kernels
from playlife.render.painter import Pixels

_FOR_EVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_OVER_THE_LAST = 0b101  # Keep the previous frame, and make colour 0 transparent.
_OWN_COLOURS = 0x80
_BLOCK = 255


class Gif:
    """Builds a GIF in memory. Call `add` for each frame, and then `finish`."""

    def __init__(self, width: int, height: int, rate: int) -> None:
        """`rate` is in frames per second."""
        self._file = bytearray(b"GIF89a" + struct.pack("<2H3B", width, height, 0x70, 0, 0) + _FOR_EVER)
        self._hundredths = round(100 / rate)
        self._shown: Any = zeros((height, width), np.uint32)
        self._indices: Any = zeros((height, width), np.uint8)

    def __len__(self) -> int:
        return len(self._file)

    def add(self, pixels: Pixels) -> None:
        """Append a frame. Its pixels must be opaque."""
        height, width = self._shown.shape
        if pixels.shape != (height, width, 4):
            raise ValueError(f"A frame of {pixels.shape} does not fit {width}×{height}.")
        packed: Any = pixels.view(np.uint32)
        palette: Any = zeros(kernels.COLOURS, np.uint32)
        used = kernels.index_changes(packed, self._shown, width * height, self._indices, palette)
        depth = max(2, (used - 1).bit_length())
        longer: Any = zeros(kernels.CODES << depth, np.uint16)
        out: Any = zeros(2 * width * height + 16, np.uint8)
        data = out[: kernels.compress(self._indices, width * height, depth, longer, out)].tobytes()

        self._file += b"\x21\xf9\x04" + struct.pack("<BH2B", _OVER_THE_LAST, self._hundredths, 0, 0)
        self._file += b"," + struct.pack("<4HB", 0, 0, width, height, _OWN_COLOURS | depth - 1)
        self._file += palette.view(np.uint8).reshape(-1, 4)[: 1 << depth, :3].tobytes() + bytes([depth])
        for start in range(0, len(data), _BLOCK):
            block = data[start : start + _BLOCK]
            self._file += bytes([len(block)]) + block
        self._file += b"\0"

    def finish(self) -> bytes:
        return bytes(self._file + b";")
