"""Telling formats apart, by content and never by a file's name. Rare formats are imported when they are met."""

import re
from collections.abc import Sequence

from playlife.errors import MAX_INPUT_BYTES, MAX_LISTED_CELLS, MAX_TREE_DEPTH, PatternError
from playlife.excerpt import excerpt
from playlife.formats import macrocell, rle
from playlife.formats.notes import check_notes
from playlife.formats.text import Passage, decode, is_zip, unpack, unwrap
from playlife.pattern import Pattern
from playlife.quadtree.nodes import LEAF

RULELESS_FORMATS = ("cells", "life106")
"""These hold live cells and no rule. Whoever writes another rule than Life in one tells the user."""

_FORMATS = ("rle", "mc", *RULELESS_FORMATS)
_ALWAYS_RLE_CELLS = 1_000_000

_OPENING = re.compile(
    r"^[ \t]*+(?P<opening>(?P<mc>\[M2\])|#Life\s?1\.0(?P<life>[56])|(?P<mcell>#MCell)|@RULE\b[ \t]*+(?P<rule>\S*+))",
    re.MULTILINE | re.IGNORECASE,
)
# Rows of nothing but "o" are a diagram, even if a "!" comment follows them.
_HEADERLESS_RLE = re.compile(
    r"(?:\s*+#.*+)*+\s*+(?:o++[ \t]*+!|(?=[0-9b$\s]*+o)(?=[o\s]*+[0-9b$])[0-9bo$\s]*+(?:[!#]|\Z))"
)


def read(source: str | bytes, rule_files: Sequence[str] = ()) -> Pattern:
    """The pattern in a file or in pasted text. Its rule may be one that the text of a rule file defines."""
    if not isinstance(source, str) and is_zip(source := unpack(source)):
        return _read_zip(source, rule_files)
    return _read_text(decode(source), rule_files)


def formats_for(pattern: Pattern) -> tuple[str, ...]:
    """The formats that can hold the pattern, if size is no object. The one that suits it comes first.

    That is RLE, which every program reads, unless the pattern is too big to list, or repeats so much that it
    need not be listed.
    """
    cells = pattern.cells
    if macrocell.root_level(cells) > MAX_TREE_DEPTH:
        return ("rle",)
    distinct_cells = len(cells.nodes.leaves) * LEAF * LEAF
    listable = cells.population <= min(max(_ALWAYS_RLE_CELLS, distinct_cells), MAX_LISTED_CELLS)
    return ("rle", "mc") if listable and rle.can_name(pattern.rule) else ("mc",)


def best_format(pattern: Pattern) -> str:
    """The format that suits the pattern, or macrocell if only that gives a file small enough to open again."""
    first, *others = formats_for(pattern)
    if others and not rle.fits(pattern, MAX_INPUT_BYTES) and len(macrocell.write(pattern)) <= MAX_INPUT_BYTES:
        return "mc"
    return first


def write(pattern: Pattern, format: str) -> str:
    """The text of a pattern file in the named format."""
    if format not in _FORMATS:
        raise PatternError(
            "Cannot write the format “{format}”. Use one of: {known}.",
            format=excerpt(format),
            known=", ".join(_FORMATS),
        )
    if format not in RULELESS_FORMATS:
        return rle.write(pattern) if format == "rle" else macrocell.write(pattern)
    if pattern.cells.highest_state > 1:
        raise PatternError(
            "Plaintext and Life 1.06 hold only dead and live cells, but this pattern has state {state}. Use RLE.",
            state=pattern.cells.highest_state,
        )
    from playlife.formats import life106, plaintext

    return plaintext.write(pattern) if format == "cells" else life106.write(pattern)


def _read_text(text: str, rule_files: Sequence[str]) -> Pattern:
    passage = unwrap(text, rle.find_header)
    check_notes(passage.text)
    start = len(passage.text) - len(passage.text.lstrip())
    opening = _OPENING.match(passage.text, passage.text.rfind("\n", 0, start) + 1)
    header = None if opening else rle.find_header(passage.text)
    if header is None or header[0].lstrip().startswith("!"):
        if opening := opening or _OPENING.search(passage.text):
            return _read_declared(opening, passage.after(opening.start("opening")), rule_files)
        if re.match(r"<!doctype html|<html", passage.text[start : start + 20], re.IGNORECASE):
            raise PatternError("This is a web page, not a pattern. Copy the RLE text from it.")
        if not _HEADERLESS_RLE.match(passage.text) and (pattern := _read_undeclared(passage)):
            return pattern
    return rle.read(rle.split(passage), rule_files=rule_files)


def _read_declared(opening: re.Match[str], passage: Passage, rule_files: Sequence[str]) -> Pattern:
    if opening["mc"]:
        return macrocell.read(passage, rule_files)
    if opening["rule"] is not None:
        raise PatternError(
            "This is the rule file of “{rule}”, not a pattern. Open it together with a pattern that uses it.",
            rule=excerpt(opening["rule"]),
        )
    from playlife.formats import life105, life106, mcell

    reader = mcell.read if opening["mcell"] else life105.read if opening["life"] == "5" else life106.read
    return reader(passage, rule_files)


def _read_undeclared(passage: Passage) -> Pattern | None:
    from playlife.formats import apgcode, matrix, plaintext

    if passage.text.lstrip().startswith("!"):
        return plaintext.read(passage)
    return apgcode.read(passage) or matrix.read(passage) or plaintext.read(passage)


def _read_zip(data: bytes, rule_files: Sequence[str]) -> Pattern:
    from playlife.formats.archive import read_zip

    archive = read_zip(data)
    rules = (*archive.rule_files, *rule_files)

    def is_pattern(member: bytes) -> bool:
        try:
            _read_text(decode(member), rules)
        except PatternError:
            return False
        return True

    return _read_text(decode(archive.patterns[archive.main_path(is_pattern)]), rules)
