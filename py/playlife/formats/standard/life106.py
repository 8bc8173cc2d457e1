"""Life 1.06 files: a line `x y` for each live cell."""

import re
from collections.abc import Iterator

import numpy as np

from playlife.errors import MAX_INPUT_BYTES, MAX_TREE_DEPTH, PatternError
from playlife.formats.extent import too_deep
from playlife.formats.notes import NOTE, integer, numeral
from playlife.formats.standard.leaves import single_cells, to_quadtree
from playlife.formats.text import whole_lines
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import Integers, integer_type
from playlife.snapshot import Snapshot

_BEYOND_64_BITS = re.compile(r"[0-9]{18}")
_HEADER = "#Life 1.06\n"
_SHORTEST_LINE = len("0 0\n")
_CELLS_AT_ONCE = 1 << 16


def write(pattern: Snapshot) -> str:
    if pattern.cells.population * _SHORTEST_LINE > MAX_INPUT_BYTES:
        raise _too_big()
    if box := pattern.cells.bounds:
        if max(box.width, box.height) > 2**MAX_TREE_DEPTH:
            raise too_deep()
        for edge in (box.x, box.y, box.right - 1, box.bottom - 1):
            numeral(edge)
    pairs, parts, size = pattern.cells.cells()[:, :2], [_HEADER], len(_HEADER)
    for start in range(0, len(pairs), _CELLS_AT_ONCE):
        some = pairs[start : start + _CELLS_AT_ONCE]
        parts.append("%d %d\n" * len(some) % tuple(some.ravel().tolist()))
        size += len(parts[-1])
        if size > MAX_INPUT_BYTES:
            raise _too_big()
    return "".join(parts)


def cells(text: str) -> Quadtree:
    """Parse the coordinates. To save memory the lines are read twice: for their bounds, and then for the cells."""
    lines = NOTE.sub("", text).replace(",", " ").strip()
    boxes = [(*pairs.min(axis=0).tolist(), *pairs.max(axis=0).tolist()) for pairs in _pairs(lines)]
    if not boxes:
        return Quadtree.empty()
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top = min(lefts), min(tops)
    if max(max(rights) - left, max(bottoms) - top) >= 2**MAX_TREE_DEPTH:
        raise too_deep()
    kind = integer_type(2 * max(abs(edge) for box in boxes for edge in box))
    placed = (pairs.astype(kind) - np.array([left, top], kind) for pairs in _pairs(lines))
    return to_quadtree((single_cells(*pairs.T) for pairs in placed), may_overlap=True).moved(left, top)


def _pairs(lines: str) -> Iterator[Integers]:
    for numbers in filter(str.strip, whole_lines(lines)):
        if _BEYOND_64_BITS.search(numbers):
            yield np.array([integer(number) for number in numbers.split()], object).reshape(-1, 2)
        else:
            yield np.fromstring(numbers, np.int64, sep=" ").reshape(-1, 2)


def _too_big() -> PatternError:
    return PatternError(
        "As Life 1.06 the pattern would be over the size limit of {limit} MiB. Use RLE or macrocell.",
        limit=MAX_INPUT_BYTES >> 20,
    )
