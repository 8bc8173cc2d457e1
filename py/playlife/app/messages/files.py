"""Patterns and rules that come in as links, text and files, and go out as files.

A collection's files are named by paths, joined with "/". The page holds a folder's files and the worker a zip's, so
a message carries `data` only for a folder's.
"""

from typing import Any, Literal

from playlife.app.messages.protocol import Command, Reply, StatusField

RULE_ARRIVALS = StatusField("rule_arrivals", 0)  # How many times rule files have been added.

SCRIPT_HAS_RUN = StatusField("script_has_run", False)  # Whether a timed script has left its start.

POST_FOLDER = "#/"  # Holds the patterns of a post, as if they were files.
PICTURE_SIDE = 64
LARGEST_PREVIEWED = 1 << 20  # bytes, unpacked
_SCRIPTS = "lua py pl cpp java"
_DOCUMENTS = "html htm md pdf png jpg jpeg gif svg colors icons"


class OpenLink(Command):
    """The page has started, or Back or Forward has moved its address. A stored board may come with it."""

    link: str  # An address, or what follows its path.
    first: bool = False  # Whether the page has just started.
    move: int | None = None  # How many times the address has moved.
    data: bytes | None = None  # The stored board's record. The other fields are from its entry.
    slot: str = ""
    digest: str = ""
    saved_as: str = ""
    own: bool = False  # Whether it is this address's own board, which outranks the link.


class OpenText(Command):
    text: str  # A pattern, a rule or a link.


class OpenFile(Command):
    name: str
    path: str = ""  # If it is a file of the collection.
    data: bytes | None = None


class Save(Command):
    """Answered by File."""

    format: Literal["rle", "cells", "life106", "mc"] | None = None
    start: bool = False  # Whether to write the start of the timeline, and not the present.


class AddRules(Command):
    sizes: list[int]  # Of each rule file, in bytes.
    data: bytes  # The files, end to end.
    names: list[str] | None = None  # Of the files. A .table or a .tree takes its rule's name from there.


class Listed(Reply):
    """A zip's files, or a post's patterns."""

    name: str
    within: str  # Its own path in the collection, or "".
    paths: list[str]


class CloseCollection(Command):
    pass


class Preview(Command):
    """Answered by Previewed."""

    path: str
    data: bytes | None = None


class Previewed(Reply):
    kind: Literal["pattern", "zip", "refused", "large", "busy"]  # If "busy", ask again on a pause.
    rest: int = 0  # Milliseconds to leave the worker alone.
    # Of a pattern:
    picture: str = ""  # An SVG path.
    population: str = ""
    rule: str = ""
    # Of a zip:
    count: int = 0
    # Of a refusal:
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
    """A guess from the name, which decides only whether there is anything to browse."""
    name = path.lower().split("/")[-1]
    return not (is_script(path) or _suffix(path) in _DOCUMENTS.split() or name.startswith("readme"))


def _suffix(path: str) -> str:
    return path.lower().split(".")[-1] if "." in path else ""
