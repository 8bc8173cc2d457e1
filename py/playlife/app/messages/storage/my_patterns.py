"""My patterns: saving by name, opening a row, and importing."""

from typing import Any

from playlife.app.messages.protocol import Command, Reply, Sentence, StatusField
from playlife.app.messages.storage import Summary

VERSION = 1  # The version of a database entry, not of the record inside it.
EXPORT_VERSION = 4

# A stored soup search of version 1 used other soups for these symmetries. Those soups' names end in OLD.
CHANGED_SYMMETRIES = ("C2_2", "C4_1", "D2_x", "D4_x1", "D4_x4", "D8_1", "D8_4")
OLD = "_old"

# The id of the saved pattern that the board was opened from or saved as.
SAVED_AS = StatusField("saved_as", "")


class OpenRecord(Command):
    """Opens a row of My patterns."""

    data: bytes
    digest: str
    name: str = ""  # The name, if it is a saved pattern.
    saved_as: str = ""


class Deleted(Command):
    """A row of My patterns was deleted, so the open board may now be its only copy."""

    id: str
    digest: str


class Renamed(Command):
    """A saved pattern was renamed.

    The board is renamed too, if it is that pattern and still has the old name.
    """

    id: str
    before: str
    name: str


class SavePattern(Command):
    """Names the board, in order to save it in My patterns. Answered by PatternRecord."""

    id: str  # The saved pattern to update, or "" for a new one.
    name: str


class PatternRecord(Reply):
    """The named board's record, for the page to store."""

    slot: str
    id: str
    summary: Summary
    data: bytes


class SavedAs(Command):
    """Confirms that the board in `slot` was stored as the saved pattern `id`."""

    slot: str
    id: str


class Import(Command):
    """Reads an exported file.

    Answered by a message for each item, such as ImportedPattern, and then Imported; or by ImportRefused.
    """

    data: bytes


class ImportedPattern(Reply):
    saved: bool  # Whether it is a saved pattern, or else a recent board.
    summary: Summary
    time: str  # When it was saved, or "" if the file does not say.
    old_digest: str  # Of the record in the file, which an earlier release may have written differently.
    data: bytes


class ImportedSearch(Reply):
    time: str
    text: str


class ImportedRun(Reply):
    time: str
    lab: str
    text: str


class ImportedCode(Reply):
    time: str
    kind: str
    name: str
    code: str


class ImportedSet(Reply):
    """A teacher's own challenges."""

    title: str
    challenges: list[dict[str, Any]]


class Imported(Reply):
    left_out: int  # How many entries could not be read.
    progress: list[str]  # A record for each challenge, as JSON.


class ImportRefused(Sentence):
    pass
