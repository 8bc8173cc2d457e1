"""`playlife.load`, and the universe that it returns."""

import os
import re
import warnings
from pathlib import Path

from playlife import engine, formats, lexicon
from playlife.errors import MAX_INPUT_BYTES, PatternError
from playlife.formats.links import Link, parse_link
from playlife.pattern import Pattern

Source = str | bytes | os.PathLike[str]

_FILE_NAME = re.compile(r"[^\n!$=]{1,200}\.(?:rle|lif|life|cells|mc|mcl|txt|gz)", re.IGNORECASE)


class Universe(engine.Universe):
    """A pattern that can be advanced, measured and written out."""

    def dumps(self, format: str = "rle") -> str:
        """The current generation as the text of a pattern file: "rle", or "mc" for macrocell."""
        return formats.write(self.snapshot(), format)


def load(source: Source) -> Universe:
    """A universe from a pattern or a link, given as text, as bytes or in the file at a `pathlib.Path`."""
    return Universe(open_source(source)[0])


def open_source(source: Source) -> tuple[Pattern, Link]:
    """The pattern, and the link that it came in: an empty one if it came in none."""
    text = formats.decode(_content(source))
    link = parse_link(text) or Link()
    pattern = lexicon.get(link.slug).pattern if link.slug else link.pattern or formats.read(text)
    if pattern.dropped:
        message = "Cells outside the grid {grid} were dropped: {count}."
        warnings.warn(message.format(grid=pattern.rule.grid, count=f"{pattern.dropped:,}"), stacklevel=3)
    return pattern, link


def _content(source: Source) -> str | bytes:
    if isinstance(source, os.PathLike):
        with Path(source).open("rb") as file:
            return file.read(MAX_INPUT_BYTES + 1)
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str):
        raise TypeError(f"A pattern is text, bytes or a pathlib.Path, not {type(source).__name__}.")
    if _FILE_NAME.fullmatch(source):
        raise PatternError("“{name}” is a file name, not a pattern. Pass it as a pathlib.Path.", name=source)
    return source
