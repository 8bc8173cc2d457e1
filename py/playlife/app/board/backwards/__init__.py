"""Run backwards, and Search a box. The solver loads when the first search begins."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.parts import Parts
from playlife.app.messages import backwards as messages

if TYPE_CHECKING:
    from playlife.app.board.backwards.searches import Searches


def attach(parts: Parts) -> None:
    @cache
    def searches() -> "Searches":
        from playlife.app.board.backwards.searches import Searches

        return Searches(parts)

    parts.channel.on(messages.Trace, lambda sent: searches().trace(sent))
    parts.channel.on(messages.FindPast, lambda sent: searches().find_past(sent))
    parts.channel.on(messages.SearchBox, lambda sent: searches().search_box(sent))
    parts.channel.on(messages.SearchOn, lambda sent: searches().search_on(sent))
    parts.channel.on(messages.StopSearch, lambda _: searches().stop())
    parts.channel.on(messages.TakeFind, lambda sent: searches().take(sent))
