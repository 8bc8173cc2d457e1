"""Identify, the census, and naming what is pointed at. Large numbers are text with commas."""

from typing import Literal, TypedDict

from playlife.app.messages.protocol import BoardCommand, Command, Reply, StatusField

Task = Literal["identify", "census"]
Pointer = Literal["mouse", "hold", "cursor"]

INSPECTING: StatusField[Task | Literal[""]] = StatusField("inspecting", "")
INSPECTED = StatusField("inspected", 0.0)  # The task's progress, from 0 to 1.
FINDING_STALE = StatusField("finding_stale", True)
HIGHLIGHTED = StatusField("highlighted", -1)  # The index of the highlighted kind in the census, or -1.
PERIOD_MAP: StatusField[Literal["", "hidden", "shown"]] = StatusField("period_map", "")  # "" if none.
CHANGE_COUNT = StatusField("change_count", 0)  # Rises when the board is edited or replaced, not as it runs.


class Thing(TypedDict):
    """An object on the board, as the page describes it."""

    name: str
    kind: str  # "" if nothing is there.
    period: str


class Tally(Thing):
    """A row of the census: a kind of object, and how many there are."""

    count: str
    picture: str  # An SVG path.


class CellPeriod(TypedDict):
    """A row in the legend of the period map."""

    period: str
    count: str
    colour: str  # Its colour on the board, as CSS.
    mark: str  # Its character in the text chart.


class Inspect(Command):
    """Runs Identify or the census on the selection, or else the board. Answered by Identified or Counted."""

    task: Task


class StopInspecting(Command):
    pass


class Finding(Reply):
    """The base of the results of Inspect."""

    at: str  # The board's generation.
    selection: bool  # Whether only the selection was inspected.


class Identified(Finding):
    """The result of Identify."""

    kind: str
    period: str
    speed: str
    heading: list[int]  # The signs of x and y.
    oblique: bool
    generation: str  # "" if it settled at some unknown time.
    output: list[list[str]]  # Names and counts.
    apgcode: str
    name: str
    slug: str
    figures: list[list[str]]  # A name, and then one value or the least and the greatest.
    cell_periods: list[CellPeriod]
    chart: str  # The map of periods as text, if it is small enough.


class ShowPeriods(Command):
    on: bool


class Counted(Finding):
    """The result of a census."""

    objects: str
    unlisted: int  # How many kinds are left out.
    kinds: list[Tally]


class Highlight(Command):
    index: int  # An index into the census's kinds, or -1 for none.


class NameAt(BoardCommand):
    """Asks for the name of the object at a point. Answered by ObjectNamed."""

    x: float
    y: float
    by: Pointer


class ObjectNamed(Reply):
    x: float
    y: float
    by: Pointer
    thing: Thing
