"""The file that Export all writes in My patterns. docs/links.md gives the layout, which is frozen."""

import json
import re
from typing import Any, NamedTuple

from playlife.errors import PatternError
from playlife.formats.records import Record, read_record
from playlife.formats.stored_json import check_version, damaged, field, parsed

EXPORT_VERSION = 1
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")


class Exported(NamedTuple):
    name: str
    thumbnail: str
    time: str
    """When it was saved, or "" if the file does not say."""
    record: Record


def read_export(data: bytes) -> list[Exported]:
    """Each of its files is held to the input limit. The whole is not, since My patterns may hold any number."""
    fields = parsed(data)
    if not isinstance(fields, dict) or fields.get("playlife") != "patterns":
        raise PatternError("This is not an export of My patterns. For a pattern file, use Open.")
    check_version(fields, EXPORT_VERSION)
    return [_exported(entry) for entry in field(fields, "patterns", list)]


def _exported(entry: Any) -> Exported:
    record, thumbnail = (
        read_record(json.dumps(field(entry, "record", dict)).encode()),
        field(entry, "thumbnail", str),
    )
    if not re.fullmatch(r"[Mhvz0-9 -]*", thumbnail):
        raise damaged()
    time = field(entry, "time", str) if "time" in entry else ""
    if time and not _TIME.fullmatch(time):
        raise damaged()
    return Exported(field(entry, "name", str), thumbnail, time, record)
