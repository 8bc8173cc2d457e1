"""Reads the file that Export all writes in My patterns. docs/storage.md gives the layout, which must not change."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from playlife.errors import PatternError
from playlife.formats.records.boards import Record, digest_of, read_record
from playlife.formats.records.progress import Progress, read_progress
from playlife.formats.records.stored_json import check_version, damaged, field, parsed

EXPORT_VERSION = 4
_SET_VERSION = 1
_OPTIONAL_LISTS = ("boards", "searches", "runs", "code", "challenges", "teaching")
_CODE_KINDS = ("console", "rule", "lab")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")
_PATH = re.compile(r"[Mhvz0-9 -]*")

T = TypeVar("T")


class Exported(NamedTuple):
    name: str
    thumbnail: str
    time: str
    """When it was saved, or "" if the file does not say."""
    record: Record
    digest: str
    """Of the record as the file has it, and so as the browser that exported it has it."""


class ExportedSearch(NamedTuple):
    time: str
    text: str
    """The search's JSON, which the soup search parses."""


class ExportedRun(NamedTuple):
    time: str
    lab: str
    text: str
    """The run's JSON, which its lab parses."""


class ExportedCode(NamedTuple):
    time: str
    kind: str
    """The editor that it belongs in."""
    name: str
    code: str


class ExportedSet(NamedTuple):
    title: str
    challenges: list[dict[str, Any]]
    """In their JSON form, which playlife.challenges checks when they are used."""


class Export(NamedTuple):
    patterns: list[Exported]
    boards: list[Exported]
    """The boards that were not saved under a name."""
    searches: list[ExportedSearch]
    runs: list[ExportedRun]
    code: list[ExportedCode]
    challenges: list[Progress]
    teaching: list[ExportedSet]
    left_out: int
    """How many entries are damaged, or of a newer version."""


def read_export(data: bytes) -> Export:
    """Parse an export, leaving out bad entries. If all are bad, the first one's error is raised.

    The input size limit applies to each entry and not to the whole, since My patterns may hold any number.
    """
    fields = parsed(data)
    if not isinstance(fields, dict) or fields.get("playlife") != "patterns":
        raise PatternError("This is not an export from the Mine tab. For a pattern file, use Open.")
    check_version(fields, EXPORT_VERSION)
    fields = {name: [] for name in _OPTIONAL_LISTS} | fields
    errors: list[PatternError] = []

    def each_of(name: str, read: Callable[[Any], T]) -> list[T]:
        good = []
        for entry in field(fields, name, list):
            try:
                good.append(read(entry))
            except PatternError as error:
                errors.append(error)
        return good

    lists = (
        each_of("patterns", _exported),
        each_of("boards", _exported),
        each_of("searches", _search),
        each_of("runs", _run),
        each_of("code", _code),
        each_of("challenges", read_progress),
        each_of("teaching", _set),
    )
    if errors and not any(lists):
        raise errors[0]
    return Export(*lists, left_out=len(errors))


def _exported(entry: Any) -> Exported:
    record = read_record(_record_text(entry).encode())
    thumbnail, time = _optional(entry, "thumbnail", _PATH), _optional(entry, "time", _TIME)
    return Exported(field(entry, "name", str), thumbnail, time, record, digest_of(entry["record"]))


def _search(entry: Any) -> ExportedSearch:
    text = _record_text(entry)
    return ExportedSearch(_optional(entry, "time", _TIME), text)


def _run(entry: Any) -> ExportedRun:
    text = _record_text(entry)
    return ExportedRun(_optional(entry, "time", _TIME), field(entry, "lab", str), text)


def _code(entry: Any) -> ExportedCode:
    kind, name, code = (field(entry, key, str) for key in ("kind", "name", "code"))
    if kind not in _CODE_KINDS or not code.strip():
        raise damaged()
    return ExportedCode(_optional(entry, "time", _TIME), kind, name, code.replace("\r\n", "\n"))


def _set(entry: Any) -> ExportedSet:
    check_version(entry, _SET_VERSION)
    challenges = field(entry, "challenges", list)
    for challenge in challenges:
        for key in ("slug", "title"):
            field(challenge, key, str)
    return ExportedSet(field(entry, "title", str), challenges)


def _record_text(entry: Any) -> str:
    return json.dumps(field(entry, "record", dict), separators=(",", ":"))


def _optional(entry: dict[str, Any], name: str, form: re.Pattern[str]) -> str:
    """Return a thumbnail or time, or "" if it is malformed, so that the board still opens."""
    value = entry.get(name)
    return value if isinstance(value, str) and form.fullmatch(value) else ""
