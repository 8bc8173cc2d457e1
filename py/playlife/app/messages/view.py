"""The canvas and the view."""

from typing import Any

from playlife.app.messages.protocol import BoardCommand, Command, StatusField

FOLLOWING = StatusField("following", False)
OUT_OF_VIEW = StatusField("out_of_view", False)  # The board has live cells, but none is in view.
THUMBNAIL_SIDE = 40


class Attach(Command):
    data: Any  # The OffscreenCanvas.


class Resize(Command):
    width: float
    height: float
    ratio: float
    inset: list[float]  # How much of the canvas bars and panels cover: top, right, bottom, left.


class Pan(BoardCommand):
    """Moves the cells by this many CSS pixels."""

    dx: float
    dy: float


class Zoom(BoardCommand):
    factor: float
    x: float | None = None  # The point to zoom round. None means the middle.
    y: float | None = None


class Fit(BoardCommand):
    pass


class Follow(Command):
    on: bool
