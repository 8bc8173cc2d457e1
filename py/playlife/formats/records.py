"""Stored boards, and the file that holds all of My patterns. docs/links.md gives the layouts, which are frozen."""

import json
import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from playlife.errors import MAX_INPUT_BYTES, PatternError
from playlife.formats import rle
from playlife.formats.dispatch import formats_for, read, write
from playlife.formats.links import View, read_view
from playlife.pattern import Pattern

VERSION = 1
_LINES_AT_A_TIME = 200

T = TypeVar("T")


@dataclass(frozen=True)
class Record:
    pattern: Pattern
    start: Pattern | None = None
    """What Reset returns to, if the pattern has run."""
    slug: str = ""
    view: View | None = None
    edited: bool = False
    """Whether it holds work of the user's own."""
    replays: bool = False
    """Whether the rule alone leads from the start to the pattern."""


class Exported(NamedTuple):
    name: str
    thumbnail: str
    record: Record


class RecordWriter:
    """Remembers the last files that it wrote, since the start and often the cells stay as they were."""

    def __init__(self) -> None:
        self._files: list[tuple[Pattern, str]] = []

    def prepare(self, record: Record) -> Iterator[None]:
        """Do the slow part of `write` beforehand, yielding often."""
        files = []
        for pattern in filter(None, (record.pattern, record.start)):
            files.append((pattern, (yield from self._file(pattern))))
        self._files = files

    def write(self, record: Record) -> bytes:
        for _ in self.prepare(record):
            pass
        fields = {
            "version": VERSION,
            "file": self._files[0][1],
            "start": self._files[1][1] if record.start else None,
            "replays": record.replays,
            "slug": record.slug,
            "view": record.view,
            "edited": record.edited,
        }
        return json.dumps(fields).encode()

    @property
    def files(self) -> str:
        """The last record's patterns, without its view."""
        return "".join(file for _, file in self._files)

    def _file(self, pattern: Pattern) -> Generator[None, None, str]:
        known = (file for each, file in self._files if each is pattern)
        return next(known, None) or (yield from _written(pattern))


def _written(pattern: Pattern) -> Generator[None, None, str]:
    for format in formats_for(pattern):
        file = (yield from _rle(pattern)) if format == "rle" else write(pattern, format)
        if len(file) <= MAX_INPUT_BYTES:
            return file
    raise PatternError(
        "This board is over {limit} MiB, too large to keep in the browser. Save it as a file.",
        limit=MAX_INPUT_BYTES >> 20,
    )


def _rle(pattern: Pattern) -> Generator[None, None, str]:
    lines, parts = rle.lines_of(pattern), []
    while batch := list(islice(lines, _LINES_AT_A_TIME)):
        parts.append("\n".join(batch))
        if len(batch) == _LINES_AT_A_TIME:
            yield
    return "\n".join(parts)


def read_record(data: bytes) -> Record:
    return _record(_parsed(data))


def read_export(data: bytes) -> list[Exported]:
    """Each of its files is held to the input limit. The whole is not, since My patterns may hold any number."""
    fields = _parsed(data)
    if not isinstance(fields, dict) or fields.get("playlife") != "patterns":
        raise PatternError("This is not an export of My patterns. For a pattern file, use Open.")
    _check_version(fields)
    return [_exported(entry) for entry in _field(fields, "patterns", list)]


def _exported(entry: object) -> Exported:
    record, thumbnail = _record(_field(entry, "record", dict)), _field(entry, "thumbnail", str)
    if not re.fullmatch(r"[Mhvz0-9 -]*", thumbnail):
        raise _damaged()
    return Exported(_field(entry, "name", str), thumbnail, record)


def _record(fields: Any) -> Record:
    _check_version(fields)
    pattern = read(_field(fields, "file", str))
    start = read(_field(fields, "start", str)) if fields.get("start") else None
    if start and start.generation > pattern.generation:
        raise _damaged()
    try:
        view = read_view(fields.get("view"))
    except PatternError:
        raise _damaged() from None
    edited, replays = (_field(fields, name, bool) for name in ("edited", "replays"))
    return Record(pattern, start, _field(fields, "slug", str), view, edited, replays)


def _parsed(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _check_version(fields: object) -> None:
    if _field(fields, "version", int) > VERSION:
        raise PatternError("This was saved by a newer version of Play Life, and is left as it is.")


def _field(fields: object, name: str, kind: type[T]) -> T:
    if isinstance(fields, dict) and isinstance(value := fields.get(name), kind):
        return value
    raise _damaged()


def _damaged() -> PatternError:
    return PatternError("This saved board is damaged, and cannot be opened.")
