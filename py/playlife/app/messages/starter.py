"""The handover from the page's starter to the worker, which has been sent the same commands."""

from typing import TypedDict

from playlife.app.messages.protocol import Command, Reply


class ShownView(TypedDict):
    """Which cells the starter shows, and how large."""

    corner: list[int]  # The position of the canvas's top left.
    pixels: int  # The side of a cell in device pixels.


class Progress(TypedDict):
    """The starter's generation, and what its camera is following."""

    generation: int
    action: list[int]
    focus: int
    chasing: bool


class TakeOver(Command):
    """Tells the worker to continue from the starter. Sent after Ready, and answered by TookOver."""

    view: ShownView | None  # None if the starter shows no cells.
    progress: Progress | None  # None if the starter has not run the board.


class TookOver(Reply):
    """The canvas now shows the same picture as the starter, which can be removed."""
