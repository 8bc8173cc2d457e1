"""Reads a file or pasted text.

Reading has three stages:

1. `read` unpacks any gzip or zip, and decodes the bytes.
2. `find_patterns` cuts the text into patterns, since a forum post may hold several.
3. `read_post` parses the chosen one. `recognition.py` picks its format.

The imports inside functions keep the code for zips and posts out of the page's first download.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from playlife.errors import PatternError, PatternWarning
from playlife.formats.notes import check_notes
from playlife.formats.pasted.wrapping import unquoted
from playlife.formats.recognition import is_standard_file, read_passage
from playlife.formats.text import Passage, Post, decode, is_zip, unpack
from playlife.rules import LIFE, ParsedRule
from playlife.scripts import has_script
from playlife.snapshot import Snapshot

# Signs that a pattern gives its own rule, or is in a format that has a place for one.
_STATES_ITS_RULE = re.compile(r"rule|#R|#Life|#MCell|\[M2]|B3/?S23", re.IGNORECASE)


def read(
    source: str | bytes,
    rule_files: Sequence[str] = (),
    pick: int | None = None,
    rule: ParsedRule | None = None,
) -> Snapshot:
    """Read the pattern in a file or pasted text. `rule_files` are the texts of rule files that it may name.

    If there are several patterns, `pick` chooses one, counting from 1. Without it, the result has a warning.
    RLE is read under `rule`, if one is given, and the rule in its header is ignored.
    """
    if not isinstance(source, str):
        source = unpack(source)
        if is_zip(source):
            source, rule_files = _main_file_of_zip(source, rule_files)
    post = find_patterns(decode(source))
    count = len(post.patterns)
    if pick is not None:
        if not 1 <= pick <= count:
            raise PatternError(
                "There is no pattern {number}: the text holds {count}.", number=pick, count=count
            )
        return read_post(replace(post, main=pick - 1), rule_files, rule)
    pattern = read_post(post, rule_files, rule)
    if count == 1:
        return pattern
    warning = PatternWarning(
        "The text holds {count} patterns, and this is number {number}. Choose another with pick= or --pick.",
        count=count,
        number=post.main + 1,
    )
    return replace(pattern, warnings=(warning, *pattern.warnings))


def read_stored(file: str) -> Snapshot:
    """Read a file from a link or a stored board. It has all its cells, so PASTE commands are not applied."""
    return _read_main(find_patterns(decode(file)), ())


def find_patterns(text: str) -> Post:
    """Cut a text into its patterns, without parsing their cells."""
    text = unquoted(text)
    check_notes(text)
    if is_standard_file(text):
        return Post([Passage(text)])
    from playlife.formats.pasted import posts

    return posts.find_patterns(text, lambda block: _is_pattern(block, ()))


def read_post(post: Post, rule_files: Sequence[str], rule: ParsedRule | None = None) -> Snapshot:
    """Parse the post's main pattern, with the cells that its script pastes."""
    return with_pastes(_read_main(post, rule_files, rule))


def with_pastes(pattern: Snapshot) -> Snapshot:
    """Add the cells of any PASTE commands in the pattern's script."""
    if not has_script(pattern.comments):
        return pattern
    from playlife.formats import scripted

    return scripted.with_pastes(pattern)


def _main_file_of_zip(data: bytes, rule_files: Sequence[str]) -> tuple[bytes, Sequence[str]]:
    """Return the zip's main pattern file, and the zip's rule files followed by the given ones."""
    from playlife.formats.archive import read_zip

    archive = read_zip(data)
    rules = (*archive.rule_files, *rule_files)
    path = archive.main_path(lambda member: _is_pattern(member, rules))
    return archive.patterns[path], rules


def _is_pattern(source: str | bytes, rule_files: Sequence[str]) -> bool:
    """Whether a code block (text) or a file from a zip (bytes) parses as a pattern."""
    try:
        if isinstance(source, str):
            read_passage(Passage(source), rule_files)
        else:
            read_post(find_patterns(decode(source)), rule_files)
    except PatternError:
        return False
    return True


def _read_main(post: Post, rule_files: Sequence[str], rule: ParsedRule | None = None) -> Snapshot:
    """Parse the main pattern, and look for a rule or stray cells in the text outside its code block."""
    passage = post.patterns[post.main]
    pattern = read_passage(passage, rule_files, rule)
    if rule and rule.grid.kind and not pattern.rule.grid.kind:
        grid = rule.grid
        if _size_of(passage) == (grid.width, grid.height):  # The picture is of the whole grid.
            pattern = replace(pattern, cells=pattern.cells.moved(grid.left, grid.top), rule=rule)
    above, below = post.margins
    if not (above.text.strip() or below.text.strip()):
        return pattern
    from playlife.formats.pasted.surrounding_text import apply_surrounding_text, warn_of_skipped_cells

    if pattern.rule == LIFE and not _STATES_ITS_RULE.search(post.patterns[0].text):
        return apply_surrounding_text(pattern, above, below, rule_files, lambda: _size_of(passage))
    return warn_of_skipped_cells(pattern, above, below)


def _size_of(passage: Passage) -> tuple[int, int] | None:
    """The width and height of a diagram or matrix, or None for another format."""
    from playlife.formats.pasted.boards import board_in

    with suppress(PatternError):
        if board := board_in(passage):
            return board.size
    return None
