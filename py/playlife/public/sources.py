"""Turns whatever users pass as a `source` into an internal pattern."""

import os
import re
import warnings
from collections.abc import Iterable
from pathlib import Path

from numpy.typing import ArrayLike

from playlife import formats
from playlife.catalogue import lexicon
from playlife.catalogue.links import linked_record
from playlife.engine import Simulation
from playlife.errors import PatternError
from playlife.formats.links.patterns import Link, parse_link
from playlife.formats.standard import rle
from playlife.formats.standard.tables import as_rule_file
from playlife.public.common import PatternLike
from playlife.public.placing import from_array, with_rule
from playlife.public.rule import parsed_rule
from playlife.rules.rule import LIFE, RULE_FILE_NAME, ParsedRule
from playlife.scripts import reader, syntax
from playlife.scripts.warnings import warnings_about_cells
from playlife.snapshot import Snapshot

File = str | bytes | bytearray | memoryview | os.PathLike[str]
"""A file's text, its bytes or its path. A string is never a path."""
Source = File | ArrayLike | PatternLike | Snapshot | Simulation
"""What `playlife.read` takes. The last two are internal: users never hold them."""

_FILE_TYPES = (str, bytes, bytearray, memoryview, os.PathLike)
_FILE_NAME = re.compile(
    r"(?!https?:|www\.)[^\n!$=]{1,200}\.(?:rle|lif|life|cells|mc|mcl|txt|csv|rule|table|tree|zip|gz)",
    re.IGNORECASE,
)
_NAME = re.compile(r"[^\n!#=]{1,80}")
_USERS_CALL = 4  # The stack level of a warning: open_file, snapshot_of, a public function, and its caller.


def snapshot_of(
    source: Source, rule_files: Iterable[File] = (), pick: int | None = None, rule: str | None = None
) -> Snapshot:
    """The pattern in any source. The arguments are those of `playlife.read`."""
    as_given = rule is None and pick is None and not rule_files
    if as_given and isinstance(source, str) and (plain := rle.read_plain(source)):
        return plain
    rule_texts = read_rule_files(rule_files)
    parsed = None if rule is None else parsed_rule(rule, rule_texts)
    if isinstance(source, PatternLike):
        pattern = source._present()
    elif isinstance(source, Simulation):
        pattern = source.snapshot()
    elif isinstance(source, Snapshot):
        pattern = source
    elif isinstance(source, _FILE_TYPES):
        pattern = open_file(source, rule_texts, pick, parsed)[0]
    elif isinstance(source, list | tuple) and not source:
        pattern = Snapshot()
    elif isinstance(source, list | tuple) and all(isinstance(row, str) for row in source):
        pattern = open_file("\n".join(map(str, source)) + "\n", rule_texts, pick, parsed)[0]
    elif isinstance(source, list | tuple) or hasattr(source, "__array__"):
        pattern = from_array(source, parsed or LIFE)
    else:
        raise TypeError(
            f"A pattern is text, bytes, a pathlib.Path, an array or a list of rows, not {type(source).__name__}."
        )
    return pattern if parsed is None else with_rule(pattern, parsed)


def open_file(
    source: File, rule_texts: list[str], pick: int | None = None, rule: ParsedRule | None = None
) -> tuple[Snapshot, Link]:
    """The pattern in a file, a link or a name, and its link, which is empty if the source is no link."""
    content = _content(source)
    if isinstance(content, str) or not formats.is_zip(content := formats.unpack(content)):
        content = formats.decode(content)
    link = (parse_link(content, rule_texts) if isinstance(content, str) else None) or Link()
    try:
        record = linked_record(link)
        pattern = record.pattern if record else formats.read(content, rule_texts, pick, rule)
    except PatternError as error:
        if pick is not None or not isinstance(source, str) or not _NAME.fullmatch(source):
            raise
        pattern = _named(source, error)
    script = reader.read(syntax.split(pattern.comments).commands)
    for warning in (*pattern.warnings, *warnings_about_cells(script)):
        warnings.warn(warning, stacklevel=_USERS_CALL)
    if pattern.dropped:
        message = "Cells outside the grid {grid} were dropped: {count}."
        warnings.warn(
            message.format(grid=pattern.rule.grid, count=f"{pattern.dropped:,}"), stacklevel=_USERS_CALL
        )
    return pattern, link


def read_rule_files(rule_files: Iterable[File]) -> list[str]:
    """Each one as the text of a .rule file."""
    if isinstance(rule_files, _FILE_TYPES):
        raise TypeError("rule_files is a list of rule files. Put a single one in brackets.")
    return [_rule_file(file) for file in rule_files]


def _named(name: str, unreadable: PatternError) -> Snapshot:
    """A text that is no pattern may be a Lexicon name. If it is neither, the error gives both reasons."""
    try:
        return lexicon.get(name).pattern
    except PatternError as unknown:
        unreadable.add_note(str(unknown))
        raise unreadable from None


def _rule_file(source: File) -> str:
    text = as_rule_file(
        formats.decode(_content(source)), Path(source).name if isinstance(source, os.PathLike) else ""
    )
    if not RULE_FILE_NAME.search(text):
        raise PatternError("A rule file starts with “@RULE” and its name, but this one has no such line.")
    return text


def _content(source: File) -> str | bytes:
    if isinstance(source, os.PathLike):
        with Path(source).open("rb") as file:
            return formats.read_limited(file)
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str):
        raise TypeError(f"A pattern is text, bytes or a pathlib.Path, not {type(source).__name__}.")
    if _FILE_NAME.fullmatch(source):
        raise PatternError(
            "“{name}” is a file name, not a file's text. Pass it as a pathlib.Path.", name=source
        )
    return source
