"""Life in Life: the board rebuilt out of metapixels."""

from typing import Literal

from playlife.app.messages.protocol import BoardCommand, StatusField

PERIOD = 35328
"""The generations that metapixels take to simulate one generation of their drawing."""

METAFIED = StatusField("metafied", False)  # Whether the board started as an array of metapixels.


class Metafy(BoardCommand):
    """Rebuilds the board out of metapixels."""

    name: str  # The name of the new board.


class Dive(BoardCommand):
    """Zooms out to the drawing, or in to the gliders inside a metapixel."""

    to: Literal["drawing", "gliders"]
