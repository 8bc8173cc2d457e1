"""The flying message. Its work is in lettering.py, which loads when first used."""

from playlife.board.channel import Message
from playlife.board.parts import Parts
from playlife.messages.banner import OPEN_BANNER, PREVIEW_BANNER


def attach(parts: Parts) -> None:
    def handle(message: Message) -> None:
        from playlife.board import lettering

        (lettering.launch if message["type"] == OPEN_BANNER else lettering.preview)(parts, message)

    parts.channel.on(PREVIEW_BANNER, handle)
    parts.channel.on(OPEN_BANNER, handle)
