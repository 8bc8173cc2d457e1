"""The Learn tab's examples and Why? mode. Both are loaded when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.board.channel import Message
from playlife.board.parts import Parts
from playlife.messages.learning import EXAMPLE, WHY, WHY_POINT

if TYPE_CHECKING:
    from playlife.board.why.mode import Mode


def attach(parts: Parts) -> None:
    @cache
    def mode() -> "Mode":
        from playlife.board.why.mode import Mode

        return Mode(parts)

    def step_example(message: Message) -> None:
        from playlife.board.why.example import stepped

        parts.channel.send(EXAMPLE, name=message["name"], **stepped(message["cells"]))

    parts.channel.on(EXAMPLE, step_example)
    parts.channel.on(WHY, lambda message: mode().switch(message["on"]))
    parts.channel.on(WHY_POINT, lambda message: mode().point(message))
