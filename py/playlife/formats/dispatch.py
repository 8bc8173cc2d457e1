"""Telling formats apart, by content and never by a file's name."""

import re
from collections.abc import Callable

from playlife.errors import MAX_LISTED_CELLS, MAX_TREE_DEPTH, PatternError
from playlife.excerpt import excerpt
from playlife.formats import life105, macrocell, rle
from playlife.formats.text import Passage, decode, unwrap
from playlife.pattern import Pattern
from playlife.quadtree.nodes import LEAF

_ALWAYS_RLE_CELLS = 1_000_000

_WRITERS: dict[str, Callable[[Pattern], str]] = {"rle": rle.write, "mc": macrocell.write}

# Known by their first line.
_READERS: dict[str, Callable[[Passage], Pattern]] = {"[M2]": macrocell.read, "#Life 1.05": life105.read}
_UNSUPPORTED = {
    r"#Life 1\.06": "Life 1.06",
    r"#MCell": "MCell",
    r"@RULE": "@RULE",
    r"!": "plaintext",
    r"(?:x[spq]|yl)[0-9]++_\w++\s*+\Z": "apgcode",
}


def read(source: str | bytes) -> Pattern:
    """The pattern in a file or in pasted text."""
    passage = unwrap(decode(source), rle.find_header)
    text = passage.text.lstrip()
    for opening, reader in _READERS.items():
        if text.startswith(opening):
            return reader(passage.after(len(passage.text) - len(text)))
    for opening, name in _UNSUPPORTED.items():
        if re.match(opening, text):
            raise PatternError("The {format} format is not supported. Use RLE or macrocell.", format=name)
    if re.match(r"<!doctype html|<html", text, re.IGNORECASE):
        raise PatternError("This is a web page, not a pattern. Copy the RLE text from it.")
    return rle.read(rle.split(passage))


def best_format(pattern: Pattern) -> str:
    """RLE, which every program reads, unless the pattern is too big to list or repeats so much that it need not be."""
    cells = pattern.cells
    distinct_cells = len(cells.nodes.leaves) * LEAF * LEAF
    listable = cells.population <= min(max(_ALWAYS_RLE_CELLS, distinct_cells), MAX_LISTED_CELLS)
    return "rle" if listable or macrocell.root_level(cells) > MAX_TREE_DEPTH else "mc"


def write(pattern: Pattern, format: str) -> str:
    """The text of a pattern file in the named format."""
    if format not in _WRITERS:
        raise PatternError(
            "Cannot write the format “{format}”. Use one of: {known}.",
            format=excerpt(format),
            known=", ".join(_WRITERS),
        )
    return _WRITERS[format](pattern)
