"""Run backwards, and Search a box."""

from typing import Literal

from playlife.app.messages.protocol import Command, Reply, Sentence, StatusField

SOLVING = StatusField("solving", False)
TIME_USED = StatusField("solving-time-used", 0.0)  # The share of the time limit used, from 0 to 1.
GONE_BACK = StatusField("gone-back", 0)  # How many generations back the search has got.
SEARCH_STALE = StatusField("search-stale", False)  # Whether what was searched has changed on the board.

Source = Literal["board", "start", "drawing"]
"""What to run backwards: the board or its selection, the board's start, or the latest Trace."""


class Trace(Command):
    """Turn a word or a picture into cells. Answered by Traced."""

    width: int
    data: bytes  # RGBA pixels, a cell each.
    threshold: int  # Pixels darker than this, of 256, are alive.
    inverted: bool


class Traced(Reply):
    """The cells made from a Trace, as an SVG path."""

    width: int
    height: int
    path: str


class Search(Command):
    """The base of the commands that start a search. Answered by SearchEnded or SearchRefused."""

    seconds: int


class FindPast(Search):
    """Searches for cells that become the source after so many generations."""

    source: Source
    generations: int


class SearchBox(Search):
    """Searches the selection for a pattern that moves by (dx, dy) in one period."""

    period: int
    dx: int
    dy: int


class SearchOn(Search):
    """Searches for another result in the same box, or starts again if the box or its cells have changed."""


class StopSearch(Command):
    pass


class TakeFind(Command):
    """Opens the result as a new board, or places it in the selection."""

    how: Literal["open", "place"]


class Found(Reply):
    """A search's result. It is sent just before SearchEnded."""

    width: int
    height: int
    path: str
    placeable: bool
    fragment: str  # The URL fragment of a link that plays the result and stops, or "".


class SearchEnded(Sentence):
    more: bool  # Whether SearchOn may find another result.


class SearchRefused(Sentence):
    pass
