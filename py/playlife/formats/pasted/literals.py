"""Finds a board that is written as a list in Python, JavaScript, Java, C, MATLAB or JSON. No code is evaluated."""

import re
from collections.abc import Iterator
from itertools import islice

from playlife.errors import PatternError
from playlife.formats.pasted import delimited
from playlife.formats.pasted.symbols import MARKS, Rows, drawn_rows
from playlife.formats.pasted.wrapping import Span
from playlife.formats.text import Passage
from playlife.text.excerpt import excerpt

_STRING = re.compile(r""""([^"\n]*+)"|'([^'\n]*+)'""")
# A string is matched first, so that a "#" in it is kept. "..." continues a line in MATLAB and at Python's prompt.
_COMMENT = re.compile(
    rf"(?P<string>{_STRING.pattern})|(?:#|//).*+|/\*(?s:.{{0,2000}}?)\*/"
    r"|(?:(?<=[\[;] )|(?<=[\[;]))\.\.\.$|^\.\.\.(?= *+[\[\]])",
    re.MULTILINE,
)
_OPENING = re.compile(
    rf"""(?: ^[ \t]*+ (?=[\[(])  # A bracket that starts a line,
      | (?=[\[({{]) (?: (?<![\w\]]) | (?<=\[\])(?=\{{) )  # or one that is no index or call,
        (?: (?=.\s{{0,200}}+[\[({{]) | (?=[\[{{]\s{{0,200}}+["'])  # and opens rows or strings,
          | (?:(?<=[=(:])|(?<=[=:][ ]))(?=\[) ) )  # or follows an assignment.
    (?=.[\s\[({{]{{0,400}}+ (?: ["']?(?:-?[0-9]|true|false|(?:nan|inf|infinity|none|null)\b)
                           | ["'][ 01{re.escape(MARKS)}]++["'](?!\s*+:) ))""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_ROW = r"\[[^\[\]]*+\]"
_ROWS = re.compile(rf"\[(?>\s*+{_ROW}\s*+,?)++\s*+\]|{_ROW}(?>[\s,]*+{_ROW})*+")
# An operator or method applied to the list, or an assignment to one of its cells.
_CHANGE = re.compile(
    r"\A[\s\]]*+(?P<applied>[*+\[@%&|^-]|for\b|(?:,[^\n\]]*+\]++)?\.(?!astype|tolist)\w)|\[[0-9, :-]++\][ \t]*+=(?!=)"
)
_SQUARE = str.maketrans("({})", "[[]]")
_CELLS_AND_ROWS = str.maketrans("/", "\n", "[], \t\n\"'")


def without_comments(text: str) -> str:
    """Replace comments with spaces, so that offsets and line numbers stay the same."""
    if not any(mark in text for mark in ("#", "/", "...")):
        return text
    return _COMMENT.sub(
        lambda found: found["string"] or "\n".join(" " * len(line) for line in found[0].split("\n")), text
    )


def spans(text: str) -> Iterator[Span]:
    """Yield the start and end of each list in code. A list that is not closed is the last, and has no length."""
    if not any(bracket in text for bracket in "[({"):
        return
    code = without_comments(text)
    square, end = code.translate(_SQUARE), 0
    while opening := _OPENING.search(code, end):
        start = opening.end()
        rows = _ROWS.match(square, start)
        if code[start] == "(" and code[start + 1] in "[{" and (inner := _ROWS.match(square, start + 1)):
            start, rows = start + 1, inner  # The parenthesis belongs to a call.
        end = rows.end() if rows else start
        yield start, end
        if not rows:
            return


def check_closed(passage: Passage, span: Span) -> None:
    """Refuse a list that is cut off, or that the code after it changes."""
    start, end = span
    if start == end:
        delimited.plain(passage.after(start))  # A print that was shortened has an error of its own.
        raise PatternError(
            "Line {line}: the matrix that starts here is not a closed list of rows, such as [[0, 1], [1, 0]].",
            line=passage.line_at(start),
        )
    rest = without_comments(passage.text[end:])
    change = _CHANGE.search(rest.translate(_SQUARE))
    offset = max(change.start(), change.start("applied")) if change else None
    if offset is None:
        offset = next((first for first, last in spans(rest) if is_board(rest[first:last])), None)
    if offset is None:
        offset = _reassignment(passage.text[:start], rest)
    if offset is not None:
        raise PatternError(
            "Line {line}: “{text}” follows the matrix. Give one matrix, written out in full.",
            line=passage.line_at(end + offset),
            text=excerpt(rest[offset:].partition("\n")[0]),
        )


def _reassignment(before: str, after: str) -> int | None:
    """The offset of a line after the list that assigns to its variable again."""
    target, equals, _ = before.rstrip().rpartition("\n")[2].partition("=")
    if not (equals and target.split()):
        return None
    found = (after.find(f"\n{target.split()[-1]}{operator}") for operator in (" =", "=", " +=", " *="))
    return next((offset + 1 for offset in found if offset >= 0), None)


def is_board(literal: str) -> bool:
    """Whether a list has several rows, unlike the lists of sizes or numbers that may stand beside a board."""
    return sum(map(literal.count, "[({")) > 2 or literal.count('"') + literal.count("'") > 3


def listed_rows(literal: Passage) -> Rows:
    text = without_comments(literal.text).translate(_SQUARE)
    is_drawn = any(mark in text for mark in "\"'") and any(
        f"{quote}{mark}" in text for quote in "\"'" for mark in MARKS
    )
    if text.count("[") == 1:
        return _flat_rows(Passage(text[1:-1], literal.first_line), is_drawn)
    if is_drawn:
        numbers = Passage(
            text.replace("' '", "'.'").replace('" "', '"."') if "," in text else text, literal.first_line
        )
    else:
        numbers = delimited.plain(Passage(text, literal.first_line))
        delimited.check_values(numbers, r"[^01 \t\n,\[\]]|[01]{2}")
    if gap := re.search(r"[,\[]\s*+,", numbers.text):
        raise PatternError("Line {line}: a value is missing before a comma.", line=numbers.line_at(gap.end()))
    rows = re.sub(r"\][\s,]*+\[", "/", numbers.text).translate(_CELLS_AND_ROWS)
    rows, warnings = drawn_rows(Passage(rows, literal.first_line)) if is_drawn else (rows, ())
    if (uneven := delimited.first_uneven(rows)) is not None:
        row = next(islice(re.finditer(_ROW, numbers.text), uneven, None))
        raise delimited.ragged(rows, uneven, numbers.line_at(row.start()))
    return rows, warnings


def _flat_rows(inside: Passage, is_drawn: bool) -> Rows:
    """Read a list that has a string for each row, or MATLAB's rows, or a single row."""
    strings = ["".join(groups) for groups in _STRING.findall(inside.text)]
    if any(len(string) > 1 and not string.isalpha() for string in strings) or is_drawn:
        joint = "\n" if max(map(len, strings), default=0) > 1 else ""
        rows = Passage(joint.join(strings), inside.first_line)
        if is_drawn and len(set(rows.text) - {" ", "\n"}) == 1:  # In a string, a space is surely a cell.
            rows = Passage(rows.text.replace(" ", "."), inside.first_line)
        return drawn_rows(rows) if is_drawn else delimited.numbered_rows(rows)
    lines = (line.strip(" \t;").replace(";", "\n") for line in inside.text.split("\n"))
    return delimited.numbered_rows(Passage("\n".join(lines), inside.first_line))
