"""Exporting the board as a picture. The exporter loads when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.parts import Parts
from playlife.app.messages.export import CancelExport, Export

if TYPE_CHECKING:
    from playlife.app.board.export.exporter import Exporter


def attach(parts: Parts) -> None:
    @cache
    def exporter() -> "Exporter":
        from playlife.app.board.export.exporter import Exporter

        return Exporter(parts)

    parts.channel.on(Export, lambda sent: exporter().begin(sent))
    parts.channel.on(CancelExport, lambda _: exporter().cancel())
