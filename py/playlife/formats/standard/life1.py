"""Reads Life 1.02 to 1.06 and Xlife, whose cells are pictures, coordinates or both.

`life105` parses the pictures and `life106` the coordinates.
"""

import re
import textwrap
from collections.abc import Sequence

from playlife.errors import PatternError
from playlife.formats.extent import within_grid
from playlife.formats.notes import NOTE, integer, numeral, read_notes
from playlife.formats.pasted.surrounding_text import warn_of_other_rule, warn_of_skipped_cells
from playlife.formats.standard import life105, life106
from playlife.formats.text import Passage
from playlife.quadtree import Quadtree
from playlife.rules import LIFE, parse_rule
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

_XLIFE, _UNNUMBERED = "Xlife", "1.0"
_STRICT = ("1.05", "1.06")  # In these versions a bad line is an error, and no other reader is tried.
_MINUS = "\N{MINUS SIGN}"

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
    r"\n[ \t]*+(#I[ \t]++\S++(?>[ \t]++[+-]?[0-9]++)*+|#B[ \t]++\S++)[ \t]*+$", re.MULTILINE
)
_CHAT = re.compile(r"(?>[ \t]*+(?![#.*0-9+-]).*+\n){1,100}+(?=[ \t]*+#)")
_XLIFE_NOTE = re.compile(r"\s*+#[NOCDRrU]\s")
_BEYOND_BITS = re.compile(r"\n[ \t]*+(?!#)[01 ,\t]*+[2-9-]")


def read(passage: Passage, rule_files: Sequence[str] = ()) -> Snapshot | None:
    """Read the pattern. Returns None if the text neither starts with `#Life` nor looks like Xlife."""
    lines = Passage("\n" + passage.text, passage.first_line - 1)
    declared = _VERSION.match(lines.text)
    version = (declared[1] or _UNNUMBERED) if declared else _XLIFE
    first_cells = _FIRST_CELLS.search(lines.text)
    is_list = bool(first_cells and _PAIR_LINE.match(first_cells[1].replace(_MINUS, "-")))
    if version not in _STRICT:
        _check_unstructured(lines)
        if first_cells is None or (version == _XLIFE and not _is_xlife(lines.text, is_list)):
            return None
    plain = lines.text.replace(_MINUS, "-") if is_list else _in_dots_and_stars(lines.text)
    mixed = (_NOT_OF_A_LIST if is_list else _NOT_OF_A_PICTURE).search(plain)
    if mixed and (fault := _OF_NEITHER.search(plain)):
        if version in _STRICT or _is_nothing_else(plain, version, is_list):
            line = Passage(plain, lines.first_line).line_at(fault.start(1))
            raise _faulty_line(line, fault[1], is_list or version == "1.06")
        return None
    cells = _cells(plain, is_list, bool(mixed), blank_is_row=version == _XLIFE)
    return within_grid(_with_notes(cells, NOTE.findall(lines.text), version, is_list, rule_files))


def read_under_chat(passage: Passage, rule_files: Sequence[str] = ()) -> Snapshot | None:
    """Like `read`, but skips any chat above the pattern."""
    chat = _CHAT.match(passage.text)
    start = chat.end() if chat else 0
    pattern = read(passage.after(start), rule_files)
    above = passage.part(0, start)
    return pattern and warn_of_skipped_cells(warn_of_other_rule(pattern, above), above)


def _is_nothing_else(text: str, version: str, is_list: bool) -> bool:
    """Whether the text can only be this format. A single faulty picture could be a diagram with comments."""
    sections = len(_SECTION.findall(text))
    return (version != _XLIFE or sections > 0) if is_list else sections > 1


def _is_xlife(text: str, is_list: bool) -> bool:
    """Whether the text is Xlife: it has a section line, or coordinates that cannot be a 0/1 matrix."""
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
    """Rewrite pictures that use `O` for a live cell, or a space for a dead one, with `*` and `.`."""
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
    """Add the offset of each `#R x y` section to the coordinates below it."""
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


def _with_notes(
    cells: Quadtree, notes: list[str], version: str, is_list: bool, rule_files: Sequence[str]
) -> Snapshot:
    if is_list or version == _XLIFE:  # Here `#R` may open a section.
        notes = [note for note in notes if not (note.startswith("#R") and _SECTION.match("\n" + note))]
    fields, comments = read_notes(notes, "RrNO" if version in _STRICT else "RrUNO")
    named = next((fields[letter] for letter in "RrU" if letter in fields), None)
    rule = LIFE if named is None else parse_rule(named, rule_files)
    # Up to Life 1.05, `#N` means "normal rule" and is not a name.
    name = fields.get("N", "") if version in (_XLIFE, "1.06") else ""
    return Snapshot(cells, rule, name=name, author=fields.get("O", ""), comments=comments)


def _faulty_line(line: int, text: str, is_list: bool) -> PatternError:
    return PatternError(
        "Line {line}: “{text}” is not a pair of whole numbers such as “-1 2”."
        if is_list
        else "Line {line}: “{text}” is neither a row of “.” and “*” nor a position such as “#P -1 2”.",
        line=line,
        text=excerpt(text),
    )
