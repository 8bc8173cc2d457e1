"""Identify, the census, and naming what is pointed at. Large numbers are text with commas."""

from typing import Literal, TypedDict

from playlife.app.messages.protocol import BoardCommand, Command, Reply, StatusField

Task = Literal["identify", "census"]
Pointer = Literal["mouse", "hold", "cursor"]

INSPECTING: StatusField[Task | Literal[""]] = StatusField("inspecting", "")
INSPECTED = StatusField("inspected", 0.0)  # From 0 to 1.
FINDING_STALE = StatusField("finding_stale", True)
HIGHLIGHTED = StatusField("highlighted", -1)  # As in Highlight.
PERIOD_MAP: StatusField[Literal["", "hidden", "shown"]] = StatusField(
    "period_map", ""
)  # "" if there is none.
EDITION = StatusField("edition", 0)  # Grows when the board is edited or replaced, but not as it runs.


class Thing(TypedDict):
    name: str
    kind: str  # "" if nothing is there.
    period: str


class Tally(Thing):
    count: str
    picture: str  # An SVG path.


class CellPeriod(TypedDict):
    period: str
    count: str
    colour: str  # On the board, as CSS.
    mark: str  # In the chart.


class Inspect(Command):
    """Of the selection, if there is one. Answered by Identified or Counted."""

    task: Task


class StopInspecting(Command):
    pass


class Finding(Reply):
    at: str  # The board's generation.
    selection: bool  # Whether it is about one.


class Identified(Finding):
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
    objects: str
    unlisted: int  # How many kinds are left out.
    kinds: list[Tally]


class Highlight(Command):
    index: int  # Into the census's kinds, or -1 for none.


class NameAt(BoardCommand):
    """Answered by ObjectNamed."""

    x: float
    y: float
    by: Pointer


class ObjectNamed(Reply):
    x: float
    y: float
    by: Pointer
    thing: Thing
