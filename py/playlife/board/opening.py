"""Opening links, Lexicon entries, pasted text and files. What cannot be read leaves the board alone."""

import re
from dataclasses import replace

from playlife import formats, lexicon, messages
from playlife.board.channel import Channel, Message
from playlife.board.document import Document
from playlife.board.navigation import Navigation
from playlife.board.playback import Playback
from playlife.board.viewport import Viewport
from playlife.formats.links import Link, View, parse_link
from playlife.pattern import Pattern
from playlife.quadtree import Rect


class Opening:
    def __init__(
        self,
        channel: Channel,
        document: Document,
        viewport: Viewport,
        navigation: Navigation,
        playback: Playback,
    ) -> None:
        self._channel = channel
        self._document = document
        self._viewport = viewport
        self._navigation = navigation
        self._playback = playback
        channel.on(messages.OPEN_LINK, self._open_address)
        channel.on(messages.OPEN_LEXICON, lambda message: self._open_entry(message["slug"]))
        channel.on(messages.OPEN_TEXT, lambda message: self._open_text(message["text"]))
        channel.on(messages.OPEN_FILE, self._open_file)

    def _open_address(self, message: Message) -> None:
        if message.get("first"):
            self._open_first(message["link"])
        elif link := parse_link(message["link"]):
            self._open_link(link)

    def _open_first(self, address: str) -> None:
        try:
            if link := parse_link(address):
                self._open_link(link)
        finally:
            if not self._document.history.latest:
                self._open_entry(messages.OPENING_PATTERN)
            self._document.history.clear()

    def _open_text(self, text: str) -> None:
        if link := parse_link(text):
            self._open_link(link)
        else:
            self._open(formats.read(text))

    def _open_file(self, message: Message) -> None:
        pattern = formats.read(message["data"])
        stem = re.sub(r"(\.\w+)?(\.gz)?$", "", message["name"], count=1)
        self._open(replace(pattern, name=pattern.name or stem))

    def _open_link(self, link: Link) -> None:
        if link.pattern:
            self._open(link.pattern, view=link.view)
        elif link.slug is not None:
            self._open_entry(link.slug, link.view)

    def _open_entry(self, name: str, view: View | None = None) -> None:
        entry = lexicon.get(name)
        self._open(entry.pattern, entry.slug, view)

    def _open(self, pattern: Pattern, slug: str = "", view: View | None = None) -> None:
        self._document.load(pattern, slug, leaving=self._viewport.cells_in_view)
        self._playback.pause()
        if view:
            self._viewport.show(Rect(view.x, view.y, view.width, view.height))
        else:
            self._navigation.fit()
        if pattern.dropped:
            self._channel.notice(
                "Cells outside the grid of {rule} were left out: {count}.",
                rule=pattern.rule,
                count=pattern.dropped,
            )
