"""Life 1.06 files: a line `x y` for each live cell."""

import re
from collections.abc import Sequence

import numpy as np

from playlife.errors import MAX_INPUT_BYTES, MAX_TREE_DEPTH, PatternError
from playlife.excerpt import excerpt
from playlife.formats.extent import too_deep, within_grid
from playlife.formats.notes import NOTE, integer, read_notes
from playlife.formats.text import Passage
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree
from playlife.rules import LIFE, parse_rule

_FAULTY_LINE = re.compile(
    r"""\n (?! [ \t]*+
        (?: [+-]?[0-9]++ (?:[ \t]*+,[ \t]*+|[ \t]++) [+-]?[0-9]++ [ \t]*+ | \#.* )?
        (?:\n|\Z) ) (.*)""",
    re.VERBOSE,
)
_SHORTEST_LINE = len("0 0\n")
_CELLS_AT_ONCE = 1 << 16


def read(passage: Passage, rule_files: Sequence[str] = ()) -> Pattern:
    """The pattern in a text that starts with `#Life 1.06`."""
    text = passage.text.replace("\N{MINUS SIGN}", "-")
    if fault := _FAULTY_LINE.search(text):
        raise PatternError(
            "Line {line}: “{text}” is not a pair of whole numbers such as “-1 2”.",
            line=passage.line_at(fault.start(1)),
            text=excerpt(fault[1]),
        )
    # The format has no rule, but Golly obeys a `#R` line as in Life 1.05.
    fields, comments = read_notes(NOTE.findall(text), "RNO")
    rule = parse_rule(fields["R"], rule_files) if "R" in fields else LIFE
    cells = _cells(NOTE.sub("", text).replace(",", " ").strip())
    return within_grid(Pattern(cells, rule, 0, fields.get("N", ""), fields.get("O", ""), comments))


def write(pattern: Pattern) -> str:
    if pattern.cells.population * _SHORTEST_LINE > MAX_INPUT_BYTES:
        raise _too_big()
    pairs, parts, size = pattern.cells.cells()[:, :2], ["#Life 1.06\n"], 0
    for start in range(0, len(pairs), _CELLS_AT_ONCE):
        some = pairs[start : start + _CELLS_AT_ONCE]
        parts.append("%d %d\n" * len(some) % tuple(some.ravel().tolist()))
        size += len(parts[-1])
        if size > MAX_INPUT_BYTES:
            raise _too_big()
    return "".join(parts)


def _cells(numbers: str) -> Quadtree:
    if not numbers:
        return Quadtree.empty()
    if not re.search(r"[0-9]{18}", numbers):
        return Quadtree.from_cells(np.fromstring(numbers, np.int64, sep=" ").reshape(-1, 2))
    pairs = np.array([integer(number) for number in numbers.split()], object).reshape(-1, 2)
    if (pairs.max(axis=0) - pairs.min(axis=0)).max() >= 2**MAX_TREE_DEPTH:
        raise too_deep()
    return Quadtree.from_cells(pairs)


def _too_big() -> PatternError:
    return PatternError(
        "As Life 1.06 the pattern would be over the size limit of {limit} MiB. Use RLE or macrocell.",
        limit=MAX_INPUT_BYTES >> 20,
    )
