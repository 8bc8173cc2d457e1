"""Coordinates, a typed position, and the look ahead for a part that floats."""

from playlife.app.messages.protocol import BoardCommand, Command, Reply, Sentence, StatusField

# Coordinates are digits, since they outgrow JavaScript's numbers. Each is empty where there is none.
POINTED: StatusField[tuple[str, ...]] = StatusField("pointed", ())  # The cell under the pointer or cursor.
HELD_AT: StatusField[tuple[str, ...]] = StatusField("held_at", ())  # The top left cell of what is held.
AHEAD = StatusField("ahead", 100)  # How many generations on the preview is. With 0 there is none.
TOO_LARGE = StatusField("too_large", False)  # Whether the board is too large to preview.


class Hover(Command):
    x: float
    y: float


class Unhover(Command):
    pass


class Position(BoardCommand):
    """The fields as they were typed. Answered by PositionAccepted or PositionRefused."""

    x: str
    y: str
    phase: str
    ahead: str


class PositionAccepted(Reply):
    pass


class PositionRefused(Sentence):
    """Its value `label` is the name of the field at fault. Without one, that is the phase."""


class OpenCollision(Command):
    slug: str
    name: str
    play: bool
