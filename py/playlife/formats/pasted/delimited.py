"""Reads rows of numbers or truth values, with the separators and labels that a spreadsheet gives them."""

import re

import numpy as np

from playlife.errors import PatternError, PatternWarning
from playlife.formats.pasted.symbols import Rows
from playlife.formats.standard.rows import row_widths
from playlife.formats.text import Passage
from playlife.text.excerpt import excerpt

VALUE = re.compile(r"[01]++|[01](?:\.0*+)?(?:e[+-]?0++)?|true|false", re.IGNORECASE)
_FRACTION = re.compile(r"(?:\.(?<=[01]\.)0*+(?:[eE][+-]?0++)?|[eE](?<=[01].)[+-]?0++)(?![\w.])")
_QUOTES = str.maketrans("", "", "\"'")
_INNER_SPACE = "␣"  # Marks a space inside a value, so that it survives when other spaces are removed.


def numbered_rows(table: Passage) -> Rows:
    text = table.text.replace(",", ".") if _has_decimal_commas(table.text) else table.text
    numbers = plain(Passage(text, table.first_line))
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
    check_values(numbers, r"[^01,\n]|[01]{2}" if delimited else r"[^01\n]")
    return _rows(numbers, delimited), warnings


def _has_decimal_commas(text: str) -> bool:
    return bool(re.match(r"(?>[\"']?[01],0++[\"']?[;\t])++[\"']?[01],0++[\"']?\n", text))


def plain(numbers: Passage) -> Passage:
    """Replace `True`, `1.0` and the like with single digits, keeping the line numbers."""
    text = numbers.text
    if (cut := max(text.find("..."), text.find("…"))) >= 0:
        raise PatternError(
            "Line {line}: “...” stands for cells that were left out. Print the whole matrix, as with tolist().",
            line=numbers.line_at(cut),
        )
    for word, digit in (("true", "1"), ("false", "0")):
        for spelling in (word, word.title(), word.upper()):
            text = text.replace(spelling, digit)
    return Passage(_FRACTION.sub("", text).translate(_QUOTES), numbers.first_line)


def _without_labels(table: Passage) -> tuple[Passage, tuple[PatternWarning, ...]]:
    """Remove a first row or column that counts 0, 1, 2… or 1, 2, 3…

    It could be mistyped cells, so this gives a warning, unless the table has both and an empty corner.
    """
    header, _, rest = table.text.partition("\n")
    names = header.strip(",").split(",")
    warnings = []
    # ",0,1" is a row of cells, unless the rows below it are numbered.
    if counts_up(names) and (int(names[-1]) > 1 or counts_up(_first_column(rest), beyond=1)):
        warnings.append(
            PatternWarning(
                "Line {line} counts up ({labels}), so it was skipped as labels, not read as cells.",
                line=table.first_line,
                labels=excerpt(", ".join(names)),
            )
        )
        table = table.after(len(header) + 1)
    firsts = _first_column(table.text)
    has_corner = bool(warnings) and counts_up(firsts) and _is_wider(rest, names)
    if counts_up(firsts, beyond=1) or has_corner:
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


def counts_up(labels: list[str], beyond: int = 0) -> bool:
    """Whether the labels count up from 0 or 1, to more than `beyond`."""
    first = int(labels[:1] == ["1"])
    counting = all(label == str(number) for number, label in enumerate(labels, first))
    return counting and first + len(labels) - 1 > beyond


def _rows(numbers: Passage, delimited: bool) -> str:
    text = numbers.text
    sparse = delimited and "0" not in text
    gap = re.search(r"[01],*+\n(?>,*+\n)++,*+[01]", text)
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
    if not sparse and (uneven := first_uneven(rows)) is not None:
        top = numbers.line_at(len(text) - len(text.lstrip("\n")))
        raise ragged(rows, uneven, top + uneven * (1 + doubled))
    return rows


def check_values(numbers: Passage, faulty: str) -> None:
    if fault := re.search(faulty, numbers.text):
        before = re.split(r"[\s,\[\]]", numbers.text[max(fault.start() - 30, 0) : fault.start()])[-1]
        after = re.split(r"[\s,\[\]]", numbers.text[fault.start() : fault.start() + 30])[0]
        raise PatternError(
            "Line {line}: “{value}” is neither 0 nor 1.",
            line=numbers.line_at(fault.start()),
            value=excerpt((before + after).replace(_INNER_SPACE, " ")),
        )


def first_uneven(rows: str) -> int | None:
    widths = row_widths(rows)
    uneven = np.flatnonzero(widths != widths[0])
    return int(uneven[0]) if len(uneven) else None


def ragged(rows: str, row: int, line: int) -> PatternError:
    widths = row_widths(rows)
    return PatternError(
        "Line {line}: row {row} of the matrix has a length of {length}, but the first has {first}.",
        line=line,
        row=row + 1,
        length=int(widths[row]),
        first=int(widths[0]),
    )
