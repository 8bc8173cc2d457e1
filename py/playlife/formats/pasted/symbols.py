"""The symbols that people draw cells with, and which of them a board uses for alive and for dead."""

import textwrap

import numpy as np

from playlife.errors import PatternError, PatternWarning
from playlife.formats.standard.rows import row_widths
from playlife.formats.text import Passage
from playlife.text.excerpt import excerpt

LIVE = "Oo*Xx#@■█●◼◾▪▓▇◆★⬛⚫🟩🟥🟦🟨🟧🟪🟫🟢🔴🔵"
DEAD = "._·□…-◻◽▫░○◯〇◇☆⬜⚪口"
MARKS = LIVE + DEAD
Rows = tuple[str, tuple[PatternWarning, ...]]
"""A line of 0 and 1 for each row, and any doubts about them."""

_BLACK = "⬛⚫"  # On a dark screen these are the background.
_MIXABLE = "Oo*Xx■█●"
_SEPARATORS = ",;|"


def drawn_rows(drawing: Passage) -> Rows:
    """Read rows that have a symbol for each cell. A line that is only `!` stands for a comment."""
    text = _without_separators(drawing.text).replace("\n!", "")
    if "b" in text and "\n" in text.strip() and not text.strip("bo \t\n"):  # The letters of RLE.
        text = text.replace("b", ".")
    used = [mark for mark in MARKS + "1" if mark in text]
    if "0" in text and not any(mark in DEAD for mark in used):  # Beside a dead mark, it may be a mistyped O.
        used.append("0")
    if sum(map(text.count, [*used, " ", "\t", "\n"])) < len(text):
        stray = text.translate(str.maketrans("", "", "".join(used) + " \t\n"))[0]
        raise PatternError(
            "Line {line}: “{mark}” is not a cell. Draw dead cells as “.” and live ones as “O”.",
            line=drawing.line_at(drawing.text.replace("\n!", "\n ").find(stray)),
            mark=excerpt(stray),
        )
    live, warnings = _live_marks(text, used, drawing)
    table = {mark: "1" if mark in live else "0" for mark in used} | {"…": "000"}
    rows = text.translate(str.maketrans(table)).strip("\n")
    if any(mark in used for mark in "█▓░") and (narrow := _halved(rows)):
        rows = narrow
        if "░" not in used:
            warnings += (PatternWarning("Each cell was read as two characters wide."),)
    return _without_spaces(rows, drawing), warnings


def _without_separators(text: str) -> str:
    """Remove a frame of `|`, and the commas or bars between cells. An empty field is dead."""
    separator = next((mark for mark in _SEPARATORS if mark in text), None)
    if separator is None:
        return text
    rows = [line.strip() for line in text.split("\n") if not is_ruler(line)]
    rows = [row[1:-1] if row[:1] == row[-1:] == "|" else row for row in rows]
    if not any(separator in row for row in rows):
        return "\n".join(rows)
    fields = [[field.strip() or "." for field in row.split(separator)] if row else [] for row in rows]
    if any(len(field) > 1 for row in fields for field in row):
        return text
    return "\n".join(map("".join, fields))


def is_ruler(line: str) -> bool:
    """Whether the line is the edge of a frame, such as `+---+`."""
    return "+-" in line and not line.strip("+- \t")


def _live_marks(text: str, used: list[str], drawing: Passage) -> tuple[list[str], tuple[PatternWarning, ...]]:
    """Choose the marks that mean alive. Two are refused if one could mean dead, or a `#` could start a comment."""
    live = [mark for mark in used if mark in LIVE + "1"]
    dead = [mark for mark in used if mark not in live]
    black = [mark for mark in live if mark in _BLACK]
    if len(live) == 2 and len(black) == 1 and not dead:
        return [mark for mark in live if mark not in black], ()
    if black == live and len(live) == len(dead) == 1 and text.count(live[0]) > text.count(dead[0]):
        rows = text.replace(" ", "").split()
        if dead[0] not in rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows):
            live, dead = dead, live
        return live, (
            PatternWarning("“{live}” was read as alive, and “{dead}” as dead.", live=live[0], dead=dead[0]),
        )
    if len(live) > 1 and (not dead or not set(live) <= set(_MIXABLE)):
        one, other = sorted(live, key=drawing.text.find)[:2]
        raise PatternError(
            "Line {line}: both “{one}” and “{other}” could mean alive. Use “O” for alive and “.” for dead.",
            line=drawing.line_at(drawing.text.find(other)),
            one=one,
            other=other,
        )
    return live, ()


def _halved(rows: str) -> str | None:
    """The rows with one character a cell, if every cell is drawn twice to look square in a terminal."""
    lines = [line.rstrip() for line in textwrap.dedent(rows).split("\n")]
    if any(line[::2] != line[1::2] for line in lines):
        return None
    narrow = "\n".join(line[::2] for line in lines)
    if "0" not in narrow and " " not in narrow:
        return None
    return narrow.replace(" ", "0")


def _without_spaces(rows: str, drawing: Passage) -> str:
    """Remove indentation and gaps between cells. In a diagram with no dead mark, spaces are dead cells."""
    if " " not in rows and "\t" not in rows:
        return rows
    rows = textwrap.dedent("\n".join(map(str.rstrip, rows.split("\n")))).strip("\n")
    lines = rows.split("\n")
    if "0" not in rows:
        gaps_only = "1 " in rows and not any("1" in line[1::2] for line in lines)
        if "\t" not in rows and not gaps_only:
            return rows.replace(" ", "0")
    else:
        packed = rows.replace(" ", "").replace("\t", "")
        widths = row_widths(packed)
        aligned = np.isin(widths, (0, widths.max())).all() or not any(
            line.lstrip("\t").startswith(" ") for line in lines
        )
        shape = rows.replace("0", "1").replace("\t", " ")
        if aligned and not ("1 " in shape and ("11" in shape or "1  " in shape)):
            return packed
    lines = drawing.text.split("\n")
    gaps = [number for number, line in enumerate(lines) if len(line.split()) > 1]
    indents = [number for number, line in enumerate(lines) if line[:1].isspace()]
    raise PatternError(
        "Line {line}: a space here could be a dead cell or only a gap. Draw every dead cell as “.”.",
        line=drawing.first_line + [*gaps, *indents, 0][0],
    )
