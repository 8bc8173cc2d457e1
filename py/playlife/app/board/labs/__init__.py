"""Handles the messages, links and files that open a lab. The labs load when first used."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.messages import labs
from playlife.formats.links.labs import TIERRA_MAGIC, parse_lab_link

if TYPE_CHECKING:
    from playlife.app.board.labs.switcher import LabSwitcher


def attach(context: BoardContext) -> Callable[[str | bytes], bool]:
    """Gives a function that follows a link to a lab or opens a lab's file, and says whether it was given one."""
    channel = context.channel

    @cache
    def switcher() -> "LabSwitcher":
        from playlife.app.board.labs.switcher import LabSwitcher

        return LabSwitcher(context)

    def follow(source: str | bytes) -> bool:
        if isinstance(source, bytes):
            if is_soup := source.startswith(TIERRA_MAGIC):
                switcher().open_soup(source)
            return is_soup
        if link := parse_lab_link(source):
            switcher().enter(*link)
        return link is not None

    channel.on(labs.OpenLab, lambda sent: switcher().open(sent))
    channel.on(labs.LeaveLab, lambda _: context.modes.leave("lab"))
    for kind in (labs.ChangeLab, labs.LabAction, labs.LabSignal, labs.LabSpeed, labs.StopLabWork):
        channel.on(kind, lambda sent: switcher().receive(sent))
    channel.report(labs.LAB, lambda: switcher().showing if context.modes.is_active("lab") else "")
    return follow
