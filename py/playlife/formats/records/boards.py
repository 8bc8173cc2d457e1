"""Reads and writes the JSON of a stored board. docs/links.md gives the layouts, which must not change."""

import json
import zlib
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, get_args

from playlife.errors import MAX_INPUT_BYTES, PatternError
from playlife.formats.dispatch import read_stored
from playlife.formats.links.patterns import View, read_view
from playlife.formats.records import packed
from playlife.formats.records.edits import read_cells, read_edits, write_edits
from playlife.formats.records.stored_json import check_version, damaged, field, parsed
from playlife.formats.writing import best_format, write
from playlife.quadtree import Quadtree, Rect
from playlife.snapshot import Snapshot

VERSION = 3
_MOST_CELLS_AS_RLE = 10_000  # Larger patterns are packed, since writing RLE after each edit would lag.


PasteMode = Literal["or", "copy", "xor"]


class Floating(NamedTuple):
    """A pasted pattern that floats over the board, and has not been placed yet."""

    cells: Quadtree
    frame: Rect
    mode: PasteMode


@dataclass(frozen=True)
class Record:
    """Everything that is stored of a board: its start, its edits and its current state, `pattern`."""

    pattern: Snapshot
    start: Snapshot | None = None
    """What Reset returns to, if the pattern has run."""
    slug: str = ""
    view: View | None = None
    edited: bool = False
    """Whether it holds work of the user's own."""
    replays: bool = False
    """Whether running the start reaches the first edit, or the current state if there are no edits."""
    edits: tuple[Snapshot, ...] = ()
    """The board after each edit, in order. Some may be later than the current generation."""
    furthest: int | None = None
    """The furthest generation that the board has reached, if that is later than the current one."""
    floating: Floating | None = None


class Written(NamedTuple):
    data: bytes
    digest: str
    """A checksum of the patterns, which ignores the view."""


class _Part(NamedTuple):
    """One serialised pattern of a record. If `cells` is set, `file` holds everything except the cells."""

    pattern: Snapshot
    file: str
    cells: dict[str, Any] | None


class RecordWriter:
    """Serialises records. It caches the last patterns written, since they are often unchanged."""

    def __init__(self) -> None:
        self._parts: list[_Part] = []

    def write(self, record: Record) -> Written:
        board = self._part(record.pattern)
        start = self._part(record.start) if record.start else None
        self._parts = [board, start] if start else [board]
        packed_cells = {"cells": board.cells, "start_cells": start.cells if start else None}
        packed_cells = {key: cells for key, cells in packed_cells.items() if cells}
        edits = write_edits(record.edits, record.start or record.pattern, record.pattern)
        later_fields = {
            "edits": edits,
            "furthest": record.furthest and str(record.furthest),
            "floating": record.floating and _floating_fields(record.floating),
        }
        later_fields = {key: value for key, value in later_fields.items() if value}
        fields = {
            "version": 3 if later_fields else 2 if packed_cells else 1,  # The lowest that has these keys.
            "file": board.file,
            "start": start.file if start else None,
            "replays": record.replays,
            "slug": record.slug,
            "view": record.view,
            "edited": record.edited,
            **packed_cells,
            **later_fields,
        }
        return Written(json.dumps(fields).encode(), digest_of(fields))

    def _part(self, pattern: Snapshot) -> _Part:
        for part in self._parts:
            if part.pattern is pattern:
                return part
        if pattern.cells.population <= _MOST_CELLS_AS_RLE:
            return _Part(pattern, _file(pattern), None)
        if pattern.cells.nbytes > MAX_INPUT_BYTES:
            raise PatternError(
                "This board is over {limit} MiB, too large to keep in the browser. Save it as a file.",
                limit=MAX_INPUT_BYTES >> 20,
            )
        return _Part(pattern, _file(replace(pattern, cells=Quadtree.empty())), packed.pack(pattern.cells))


def digest_of(fields: dict[str, Any]) -> str:
    """The checksum of a valid record's patterns. It depends on how they are written, which varies by release."""
    content = ""
    for file, cells in (("file", "cells"), ("start", "start_cells")):
        content += (fields.get(file) or "") + (json.dumps(fields[cells]) if fields.get(cells) else "")
    if any("cells" in edit for edit in fields.get("edits", [])):
        content += json.dumps(fields["edits"])
    encoded = content.encode(errors="replace")
    return f"{len(encoded)}-{zlib.crc32(encoded):08x}"


def _file(pattern: Snapshot) -> str:
    return write(pattern, best_format(pattern))


def _floating_fields(floating: Floating) -> dict[str, Any]:
    return {"cells": packed.pack(floating.cells), "frame": floating.frame, "mode": floating.mode}


def read_record(data: bytes) -> Record:
    return _record(parsed(data))


def _record(fields: Any) -> Record:
    check_version(fields, VERSION)
    pattern = _pattern(field(fields, "file", str), fields.get("cells"))
    start = _pattern(field(fields, "start", str), fields.get("start_cells")) if fields.get("start") else None
    if start and start.generation > pattern.generation:
        raise damaged()
    try:
        view = read_view(fields.get("view"))
        edits = read_edits(fields.get("edits", []), start or pattern, pattern)
        furthest = int(fields["furthest"]) if "furthest" in fields else None
        floating = _floating(fields["floating"], pattern) if "floating" in fields else None
    except (PatternError, ValueError, TypeError, KeyError):
        raise damaged() from None
    edited, replays = (field(fields, name, bool) for name in ("edited", "replays"))
    return Record(
        pattern, start, field(fields, "slug", str), view, edited, replays, edits, furthest, floating
    )


def _floating(fields: Any, board: Snapshot) -> Floating:
    frame = read_view(fields["frame"])
    if not frame or fields["mode"] not in get_args(PasteMode):
        raise ValueError("The floating pattern has no frame or no mode.")
    return Floating(read_cells(fields["cells"], board.rule), Rect(*frame), fields["mode"])


def _pattern(file: str, cells: object) -> Snapshot:
    pattern = read_stored(file)
    if cells is None:
        return pattern
    try:
        return replace(pattern, cells=packed.unpack(cells))
    except (ValueError, TypeError, KeyError):
        raise damaged() from None
