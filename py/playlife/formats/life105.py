"""Life 1.05 files: blocks of `.` and `*`, each placed by a `#P` line."""

import re
from collections.abc import Sequence

import numpy as np

from playlife.errors import MAX_TREE_DEPTH, PatternError
from playlife.excerpt import excerpt
from playlife.formats.extent import too_deep, within_grid
from playlife.formats.notes import NOTE, integer, read_notes
from playlife.formats.text import Passage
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
    rows, xs, ys = [], [], []
    x = y = 0
    for line in map(str.strip, text.split("\n")):
        if line.startswith("#P") and line != "#P":
            x, y = map(integer, line[2:].split())
        elif line.startswith((".", "*")):
            if "*" in line:
                rows.append(line[: line.rindex("*") + 1])
                xs.append(x)
                ys.append(y)
            y += 1
    if not rows:
        return Quadtree.empty()
    left, top = min(xs), min(ys)
    reach = max(max(x + len(row) for x, row in zip(xs, rows, strict=True)) - left, max(ys) + 1 - top)
    if reach > 2**MAX_TREE_DEPTH:
        raise too_deep()
    starts = np.cumsum([0, *map(len, rows)])
    live = np.flatnonzero(np.frombuffer("".join(rows).encode("ascii"), np.uint8) == ord("*"))
    row = np.searchsorted(starts, live, side="right") - 1
    cells = np.array([[x - left for x in xs], [y - top for y in ys]], integer_type(reach)).T[row]
    cells[:, 0] += live - starts[row]
    return Quadtree.from_cells(cells).moved(left, top)
