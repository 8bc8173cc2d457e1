"""Run backwards, and Search a box. The solver loads when the first search begins."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.messages import backwards as messages

if TYPE_CHECKING:
    from playlife.app.board.backwards.searches import Searches


def attach(context: BoardContext) -> None:
    @cache
    def searches() -> "Searches":
        from playlife.app.board.backwards.searches import Searches

        return Searches(context)

    context.channel.on(messages.Trace, lambda sent: searches().trace(sent))
    context.channel.on(messages.FindPast, lambda sent: searches().find_past(sent))
    context.channel.on(messages.SearchBox, lambda sent: searches().search_box(sent))
    context.channel.on(messages.SearchOn, lambda sent: searches().search_on(sent))
    context.channel.on(messages.StopSearch, lambda _: searches().stop())
    context.channel.on(messages.TakeFind, lambda sent: searches().take(sent))
