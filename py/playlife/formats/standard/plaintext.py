"""Plaintext (.cells) files, and the diagrams that people draw in the same way."""

import re
import textwrap
from collections.abc import Sequence

import numpy as np

from playlife.errors import MAX_INPUT_BYTES, PatternError
from playlife.formats.notes import write_notes
from playlife.formats.pasted.surrounding_text import apply_surrounding_text
from playlife.formats.standard.rows import MAX_TITLE_LINES, row_widths, to_cells
from playlife.formats.text import Passage
from playlife.quadtree import Quadtree, Rect
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

# Golly breaks a longer line in two, and so would misread it.
_MAX_WIDTH = 19_999

_LIVE, _DEAD = "Oo*Xx#■█●", "._·□…-"
_PLAIN = str.maketrans(dict.fromkeys(_LIVE, "O") | dict.fromkeys(_DEAD, ".") | {"…": "..."})
_ROW = re.compile(rf"[ \t{_LIVE}{_DEAD}]*+")
_NO_ROW = re.compile(rf"^(?!{_ROW.pattern}$).*", re.MULTILINE)
COMMENT = re.compile(r"\n[ \t]*+!(.*)")
# Replaces a comment line, so that errors still give the right line numbers.
_GONE = "\n!"
_NOTE = re.compile(r"[ \t]*+#[CcDNRr] ")
_TOP_COMMENTS = re.compile(r"(?:\s*+!.*+)*+")
_RLE_LETTERS_ROW = re.compile(r"\n[ \tbo]*+$", re.MULTILINE)
_SAMPLED_LINES = 100
_LETTERS = re.compile(r"[^\W\d_]++")


def read(passage: Passage, rule_files: Sequence[str] = ()) -> Snapshot | None:
    """Read a plaintext file or diagram. Returns None if the text is neither."""
    text = "\n" + passage.text
    declared = text.lstrip().startswith("!")
    notes = [note.strip() for note in COMMENT.findall(text)]
    lines = Passage(_without_rle_letters(COMMENT.sub(_GONE, text)), passage.first_line - 1)
    body = lines if declared else _below_titles(lines)
    drawing, afterword = _split(body, declared)
    rows = drawing.text.replace(_GONE, "").translate(_PLAIN).strip("\n")
    if not declared and not _is_drawing(rows, among_words=body is not lines or afterword):
        return None
    if not rows.strip():
        raise PatternError("There is no pattern in the input.")
    _check_marks(drawing, has_dead="." in rows)
    pattern = with_notes(to_cells(_without_spaces(rows, drawing), "O"), notes)
    above = top_comments(passage) if declared else lines.part(0, len(lines.text) - len(body.text))
    return apply_surrounding_text(
        pattern, above, body.after(len(drawing.text)) if afterword else Passage(""), rule_files
    )


def top_comments(passage: Passage) -> Passage:
    comments = _TOP_COMMENTS.match(passage.text)
    assert comments
    return passage.part(0, comments.end())


def write(pattern: Snapshot) -> str:
    box = pattern.cells.bounds or Rect(0, 0, 1, 1)
    if box.width > _MAX_WIDTH or (box.width + 1) * box.height > MAX_INPUT_BYTES:
        raise _too_big(box)
    labels = {"#N": "Name: ", "#O": "Author: ", "#C": ""}
    notes = [labels[line[:2]] + line[3:] for line in write_notes(pattern)] or ["Name:"]
    comments = [f"!{part}\n" for note in notes for part in textwrap.wrap(note, _MAX_WIDTH // 5) or [""]]
    chars = np.full((box.height, box.width + 1), ord("\n"), np.uint8)
    chars[:, :-1] = np.frombuffer(b".O", np.uint8)[pattern.cells.to_array(box)]
    if len("".join(comments).encode("utf-8", "replace")) + chars.size > MAX_INPUT_BYTES:
        raise _too_big(box)
    return "".join(comments) + chars.tobytes().decode("ascii")


def _too_big(box: Rect) -> PatternError:
    return PatternError(
        "The pattern is {width}×{height}, too big for plaintext ({columns} columns, {limit} MiB). Use RLE.",
        width=excerpt(f"{box.width:,}"),
        height=excerpt(f"{box.height:,}"),
        columns=f"{_MAX_WIDTH:,}",
        limit=MAX_INPUT_BYTES >> 20,
    )


def is_row(line: str) -> bool:
    """Whether the line draws live cells and nothing else."""
    return bool(_ROW.fullmatch(line)) and any(mark in line for mark in _LIVE)


def _without_rle_letters(text: str) -> str:
    """Replace `b` with `.` if the diagram is two or more rows of only `b` and `o`."""
    if "b" not in text:
        return text
    rows = [row for row in _RLE_LETTERS_ROW.findall(text) if row.strip()]
    if len(rows) < 2 or not any("b" in row for row in rows):
        return text
    if any(map(is_row, _RLE_LETTERS_ROW.sub("", text).split("\n"))):
        return text
    return _RLE_LETTERS_ROW.sub(lambda row: row[0].replace("b", "."), text)


def _is_prose(line: str) -> bool:
    """Whether the line is words that can be skipped. A row of cells with one stray letter is not."""
    if _NOTE.match(line):
        return True
    if re.match(r"\s*+\.|.*\.\.[Oo*Xx#]", line):
        return False
    words = [word for word in _LETTERS.findall(line[:1000]) if word.strip("OoXxb")]
    unmarked = not any(mark in line.removeprefix("#") for mark in _LIVE + ".")
    strays = len(re.sub("[OoXx]", "", "".join(words)))
    return bool(words) and (unmarked or (strays > 1 and any(len(w) > 2 or not w.isascii() for w in words)))


def _below_titles(lines: Passage) -> Passage:
    start = end = 0
    for line in lines.text.split("\n", MAX_TITLE_LINES)[:-1]:
        end += len(line) + 1
        if _is_prose(line):
            start = end - 1
        elif line.strip(" \t!#=-") or (is_row(line) and line.strip() != "#"):
            break
    if underline := re.compile(r"\n[ \t]*+={3,}+[ \t]*+").match(lines.text, start):
        start = underline.end()
    return lines.after(start) if start else lines


def _split(body: Passage, declared: bool) -> tuple[Passage, bool]:
    """Return the diagram's rows, and whether words follow them. A bad character in a row is an error."""
    for fault in _NO_ROW.finditer(body.text):
        if fault[0] == "!":
            continue
        drawing = Passage(body.text[: fault.start()], body.first_line)
        rest = body.text[fault.start() :].split("\n", MAX_TITLE_LINES)
        drawn = any(mark in drawing.text for mark in _LIVE) or ".." in drawing.text
        if drawn and all(_is_prose(line) or not line.strip(" \t!-") for line in rest):
            if len(rest) <= MAX_TITLE_LINES:
                return drawing, True
        elif not (declared or drawn or is_row("".join(rest[1:2]))):
            return Passage(""), True
        if not (declared or _is_mostly_rows(body.text)):
            return Passage(""), True
        stray = _ROW.match(fault[0])
        assert stray
        raise PatternError(
            "Line {line}: “{mark}” is not a cell. Draw dead cells as “.” and live ones as “O”.",
            line=body.line_at(fault.start()),
            mark=excerpt(fault[0][stray.end()]),
        )
    return body, False


def _is_mostly_rows(text: str) -> bool:
    """Whether the text is a faulty diagram, rather than something else with a line of stars in it."""
    lines = ["".join(line.split()) for line in text.split("\n", _SAMPLED_LINES)[:_SAMPLED_LINES]]
    lines = [line for line in lines if line.strip("!")]
    return 2 * sum(2 * sum(map(line.count, _LIVE + _DEAD)) > len(line) for line in lines) >= len(lines)


def _is_drawing(rows: str, among_words: bool) -> bool:
    """Whether the rows are a pattern. Among words, a line such as "xxx" or "***" is not."""
    several = "\n" in rows.strip()
    if not among_words:
        return "O" in rows or (several and "." in rows)
    return "O" in rows and ("." in rows or (several and "OO" in rows))


def _check_marks(drawing: Passage, has_dead: bool) -> None:
    """Refuse two different live marks if one of them could mean a dead cell, or a `#` could start a comment."""
    places = sorted((drawing.text.index(mark), mark) for mark in _LIVE if mark in drawing.text)
    if len(places) > 1 and (not has_dead or "#" in drawing.text):
        raise PatternError(
            "Line {line}: both “{one}” and “{other}” could mean alive. Use “O” for alive and “.” for dead.",
            line=drawing.line_at(places[1][0]),
            one=places[0][1],
            other=places[1][1],
        )


def _without_spaces(rows: str, drawing: Passage) -> str:
    """Remove indentation and gaps between cells. In a diagram with no dead mark, spaces are dead cells."""
    if " " not in rows and "\t" not in rows:
        return rows
    rows = textwrap.dedent(re.sub(r"(?<![ \t])[ \t]++$", "", rows, flags=re.MULTILINE)).strip("\n")
    if "." not in rows:
        gaps_only = "O " in rows and not re.search(r"^(?:..)*?.O", rows, re.MULTILINE)
        if "\t" not in rows and not gaps_only:
            return rows
    else:
        packed = rows.replace(" ", "").replace("\t", "")
        widths = row_widths(packed)
        even = bool(((widths == 0) | (widths == widths.max())).all())
        aligned = even or not re.search(r"^\t*+ ", rows, re.MULTILINE)
        if aligned and not (re.search(r"\S[ \t]", rows) and re.search(r"\S\S|\S[ \t]{2}", rows)):
            return packed
    gap = re.search(r"\S[ \t]++\S", drawing.text) or re.search(r"[ \t]\S", drawing.text)
    raise PatternError(
        "Line {line}: a space here could be a dead cell or only a gap. Draw every dead cell as “.”.",
        line=drawing.line_at(gap.start() if gap else 0),
    )


def with_notes(cells: Quadtree, notes: list[str]) -> Snapshot:
    fields: dict[str, str] = {}
    comments = []
    for note in notes:
        label, colon, value = note.partition(":")
        if colon and label in ("Name", "Author") and label not in fields:
            fields[label] = value.strip()
        else:
            comments.append(note)
    return Snapshot(
        cells, name=fields.get("Name", ""), author=fields.get("Author", ""), comments=tuple(comments)
    )
