"""Works out the format of one pattern from its text, and calls that format's reader.

The imports inside functions keep rare formats out of the page's first download.
"""

import re
from collections.abc import Sequence

from playlife.errors import PatternError
from playlife.formats.pasted.wrapping import parts_of
from playlife.formats.standard import macrocell, rle
from playlife.formats.standard.embedded_rules import embeds_rule
from playlife.formats.text import Passage
from playlife.rules import LIFE, ParsedRule
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

# A line that names a format: macrocell, Life 1.0x, MCell or a rule file.
_FORMAT_LINE = re.compile(
    r"""^[ \t]*+ (?P<line> (?P<mc>\[M2\]) | \#Life\s?1\.0(?:[56]|(?P<early>[0-4])) | (?P<mcell>\#MCell)
                         | @RULE\b [ \t]*+ (?P<rule>\S*+) )""",
    re.MULTILINE | re.IGNORECASE | re.VERBOSE,
)
_LEADING_COMMENTS = re.compile(r"(?>\s*+#.*+)*+\s*+")
# Rows of only "b" and "o" do not match, even with a "!" comment below them: they are a diagram.
_HEADERLESS_RLE = re.compile(
    rf"""{_LEADING_COMMENTS.pattern.replace("#", "[#]")} (?: o++[ \t]*+!
    | (?![bo\s]*+(?:\Z|(?<=\n)[#])) (?=[0-9b$\s]*+o) (?=[o\s]*+[0-9b$]) [0-9bo$\s]*+ (?:[!#]|\Z) )""",
    re.VERBOSE,
)
_STANDARD_RLE_HEADER = re.compile(
    rf"{_LEADING_COMMENTS.pattern}x ?= ?[0-9]++, ?y ?= ?[0-9]++, ?rule ?= ?[^\s$!]++[ \t]*+\n"
)
_END_OR_RULE_FILE = re.compile(r"\s*+(?:\Z|@RULE )")
_WEB_PAGE = re.compile(r"\s*+(?:<!doctype html|<html)", re.IGNORECASE)


def is_standard_file(text: str) -> bool:
    """Whether the text is one pattern as programs write it, and so needs no searching or repair."""
    if header := _STANDARD_RLE_HEADER.match(text):
        end = rle.end_of_data(text, header.end(), len(text))
        # In the data, "=" is a second header, and a backslash or "&" is a forum's escape.
        needs_repair = any(text.find(mark, header.end(), end) >= 0 for mark in "=\\&")
        if needs_repair or not _END_OR_RULE_FILE.match(text, end):
            return False
    elif not _format_line_at_top(text):
        return False
    return len(parts_of(text)) == 1  # There are no code blocks.


def read_passage(passage: Passage, rule_files: Sequence[str], rule: ParsedRule | None = None) -> Snapshot:
    """Parse one pattern, trying the surest signs of a format first."""
    text = passage.text
    format_line = _format_line_at_top(text)

    # An RLE header, unless a plaintext file only quotes it in a "!" comment.
    header = None if format_line else rle.find_header(text)
    if header and not header[0].lstrip().startswith("!"):
        return _read_rle(passage, header, rule_files, rule)

    # A line that names the format, perhaps below some chat.
    if not format_line and any(mark in text for mark in "[#@"):
        format_line = _FORMAT_LINE.search(text)
    if format_line and (pattern := _read_named_format(format_line, passage, rule_files)):
        return pattern

    if _WEB_PAGE.match(text):
        raise PatternError("This is a web page, not a pattern. Copy the RLE text from it.")
    if _HEADERLESS_RLE.match(text):
        return _read_rle(passage, None, rule_files, rule)

    # Diagrams, matrices, apgcodes and the rest. If none fits, the RLE reader says what is wrong.
    from playlife.formats.pasted import headerless

    return headerless.read(passage, rule_files) or _read_rle(passage, header, rule_files, rule)


def _format_line_at_top(text: str) -> re.Match[str] | None:
    """Match the first line if it names a format. Life 1.00 to 1.04 do not count: they may stand above RLE."""
    start = len(text) - len(text.lstrip())
    line = _FORMAT_LINE.match(text, text.rfind("\n", 0, start) + 1)
    return None if line is None or line["early"] else line


def _read_named_format(line: re.Match[str], passage: Passage, rule_files: Sequence[str]) -> Snapshot | None:
    """Parse the format that `line` names. Returns None if the text below the line is in some other format."""
    if line["rule"] is not None:
        raise PatternError(
            "This is the rule file of “{rule}”, not a pattern. Open it together with a pattern that uses it.",
            rule=excerpt(line["rule"]),
        )
    above, body = passage.part(0, line.start()), passage.after(line.start("line"))
    pattern: Snapshot | None
    if line["mc"]:
        pattern = macrocell.read(body, rule_files)
    else:
        from playlife.formats.standard import life1, mcell

        pattern = mcell.read(body, rule_files) if line["mcell"] else life1.read(body, rule_files)
    if pattern is None or not above.text.strip():
        return pattern
    from playlife.formats.pasted.surrounding_text import warn_of_other_rule, warn_of_skipped_cells

    return warn_of_skipped_cells(warn_of_other_rule(pattern, above), above)


def _read_rle(
    passage: Passage, header: re.Match[str] | None, rule_files: Sequence[str], rule: ParsedRule | None
) -> Snapshot:
    """Parse RLE, and warn if the text around it seems to hold a rule or more cells."""
    parts = rle.split(passage)
    comments = _LEADING_COMMENTS.match(passage.text)
    assert comments
    above = passage.part(0, header.start() if header else comments.end())
    has_chat = len(above.text) > comments.end()

    if header and _header_touches_data(passage.text, header, parts):
        from playlife.formats.pasted.repair import read_run_together

        pattern = read_run_together(passage, header, rule_files) or rle.read(parts, rule, rule_files)
    else:
        pattern = rle.read(parts, rule, rule_files, chatty=has_chat or not header)

    tail = parts.tail or ""
    rule_may_be_above = bool(above.text) and not parts.rule and pattern.rule == LIFE
    if not (has_chat or rule_may_be_above) and _END_OR_RULE_FILE.match(tail):
        return pattern
    from playlife.formats.pasted import surrounding_text

    below = passage.after(len(passage.text) - len(tail))
    if not (header or rule) and pattern.rule == LIFE and surrounding_text.lines_about_rules(tail):
        return surrounding_text.apply_surrounding_text(pattern, above, below, rule_files)
    if rule_may_be_above:
        pattern = surrounding_text.warn_of_other_rule(pattern, above)
    pattern = surrounding_text.warn_of_skipped_cells(pattern, above)
    # Some programs write numbers after the "!", such as "CB 1,1,1,1". Those are not cells.
    return surrounding_text.warn_of_skipped_cells(pattern, below, as_numbers=False)


def _header_touches_data(text: str, header: re.Match[str], parts: rle.Parts) -> bool:
    """Whether the line break after the header was lost, as in `rule = B3/S233o!`."""
    if header["rule"]:
        return ("$" in parts.rule or "!" in parts.rule) and not embeds_rule(text, parts.rule)
    return text[header.end("height") : header.end("height") + 1] not in ", \t\n"
