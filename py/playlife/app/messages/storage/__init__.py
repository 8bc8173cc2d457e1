"""Stored boards. A record is bytes that only the worker reads; docs/links.md describes it.

A slot names one board of one tab, and begins with that tab's name.
"""

from typing import Literal, TypedDict

from playlife.app.messages.protocol import Command, Reply, StatusField

Change = Literal["", "view", "board", "edit"]
CHANGED: StatusField[Change] = StatusField("changed", "")  # The most that is not yet kept.
SLOT = StatusField("slot", "")


class Summary(TypedDict):
    name: str
    population: str
    generation: str
    digest: str
    thumbnail: str


class Tab(Command):
    """Until this comes, the worker keeps nothing."""

    tab: str


class Opened(Reply):
    """Another board is on screen, or the address has moved and the board has not."""

    slot: str
    move: int | None  # As in OpenLink, or None if the address has not moved.
    in_place: bool  # Whether it takes the last board's place in the tab's history.
    restored: bool
    left: str  # The digest of the work that was left, or "".


class Diverged(Reply):
    """The board has been edited, so a link in the address no longer opens it."""


class Keep(Command):
    """Answered by Kept, if anything has changed."""


class Kept(Reply):
    """Comes unasked after an edit."""

    slot: str
    summary: Summary
    edited: bool  # Whether it holds the user's work.
    spare: bool  # Whether it holds none that is not stored elsewhere.
    outdates: str  # The digest of the board that this one has grown from, or "".
    saved_as: str
    milliseconds: int  # That it took.
    data: bytes
