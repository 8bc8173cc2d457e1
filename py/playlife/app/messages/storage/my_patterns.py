"""My patterns: saving by name, opening a row, and importing."""

from playlife.app.messages.protocol import Command, Reply, Sentence, StatusField
from playlife.app.messages.storage import Summary

VERSION = 1  # of what the page stores around a record
EXPORT_VERSION = 2

# The id of the saved pattern that the board was opened from or saved as.
SAVED_AS = StatusField("saved_as", "")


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


class Renamed(Command):
    """A saved pattern has a new name. So has the board, if it is that pattern and still had the old one."""

    id: str
    before: str
    name: str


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
    """Answered by ImportedPattern and ImportedSearch and then Imported, or by ImportRefused."""

    data: bytes


class ImportedPattern(Reply):
    saved: bool  # Whether it is a saved pattern, or else a recent board.
    summary: Summary
    time: str  # When it was saved, or "" if the file does not say.
    data: bytes


class ImportedSearch(Reply):
    time: str
    text: str


class Imported(Reply):
    left_out: int  # How many entries could not be read.


class ImportRefused(Sentence):
    pass
