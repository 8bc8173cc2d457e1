"""Reads matrices of 0 and 1: Python lists, printed NumPy arrays and spreadsheet tables. No code is evaluated."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from playlife.errors import PatternError, PatternWarning
from playlife.formats.pasted.advice import COORDINATES
from playlife.formats.pasted.surrounding_text import apply_surrounding_text
from playlife.formats.standard.plaintext import is_row
from playlife.formats.standard.rows import MAX_TITLE_LINES, row_widths, to_cells
from playlife.formats.text import Passage
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

_SEPARATORS = re.compile(r"[\s,;|\"']+")
_VALUE = re.compile(r"[01]++|[01](?:\.0*+)?(?:e[+-]?0++)?|true|false", re.IGNORECASE)
_LONE_VALUE = re.compile(rf"\b(?:{_VALUE.pattern})\b", re.IGNORECASE)
_FRACTION = re.compile(r"(?:\.(?<=[01]\.)0*+(?:[eE][+-]?0++)?|[eE](?<=[01].)[+-]?0++)(?![\w.])")
_OPENING = re.compile(
    r"""(?<![\w\]]) (?: (?=[\[({]\s{0,200}+[\[({]) | (?:(?<=[=(:])|(?<=[=:][ ]))(?=\[) | ^[ \t]*+(?=[\[(]) )
    (?=[\[({][\s\[({"']{0,400}+(?:-?[0-9]|true|false|(?:nan|inf|infinity|none|null)\b))""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_ROW = r"\[[^\[\]]*+\]"
_ROWS = re.compile(rf"\[(?:\s*+{_ROW}\s*+,?)++\s*+\]|{_ROW}(?:[\s,]*+{_ROW})*+")
# What may follow the matrix: the rest of `array(...)`, words or a call, but nothing that could change a cell.
_ENDING = re.compile(
    r"(?:\s*+,\s*+(?:shape=\([0-9, ]*+\)|(?:dtype\s*+=\s*+)?[a-z\"'][\w.\"']*+))*+(?:\s*+[,);])*+[ \t]*+"
    r"(?:\n[ \t]*+(?:[^\W\d][^\n\[=]*+)?)*+\Z"
)
# Maps the full-width digits and punctuation of a Chinese keyboard to ASCII.
_HALF_WIDTH = str.maketrans("０１，；：（）［］【】", "01,;:()[][]")
_SQUARE = str.maketrans("({})", "[[]]")
_DIGITS_AND_ROWS = str.maketrans("/", "\n", "[], \t\n")
_QUOTES = str.maketrans("", "", "\"'")
_WORD = re.compile(r"[\w.+-]++")
_INNER_SPACE = "␣"  # Marks a space inside a value, so that it survives when other spaces are removed.
_SAMPLED_WORDS = 40
_NOTHING = Passage("")


class Matrix(NamedTuple):
    rows: str
    """A line of 0 and 1 for each row."""
    above: Passage = _NOTHING
    below: Passage = _NOTHING
    warnings: tuple[PatternWarning, ...] = ()


def read(passage: Passage, rule_files: Sequence[str] = ()) -> Snapshot | None:
    """Read a matrix. Returns None if the text is not one."""
    found = matrix_in(passage)
    if found is None:
        return None
    pattern = Snapshot(to_cells(found.rows, "1"), warnings=found.warnings)
    return apply_surrounding_text(pattern, found.above, found.below, rule_files)


def matrix_in(passage: Passage) -> Matrix | None:
    """Find the matrix in a text. A malformed one is an error only if most of its values are 0 or 1."""
    passage = Passage(passage.text.translate(_HALF_WIDTH), passage.first_line)
    code = Passage(re.sub(r"#.*", "", passage.text), passage.first_line)
    start = _first_row(passage.text)
    opening = _OPENING.search(code.text)
    parse: Callable[[Passage], Matrix]
    if opening and (start is None or code.line_at(opening.end()) <= passage.line_at(start)):
        numbers, parse = code.after(opening.end()), _bracketed
    elif start is not None:
        numbers, parse = passage.after(start), _table
    else:
        return None
    try:
        found = parse(numbers)
    except PatternError:
        if _is_mostly_bits(numbers.text):
            raise
        return None
    titles = passage.text.split("\n", numbers.first_line - passage.first_line)[:-1]
    among_words = any(title.strip()[:1] not in ("", "#", "!") for title in titles) or found.below.text.strip()
    if among_words and "\n" not in found.rows and re.match(r"\s*+[01]++[ \t,;]*+(?:\n|\Z)", numbers.text):
        return None  # This is one number in a sentence, such as a price of 100.
    return found._replace(above=Passage("\n".join(titles), passage.first_line))


def _is_mostly_bits(text: str) -> bool:
    """Whether most of the first values are 0 or 1, with or without the first line. Coordinates do not count."""
    if COORDINATES.match(text) and len(re.findall(r"[2-9-]", text[:1000])) > 1:
        return False
    for start in (0, text.find("\n") + 1):
        words = [word[0] for word in islice(_WORD.finditer(text, start), _SAMPLED_WORDS)]
        if words and 2 * sum(bool(_VALUE.fullmatch(word)) for word in words) >= len(words):
            return True
    return False


def _first_row(text: str) -> int | None:
    """Return the offset at which the numbers start, below any title and column names."""
    start = 0
    for line in text.split("\n", MAX_TITLE_LINES)[:MAX_TITLE_LINES]:
        if is_row(line) and line.strip() != "#":
            return None
        if not _is_title(line):
            return start if _LONE_VALUE.search(text, start) else None
        start += len(line) + 1
    return None


def _is_title(line: str) -> bool:
    """Whether the line is a title that can be skipped. A row with a bad value is not one."""
    words = [word for word in _SEPARATORS.split(line[:1000]) if word]
    values = sum(bool(_VALUE.fullmatch(word)) for word in words)
    if re.match(r"\s*+(?:!|#(?![A-Z]++[/!?]))", line):  # A comment. A spreadsheet's #N/A is not one.
        return True
    if not values:
        return not words or not all(re.fullmatch(r"[0-9.e+-]*[0-9]\.?", word) for word in words)
    named = any(re.search(r"[^\W\d]{3}|[^\0-\x7f]", word) and not _VALUE.fullmatch(word) for word in words)
    return named and 2 * values <= len(words) and not re.search(r"(?:^|[,;\t])[01]\s*(?:[,;\t]|$)", line)


def _plain(numbers: Passage) -> Passage:
    """Replace `True`, `1.0` and the like with single digits, keeping the line numbers."""
    text = numbers.text
    if cut := re.search(r"\.\.\.|…", text):
        raise PatternError(
            "Line {line}: “...” stands for cells that were left out. Print the whole matrix, as with tolist().",
            line=numbers.line_at(cut.start()),
        )
    for word, digit in (("true", "1"), ("false", "0")):
        for spelling in (word, word.title(), word.upper()):
            text = text.replace(spelling, digit)
    return Passage(_FRACTION.sub("", text).translate(_QUOTES), numbers.first_line)


def _bracketed(code: Passage) -> Matrix:
    # Remove the "..." prompt that Python prints on a continued line.
    text = re.sub(r"\n\.\.\.(?= *+[\[\]])", "\n", code.text)
    found = _ROWS.match(text.translate(_SQUARE))
    numbers = _plain(Passage(found[0] if found else text, code.first_line))
    if found is None:
        raise PatternError(
            "Line {line}: the matrix that starts here is not a closed list of rows, such as [[0, 1], [1, 0]].",
            line=code.first_line,
        )
    if not _ENDING.match(text, found.end()):
        rest = text[found.end() :].lstrip()
        raise _not_part(Passage(text, code.first_line), len(text) - len(rest))
    if numbers.text.count("[") == 1:
        inside = numbers.text[1:-1]
        if re.search(r"[\"']", found[0]) and re.search(r"[01]{2}", inside):
            inside = re.sub(r",[ \t]*+\n?", "\n", inside)
        return _table(Passage(re.sub(r";[ \t]*+\n?", "\n", inside), code.first_line))
    _check_values(numbers, r"[^01 \t\n,\[\]]|[01]{2}")
    if gap := re.search(r"[,\[]\s*+,", numbers.text):
        raise PatternError("Line {line}: a value is missing before a comma.", line=numbers.line_at(gap.end()))
    rows = re.sub(r"\][\s,]*+\[", "/", numbers.text).translate(_DIGITS_AND_ROWS)
    if (uneven := _first_uneven(rows)) is not None:
        row = next(islice(re.finditer(_ROW, numbers.text), uneven, None))
        raise _ragged(rows, uneven, numbers.line_at(row.start()))
    return Matrix(rows, below=Passage(text, code.first_line).after(found.end()))


def _table(table: Passage) -> Matrix:
    text = table.text.replace(",", ".") if _has_decimal_commas(table.text) else table.text
    body = _without_afterword(Passage(text, table.first_line))
    below = Passage(text, table.first_line).after(len(body.text))
    numbers = _plain(body)
    text = numbers.text
    separator = next((mark for mark in ",;|\t" if re.search(rf"\S *+[{mark}]|[{mark}]1", text)), " ")
    if separator == "\t" and re.search(r"[0-9] ++[0-9]", text):
        separator = " "
    if separator == " ":
        text = re.sub(r"(?<=\S)[ \t]++(?=\S)", ",", text)
    text = re.sub(
        r"(?<=[^\s,])[ \t]++(?=[^\s,])",
        _INNER_SPACE,
        text.replace(separator, ",") if separator != " " else text,
    )
    numbers, warnings = _without_labels(Passage(text.replace(" ", "").replace("\t", ""), numbers.first_line))
    delimited = "," in numbers.text
    _check_values(numbers, r"[^01,\n]|[01]{2}" if delimited else r"[^01\n]")
    return Matrix(_rows(numbers, delimited), below=below, warnings=warnings)


def _has_decimal_commas(text: str) -> bool:
    return bool(re.match(r"(?:[\"']?[01],0++[\"']?[;\t])++[\"']?[01],0++[\"']?\n", text))


def _without_afterword(table: Passage) -> Passage:
    lines = table.text.rsplit("\n", MAX_TITLE_LINES)
    while len(lines) > 1 and _is_title(lines[-1]) and not is_row(lines[-1]) and ".." not in lines[-1]:
        lines.pop()
    return Passage("\n".join(lines), table.first_line)


def _without_labels(table: Passage) -> tuple[Passage, tuple[PatternWarning, ...]]:
    """Remove a first row or column that counts 0, 1, 2… or 1, 2, 3…

    It could be mistyped cells, so this gives a warning, unless the table has both and an empty corner.
    """
    header, _, rest = table.text.partition("\n")
    names = header.strip(",").split(",")
    warnings = []
    # ",0,1" is a row of cells, unless the rows below it are numbered.
    if _counts(names) and (int(names[-1]) > 1 or _counts(_first_column(rest), beyond=1)):
        warnings.append(
            PatternWarning(
                "Line {line} counts up ({labels}), so it was skipped as labels, not read as cells.",
                line=table.first_line,
                labels=excerpt(", ".join(names)),
            )
        )
        table = table.after(len(header) + 1)
    firsts = _first_column(table.text)
    has_corner = bool(warnings) and _counts(firsts) and _is_wider(rest, names)
    if _counts(firsts, beyond=1) or has_corner:
        warnings.append(
            PatternWarning(
                "The first column counts up ({labels}), so it was skipped as labels, not read as cells.",
                labels=excerpt(", ".join(firsts)),
            )
        )
        table = Passage(re.sub(r"^[0-9]++,", "", table.text, flags=re.MULTILINE), table.first_line)
    return table, () if has_corner else tuple(warnings)


def _first_column(text: str) -> list[str]:
    return re.findall(r"^([0-9]++),", text, re.MULTILINE)


def _is_wider(rows: str, names: list[str]) -> bool:
    return rows.partition("\n")[0].rstrip(",").count(",") == len(names)


def _counts(labels: list[str], beyond: int = 0) -> bool:
    """Whether the labels count up from 0 or 1, to more than `beyond`."""
    first = int(labels[:1] == ["1"])
    counting = all(label == str(number) for number, label in enumerate(labels, first))
    return counting and first + len(labels) - 1 > beyond


def _rows(numbers: Passage, delimited: bool) -> str:
    text = numbers.text
    sparse = delimited and "0" not in text
    gap = re.search(r"[01],*+\n(?:,*+\n)++,*+[01]", text)
    # A file whose line ends were doubled has an empty line after every row.
    doubled = "\n" not in text.strip().replace("\n\n", "")
    if gap and not doubled and not (sparse and "\n\n" not in text):
        raise PatternError(
            "Line {line} is empty, which could be a row of dead cells or the end of the matrix. Fill it or remove it.",
            line=numbers.line_at(gap.start()) + 1,
        )
    rows = text.strip("\n")
    if not sparse and not re.search(r"[01]\n", rows):  # Every row but perhaps the last ends in a separator.
        rows = re.sub(r"(?<!,),++$", "", rows, flags=re.MULTILINE)
    if delimited:
        rows = re.sub(r"(?<![01])(?=,)|(?<=,)$", "0", rows, flags=re.MULTILINE).replace(",", "")
    if doubled:
        rows = rows.replace("\n\n", "\n")
    if not sparse and (uneven := _first_uneven(rows)) is not None:
        top = numbers.line_at(len(text) - len(text.lstrip("\n")))
        raise _ragged(rows, uneven, top + uneven * (1 + doubled))
    return rows


def _check_values(numbers: Passage, faulty: str) -> None:
    if fault := re.search(faulty, numbers.text):
        before = re.split(r"[\s,\[\]]", numbers.text[max(fault.start() - 30, 0) : fault.start()])[-1]
        after = re.split(r"[\s,\[\]]", numbers.text[fault.start() : fault.start() + 30])[0]
        raise PatternError(
            "Line {line}: “{value}” is neither 0 nor 1.",
            line=numbers.line_at(fault.start()),
            value=excerpt((before + after).replace(_INNER_SPACE, " ")),
        )


def _first_uneven(rows: str) -> int | None:
    widths = row_widths(rows)
    uneven = np.flatnonzero(widths != widths[0])
    return int(uneven[0]) if len(uneven) else None


def _ragged(rows: str, row: int, line: int) -> PatternError:
    widths = row_widths(rows)
    return PatternError(
        "Line {line}: row {row} of the matrix has a length of {length}, but the first has {first}.",
        line=line,
        row=row + 1,
        length=int(widths[row]),
        first=int(widths[0]),
    )


def _not_part(code: Passage, offset: int) -> PatternError:
    return PatternError(
        "Line {line}: “{text}” follows the matrix. Give one matrix, written out in full.",
        line=code.line_at(offset),
        text=excerpt(code.text[offset:].partition("\n")[0]),
    )
