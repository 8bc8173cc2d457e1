"""Reads and writes the `#` lines that several formats share: name, author and comments."""

import re
from itertools import islice

from playlife.errors import PatternError
from playlife.scripts import has_script
from playlife.snapshot import Snapshot

NOTE = re.compile(r"^[ \t]*+(#.*)", re.MULTILINE)

# Python refuses to convert integers of more than 4,300 digits to and from text.
_MAX_DIGITS = 4000

# Each line becomes a separate string, so millions of short ones would use too much memory.
_MAX_NOTES = 2_000_000
_LONGEST_PROSE = 100_000
_WORD = re.compile(r"[^\W\d_]{2}")
_NOTE_START = re.compile(r"\n[ \t]*+[#!]")


def check_notes(text: str) -> None:
    if text.count("\n") > _MAX_NOTES and any(islice(_NOTE_START.finditer(text), _MAX_NOTES, None)):
        raise PatternError("The file has over {limit} comment lines.", limit=f"{_MAX_NOTES:,}")


def read_notes(lines: list[str], keys: str) -> tuple[dict[str, str], tuple[str, ...]]:
    """Return the text of the first line for each letter in `keys`, such as "N" for `#N`, and the comments."""
    firsts: dict[str, str] = {}
    comments = []
    for line in lines:
        letter, text = line[1:2], line[2:].removeprefix(" ")
        if letter and letter in keys and letter not in firsts:
            firsts[letter] = text.strip()
        elif letter in ("C", "c", "D", "N", "O", " "):
            comments.append(text)
    return firsts, tuple(comments)


def notes_after(tail: str, with_prose: bool) -> tuple[str, ...]:
    """Return the comments after an RLE's `!`: `#` lines, script lines and, if `with_prose`, plain words."""
    tail = tail.partition("@RULE")[0]
    with_prose &= len(tail) <= _LONGEST_PROSE
    if not (with_prose or "#" in tail or "[[" in tail):
        return ()
    comments: list[str] = []
    in_script = False
    for line in map(str.strip, tail.split("\n")):
        if line.startswith("#") and not line.startswith("#CXRLE"):
            comments += read_notes([line], "")[1]
        elif in_script or "[[" in line or (with_prose and _WORD.search(line)):
            comments.append(line)
        if "[[" in line or "]]" in line:
            in_script = line.rfind("[[") > line.rfind("]]")
    return tuple(comments)


def write_notes(pattern: Snapshot, anchor: tuple[int, int] = (0, 0)) -> list[str]:
    """Return the `#N`, `#O` and `#C` lines. The script's X and Y are rewritten to count from `anchor`."""
    comments = pattern.comments
    if not (comments or pattern.name or pattern.author):
        return []
    if anchor != pattern.anchor and has_script(comments):
        from playlife.scripts.syntax import recentred

        comments = recentred(comments, pattern.anchor[0] - anchor[0], pattern.anchor[1] - anchor[1])
    named = (("N", pattern.name), ("O", pattern.author))
    lines = [f"#{letter} {' '.join(_lines(text))}" for letter, text in named if text]
    return lines + [f"#C {line}" if line else "#C" for text in comments for line in _lines(text)]


def integer(text: str) -> int:
    if len(text) > _MAX_DIGITS:
        raise PatternError(
            "A number in the header has {digits} digits, over the limit of {limit}.",
            digits=f"{len(text):,}",
            limit=f"{_MAX_DIGITS:,}",
        )
    return int(text)


def numeral(number: int) -> str:
    """Format a number for a header. Raises an error if it is too long to read back."""
    text = str(number)
    integer(text)
    return text


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n|[\r\n]", text)
