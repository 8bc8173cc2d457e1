"""Identify, the census, and naming the object under the pointer. Each loads when first used."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.board.inspect.change_counter import ChangeCounter
from playlife.app.messages import inspect as messages

if TYPE_CHECKING:
    from playlife.app.board.inspect.inspector import Inspector
    from playlife.app.board.inspect.pointing import Pointing


NameAt = Callable[[float, float, messages.Pointer], None]
"""Tells the page what lies at a point of the canvas."""


def attach(context: BoardContext) -> NameAt:
    @cache
    def inspector() -> "Inspector":
        from playlife.app.board.inspect.inspector import Inspector

        return Inspector(context)

    @cache
    def pointing() -> "Pointing":
        from playlife.app.board.inspect.pointing import Pointing

        return Pointing(context)

    def name_at(x: float, y: float, by: messages.Pointer) -> None:
        pointing().ask(x, y, by)

    changes = ChangeCounter(context.document)
    context.channel.report(messages.CHANGE_COUNT, lambda: changes.number)
    context.channel.on(messages.Inspect, lambda sent: inspector().begin(sent.task))
    context.channel.on(messages.StopInspecting, lambda _: inspector().stop())
    context.channel.on(messages.Highlight, lambda sent: inspector().highlight(sent.index))
    context.channel.on(messages.ShowPeriods, lambda sent: inspector().show_periods(sent.on))
    context.channel.on(messages.NameAt, lambda sent: name_at(sent.x, sent.y, sent.by))
    return name_at
