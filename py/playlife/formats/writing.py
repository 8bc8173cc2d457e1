"""Writes a pattern file, and chooses the format when the user has not."""

from playlife.errors import MAX_FILE_BYTES, MAX_LISTED_CELLS, MAX_TREE_DEPTH, PatternError
from playlife.formats.standard import macrocell, rle
from playlife.quadtree.nodes import LEAF
from playlife.snapshot import Snapshot
from playlife.text.excerpt import Listed, excerpt

RULELESS_FORMATS = ("cells", "life106")
"""These formats cannot hold a rule. A caller that writes a rule other than Life in one must warn the user."""

_FORMATS = ("rle", "mc", *RULELESS_FORMATS)
_ALWAYS_RLE_CELLS = 1_000_000


def formats_for(pattern: Snapshot) -> tuple[str, ...]:
    """Return the formats that can hold the pattern, ignoring file size, with the best first.

    RLE is preferred because every program reads it. Macrocell is for huge or very repetitive patterns.
    """
    cells = pattern.cells
    if macrocell.root_level(cells) > MAX_TREE_DEPTH:
        return ("rle",)
    distinct_cells = len(cells.nodes.leaves) * LEAF * LEAF
    listable = cells.population <= min(max(_ALWAYS_RLE_CELLS, distinct_cells), MAX_LISTED_CELLS)
    return ("rle", "mc") if listable and rle.can_name(pattern.rule) else ("mc",)


def best_format(pattern: Snapshot) -> str:
    """The format that suits the pattern, or macrocell if RLE would be over the size limit."""
    first, *others = formats_for(pattern)
    return "mc" if others and not rle.fits(pattern, MAX_FILE_BYTES) else first


def write(pattern: Snapshot, format: str) -> str:
    """The text of a pattern file in the named format."""
    if format not in _FORMATS:
        raise PatternError(
            "Cannot write the format “{format}”. Use one of: {known}.",
            format=excerpt(format),
            known=Listed(_FORMATS),
        )
    if format not in RULELESS_FORMATS:
        return rle.write(pattern) if format == "rle" else macrocell.write(pattern)
    if pattern.cells.highest_state > 1:
        raise PatternError(
            "Plaintext and Life 1.06 hold only dead and live cells, but this pattern has state {state}. Use RLE.",
            state=pattern.cells.highest_state,
        )
    from playlife.formats.standard import life106, plaintext

    return plaintext.write(pattern) if format == "cells" else life106.write(pattern)
