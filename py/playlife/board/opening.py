"""Opening links, Lexicon entries, text, files and stored boards. What cannot be read leaves the board alone."""

import re
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from playlife import formats, lexicon, messages
from playlife.board.autosave import Autosave
from playlife.board.channel import Message
from playlife.board.parts import Parts
from playlife.board.rule_intake import RuleIntake
from playlife.board.timeline import Pin, Timeline, weight
from playlife.errors import PatternError
from playlife.formats.links import View, parse_link
from playlife.formats.records import Record, read_record
from playlife.formats.text import is_zip
from playlife.messages import collections, keeping
from playlife.quadtree import Rect

if TYPE_CHECKING:
    from playlife.board.collection import Collection


class Opening:
    def __init__(self, parts: Parts, autosave: Autosave, rules: RuleIntake) -> None:
        self._parts, self._autosave, self._rules = parts, autosave, rules
        channel = parts.channel
        channel.on(messages.OPEN_LINK, self._open_address)
        channel.on(messages.OPEN_LEXICON, lambda message: self._open(_entry(message["slug"])))
        channel.on(messages.OPEN_TEXT, self._open_text)
        channel.on(messages.OPEN_FILE, self._receive_file)
        channel.on(collections.PREVIEW, lambda message: self._collection.preview(message))
        channel.on(collections.CLOSE_COLLECTION, lambda _: self._collection.close())
        channel.on(keeping.OPEN_RECORD, self._open_record)
        channel.on(keeping.RETURN, self._return)

    @cached_property
    def _collection(self) -> "Collection":
        from playlife.board.collection import Collection

        return Collection(self._parts, self._rules, self._open_file)

    def _open_address(self, message: Message) -> None:
        if message.get("first"):
            self._open_first(message)
            return
        record = None
        try:
            record = self._linked(message["link"])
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
            if not opened and (record := self._linked(message["link"])):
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

    def _open_text(self, message: Message) -> None:
        text = message["text"]
        self._open(self._linked(text) or Record(formats.read(text, self._rules.files)))

    def _linked(self, text: str) -> Record | None:
        link = parse_link(text, self._rules.files)
        if link and link.pattern:
            return Record(link.pattern, view=link.view)
        return _entry(link.slug, link.view) if link and link.slug is not None else None

    def _receive_file(self, message: Message) -> None:
        if "path" in message or is_zip(message["data"]):
            self._collection.open(message)
        else:
            self._open_file(message["name"], message["data"])

    def _open_file(self, name: str, data: bytes) -> None:
        pattern = formats.read(data, self._rules.files)
        stem = re.sub(r"(\.\w+)?(\.gz)?$", "", name, count=1)
        self._open(Record(replace(pattern, name=pattern.name or stem)))

    def _open(self, record: Record, move: int | None = None, source: str = "") -> None:
        parts, pattern = self._parts, record.pattern
        left = self._autosave.leave()
        parts.document.load(pattern, record.slug, parts.viewport.cells_in_view, timeline=_past(record))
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


def _past(record: Record) -> Timeline | None:
    """Gives a stored board its past again, so that Reset and Step back work as they did."""
    start, pattern = record.start, record.pattern
    if not start:
        return None
    if record.replays:
        return Timeline.starting(start).reaching(pattern.generation)
    return Timeline(start, (Pin(pattern),), pattern.generation, weight(pattern))


def _entry(name: str, view: View | None = None) -> Record:
    entry = lexicon.get(name)
    return Record(entry.pattern, slug=entry.slug, view=view)
