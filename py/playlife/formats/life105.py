"""Life 1.05 files: blocks of `.` and `*`, each placed by a `#P` line."""

import re
from collections.abc import Iterator, Sequence
from operator import add

import numpy as np

from playlife.errors import MAX_TREE_DEPTH, PatternError
from playlife.excerpt import excerpt
from playlife.formats.extent import too_deep, within_grid
from playlife.formats.leaves import Runs, single_cells, to_quadtree
from playlife.formats.notes import NOTE, integer, read_notes
from playlife.formats.rows import chunks
from playlife.formats.text import Passage, whole_lines
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import integer_type
from playlife.rules import LIFE, parse_rule

_FAULTY_LINE = re.compile(
    r"""\n (?! [ \t]*+
        (?: [.*]*+ | \#P (?:[ \t]*+[+-]?[0-9]++ [ \t]++[+-]?[0-9]++)? | \#(?!P).* )
        [ \t]*+ (?:\n|\Z) ) (.*)""",
    re.VERBOSE,
)


def read(passage: Passage, rule_files: Sequence[str] = ()) -> Pattern:
    """The pattern in a text that starts with `#Life 1.05`."""
    # Here `#N` is no name: it stands for the normal rule.
    fields, comments = read_notes(NOTE.findall(passage.text), "RNO")
    rule = parse_rule(fields["R"], rule_files) if "R" in fields else LIFE
    if fault := _FAULTY_LINE.search(passage.text):
        raise PatternError(
            "Line {line}: “{text}” is neither a row of “.” and “*” nor a position such as “#P -1 2”.",
            line=passage.line_at(fault.start(1)),
            text=excerpt(fault[1]),
        )
    return within_grid(Pattern(_cells(passage.text), rule, author=fields.get("O", ""), comments=comments))


def _cells(text: str) -> Quadtree:
    """The text is read twice, first for its box, so that its rows are never all held at once."""
    boxes = [
        (min(xs), min(ys), max(map(add, xs, map(len, rows))), max(ys) + 1)
        for rows, xs, ys in _live_rows(text)
    ]
    if not boxes:
        return Quadtree.empty()
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top = min(lefts), min(tops)
    reach = max(max(rights) - left, max(bottoms) - top)
    if reach > 2**MAX_TREE_DEPTH:
        raise too_deep()

    def live_cells() -> Iterator[Runs]:
        for rows, xs, ys in _live_rows(text):
            starts = np.cumsum([0, *map(len, rows)])
            corners = np.array([[x - left for x in xs], [y - top for y in ys]], integer_type(reach))
            for start, chars in chunks("".join(rows)):
                live = np.flatnonzero(chars == ord("*")) + start
                row = np.searchsorted(starts, live, side="right") - 1
                yield single_cells(corners[0, row] + (live - starts[row]), corners[1, row])

    return to_quadtree(live_cells(), may_overlap=True).moved(left, top)


def _live_rows(text: str) -> Iterator[tuple[list[str], list[int], list[int]]]:
    """Batches of the rows that have live cells, with the x and the y at which each starts."""
    x = y = 0
    for lines in whole_lines(text):
        rows, xs, ys = [], [], []
        for line in map(str.strip, lines.split("\n")):
            if line.startswith("#P") and line != "#P":
                x, y = map(integer, line[2:].split())
            elif line.startswith((".", "*")):
                if "*" in line:
                    rows.append(line.rstrip("."))
                    xs.append(x)
                    ys.append(y)
                y += 1
        if rows:
            yield rows, xs, ys
