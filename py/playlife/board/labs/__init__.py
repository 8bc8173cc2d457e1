"""The ways into a lab. The host, and each lab's exhibit, load when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife import messages
from playlife.board.channel import Message
from playlife.board.parts import Parts
from playlife.formats.lab_links import parse_lab_link
from playlife.messages import keeping, labs, tools

if TYPE_CHECKING:
    from playlife.board.labs.showroom import Showroom


def attach(parts: Parts) -> None:
    """Call this once the messages that open patterns have their handlers."""
    channel = parts.channel
    preferences = {"reduced": False}

    @cache
    def showroom() -> "Showroom":
        from playlife.board.labs.showroom import Showroom

        return Showroom(parts, lambda: preferences["reduced"])

    def also_open_lab(kind: str) -> None:
        """The address's board opens first, so that there is one to come back to."""
        open_board = channel.handler(kind)

        def follow(message: Message) -> None:
            open_board(message)
            if link := parse_lab_link(message.get("link", "")):
                showroom().enter(*link)

        channel.on(kind, follow)

    def take_pasted_link(kind: str) -> None:
        take_pattern = channel.handler(kind)

        def paste(message: Message) -> None:
            if link := parse_lab_link(message["text"]):
                showroom().enter(*link)
            else:
                take_pattern(message)

        channel.on(kind, paste)

    also_open_lab(messages.OPEN_LINK)
    also_open_lab(keeping.RETURN)
    take_pasted_link(messages.OPEN_TEXT)
    take_pasted_link(tools.PASTE)
    channel.on(labs.OPEN_LAB, lambda message: showroom().open(message["lab"]))
    channel.on(labs.REDUCED_MOTION, lambda message: preferences.update(reduced=message["reduced"]))
    for kind in (labs.LEAVE_LAB, labs.CHANGE_LAB, labs.LAB_ACTION, labs.LAB_SPEED, labs.STOP_LAB_WORK):
        channel.on(kind, lambda message: showroom().receive(message))
