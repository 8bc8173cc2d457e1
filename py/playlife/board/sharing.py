"""The board as a link or a file."""

import re

from playlife import formats, messages
from playlife.board.channel import Channel, Message
from playlife.board.document import Document
from playlife.board.viewport import Viewport
from playlife.formats.links import View, lexicon_link, write_link

_LONGEST_FILE_STEM = 60


class Sharing:
    def __init__(self, channel: Channel, document: Document, viewport: Viewport) -> None:
        self._channel = channel
        self._document = document
        self._viewport = viewport
        channel.on(messages.SHARE, lambda _: self._share())
        channel.on(messages.SAVE, self._save)

    def _share(self) -> None:
        document = self._document
        if document.slug and document.at_start:
            fragment = lexicon_link(document.slug)
        else:
            fragment = write_link(document.universe.snapshot(), View(*self._viewport.cells_in_view))
        self._channel.send(messages.LINK, fragment=fragment)

    def _save(self, message: Message) -> None:
        text = formats.write(self._document.universe.snapshot(), message["format"])
        stem = "-".join(re.findall(r"\w+", self._document.name.lower()))[:_LONGEST_FILE_STEM] or "pattern"
        self._channel.send(messages.FILE, name=f"{stem}.{message['format']}", data=text.encode())
