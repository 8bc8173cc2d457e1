"""The Python console. Its modules are imported when it is first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.messages.console import Backup, MakeBackup, Rescue, RunScript, ScriptEnded

if TYPE_CHECKING:
    from playlife.app.board.console.session import Session


def attach(context: BoardContext) -> None:
    @cache
    def session() -> "Session":
        from playlife.app.board.console.session import Session

        return Session(context)

    def run(sent: RunScript) -> None:
        try:
            ending = session().run(sent.code, sent.seconds)
        except Exception as fault:  # The page waits for an end, whatever happens.
            ending = ScriptEnded(error=f"{type(fault).__name__}: {fault}", late=False, cut=False)
        context.channel.send(ending)

    def back_up(_: MakeBackup) -> None:
        from playlife.app.board.console.rescue import pack

        context.channel.send(Backup(data=pack(context)))

    def rescue(sent: Rescue) -> None:
        from playlife.app.board.console.rescue import unpack

        unpack(context, sent.data)

    context.channel.on(RunScript, run)
    context.channel.on(MakeBackup, back_up)
    context.channel.on(Rescue, rescue)
