"""The Learn tab's examples, its tour, and Why? mode."""

from typing import TypedDict

from playlife.app.messages.protocol import Command, Reply, StatusField


class Reason(TypedDict):
    # In a B/S rule: birth, barren, survival, loneliness, crowding or mismatch. In others: arrangement, range,
    # ageing, generations or table. Beyond the edge of a grid: outside.
    cause: str
    now: int  # The states on the board.
    next: int
    live: int  # Live neighbours, in a B/S rule.
    wanted: list[int]  # The counts with which this cell would be alive in the next generation.
    negative: list[bool]  # Whether a B0 rule's background is alive, now and next, so that dead cells show.
    joined: bool  # Whether a neighbour lies across a joined edge.


class Explanation(TypedDict):
    marked: bool  # Whether cells are large enough for marks.
    multistate: bool
    cell: Reason | None


WHY: StatusField[Explanation | None] = StatusField("why", None)  # While the mode is on.


TOUR = ("block", "blinker", "glider", "gosper-glider-gun")


class TakeTour(Command):
    stop: int  # Into TOUR.


class TourStopShown(Reply):
    """For the page to store, so that the tour can go on when that board is opened again."""

    slot: str
    stop: int | None  # None once another board has taken the slot.
    home: str  # The slot of the board from before the tour.


class RestoreTourStop(Command):
    """What TourStopShown said of a stored board that is about to be opened."""

    slot: str
    stop: int
    home: str


class TourEnded(Reply):
    """The board from before the tour is not among the undo steps, so the page must open it from storage."""

    home: str


class WhyPoint(Command):
    """Where the mouse is."""

    x: float
    y: float


class StepExample(Command):
    """Answered by Example."""

    name: str
    cells: list[int]  # Nine states, in reading order.


class Example(Reply):
    name: str
    cells: list[int]  # A generation later.
    reason: Reason  # For the middle one.
