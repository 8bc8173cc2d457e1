"""The flying message: text made of spaceships. Its code loads when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.parts import Parts
from playlife.app.messages.banner import OpenBanner, PreviewBanner
from playlife.formats.links.generated import could_be_fleet
from playlife.formats.records.boards import Record

if TYPE_CHECKING:
    from playlife.app.board.banner.thickener import FleetThickener


def attach(parts: Parts) -> None:
    def preview(sent: PreviewBanner) -> None:
        from playlife.app.board.banner import lettering

        parts.channel.send(lettering.preview(sent))

    def launch(sent: OpenBanner) -> None:
        from playlife.app.board.banner import lettering

        lettering.launch(parts, sent)

    @cache
    def thickener() -> "FleetThickener":
        from playlife.app.board.banner.thickener import FleetThickener

        return FleetThickener(parts)

    def notice_fleet(record: Record, _origin: object) -> None:
        if could_be_fleet(start := record.start or record.pattern):
            from playlife.formats.links.fleets import dots_of

            if dots_of(start) is not None:
                thickener().fleet = start.cells

    parts.opener.listeners.append(notice_fleet)
    parts.channel.on(PreviewBanner, preview)
    parts.channel.on(OpenBanner, launch)
