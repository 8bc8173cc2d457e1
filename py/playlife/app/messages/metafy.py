"""Life in Life: the board rebuilt out of metapixels."""

from typing import Literal

from playlife.app.messages.protocol import BoardCommand, StatusField

PERIOD = 35328
"""The generations that metapixels take over one step of their drawing."""

METAFIED = StatusField("metafied", False)  # Whether the board started as an array of metapixels.


class Metafy(BoardCommand):
    name: str  # For the new board.


class Dive(BoardCommand):
    to: Literal["drawing", "gliders"]
