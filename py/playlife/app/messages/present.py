"""Captions, labels and steps: showing them, and editing them."""

from typing import Any, Literal, TypedDict

from playlife.app.messages.protocol import BoardCommand, StatusField


class Card(TypedDict):
    board: int  # Changes with each opening, so that a card that was closed comes back.
    about: str  # The comments, without their script.
    author: str
    remarks: list[dict[str, Any]]  # Warnings about script commands that are not supported.
    steps: int


class PlacedLabel(TypedDict):
    index: int
    text: str
    x: float  # Of its middle, in CSS pixels.
    y: float
    size: float
    opacity: float
    angle: float


class Outline(TypedDict):
    caption: str  # At the start.
    steps: list[list[str]]  # A generation and a caption each.
    autoplay: bool
    loop: str  # The generation, if it loops.


CARD: StatusField[Card | None] = StatusField("card", None)  # While there are comments or captions.
CAPTION = StatusField("caption", "")
STEP = StatusField("step", 0)  # Counting from 0. After the last step it is their number.
LABELS: StatusField[list[PlacedLabel]] = StatusField("labels", [])  # Those in view.
OUTLINE: StatusField[Outline | None] = StatusField("outline", None)  # While editing.


class GoToStep(BoardCommand):
    step: int


class CloseCard(BoardCommand):
    """Ends a tour through several boards, and returns to the one from before it."""


class TurnStep(BoardCommand):
    """Next or Back."""

    change: Literal[1, -1]


# Words are sent at each keystroke, so that the board always holds them. Messages with the same `draft` number
# are versions of one edit, and each takes the place of the last. 0 is an edit that has only one version.


class AddLabel(BoardCommand):
    text: str
    x: float
    y: float
    draft: int = 0


class RewordLabel(BoardCommand):
    index: int
    text: str  # Without any, the label is deleted.
    draft: int = 0


class MoveLabel(BoardCommand):
    index: int
    dx: float  # In CSS pixels. It moves by whole cells, and by one at least.
    dy: float


class SetCaption(BoardCommand):
    step: int
    text: str
    draft: int = 0


class AddStep(BoardCommand):
    caption: str
    draft: int = 0
    typing: bool = False  # If so, a blank caption adds no step.


class DeleteStep(BoardCommand):
    step: int


class SetLoop(BoardCommand):
    on: bool


class SetAutoplay(BoardCommand):
    on: bool
