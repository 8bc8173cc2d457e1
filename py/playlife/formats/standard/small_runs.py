"""The RLE data of a small two-state pattern, read and written with string operations. `runs` does the rest."""

import re

from playlife.quadtree import Quadtree
from playlife.quadtree.bitmap import SIDE, STRIDE, Bitmap

_PLAIN = re.compile(r"[0-9bo$\n]*+")
_COUNTED = re.compile(r"([0-9]++[bo$]?)")
_REPEATED = re.compile(r"(bb++|oo++|\$\$++)")
_EXPANDED = {f"{count}{tag}": tag * count for tag in "bo$" for count in range(1, SIDE + 1)}
_SHORTENED = {run: item for item, run in _EXPANDED.items()}
_TO_DIGITS, _TO_TAGS = bytes.maketrans(b"bo", b"01"), str.maketrans("01", "bo")


def read(data: str, x: int, y: int) -> Quadtree | None:
    """The cells of data that starts at (x, y). None unless it is small, faultless and has a live cell."""
    if len(data) > SIDE * STRIDE or "o" not in data or not _PLAIN.fullmatch(data):
        return None
    pieces = _COUNTED.split(data.replace("\n", ""))
    try:
        pieces[1::2] = map(_EXPANDED.__getitem__, pieces[1::2])
    except KeyError:
        return None
    rows = "".join(pieces).encode().translate(_TO_DIGITS)[::-1].split(b"$")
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
