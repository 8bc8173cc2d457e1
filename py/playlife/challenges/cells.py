"""Sets of live cells, and their JSON form. The sizes are checked while reading, since a link may hold anything."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from playlife.errors import PatternError
from playlife.quadtree import Quadtree, Rect

Cell = tuple[int, int]
Cells = frozenset[Cell]

MOST_CELLS = 5000
"""The most live cells in a start, a picture or an answer."""
FARTHEST = 10**6
"""The largest coordinate."""

_RUN = re.compile(r"([0-9]{0,7})([bo$])")
_LONGEST_RLE = 20 * MOST_CELLS


def too_large() -> PatternError:
    return PatternError(
        "This challenge would take too long to judge. A board has at most {count} cells, within {distance} of (0, 0).",
        count=f"{MOST_CELLS:,}",
        distance=f"{FARTHEST:,}",
    )


def wrong(key: str) -> PatternError:
    return PatternError("This challenge has a missing or wrong “{key}”.", key=key[:40])


def read_cells(data: object, key: str) -> Cells:
    """Read "RLE", {"rle": "RLE", "x": X, "y": Y}, or a list of those. `key` names it in an error."""
    cells: set[Cell] = set()
    pieces = data if isinstance(data, list) else [data]
    if len(pieces) > 100:
        raise too_large()
    for each in pieces:
        piece = each if isinstance(each, dict) else {"rle": each}
        rle, x, y = piece.get("rle"), piece.get("x", 0), piece.get("y", 0)
        if not isinstance(rle, str) or type(x) is not int or type(y) is not int:
            raise wrong(key)
        cells.update(_decoded(rle, x, y, key))
        if len(cells) > MOST_CELLS:
            raise too_large()
    return frozenset(cells)


def _decoded(rle: str, left: int, y: int, key: str) -> list[Cell]:
    if len(rle) > _LONGEST_RLE:
        raise too_large()
    body = "".join(rle.split()).removesuffix("!")
    if _RUN.sub("", body):
        raise wrong(key)
    cells: list[Cell] = []
    x = left
    for digits, tag in _RUN.findall(body):
        count = int(digits or 1)
        if tag == "o":
            if len(cells) + count > MOST_CELLS or max(abs(x), abs(x + count - 1), abs(y)) > FARTHEST:
                raise too_large()
            cells += [(x + step, y) for step in range(count)]
        x, y = (left, y + count) if tag == "$" else (x + count, y)
    return cells


def write_cells(cells: Iterable[Cell]) -> dict[str, Any]:
    """The JSON form that `read_cells` reads."""
    ordered = sorted(cells, key=lambda cell: cell[::-1])
    left, top, _, _ = bounds_of(ordered) or (0, 0, 0, 0)
    runs, x, y = [], left, top
    # The cells of one run are in one row, and their columns rise with their indices.
    for (row, _), group in groupby(enumerate(ordered), lambda item: (item[1][1], item[1][0] - item[0])):
        columns = [cell[0] for _, cell in group]
        runs += [(row - y, "$"), (columns[0] - (x if row == y else left), "b"), (len(columns), "o")]
        x, y = columns[-1] + 1, row
    rle = "".join(f"{count if count > 1 else ''}{tag}" for count, tag in runs if count)
    return {"rle": f"{rle}!", "x": left, "y": top}


def cells_of(tree: Quadtree) -> Cells:
    return frozenset((x, y) for x, y, _ in tree.cells().tolist()) if tree.population else frozenset()


def tree_of(cells: Iterable[Cell]) -> Quadtree:
    rows = list(cells)
    return Quadtree.from_cells(rows) if rows else Quadtree.empty()


def bounds_of(cells: Iterable[Cell]) -> Rect | None:
    rows = list(cells)
    if not rows:
        return None
    xs, ys = zip(*rows, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def inside(cells: Iterable[Cell], region: Rect) -> Cells:
    return frozenset(cell for cell in cells if region.holds(*cell))


def moved(cells: Iterable[Cell], dx: int, dy: int) -> Cells:
    return frozenset((x + dx, y + dy) for x, y in cells)


def normalised(cells: Cells) -> Cells:
    """Moved so that its first cell, in sorted order, is (0, 0)."""
    x, y = min(cells, default=(0, 0))
    return moved(cells, -x, -y)


def with_neighbours(cells: Cells) -> Cells:
    return frozenset((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1))
