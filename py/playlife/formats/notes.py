"""The `#` lines that several formats share."""

import re
from itertools import islice

from playlife.errors import PatternError
from playlife.pattern import Pattern

NOTE = re.compile(r"^[ \t]*+(#.*)", re.MULTILINE)

# Python refuses to convert integers of more than 4,300 digits to and from text.
_MAX_DIGITS = 4000

# Each becomes a string of its own, which takes many times the memory of a short line.
_MAX_NOTES = 2_000_000
_NOTE_START = re.compile(r"\n[ \t]*+[#!]")


def check_notes(text: str) -> None:
    if text.count("\n") > _MAX_NOTES and any(islice(_NOTE_START.finditer(text), _MAX_NOTES, None)):
        raise PatternError("The file has over {limit} comment lines.", limit=f"{_MAX_NOTES:,}")


def read_notes(lines: list[str], keys: str) -> tuple[dict[str, str], tuple[str, ...]]:
    """What the first line of each letter in `keys` says, and the comments."""
    firsts: dict[str, str] = {}
    comments = []
    for line in lines:
        letter, text = line[1:2], line[2:].removeprefix(" ")
        if letter and letter in keys and letter not in firsts:
            firsts[letter] = text.strip()
        elif letter in ("C", "c", "D", "N", "O", " "):
            comments.append(text)
    return firsts, tuple(comments)


def write_notes(pattern: Pattern) -> list[str]:
    """The lines for the name, the author and the comments."""
    named = (("N", pattern.name), ("O", pattern.author))
    lines = [f"#{letter} {' '.join(_lines(text))}" for letter, text in named if text]
    return lines + [f"#C {line}" if line else "#C" for text in pattern.comments for line in _lines(text)]


def integer(text: str) -> int:
    if len(text) > _MAX_DIGITS:
        raise PatternError(
            "A number in the header has {digits} digits, over the limit of {limit}.",
            digits=f"{len(text):,}",
            limit=f"{_MAX_DIGITS:,}",
        )
    return int(text)


def numeral(number: int) -> str:
    """A number for a header. One that could not be read back is refused."""
    text = str(number)
    integer(text)
    return text


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n|[\r\n]", text)
