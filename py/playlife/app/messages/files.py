"""Opening patterns and rules from links, text and files, and saving files.

A collection's files are named by paths joined with "/". The page holds a folder's files and the worker holds
a zip's, so a message carries `data` only for a file in a folder.
"""

from typing import Any, Literal

from playlife.app.messages.protocol import Command, Reply, StatusField

RULE_ARRIVALS = StatusField("rule_arrivals", 0)  # How many times rule files have been added.

# Whether the board has a timed script and is past its start.
SCRIPT_HAS_RUN = StatusField("script_has_run", False)

POST_FOLDER = "#/"  # The virtual folder in which a post's patterns are listed.
PICTURE_SIDE = 64
LARGEST_PREVIEWED = 1 << 20  # bytes, unpacked
_SCRIPTS = "lua py pl cpp java"
_DOCUMENTS = "html htm md pdf png jpg jpeg gif svg colors icons"


class OpenLink(Command):
    """Opens the URL's link, at start-up or after Back or Forward. A stored board may come with it."""

    link: str  # An address, or what follows its path.
    first: bool = False  # Whether the page has just started.
    move: int | None = None  # How many times the URL has changed.
    data: bytes | None = None  # The stored board's record. The other fields are from its entry.
    slot: str = ""
    digest: str = ""
    saved_as: str = ""
    # Whether the stored board belongs to this history entry. If so, it takes priority over the link.
    own: bool = False


class OpenText(Command):
    text: str  # A pattern, a rule or a link.


class OpenFile(Command):
    name: str
    path: str = ""  # Its path in the collection, if it belongs to one.
    data: bytes | None = None


class Save(Command):
    """Writes the board as a file. Answered by File."""

    format: Literal["rle", "cells", "life106", "mc"] | None = None
    start: bool = False  # Whether to write the start of the timeline, and not the present.


class AddRules(Command):
    sizes: list[int]  # The size of each rule file, in bytes.
    data: bytes  # The files, concatenated.
    # The file names. A .table or .tree file takes its rule's name from its own.
    names: list[str] | None = None


class Listed(Reply):
    """A zip's files, or a post's patterns."""

    name: str
    within: str  # The zip's or post's own path in the collection, or "".
    paths: list[str]


class CloseCollection(Command):
    pass


class Preview(Command):
    """Asks for the thumbnail and details of a file in the collection. Answered by Previewed."""

    path: str
    data: bytes | None = None


class Previewed(Reply):
    kind: Literal["pattern", "zip", "refused", "large", "busy"]  # If "busy", ask again when the board pauses.
    rest: int = 0  # Milliseconds to wait before asking for the next preview.
    # For a pattern:
    picture: str = ""  # An SVG path.
    population: str = ""
    rule: str = ""
    # For a zip:
    count: int = 0
    # For a file that was refused:
    template: str = ""
    values: dict[str, Any] | None = None


def asks_to_play(link: str) -> bool:
    """Whether a link has the parameter `play`."""
    for separator in ("&amp;", "?", "#"):
        link = link.replace(separator, "&")
    return any(part.rstrip(".,;:!)]>'\"") in ("play", "play=", "play=1") for part in link.split("&")[1:])


def is_script(path: str) -> bool:
    return _suffix(path) in _SCRIPTS.split()


def is_bare_rule(path: str) -> bool:
    return _suffix(path) in ("table", "tree")


def may_be_pattern(path: str) -> bool:
    """Guess from a file's name whether it is a pattern.

    This decides only whether there is anything to browse.
    """
    name = path.lower().split("/")[-1]
    return not (is_script(path) or _suffix(path) in _DOCUMENTS.split() or name.startswith("readme"))


def _suffix(path: str) -> str:
    return path.lower().split(".")[-1] if "." in path else ""
