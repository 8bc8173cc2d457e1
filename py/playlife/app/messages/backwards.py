"""Run backwards, and Search a box."""

from typing import Literal

from playlife.app.messages.protocol import Command, Reply, Sentence, StatusField

SOLVING = StatusField("solving", False)
TIME_USED = StatusField("solving-time-used", 0.0)  # A share of the limit.
GONE_BACK = StatusField("gone-back", 0)  # The most generations so far.

Source = Literal["board", "start", "drawing"]
"""The board or its selection, the board's starting pattern, or the latest Trace."""


class Trace(Command):
    """Turn a word or a picture into cells. Answered by Traced."""

    width: int
    data: bytes  # RGBA pixels, a cell each.
    threshold: int  # Pixels darker than this, of 256, are alive.
    inverted: bool


class Traced(Reply):
    width: int
    height: int
    path: str


class Search(Command):
    """Answered by SearchEnded or SearchRefused."""

    seconds: int


class FindPast(Search):
    source: Source
    generations: int


class SearchBox(Search):
    period: int
    dx: int
    dy: int


class SearchOn(Search):
    """For another answer in the same box."""


class StopSearch(Command):
    pass


class TakeFind(Command):
    how: Literal["open", "place"]


class Found(Reply):
    """Comes before a SearchEnded that has something to show."""

    width: int
    height: int
    path: str
    placeable: bool
    fragment: str  # Of a link that plays a past and stops, or empty.


class SearchEnded(Sentence):
    more: bool  # Whether SearchOn may bring something.


class SearchRefused(Sentence):
    pass
