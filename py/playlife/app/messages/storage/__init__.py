"""Autosave.

A record is a board as bytes, described in docs/links.md. A slot is the key under which one board of one tab
is stored, and starts with that tab's id.
"""

from typing import Literal, TypedDict

from playlife.app.messages.protocol import Command, Reply, StatusField

Change = Literal["", "view", "board", "edit"]
# The most important kind of change that is not stored yet.
CHANGED: StatusField[Change] = StatusField("changed", "")
SLOT = StatusField("slot", "")


class Summary(TypedDict):
    """What a list shows of a stored board."""

    name: str
    population: str
    generation: str
    digest: str
    thumbnail: str


class Tab(Command):
    """Gives the worker this tab's id. Autosave starts only after this."""

    tab: str


class Opened(Reply):
    """Another board was opened, or the URL changed but no board was opened."""

    slot: str
    move: int | None  # As in OpenLink, or None if the URL did not change.
    in_place: bool  # Whether it replaces the current entry in the tab's history.
    restored: bool
    left: str  # The digest of the previous board if that had new edits, or else "".


class Diverged(Reply):
    """The board was edited, so the link in the URL no longer matches it."""


class AskRecord(Command):
    """Asks for the board's record. Answered by BoardRecord if anything has changed."""


class BoardRecord(Reply):
    """A record for the page to store. It answers AskRecord, and is also sent after every edit."""

    slot: str
    summary: Summary
    edited: bool  # Whether it holds the user's work.
    spare: bool  # Whether it can be deleted without losing work.
    outdates: str  # The digest of the stored board that this one supersedes, or "".
    saved_as: str
    milliseconds: int  # How long the record took to make.
    data: bytes
