"""Identify, the census and naming. Each half loads when it is first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.board.parts import Parts
from playlife.messages import inspecting as messages

if TYPE_CHECKING:
    from playlife.board.inspection.inspector import Inspector
    from playlife.board.inspection.pointing import Pointing


def attach(parts: Parts) -> None:
    @cache
    def inspector() -> "Inspector":
        from playlife.board.inspection.inspector import Inspector

        return Inspector(parts)

    @cache
    def pointing() -> "Pointing":
        from playlife.board.inspection.pointing import Pointing

        return Pointing(parts)

    parts.channel.on(messages.EXAMINE, lambda sent: inspector().begin(sent["task"], sent["area"]))
    parts.channel.on(messages.STOP_INSPECTING, lambda _: inspector().stop())
    parts.channel.on(messages.HIGHLIGHT, lambda sent: inspector().highlight(sent["index"]))
    parts.channel.on(messages.NAME_AT, lambda sent: pointing().ask(sent["x"], sent["y"], sent["by"]))
