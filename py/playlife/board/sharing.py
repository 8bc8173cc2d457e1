"""The board as a link or a file."""

import re

from playlife import formats, messages
from playlife.board.channel import Channel, Message
from playlife.board.document import Document
from playlife.board.outlines import qr_code
from playlife.board.viewport import Viewport
from playlife.errors import MAX_INPUT_BYTES
from playlife.formats.dispatch import RULELESS_FORMATS
from playlife.formats.links import View, lexicon_link, write_link
from playlife.messages import keeping
from playlife.rules import LIFE

_LONGEST_FILE_STEM = 60
_SUFFIXES = {"life106": "lif"}


def file_stem(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))[:_LONGEST_FILE_STEM] or "pattern"


class Sharing:
    def __init__(self, channel: Channel, document: Document, viewport: Viewport) -> None:
        self._channel = channel
        self._document = document
        self._viewport = viewport
        channel.on(messages.SHARE, lambda _: self._share())
        channel.on(messages.SAVE, self._save)
        channel.on(keeping.MAKE_QR, self._make_qr)

    def _share(self) -> None:
        document = self._document
        if document.slug and document.at_start:
            fragment = lexicon_link(document.slug)
        else:
            fragment = write_link(document.universe.snapshot(), View(*self._viewport.cells_in_view))
        self._channel.send(messages.LINK, fragment=fragment)

    def _make_qr(self, message: Message) -> None:
        side, path = qr_code(message["link"])
        self._channel.send(keeping.QR, link=message["link"], side=side, path=path)

    def _save(self, message: Message) -> None:
        pattern = self._document.universe.snapshot()
        format = message.get("format") or formats.best_format(pattern)
        data = formats.write(pattern, format).encode()
        stem = file_stem(self._document.name)
        self._channel.send(messages.FILE, name=f"{stem}.{_SUFFIXES.get(format, format)}", data=data)
        if len(data) > MAX_INPUT_BYTES:
            self._channel.notice(
                "The file is over {limit} MiB, too large to open here again. Golly can open it.",
                limit=MAX_INPUT_BYTES >> 20,
            )
        elif format != message.get("format", "rle"):
            self._channel.notice(
                "This pattern is very large, so it was saved as macrocell, which Golly opens too."
            )
        elif format in RULELESS_FORMATS and pattern.rule != LIFE:
            self._channel.notice(
                "This format cannot hold the rule {rule}, so the file will open as Life. RLE keeps the rule.",
                rule=pattern.rule,
            )
