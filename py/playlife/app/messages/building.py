"""Coordinates, typed positions, and the preview of a floating pattern's future."""

from playlife.app.messages.protocol import BoardCommand, Command, Reply, Sentence, StatusField

# Coordinates are digits, since they outgrow JavaScript's numbers. Each is empty where there is none.
POINTED: StatusField[tuple[str, ...]] = StatusField("pointed", ())  # The cell under the pointer or cursor.
# The top left cell of the selection or floating pattern.
HELD_AT: StatusField[tuple[str, ...]] = StatusField("held_at", ())
AHEAD = StatusField("ahead", 100)  # How many generations ahead the preview shows. 0 turns it off.
TOO_LARGE = StatusField("too_large", False)  # Whether the board is too large to preview.


class Hover(Command):
    x: float
    y: float


class Unhover(Command):
    pass


class Position(BoardCommand):
    """Moves the selection or floating pattern, as typed. Answered by PositionAccepted or PositionRefused."""

    x: str
    y: str
    phase: str
    ahead: str


class PositionAccepted(Reply):
    pass


class PositionRefused(Sentence):
    """A typed position is invalid.

    `values["label"]` names the wrong field, which is the phase if it is absent.
    """


class OpenCollision(Command):
    slug: str
    name: str
    play: bool
