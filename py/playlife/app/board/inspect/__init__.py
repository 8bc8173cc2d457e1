"""Identify, the census, and naming the object under the pointer. Each loads when first used."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.inspect.change_counter import ChangeCounter
from playlife.app.board.parts import Parts
from playlife.app.messages import inspect as messages

if TYPE_CHECKING:
    from playlife.app.board.inspect.inspector import Inspector
    from playlife.app.board.inspect.pointing import Pointing


NameAt = Callable[[float, float, messages.Pointer], None]
"""Tells the page what lies at a point of the canvas."""


def attach(parts: Parts) -> NameAt:
    @cache
    def inspector() -> "Inspector":
        from playlife.app.board.inspect.inspector import Inspector

        return Inspector(parts)

    @cache
    def pointing() -> "Pointing":
        from playlife.app.board.inspect.pointing import Pointing

        return Pointing(parts)

    def name_at(x: float, y: float, by: messages.Pointer) -> None:
        pointing().ask(x, y, by)

    changes = ChangeCounter(parts.document)
    parts.channel.report(messages.EDITION, lambda: changes.number)
    parts.channel.on(messages.Inspect, lambda sent: inspector().begin(sent.task))
    parts.channel.on(messages.StopInspecting, lambda _: inspector().stop())
    parts.channel.on(messages.Highlight, lambda sent: inspector().highlight(sent.index))
    parts.channel.on(messages.ShowPeriods, lambda sent: inspector().show_periods(sent.on))
    parts.channel.on(messages.NameAt, lambda sent: name_at(sent.x, sent.y, sent.by))
    return name_at
