"""The flying message: text made of spaceships. Its code loads when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.messages.banner import OpenBanner, PreviewBanner
from playlife.formats.links.generated import could_be_fleet
from playlife.formats.records.boards import Record

if TYPE_CHECKING:
    from playlife.app.board.banner.thickener import FleetThickener


def attach(context: BoardContext) -> None:
    def preview(sent: PreviewBanner) -> None:
        from playlife.app.board.banner import lettering

        context.channel.send(lettering.preview(sent))

    def launch(sent: OpenBanner) -> None:
        from playlife.app.board.banner import lettering

        lettering.launch(context, sent)

    @cache
    def thickener() -> "FleetThickener":
        from playlife.app.board.banner.thickener import FleetThickener

        return FleetThickener(context)

    def notice_fleet(record: Record, _opened_board: object) -> None:
        if could_be_fleet(start := record.start or record.pattern):
            from playlife.formats.links.fleets import dots_of

            if dots_of(start) is not None:
                thickener().fleet = start.cells

    context.opener.listeners.append(notice_fleet)
    context.channel.on(PreviewBanner, preview)
    context.channel.on(OpenBanner, launch)
