"""Themes and colouring."""

import js

from playlife import messages
from playlife.page.connection import Connection
from playlife.page.dom import listen

COLOURS = ("background", "cell", "grid", "major", "outside", "edge")


def wire(worker: Connection) -> None:
    def report(*_: object) -> None:
        style = js.getComputedStyle(js.document.documentElement)
        colours = {name: _channels(style.getPropertyValue("--board-" + name)) for name in COLOURS}
        worker.send(messages.THEME, colours=colours)

    listen(js.matchMedia("(prefers-color-scheme: dark)"), "change", report)
    report()


def _channels(colour: str) -> list[int]:
    digits = colour.strip()[1:]
    return [int(digits[at : at + 2], 16) for at in (0, 2, 4)]
