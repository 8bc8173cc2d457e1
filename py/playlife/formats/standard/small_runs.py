"""The RLE data of a small two-state pattern, read and written with string operations. `runs` does the rest."""

import re

import numpy as np

from playlife.quadtree import Quadtree
from playlife.quadtree.bitmap import SIDE, STRIDE, Bitmap

_DIGITS = b"0123456789"
_LONG_COUNT = re.compile(rb"([0-9]{2,}+[bo$])")
_REPEATED = re.compile(r"(bb++|oo++|\$\$++)")
_SHORTENED = {tag * count: f"{count}{tag}" for tag in "bo$" for count in range(1, SIDE + 1)}
_EXPANDED = {item.encode(): run.encode() for run, item in _SHORTENED.items()}
_TO_DIGITS, _TO_TAGS = bytes.maketrans(b"bo", b"01"), str.maketrans("01", "bo")
_TO_NINES = bytes.maketrans(_DIGITS, b"9" * len(_DIGITS))
_TO_COUNTS = bytes.maketrans(_DIGITS + b"bo$", bytes([*range(10), 1, 1, 1]))


def read(data: str, x: int, y: int) -> Quadtree | None:
    """The cells of data that starts at (x, y). None unless it is small, faultless and has a live cell."""
    if len(data) > SIDE * STRIDE or "o" not in data or not data.isascii():
        return None
    items = data.encode().replace(b"\n", b"")
    if items.translate(None, _DIGITS + b"bo$") or items[-1] in _DIGITS:
        return None
    if b"99" in items.translate(_TO_NINES):
        pieces = _LONG_COUNT.split(items)
        try:
            pieces[1::2] = map(_EXPANDED.__getitem__, pieces[1::2])
        except KeyError:
            return None
        items = b"".join(pieces)
    if b"0" in items:
        return None
    # Each count is now one digit, so the byte before a tag says how often to repeat it.
    counts = np.frombuffer(b"\1" + items[:-1].translate(_TO_COUNTS), np.uint8)
    tags = np.frombuffer(items, np.uint8).repeat(counts).tobytes()
    rows = tags.translate(_TO_DIGITS, _DIGITS)[::-1].split(b"$")
    if len(rows) > SIDE or max(map(len, rows)) > SIDE:
        return None
    bits = 0
    for row in rows:
        bits = bits << STRIDE | int(row or b"0", 2)
    return Quadtree.from_bits(bits, x, y)


def write(bitmap: Bitmap) -> str:
    """The data on one line, without its `!`."""
    cells, width = f"{bitmap.bits:b}"[::-1].translate(_TO_TAGS), bitmap.width
    rows = [cells[start : start + width].rstrip("b") for start in range(0, len(cells), STRIDE)]
    pieces = _REPEATED.split("$".join(rows))
    pieces[1::2] = map(_SHORTENED.__getitem__, pieces[1::2])
    return "".join(pieces)
