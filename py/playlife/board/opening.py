"""Opening links, Lexicon entries, text, files and stored boards. What cannot be read leaves the board alone."""

import re
from dataclasses import replace

from playlife import formats, lexicon, messages
from playlife.board.autosave import Autosave
from playlife.board.channel import Message
from playlife.board.history import Step
from playlife.board.parts import Parts
from playlife.board.timeline import Pin, Timeline, weight
from playlife.errors import PatternError
from playlife.formats.links import Link, View, parse_link
from playlife.formats.records import Record, read_record
from playlife.messages import keeping
from playlife.pattern import Pattern
from playlife.quadtree import Rect


class Opening:
    def __init__(self, parts: Parts, autosave: Autosave) -> None:
        self._parts, self._autosave = parts, autosave
        channel = parts.channel
        channel.on(messages.OPEN_LINK, self._open_address)
        channel.on(messages.OPEN_LEXICON, lambda message: self._open(_entry(message["slug"])))
        channel.on(messages.OPEN_TEXT, lambda message: self._open(_pasted(message["text"])))
        channel.on(messages.OPEN_FILE, self._open_file)
        channel.on(keeping.OPEN_RECORD, self._open_record)
        channel.on(keeping.RETURN, self._return)

    def _open_address(self, message: Message) -> None:
        if message.get("first"):
            self._open_first(message)
            return
        record = None
        try:
            record = _linked(parse_link(message["link"]))
        finally:
            if not record:
                self._autosave.stay(message.get("move"))
        if record:
            self._open(record, move=message.get("move"))

    def _open_first(self, message: Message) -> None:
        """This tab's own board outranks the link, and the link outranks the latest board of any tab."""
        opened = False
        try:
            if message.get("own"):
                opened = self._restore(message)
            if not opened and (record := _linked(parse_link(message["link"]))):
                self._open(record, move=message.get("move"))
                opened = True
            if not opened and "data" in message and not message.get("own"):
                opened = self._restore(message)
        finally:
            if not opened:
                self._open(_entry(messages.OPENING_PATTERN), move=message.get("move"))
            self._parts.document.history.clear()

    def _restore(self, message: Message) -> bool:
        try:
            self._return(message)
        except PatternError as error:
            self._parts.channel.error(error)
            return False
        return True

    def _return(self, message: Message) -> None:
        self._open(read_record(message["data"]), move=message.get("move"), source=message["slot"])

    def _open_record(self, message: Message) -> None:
        record = read_record(message["data"])
        if name := message["name"]:
            record = replace(
                record,
                pattern=replace(record.pattern, name=name),
                start=record.start and replace(record.start, name=name),
                slug=record.slug if name == record.pattern.name else "",
            )
        self._open(replace(record, edited=False))

    def _open_file(self, message: Message) -> None:
        pattern = formats.read(message["data"])
        stem = re.sub(r"(\.\w+)?(\.gz)?$", "", message["name"], count=1)
        self._open(Record(replace(pattern, name=pattern.name or stem)))

    def _open(self, record: Record, move: int | None = None, source: str = "") -> None:
        parts, pattern = self._parts, record.pattern
        left = self._autosave.leave()
        parts.document.load(pattern, record.slug, leaving=parts.viewport.cells_in_view)
        if record.start:
            self._recall_start(record, record.start)
        parts.playback.pause()
        if record.view:
            parts.viewport.show(Rect(*record.view))
        else:
            parts.navigation.fit()
        self._autosave.arrive(move, "" if source else left, record.edited, source)
        if pattern.dropped:
            parts.channel.notice(
                "Cells outside the grid of {rule} were left out: {count}.",
                rule=pattern.rule,
                count=pattern.dropped,
            )

    def _recall_start(self, record: Record, start: Pattern) -> None:
        """Give the board its past again, so that Reset and Step back work as they did."""
        document, pattern = self._parts.document, record.pattern
        timeline = Timeline.starting(start).reaching(pattern.generation)
        if not record.replays:
            timeline = Timeline(start, (Pin(pattern),), pattern.generation, weight(pattern))
        document.history.push(Step(pattern, timeline, document.populations, record.slug))
        document.undo()


def _pasted(text: str) -> Record:
    return _linked(parse_link(text)) or Record(formats.read(text))


def _linked(link: Link | None) -> Record | None:
    if link and link.pattern:
        return Record(link.pattern, view=link.view)
    return _entry(link.slug, link.view) if link and link.slug is not None else None


def _entry(name: str, view: View | None = None) -> Record:
    entry = lexicon.get(name)
    return Record(entry.pattern, slug=entry.slug, view=view)
