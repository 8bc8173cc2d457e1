"""Pictures of the board. What makes them loads when it is first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.board.parts import Parts
from playlife.messages.exporting import CANCEL_EXPORT, EXPORT

if TYPE_CHECKING:
    from playlife.board.pictures.exporter import Exporter


def attach(parts: Parts) -> None:
    @cache
    def exporter() -> "Exporter":
        from playlife.board.pictures.exporter import Exporter

        return Exporter(parts)

    parts.channel.on(EXPORT, lambda sent: exporter().begin(sent))
    parts.channel.on(CANCEL_EXPORT, lambda _: exporter().cancel())
