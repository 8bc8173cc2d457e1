"""Exporting the board as a picture. The exporter loads when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.messages.export import CancelExport, Export

if TYPE_CHECKING:
    from playlife.app.board.export.exporter import Exporter


def attach(context: BoardContext) -> None:
    @cache
    def exporter() -> "Exporter":
        from playlife.app.board.export.exporter import Exporter

        return Exporter(context)

    context.channel.on(Export, lambda sent: exporter().begin(sent))
    context.channel.on(CancelExport, lambda _: exporter().cancel())
