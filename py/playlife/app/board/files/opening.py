"""Reads addresses, text and files for the opener. What cannot be read leaves the board alone."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from playlife import formats
from playlife.app.board.context import BoardContext
from playlife.app.board.document.opened_board import OpenedBoard
from playlife.app.board.files import pattern_warnings
from playlife.app.board.files.rule_loader import RuleLoader
from playlife.app.messages.files import CloseCollection, OpenFile, OpenLink, OpenText, Preview, asks_to_play
from playlife.app.messages.lexicon import OPENING_PATTERN, ReadCard
from playlife.catalogue.links import entry_record, linked_record, linked_term
from playlife.errors import PatternError, PatternWarning
from playlife.formats.dispatch import find_patterns, read_post
from playlife.formats.links.patterns import Link, View, parse_link
from playlife.formats.records.boards import Record, read_record
from playlife.motion.linked_view import part_to_show
from playlife.quadtree import Rect
from playlife.snapshot import Snapshot

if TYPE_CHECKING:
    from playlife.app.board.files.collection import Collection

_LONGEST_TERM_LINK = 500


class Opening:
    """Handles the messages that ask to open a link, a text or a file."""

    def __init__(self, context: BoardContext, enter_lab: Callable[[str | bytes], bool]) -> None:
        self._context, self._opener, self._enter_lab = context, context.opener, enter_lab
        self._rules = RuleLoader(context)
        channel = context.channel
        channel.on(OpenLink, self._follow_address)
        channel.on(OpenText, lambda sent: self.take_text(sent.text, lambda: self.open_text(sent.text)))
        channel.on(
            OpenFile,
            lambda sent: self._rules.take(sent.data or b"", lambda: self._receive_file(sent), sent.name),
        )
        channel.on(Preview, lambda sent: self._collection.preview(sent))
        channel.on(CloseCollection, lambda _: self._collection.close())

    def take_text(self, text: str, use_as_pattern: Callable[[], None]) -> None:
        """Text from the user may also be a link to a lab, a rule file, or a pattern that has to wait for one."""
        if not self._enter_lab(text):
            self._rules.take(text, use_as_pattern)

    def open_text(self, text: str) -> None:
        if term := self._term(text):
            self._context.channel.send(ReadCard(slug=term))
        elif record := self._linked(text):
            self._opener.open(record)
        else:
            self.open_pattern(self.read(text))

    def read(self, source: str | bytes, name: str = "", path: str = "") -> Snapshot:
        """The pattern in a text or a file. If there are several, they are listed as a collection too."""
        if isinstance(source, bytes) and formats.is_zip(source := formats.unpack(source)):
            return formats.read(source, self._rule_files)  # A zip within gzip, or within a zip.
        post = find_patterns(formats.decode(source))
        if len(post.patterns) == 1:
            return read_post(post, self._rule_files)
        # List them first, so that the others can be opened even if the main one is unreadable.
        self._collection.list_post(post, name, path)
        pattern = read_post(post, self._rule_files)
        several = PatternWarning(
            "This is one of {count} patterns. The Patterns tab lists them all.", count=len(post.patterns)
        )
        return replace(pattern, warnings=(several, *pattern.warnings))

    def open_pattern(self, pattern: Snapshot, *remarks: PatternWarning) -> None:
        self._opener.open(Record(replace(pattern, dropped=0, warnings=())))
        pattern_warnings.report(self._context.channel, pattern, *remarks)

    @property
    def _rule_files(self) -> list[str]:
        return self._context.document.rule_files.texts

    @cached_property
    def _collection(self) -> "Collection":
        from playlife.app.board.files.collection import Collection

        return Collection(self._context, self._rules, self._open_file)

    def _follow_address(self, sent: OpenLink) -> None:
        with self._rules.waiting_if_unknown(lambda: self.open_text(sent.link)):
            if sent.first:
                self._open_first(sent)
            else:
                self._open_next(sent)
            if term := self._term(sent.link):
                self._context.channel.send(ReadCard(slug=term))
            self._enter_lab(sent.link)  # After the board, so that there is one to come back to.
            if asks_to_play(sent.link) and not self._context.preferences.reduced_motion:
                self._context.transport.player.play()

    def _open_first(self, sent: OpenLink) -> None:
        """At start-up, open this tab's stored board, or else the link, or else the latest board of any tab."""
        opened = False
        try:
            opened = (sent.own and self._restore(sent)) or self._open_link(sent)
            opened = opened or (not sent.own and self._restore(sent))
        finally:
            if not opened:
                self._opener.open(entry_record(OPENING_PATTERN), move=sent.move)
            self._context.document.history.clear()

    def _open_next(self, sent: OpenLink) -> None:
        opened = False
        try:
            opened = self._restore(sent) or self._open_link(sent)
        finally:
            if not opened:
                self._opener.autosaver.stay(sent.move)

    def _open_link(self, sent: OpenLink) -> bool:
        if record := None if self._term(sent.link) else self._linked(sent.link):
            self._opener.open(record, move=sent.move)
        return record is not None

    def _restore(self, sent: OpenLink) -> bool:
        if sent.data is None:
            return False
        opened_board = OpenedBoard(slot=sent.slot, digest=sent.digest, saved_as=sent.saved_as)
        try:
            self._opener.open(read_record(sent.data), opened_board, move=sent.move)
        except PatternError as error:
            self._context.channel.error(error)
            return False
        return True

    def _term(self, text: str) -> str:
        """The slug of the term that a link names, or "". A long text is not such a link, so it is not parsed."""
        link = (
            parse_link(text, self._rule_files) if len(text) < _LONGEST_TERM_LINK and "lex" in text else None
        )
        return linked_term(link) if link else ""

    def _linked(self, text: str) -> Record | None:
        link = parse_link(text, self._rule_files)
        if link and link.pattern and not link.array:
            return _for_this_screen(_with_timeline(link, link.pattern))
        record = linked_record(link) if link else None
        return _for_this_screen(record) if record else None

    def _receive_file(self, sent: OpenFile) -> None:
        if sent.path or sent.data is None or formats.is_zip(sent.data):
            self._collection.open(sent)
        else:
            self._open_file(sent.name, sent.data)

    def _open_file(self, name: str, source: str | bytes, path: str = "") -> None:
        if isinstance(source, bytes) and self._enter_lab(source):
            return
        pattern = self.read(source, name, path)
        stem = re.sub(r"(\.\w+)?(\.gz)?$", "", name, count=1)
        self.open_pattern(replace(pattern, name=pattern.name or stem))


def _for_this_screen(record: Record) -> Record:
    """Narrow a link's view to the part that the sender chose, or drop it so that the pattern is fitted."""
    if not record.view:
        return record
    cells = record.pattern.cells
    part = part_to_show(record.view, cells.bounds, cells.cropped(Rect(*record.view)).bounds)
    return replace(record, view=View(*part) if part else None)


def _with_timeline(link: Link, pattern: Snapshot) -> Record:
    if not (timeline := link.timeline):
        return Record(pattern, view=link.view)
    start, slug = timeline.start, ""
    if isinstance(start, str):
        entry = entry_record(start)
        start, slug = entry.pattern, entry.slug
    if start:  # A script counts generations from the start, so the start holds it.
        pattern = replace(pattern, comments=start.comments, anchor=start.anchor)
    return Record(pattern, start, slug, link.view, replays=timeline.replays, edits=timeline.edits)
