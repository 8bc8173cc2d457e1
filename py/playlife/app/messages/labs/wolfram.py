"""Wolfram's automata."""

from typing import TypedDict

from playlife.app.messages.labs import Action, Event


class ChangeCase(Action):
    case: int


class Shape(Action):
    """Changes a totalistic rule's colours or radius. An omitted field keeps its value."""

    colours: int | None = None
    radius: int | None = None


class Kind(Action):
    kind: str


class AnyCode(Action):
    pass


class Start(Action):
    start: str


class ShowFamily(Action):
    rule: int


class CellSize(Action):
    cell: int


class Look(Action):
    by: int  # Cells to the right.


class AskGallery(Action):
    """Answered by Gallery."""


class Family(TypedDict):
    members: list[int]
    wolfram_class: int
    path: str  # An SVG stroke for each run of live cells.


class Gallery(Event):
    families: list[Family]
    width: int
    rows: int


class Report(Event):
    table: list[int]
