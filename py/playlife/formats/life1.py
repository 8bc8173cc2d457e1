"""Life 1.02 to 1.06, and Xlife, from which they come: `#` lines, and cells as pictures, as coordinates or as both.

`life105` reads the pictures and `life106` the coordinates.
"""

import re
import textwrap
from collections.abc import Sequence

from playlife.errors import PatternError
from playlife.excerpt import excerpt
from playlife.formats import life105, life106
from playlife.formats.extent import within_grid
from playlife.formats.notes import NOTE, integer, numeral, read_notes
from playlife.formats.text import Passage
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree
from playlife.rules import LIFE, Rule, parse_rule

_PLACE = r"[ \t]*+[+-]?[0-9]++[ \t]++[+-]?[0-9]++"
_PAIR = r"[+-]?[0-9]++(?:[ \t]*+,[ \t]*+|[ \t]++)[+-]?[0-9]++"
_PICTURE_LINE = rf"[.*]*+|#P(?:{_PLACE})?|#(?!P).*"


def _line_other_than(allowed: str) -> re.Pattern[str]:
    return re.compile(rf"\n(?![ \t]*+(?:{allowed})[ \t]*+(?:\n|\Z))(.*)")


_NOT_OF_A_PICTURE = _line_other_than(_PICTURE_LINE)
_NOT_OF_A_LIST = _line_other_than(f"{_PAIR}|#.*|")
_OF_NEITHER = _line_other_than(f"{_PAIR}|{_PICTURE_LINE}")
_FIRST_CELLS = re.compile(r"\n[ \t]*+([^#\s].*)")
_PAIR_LINE = re.compile(rf"^[ \t]*+{_PAIR}[ \t]*+$", re.MULTILINE)
_ROW_LINE = re.compile(r"^[ \t]*+[.*Oo][.*Oo \t]*+$", re.MULTILINE)
_VERSION = re.compile(r"\s*+#Life\s?(1\.0[0-9])?", re.IGNORECASE)
_SECTION = re.compile(rf"\n[ \t]*+#[APR]({_PLACE})?[ \t]*+$", re.MULTILINE)
_STRUCTURE = re.compile(
    r"\n[ \t]*+(#I[ \t]++\S++(?:[ \t]++[+-]?[0-9]++)*+|#B[ \t]++\S++)[ \t]*+$", re.MULTILINE
)
_XLIFE_NOTE = re.compile(r"\s*+#[NOCDRrU]\s")
_BEYOND_BITS = re.compile(r"\n[ \t]*+(?!#)[01 ,\t]*+[2-9-]")


def read(passage: Passage, rule_files: Sequence[str] = ()) -> Pattern | None:
    """The pattern, or None if the text neither starts with `#Life` nor has Xlife's lines."""
    lines = Passage("\n" + passage.text.replace("\N{MINUS SIGN}", "-"), passage.first_line - 1)
    declared = _VERSION.match(lines.text)
    is_recent = declared is not None and declared[1] in ("1.05", "1.06")
    first = _FIRST_CELLS.search(lines.text)
    is_list = bool(_PAIR_LINE.match(first[1])) if first else declared is not None and declared[1] == "1.06"
    if not is_recent:
        _check_unstructured(lines)
        if not (declared or _is_xlife(lines.text, is_list)):
            return None
    if not is_list:
        lines = Passage(_in_dots_and_stars(lines.text), lines.first_line)
    mixed = (_NOT_OF_A_LIST if is_list else _NOT_OF_A_PICTURE).search(lines.text)
    if mixed and (fault := _OF_NEITHER.search(lines.text)):
        if is_recent or (is_list and declared) or len(_SECTION.findall(lines.text)) > (not is_list):
            raise _faulty_line(lines.line_at(fault.start(1)), fault[1], is_list)
        return None  # It may yet be a diagram or a matrix under a few notes.
    if first is None and not is_recent:
        return None
    notes = NOTE.findall(lines.text)
    if is_list or not declared:  # Here `#R` may open a section.
        notes = [note for note in notes if not (note.startswith("#R") and _SECTION.match("\n" + note))]
    fields, comments = read_notes(notes, "RrUNO" if not is_recent else "RrNO")
    # Up to Life 1.05, `#N` is no name: it stands for the normal rule.
    name = "" if declared and declared[1] != "1.06" else fields.get("N", "")
    cells = _cells(lines.text, is_list, bool(mixed), blank_is_row=not declared)
    return within_grid(Pattern(cells, _rule(fields, rule_files), 0, name, fields.get("O", ""), comments))


def _is_xlife(text: str, is_list: bool) -> bool:
    """Without a section's line, a list must show that it is no matrix."""
    return bool(_SECTION.search(text) or (is_list and _XLIFE_NOTE.match(text) and _BEYOND_BITS.search(text)))


def _check_unstructured(lines: Passage) -> None:
    found = _STRUCTURE.search(lines.text)
    if found and (":" in found[1] or re.search(r"[0-9]\Z", found[1]) or _SECTION.search(lines.text)):
        raise PatternError(
            "Line {line}: “{text}” builds an Xlife pattern from parts, which is not supported.",
            line=lines.line_at(found.start(1)),
            text=excerpt(found[1]),
        )


def _in_dots_and_stars(text: str) -> str:
    """Some pictures have `O` for a live cell, or a space for a dead one."""
    if re.search(r"\n[ \t]*+\.++\*", text[:10_000]):
        return text
    rows = "\n".join(_ROW_LINE.findall(text))
    marks = {mark: "*" for mark in "Oo" if mark in rows and "*" not in rows}
    if "." not in rows and re.search(r" [*Oo]", textwrap.dedent(rows)):
        marks[" "] = "."
    table = str.maketrans(marks)
    return _ROW_LINE.sub(lambda row: row[0].translate(table), text) if marks else text


def _cells(text: str, is_list: bool, mixed: bool, blank_is_row: bool) -> Quadtree:
    if not mixed:
        return life106.cells(_with_offsets(text)) if is_list else life105.cells(text, blank_is_row)
    listed = life106.cells(_with_offsets(_ROW_LINE.sub("", text)))
    return life105.cells(text, blank_is_row).combined(listed, "or")


def _with_offsets(text: str) -> str:
    """The coordinates of an `#R x y` section are counted from that cell."""
    if not re.search(rf"#R{_PLACE}", text):
        return text
    lines, left, top = [], 0, 0
    for line in text.split("\n"):
        if section := _SECTION.match("\n" + line):
            left, top = map(integer, section[1].split()) if section[1] and "R" in line else (0, 0)
        elif _PAIR_LINE.match(line):
            x, y = map(integer, line.replace(",", " ").split())
            lines.append(f"{numeral(x + left)} {numeral(y + top)}")
    return "\n".join(lines)


def _rule(fields: dict[str, str], rule_files: Sequence[str]) -> Rule:
    named = next((fields[letter] for letter in "RrU" if letter in fields), None)
    return LIFE if named is None else parse_rule(named, rule_files)


def _faulty_line(line: int, text: str, is_list: bool) -> PatternError:
    return PatternError(
        "Line {line}: “{text}” is not a pair of whole numbers such as “-1 2”."
        if is_list
        else "Line {line}: “{text}” is neither a row of “.” and “*” nor a position such as “#P -1 2”.",
        line=line,
        text=excerpt(text),
    )
