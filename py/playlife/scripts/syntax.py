"""Splits comments into prose and commands, and joins them again. Unknown commands are preserved."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from playlife.scripts import OPENING, has_script
from playlife.scripts.vocabulary import CAPTION, CELLS, KINDS, SHAPES

LONGEST_SCRIPT = 500_000  # Characters of comments that are read. More would stall the board.

_WORD = re.compile(r"[^\s{}]+")
# A string ends with the first word that ends in a quote. One that is never closed is a plain word.
_STRING_END = re.compile(r'"(?![^\s{}])')
_NUMBER = re.compile(r"(?P<above>[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))(?:/(?P<below>[0-9]*[1-9][0-9]*))?")
_LONGEST_NUMBER = 40
_LINE_WIDTH = 100
_STARTING_A_LINE = ("T", "PAUSE", "LABEL", "POI")


class Command(NamedTuple):
    """One command of a script, with its arguments as text."""

    word: str
    values: tuple[str, ...] = ()
    """The arguments as written. A string keeps its quotes."""
    start: int = 0
    """The offset of the word in the comments, joined by newlines."""
    known: bool = True
    """Whether it is a known command with the right kinds of arguments."""

    def __str__(self) -> str:
        return " ".join((self.word, *self.values)).strip()


class Comments(NamedTuple):
    prose: tuple[str, ...]
    commands: tuple[Command, ...]


def split(comments: Sequence[str]) -> Comments:
    if not has_script(comments):
        return Comments(tuple(comments), ())
    text = "\n".join(comments)
    prose, words, at = [], [], 0
    while opening := OPENING.search(text, at, LONGEST_SCRIPT):
        prose.append(text[at : opening.start()])
        block, at = _block(text, opening.end())
        words += block
    # Drop the lines that held only script.
    marked = "\0".join([*prose, text[at:]]).split("\n")
    lines = [re.sub(r"\s*\0[\s\0]*", " ", line).strip() or None if "\0" in line else line for line in marked]
    return Comments(tuple(line for line in lines if line is not None), tuple(_commands(words)))


def joined(prose: Iterable[str], commands: Iterable[Command]) -> tuple[str, ...]:
    """Return comments with the prose first and then the script. Each waypoint and label starts a line."""
    lines: list[str] = []
    for command in commands:
        if lines and command.word not in _STARTING_A_LINE and len(f"{lines[-1]} {command}") <= _LINE_WIDTH:
            lines[-1] += f" {command}"
        else:
            lines.append(str(command))
    return (*prose, *(f"[[ {line} ]]" for line in lines))


def recentred(comments: Sequence[str], dx: int, dy: int) -> tuple[str, ...]:
    """Add dx to each X command and dy to each Y, leaving all other text unchanged."""
    text, shifts = "\n".join(comments), {"X": dx, "Y": dy}
    pieces, at = [], 0
    for command in split(comments).commands:
        if command.known and (shift := shifts.get(command.word)):
            start = text.index(command.values[0], command.start)
            pieces += [text[at:start], _plus(command.values[0], shift)]
            at = start + len(command.values[0])
    return tuple("".join([*pieces, text[at:]]).split("\n"))


def number(word: str) -> float:
    above, _, below = word.partition("/")
    return float(above) / int(below or 1)


def numeral(value: float) -> str:
    return f"{value:.4f}".rstrip("0").removesuffix(".")


def quoted(text: str) -> str:
    """Quote text for a script. Straight quotes become curly, since scripts cannot escape them."""
    text = re.sub(r'(?<!\S)"', "“", text).replace('"', "”").replace("#", "##")
    return '"' + "\\n".join(" ".join(line.split()) for line in text.strip().splitlines()) + '"'


def filled(text: str, fields: dict[str, str]) -> str:
    """Replace placeholders such as #N with the value that `fields` has for that letter."""
    fields = fields | {"#": "#"}
    return re.sub(r"#([#A-Z])", lambda found: fields.get(found[1], found[0]), text)


def unquoted(string: str) -> str:
    return string[1:-1].replace("\\n", "\n").strip()


def _plus(word: str, shift: int) -> str:
    """Add whole cells to a number in text form, without losing precision on large values."""
    whole, part = divmod(round(number(word) * 10_000) + shift * 10_000, 10_000)
    return numeral(whole + part / 10_000) if part and abs(whole) < 2**50 else str(whole)


def _block(text: str, at: int) -> tuple[list[tuple[str, int]], int]:
    """Return the words up to `]]` with their offsets, and the offset after the block."""
    words = []
    closable = True
    while (word := _WORD.search(text, at, LONGEST_SCRIPT)) and word[0] != "]]":
        at = word.end()
        if closable and word[0].startswith('"'):
            end = _STRING_END.search(text, word.start() + 1, LONGEST_SCRIPT)
            at, closable = (end.end(), True) if end else (at, False)
        written = " ".join(text[word.start() : at].split())
        if not closable:
            written = re.sub('^"', "“", written)  # An open quote would swallow the next string added.
        if written != "[[":
            words.append((written, word.start()))
    return words, word.end() if word else at


def _commands(words: list[tuple[str, int]]) -> Iterator[Command]:
    kinds, at = "".join(_kind(word) for word, _ in words), 0
    while at < len(words):
        word, start = words[at]
        shape = re.compile(SHAPES[word]).match(kinds, at + 1) if word in SHAPES else None
        end = shape.end() if shape else at + 1
        if kinds[at] == "s":
            yield Command(CAPTION, (word,), start)
        else:
            # Keep a malformed command's values with it, so that they are not misread.
            if word in SHAPES and not shape:
                end = _after_values(kinds, end)
            yield Command(word, tuple(value for value, _ in words[at + 1 : end]), start, known=bool(shape))
        at = end


def _after_values(kinds: str, at: int) -> int:
    values = re.compile("(n+f?s?)?").match(kinds, at)
    return values.end() if values else at


def _kind(word: str) -> str:
    if len(word) > 1 and word[0] == word[-1] == '"':
        return "s"
    if len(word) <= _LONGEST_NUMBER and _NUMBER.fullmatch(word):
        return "n"
    if word in KINDS or word in SHAPES:
        return KINDS.get(word, "k")
    return "c" if CELLS.fullmatch(word) else "w"
