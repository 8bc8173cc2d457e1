"""The worker takes over from the page's starter. It has been sent all that the starter obeyed."""

from typing import TypedDict

from playlife.app.messages.protocol import Command, Reply


class Progress(TypedDict):
    """How far the starter has got, and where it looks."""

    generation: int
    corner: list[int]  # The position of the canvas's top left.
    pixels: int  # A cell's side on the device.
    action: list[int]
    focus: int
    chasing: bool


class TakeOver(Command):
    """Follows Ready. Answered by TookOver."""

    progress: Progress | None  # If the starter has run the board.


class TookOver(Reply):
    """The canvas shows what the starter did."""
