"""Telling formats apart, by content and never by a file's name. Rare formats are imported when they are met.

Each reader claims only what it recognises, and a text that none claims is called unknown.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from playlife.errors import PatternError, PatternWarning
from playlife.formats.notes import check_notes
from playlife.formats.pasted.wrapping import parts_of, unquoted
from playlife.formats.standard import macrocell, rle
from playlife.formats.standard.carried import carries
from playlife.formats.text import Passage, Post, decode, is_zip, unpack
from playlife.rules import LIFE
from playlife.scripts import has_script
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

_OPENING = re.compile(
    r"""^[ \t]*+ (?P<opening> (?P<mc>\[M2\]) | \#Life\s?1\.0(?:[56]|(?P<early>[0-4])) | (?P<mcell>\#MCell)
                            | @RULE\b [ \t]*+ (?P<rule>\S*+) )""",
    re.MULTILINE | re.IGNORECASE | re.VERBOSE,
)
_NOTES = re.compile(r"(?:\s*+#.*+)*+\s*+")
# Rows of nothing but "o" are a diagram, even if a "!" comment follows them. So are rows of "b" and "o".
_HEADERLESS_RLE = re.compile(
    rf"""{_NOTES.pattern.replace("#", "[#]")} (?: o++[ \t]*+!
    | (?![bo\s]*+(?:\Z|(?<=\n)[#])) (?=[0-9b$\s]*+o) (?=[o\s]*+[0-9b$]) [0-9bo$\s]*+ (?:[!#]|\Z) )""",
    re.VERBOSE,
)
_TIDY_HEADER = re.compile(rf"{_NOTES.pattern}x ?= ?[0-9]++, ?y ?= ?[0-9]++, ?rule ?= ?[^\s$!]++[ \t]*+\n")
_OWN_RULE = re.compile(r"rule|#R|#Life|#MCell|\[M2]|B3/?S23", re.IGNORECASE)
_NOTHING_MORE = re.compile(r"\s*+(?:\Z|@RULE )")


def read(source: str | bytes, rule_files: Sequence[str] = (), pick: int | None = None) -> Snapshot:
    """The pattern in a file or in pasted text. Its rule may be one that the text of a rule file defines.

    Of several patterns, `pick` chooses one, counting from 1. Without it, the first comes with a warning.
    """
    if not isinstance(source, str) and is_zip(source := unpack(source)):
        source, rule_files = _main_file(source, rule_files)
    post = find_patterns(decode(source))
    count = len(post.patterns)
    if pick is not None and not 1 <= pick <= count:
        raise PatternError("There is no pattern {number}: the text holds {count}.", number=pick, count=count)
    pattern = read_post(post if pick is None else replace(post, main=pick - 1), rule_files)
    if count == 1 or pick is not None:
        return pattern
    warning = PatternWarning(
        "The text holds {count} patterns, and this is number {number}. Choose another with pick= or --pick.",
        count=count,
        number=post.main + 1,
    )
    return replace(pattern, warnings=(warning, *pattern.warnings))


def read_stored(file: str | bytes) -> Snapshot:
    """A file that we wrote into a link or a stored board. Its cells are all there, so its script pastes none."""
    return _read_main(find_patterns(decode(file)), ())


def with_pastes(pattern: Snapshot) -> Snapshot:
    if not has_script(pattern.comments):
        return pattern
    from playlife.formats import scripted

    return scripted.with_pastes(pattern)


def find_patterns(text: str) -> Post:
    text = unquoted(text)
    check_notes(text)
    if _is_tidy_file(text):
        return Post([Passage(text)])
    from playlife.formats.pasted import posts

    return posts.find_patterns(text, lambda block: _is_pattern(block, ()))


def read_post(post: Post, rule_files: Sequence[str]) -> Snapshot:
    """Its main pattern."""
    return with_pastes(_read_main(post, rule_files))


def _read_main(post: Post, rule_files: Sequence[str]) -> Snapshot:
    pattern = _read_passage(post.patterns[post.main], rule_files)
    if not any(margin.text.strip() for margin in post.margins):
        return pattern
    from playlife.formats.pasted import margins

    if pattern.rule == LIFE and not _OWN_RULE.search(post.patterns[0].text):
        return margins.with_margins(pattern, *post.margins, rule_files)
    return margins.skipping(pattern, *post.margins)


def _is_tidy_file(text: str) -> bool:
    """Whether it is one pattern as programs write it. Most are, and they need none of the code for posts."""
    if header := _TIDY_HEADER.match(text):
        end = rle.end_of_data(text, header.end(), len(text))
        untouched = all(text.find(mark, header.end(), end) < 0 for mark in "=\\&")
        return untouched and bool(_NOTHING_MORE.match(text, end)) and len(parts_of(text)) == 1
    opening = _opening_at_top(text)
    return opening is not None and len(parts_of(text)) == 1


def _opening_at_top(text: str) -> re.Match[str] | None:
    """The line that names the format. Some programs put an early Life version above RLE, so that names nothing."""
    start = len(text) - len(text.lstrip())
    opening = _OPENING.match(text, text.rfind("\n", 0, start) + 1)
    return None if opening is None or opening["early"] else opening


def _read_passage(passage: Passage, rule_files: Sequence[str]) -> Snapshot:
    text = passage.text
    opening = _opening_at_top(text)
    header = None if opening else rle.find_header(text)
    if header and not header[0].lstrip().startswith("!"):
        return _read_rle(passage, header, rule_files)
    opening = opening or (_OPENING.search(text) if any(mark in text for mark in "[#@") else None)
    if opening and (pattern := _read_declared(opening, passage, rule_files)):
        return pattern
    if re.match(r"\s*+(?:<!doctype html|<html)", text, re.IGNORECASE):
        raise PatternError("This is a web page, not a pattern. Copy the RLE text from it.")
    if _HEADERLESS_RLE.match(text):
        return _read_rle(passage, None, rule_files)
    from playlife.formats.pasted import undeclared

    return undeclared.read(passage, rule_files) or _read_rle(passage, header, rule_files)


def _read_declared(opening: re.Match[str], passage: Passage, rule_files: Sequence[str]) -> Snapshot | None:
    above, body = passage.part(0, opening.start()), passage.after(opening.start("opening"))
    if opening["rule"] is not None:
        raise PatternError(
            "This is the rule file of “{rule}”, not a pattern. Open it together with a pattern that uses it.",
            rule=excerpt(opening["rule"]),
        )
    pattern: Snapshot | None
    if opening["mc"]:
        pattern = macrocell.read(body, rule_files)
    else:
        from playlife.formats.standard import life1, mcell

        pattern = (mcell.read if opening["mcell"] else life1.read)(body, rule_files)
    if pattern is None or not above.text.strip():
        return pattern
    from playlife.formats.pasted import margins

    return margins.skipping(margins.doubting_rule(pattern, above), above)


def _read_rle(passage: Passage, header: re.Match[str] | None, rule_files: Sequence[str]) -> Snapshot:
    parts = rle.split(passage)
    top = _NOTES.match(passage.text)
    assert top
    above = passage.part(0, header.start() if header else top.end())
    has_chat = len(above.text) > top.end()
    tail = parts.tail or ""
    if header and _runs_on(passage.text, header, parts):
        from playlife.formats.pasted import mending

        pattern = mending.read_run_together(passage, header, rule_files) or rle.read(parts, None, rule_files)
    else:
        pattern = rle.read(parts, None, rule_files, chatty=has_chat or not header)
    may_name_rule = bool(above.text) and not parts.rule and pattern.rule == LIFE
    if not (has_chat or may_name_rule) and _NOTHING_MORE.match(tail):
        return pattern
    from playlife.formats.pasted import margins

    if may_name_rule:
        pattern = margins.doubting_rule(pattern, above)
    below = passage.after(len(passage.text) - len(tail))
    # Programs leave numbers of their own after the `!`, such as "CB 1,1,1,1".
    return margins.skipping(margins.skipping(pattern, above), below, as_numbers=False)


def _runs_on(text: str, header: re.Match[str], parts: rle.Parts) -> bool:
    """Whether the data starts straight after the header's last field."""
    if header["rule"]:
        return ("$" in parts.rule or "!" in parts.rule) and not carries(text, parts.rule)
    return text[header.end("height") : header.end("height") + 1] not in ", \t\n"


def _is_pattern(source: str | bytes, rule_files: Sequence[str]) -> bool:
    try:
        if isinstance(source, str):
            _read_passage(Passage(source), rule_files)
        else:
            read_post(find_patterns(decode(source)), rule_files)
    except PatternError:
        return False
    return True


def _main_file(data: bytes, rule_files: Sequence[str]) -> tuple[bytes, Sequence[str]]:
    """The pattern file that a zip is for, and the rule files with those of the zip."""
    from playlife.formats.archive import read_zip

    archive = read_zip(data)
    rules = (*archive.rule_files, *rule_files)
    return archive.patterns[archive.main_path(lambda member: _is_pattern(member, rules))], rules
