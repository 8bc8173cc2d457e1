"""Stored boards. A record is bytes that only the worker reads; docs/links.md describes it.

A slot names one board of one tab, and begins with that tab's name.
"""

from typing import Literal, TypedDict

from playlife.messages.protocol import Command, Reply, Sentence, StatusField

VERSION = 1  # of what the page stores and exports around a record

Change = Literal["", "view", "board", "edit"]
CHANGED: StatusField[Change] = StatusField("changed", "")  # The most that is not yet kept.
SLOT = StatusField("slot", "")
SAVED_AS = StatusField(
    "saved_as", ""
)  # The id of the saved pattern that the board was opened from or saved as.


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


class OpenRecord(Command):
    """A row of My patterns has been chosen."""

    data: bytes
    digest: str
    name: str = ""  # Of a saved pattern.
    saved_as: str = ""


class Deleted(Command):
    """A row of My patterns is gone, so the board may now be the only copy of it."""

    id: str
    digest: str


class KeepAs(Command):
    """Gives the board a name. Answered by Named."""

    id: str  # Of the saved pattern to update, or "" for a new one.
    name: str


class Named(Reply):
    slot: str
    id: str
    summary: Summary
    data: bytes


class SavedAs(Command):
    """The board in that slot has been stored as that pattern."""

    slot: str
    id: str


class Import(Command):
    """Answered by ImportedPattern for each pattern and then Imported, or by ImportRefused."""

    data: bytes


class ImportedPattern(Reply):
    summary: Summary
    time: str  # When it was saved, or "" if the file does not say.
    data: bytes


class Imported(Reply):
    pass


class ImportRefused(Sentence):
    pass
