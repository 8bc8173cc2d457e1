"""Apgcodes, such as `xq4_153`: strips five rows high, with a character for each column."""

import re
from collections.abc import Sequence

import numpy as np

from playlife.errors import MAX_LINK_BYTES, PatternError
from playlife.formats.pasted.surrounding_text import apply_surrounding_text
from playlife.formats.standard.leaves import single_cells, to_quadtree
from playlife.formats.text import Passage
from playlife.quadtree import Quadtree
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

_CODE = re.compile(
    r"(?:^|(?<=[\u3000-\uffff]))[ \t\"']*+"  # It has a line to itself, or stands in Chinese text.
    r"(?P<code>(?P<kind>x[spq][0-9]++|yl[0-9]++|ov|zz)_(?P<data>[^\s\"'\u3000-\uffff]*+))"
    r"[ \t\"']*+(?:$|[\u3000-\uffff].*+)",
    re.MULTILINE | re.IGNORECASE | re.ASCII,
)
_STRIPS = re.compile(r"(?>[0-9a-xz]|y[0-9a-z])++")
_STRIP_HEIGHT = 5
_W, _X, _Y, _Z = (int(letter, 36) for letter in "wxyz")


def read(passage: Passage, rule_files: Sequence[str] = ()) -> Snapshot | None:
    """Read an apgcode. Returns None if no line of the text is one."""
    found = _CODE.search(passage.text) if "_" in passage.text else None
    if found is None:
        return None
    code, kind, data = (found[part].lower() for part in ("code", "kind", "data"))
    if more := re.compile(r"\S").search(passage.text, found.end()):
        raise PatternError(
            "Line {line}: more text follows the apgcode. Give one code, on one line.",
            line=passage.line_at(more.start()),
        )
    if not kind.startswith("x"):
        raise PatternError(
            "The apgcode “{code}” holds no cells. Only those that start with xs, xp or xq do.",
            code=excerpt(code),
        )
    if len(code) > MAX_LINK_BYTES:
        raise PatternError("The apgcode is over the size limit of {limit} MiB.", limit=MAX_LINK_BYTES >> 20)
    if not _STRIPS.fullmatch(data):
        raise PatternError(
            "The apgcode “{code}” is cut off, or has more than digits and letters after its “_”.",
            code=excerpt(code),
        )
    cells = _cells(data)
    if kind.startswith("xs") and kind != f"xs{cells.population}":
        raise PatternError(
            "The apgcode “{code}” is cut off or mistyped: its population is {count}, not what its prefix says.",
            code=excerpt(code),
            count=cells.population,
        )
    return apply_surrounding_text(
        Snapshot(cells, name=excerpt(code)), passage.part(0, found.start()), Passage(""), rule_files
    )


def _cells(data: str) -> Quadtree:
    chars = np.frombuffer(data.encode("ascii"), np.uint8).astype(np.int64)
    values = chars - np.where(chars >= ord("a"), ord("a") - 10, ord("0"))
    # In a run of y's, every second one is the count of the one before.
    places = np.arange(len(values))
    opens_gap = (places - np.maximum.accumulate(np.where(values == _Y, -1, places))) % 2 == 1
    is_count = np.roll(opens_gap, 1)
    widths = np.select([is_count, opens_gap, values == _W, values == _X], [values, 4, 2, 3], 1)
    is_break = (values == _Z) & ~is_count
    ends = np.cumsum(widths)
    xs = ends - 1 - np.maximum.accumulate(np.where(is_break, ends, 0))
    columns = np.where(is_count | (values >= _W), 0, values)
    live, bits = np.nonzero(columns[:, None] >> np.arange(_STRIP_HEIGHT) & 1)
    return to_quadtree(
        [single_cells(xs[live], np.cumsum(is_break, dtype=np.int64)[live] * _STRIP_HEIGHT + bits)]
    )
