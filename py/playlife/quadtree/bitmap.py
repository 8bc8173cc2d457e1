"""A small two-state pattern as the bits of one Python integer, on which an operation takes about a microsecond."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree.nodes import LEAF, Nodes, assemble, integer_type

STRIDE = 128
"""The bits in a row. The cell (x, y) is bit y × STRIDE + x."""
SIDE = STRIDE - 2
"""The greatest width and height. Two columns stay empty, so a cell's neighbours never wrap into another row."""

_ROW_BYTES = STRIDE // 8
_ROW = np.dtype((np.void, _ROW_BYTES))
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
# For each bit length of a height: the shifts and masks that fold so many rows in half until one is left.
_FOLDS = [
    [(STRIDE << power, (1 << (STRIDE << power)) - 1) for power in reversed(range(length))]
    for length in range(10)
]


class Bitmap:
    """Live cells with no position. There is a cell in the first and the last row and column. It never changes."""

    def __init__(self, bits: int, width: int, height: int) -> None:
        self.bits, self.width, self.height = bits, width, height

    @cached_property
    def nodes(self) -> Nodes:
        """The same cells in the top-left corner of a tree."""
        return self.nodes_at(0, 0)

    def nodes_at(self, x: int, y: int) -> Nodes:
        """A tree in which the cells start at (x, y). Neither is negative."""
        down, across = -(-(y % LEAF + self.height) // LEAF), STRIDE // LEAF
        data = (self.bits << y % LEAF * STRIDE + x % LEAF).to_bytes((down * LEAF + 1) * _ROW_BYTES, "little")
        words = np.frombuffer(data, "<u2").reshape(-1, across)
        rows = np.zeros((down * LEAF, across + 1), np.uint16)
        rows[:, :across] = words[:-1]
        if x % LEAF + self.width > STRIDE:  # The shift has pushed the end of each row into the next.
            spilled = np.uint16((1 << x % LEAF) - 1)
            rows[:, across] = words[1:, 0] & spilled
            rows[:, 0] &= ~spilled
        leaves = rows.reshape(down, LEAF, -1).swapaxes(1, 2)
        ys, xs = np.nonzero(leaves.any(axis=2))
        kind = integer_type(max(x, y))
        return assemble(xs.astype(kind) + x // LEAF, ys.astype(kind) + y // LEAF, leaves[ys, xs][:, None])

    def to_array(self) -> NDArray[np.uint8]:
        rows = np.frombuffer(self._bytes(), np.uint8).reshape(self.height, _ROW_BYTES)
        return np.unpackbits(rows, axis=1, count=self.width, bitorder="little")

    def turned(self, quarters: int) -> "Bitmap":
        """Turned clockwise by one, two or three quarters."""
        if quarters % 2:
            drawn = self.to_array()
            turned = drawn[::-1].T if quarters % 4 == 1 else drawn.T[::-1]
            return Bitmap(bits_of(turned), self.height, self.width)
        bits = int.from_bytes(self._bytes().translate(_REVERSED_BITS), "big")
        return Bitmap(bits >> STRIDE - self.width, self.width, self.height)

    def flipped(self, axis: str) -> "Bitmap":
        rows = np.frombuffer(self._bytes(), _ROW)[::-1].tobytes()
        if axis == "y":
            return Bitmap(int.from_bytes(rows, "little"), self.width, self.height)
        bits = int.from_bytes(rows.translate(_REVERSED_BITS), "big")
        return Bitmap(bits >> STRIDE - self.width, self.width, self.height)

    def transposed(self) -> "Bitmap":
        return Bitmap(bits_of(self.to_array().T), self.height, self.width)

    def _bytes(self) -> bytes:
        return self.bits.to_bytes(self.height * _ROW_BYTES, "little")


def bits_of(cells: NDArray[Any], stride: int = STRIDE) -> int:
    """The bits of an array, in rows of `stride`, which is at least its width."""
    padded = np.zeros((len(cells), stride), np.uint8)
    padded[:, : cells.shape[1]] = cells
    return int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")


def places_in(bits: int) -> NDArray[np.intp]:
    """The places of the bits that are set, lowest first."""
    data = np.frombuffer(bits.to_bytes(bits.bit_length() // 8 + 1, "little"), np.uint8)
    return np.unpackbits(data, bitorder="little").view(bool).nonzero()[0]


def trimmed(bits: int) -> tuple[Bitmap, int, int]:
    """Cut the empty margins from under 512 rows that hold a cell. Returns the rest, and its x and y."""
    top, bottom = ((bits & -bits).bit_length() - 1) // STRIDE, (bits.bit_length() - 1) // STRIDE
    columns = bits = bits >> top * STRIDE
    for shift, mask in _FOLDS[(bottom - top).bit_length()]:
        columns = columns >> shift | columns & mask
    left = (columns & -columns).bit_length() - 1
    return Bitmap(bits >> left, columns.bit_length() - left, bottom - top + 1), left, top
