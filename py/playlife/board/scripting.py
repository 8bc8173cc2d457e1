"""The Python console. Its work is in console/, which loads when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.board.channel import Message
from playlife.board.parts import Parts
from playlife.messages.scripting import RESCUE, RUN_SCRIPT, SCRIPT_ENDED

if TYPE_CHECKING:
    from playlife.board.console.session import Session


def attach(parts: Parts) -> None:
    @cache
    def session() -> "Session":
        from playlife.board.console.session import Session

        return Session(parts)

    def run(message: Message) -> None:
        try:
            ending = session().run(message["code"], message["seconds"])
        except Exception as fault:  # The page waits for an end, whatever happens.
            ending = {"error": f"{type(fault).__name__}: {fault}", "late": False, "cut": False}
        parts.channel.send(SCRIPT_ENDED, **ending)

    def rescue(message: Message) -> None:
        from playlife.board.console.rescue import unpack

        unpack(parts, message["data"])

    parts.channel.on(RUN_SCRIPT, run)
    parts.channel.on(RESCUE, rescue)
