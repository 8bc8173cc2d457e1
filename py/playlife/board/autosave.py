"""Turns the board into records for the page to store, and knows which slot they belong in."""

import math
import time
import zlib
from collections.abc import Generator

from playlife.board.channel import Message
from playlife.board.history import Step
from playlife.board.job import Job
from playlife.board.outlines import thumbnail
from playlife.board.parts import Parts
from playlife.errors import PatternError
from playlife.formats.links import View
from playlife.formats.records import Record, RecordWriter, read_export
from playlife.messages import keeping

_LARGE = 100_000  # Cells. Writing more would slow a run.
_SLICE_SECONDS = 0.008


class Autosave:
    def __init__(self, parts: Parts) -> None:
        self._channel, self._document, self._viewport = parts.channel, parts.document, parts.viewport
        self._playback = parts.playback
        self._only_ran = False  # Since it was last kept.
        self._tab = self._slot = self._digest = ""
        self._writer = RecordWriter()
        self._opened = self._kept = self._refused = -1  # Revisions of the document.
        self._kept_view: object = None
        self._latest: tuple[int, Step, str] | None = None
        self._edited = self._copy = False
        self._before_return: Step | None = None
        self._writing = Job(parts.playback)
        parts.chores.append(self)
        self._document.listeners.append(self._notice_edit)
        self._channel.on(keeping.TAB, self._start)
        self._channel.on(keeping.KEEP, lambda message: self._keep(message.get("unhurried", False)))
        self._channel.on(keeping.KEEP_AS, self._keep_as)
        self._channel.on(keeping.IMPORT, self._import)

    @property
    def pending(self) -> bool:
        return self._writing.pending

    def tick(self) -> None:
        self._writing.run_for(_SLICE_SECONDS)

    def leave(self) -> str:
        """Keep the board before another replaces it. Gives its digest if it holds the user's work."""
        self._only_ran = False
        self._keep()
        return self._digest if self._slot and self._holds_work else ""

    def arrive(self, move: int | None, left: str, edited: bool = False, source: str = "") -> None:
        """A board has been opened, perhaps from the slot `source`. Another tab's slot is never written."""
        if self._tab:
            own = source.startswith(self._tab)
            self._slot = source if own else f"{self._tab}-{time.time_ns():x}-{self._document.revision}"
            self._opened, self._edited, self._copy = self._document.revision, edited, bool(source) and not own
            self._before_return = self._document.history.latest if source else None
            self._channel.send(keeping.OPENED, slot=self._slot, move=move, left=left, restored=bool(source))

    def stay(self, move: int | None) -> None:
        """The address has moved, and the board has not."""
        if self._slot:
            self._channel.send(keeping.OPENED, slot=self._slot, move=move, left="", restored=False)

    def _start(self, message: Message) -> None:
        self._tab = message["tab"]
        self._channel.watch(changed=self._changed)

    def _notice_edit(self, event: str) -> None:
        self._edited |= event == "edited"
        self._only_ran = False
        # Undoing a Back or Forward brings another board, which must not overwrite the one returned to.
        before = self._before_return
        if event == "replaced" and before and self._document.universe.snapshot() is before.pattern:
            self.arrive(None, "", edited=True)

    @property
    def _holds_work(self) -> bool:
        document = self._document
        changed = self._edited or (document.revision != self._opened and not document.slug)
        return changed and bool(document.universe.population or not document.at_start)

    def _changed(self) -> str:
        if not self._slot:
            return ""
        if self.pending:
            return "board"  # So that a page about to be hidden asks for the rest at once.
        if self._document.revision != self._kept:
            running = self._playback.running or self._playback.journey
            # What the rule made can be made again, so on a large board it waits for a pause. Edits never wait.
            can_wait = running and self._only_ran and self._document.universe.population > _LARGE
            return "" if can_wait else "board"
        return "view" if self._viewport.cells_in_view != self._kept_view else ""

    def _keep(self, unhurried: bool = False) -> None:
        """Unhurried, a large board is written between frames, so that no message waits behind it."""
        seconds = _SLICE_SECONDS if unhurried else math.inf
        self._writing.run_for(seconds)
        if not self.pending and self._changed():
            self._writing.work = self._keeping()
            self._writing.run_for(seconds)

    def _keeping(self) -> Generator[float, None, None]:
        """Keeps the board as it is at the start, whatever becomes of it meanwhile."""
        # First, so that a board that cannot be kept is not tried for ever.
        self._kept, self._kept_view = self._document.revision, self._viewport.cells_in_view
        self._only_ran, self._digest = True, ""
        slot, edited = self._slot, self._holds_work
        spare = not edited or (self._copy and self._kept == self._opened)
        spent, began = 0.0, time.perf_counter()
        try:
            record, picture = self._record()
            for _ in self._writer.prepare(record):
                spent += time.perf_counter() - began
                yield 0
                began = time.perf_counter()
        except PatternError as error:
            if self._refused != self._opened:
                self._refused = self._opened
                self._channel.error(error)
            return
        data, summary = _write(self._writer, record, picture)
        self._digest = summary["digest"]
        self._channel.send(
            keeping.KEPT,
            slot=slot,
            summary=summary,
            edited=edited,
            spare=spare,
            milliseconds=round((spent + time.perf_counter() - began) * 1000),
            data=data,
        )

    def _keep_as(self, message: Message) -> None:
        data, summary = _write(self._writer, *self._record())
        self._channel.send(
            keeping.NAMED, summary=summary | {"name": message["name"]}, imported=False, data=data
        )

    def _import(self, message: Message) -> None:
        try:
            exported = read_export(message["data"])
        except PatternError as error:
            self._channel.error(error, keeping.IMPORT_REFUSED)
            return
        for name, picture, record in exported:
            data, summary = _write(RecordWriter(), record, picture)
            self._channel.send(keeping.NAMED, summary=summary | {"name": name}, imported=True, data=data)
        self._channel.send(keeping.IMPORTED)

    def _record(self) -> tuple[Record, str]:
        document = self._document
        if not self._latest or self._latest[0] != document.revision:
            self._latest = document.revision, document.present(), thumbnail(document.universe)
        _, step, picture = self._latest
        pattern, timeline = step.pattern, step.timeline
        start = None if document.at_start else timeline.start
        replays = timeline.pin_for(pattern.generation).pattern.generation == timeline.start.generation
        view = View(*self._viewport.cells_in_view)
        return Record(pattern, start, document.slug, view, self._holds_work, replays), picture


def _write(writer: RecordWriter, record: Record, picture: str) -> tuple[bytes, dict[str, str]]:
    data, files = writer.write(record), writer.files.encode(errors="replace")
    return data, {
        "name": record.pattern.name,
        "population": str(record.pattern.cells.population),
        "generation": str(record.pattern.generation),
        "digest": f"{len(files)}-{zlib.crc32(files):08x}",
        "thumbnail": picture,
    }
