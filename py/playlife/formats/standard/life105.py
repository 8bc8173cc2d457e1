"""The pictures of Life 1.05 and its kin: blocks of `.` and `*`, each placed by a `#P` line."""

from collections.abc import Iterator
from operator import add

import numpy as np

from playlife.errors import MAX_TREE_DEPTH
from playlife.formats.extent import too_deep
from playlife.formats.notes import integer
from playlife.formats.standard.leaves import Runs, single_cells, to_quadtree
from playlife.formats.standard.rows import chunks
from playlife.formats.text import whole_lines
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import integer_type


def cells(text: str, blank_is_row: bool) -> Quadtree:
    """Parse the pictures. To save memory the text is read twice: for its bounds, and then for its cells."""
    boxes = [
        (min(xs), min(ys), max(map(add, xs, map(len, rows))), max(ys) + 1)
        for rows, xs, ys in _live_rows(text, blank_is_row)
    ]
    if not boxes:
        return Quadtree.empty()
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top = min(lefts), min(tops)
    reach = max(max(rights) - left, max(bottoms) - top)
    if reach > 2**MAX_TREE_DEPTH:
        raise too_deep()

    def live_cells() -> Iterator[Runs]:
        for rows, xs, ys in _live_rows(text, blank_is_row):
            starts = np.cumsum([0, *map(len, rows)])
            corners = np.array([[x - left for x in xs], [y - top for y in ys]], integer_type(reach))
            for start, chars in chunks("".join(rows)):
                live = np.flatnonzero(chars == ord("*")) + start
                row = np.searchsorted(starts, live, side="right") - 1
                yield single_cells(corners[0, row] + (live - starts[row]), corners[1, row])

    return to_quadtree(live_cells(), may_overlap=True).moved(left, top)


def _live_rows(text: str, blank_is_row: bool) -> Iterator[tuple[list[str], list[int], list[int]]]:
    """Batches of the rows that have live cells, with the x and the y at which each starts."""
    x = y = 0
    in_block = False
    for lines in whole_lines(text):
        rows, xs, ys = [], [], []
        for line in map(str.strip, lines.removesuffix("\n").split("\n")):
            if line.startswith("#P") and line != "#P":
                x, y = map(integer, line[2:].split())
                in_block = False
            elif line.startswith((".", "*")):
                if "*" in line:
                    rows.append(line.rstrip("."))
                    xs.append(x)
                    ys.append(y)
                y, in_block = y + 1, True
            elif not line and blank_is_row and in_block:
                y += 1
        if rows:
            yield rows, xs, ys
