"""Checks the text above and below a pattern: applies a rule stated there, and warns of lines that look like cells."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from playlife.errors import PatternError, PatternWarning
from playlife.formats.extent import within_grid
from playlife.formats.standard.rle import corner
from playlife.formats.text import Passage
from playlife.rules import ParsedRule, parse_rule
from playlife.rules.rule import RULE_FILE_NAME
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

_EXAMINED_CHARS = 2**16
_NO_COMMENT = re.compile(r"^[ \t]*+(?![#!])(\S.*)", re.MULTILINE)
_SEPARATORS = str.maketrans(dict.fromkeys(",;|\"'[]()", " "))
_DRAWN = re.compile(r"(?=[._·□-]*+[Oo*Xx#■█●])(?!\*\*\Z)[Oo*Xx#■█●._·□-]{2,}")
_RUNS = re.compile(r"(?=[^o]*+o)(?=[bo]*+[0-9$])[0-9bo$]{3,}!?")

# Survival/birth or survival/birth/states, such as `23/36` or `345/2/4`, up to the end of the line.
_COUNTS = "0?1?2?3?4?5?6?7?8?"
_IN_DIGITS = rf"(?=/?[0-8]){_COUNTS}/{_COUNTS}(?:/[0-9]{{1,3}})?[HV]?(?::[A-Za-z][0-9]\S*+)?[ \t]*+$"
# Such digits may also be a date or a page number, as in `12/25/23`, `1/2` or `2/`. Then they only give a warning.
_DAY = "(?:0?[1-9]|[12][0-9])"
_DATE_OR_PAGE = rf"(?:{_DAY}/{_DAY}(?:/[0-9][0-9])?|{_DAY}/|/{_DAY})[ \t]*+$"

_RULE_LINE = re.compile(
    rf"""^[ \t]*+ (?:
        !?\#[Rr] (?:[ \t]++|(?=[0-9]|[Bb][0-9])) (?![+-]?[0-9]++[ \t]++[+-]?[0-9]++[ \t]*+$)  # Not a position.
      | [^\n]{{0,1000}}? "rule" [ ]?+ : [ ]?+ "  # A field of a JSON object.
      | (?:!|\#[CcD]?|//)? [ \t]*+ (?: (?i:rules?|规则) [ \t]*+ [=:：] [ \t]*+
                                    | (?:(?i:rule)[ \t]++)? (?=[Bb](?:[0-9][0-9a-z-]*?)?
                                        (?:[/_]?[Ss][0-9]\S*+|/S(?:[HV:/]\S*+)?) [ \t]*+$)
                                    | (?:(?i:rule)[ \t]++)? (?={_IN_DIGITS}) (?!{_DATE_OR_PAGE}) )
    ) (?P<rule>(?<=")[^"\n]++|\S.*)""",
    re.MULTILINE | re.VERBOSE,
)
_PUNCTUATION = " \t.,;\"'`。"
_ONE_WORD = re.compile(r"(?![0-9]++\Z)[\w/]\S*+")
_MENTION = re.compile(
    r"(?<![A-Za-z0-9])[Bb][0-9][0-9a-z-]{0,99}+/[Ss](?:[0-9][0-9a-z-]{0,99}+)?(?![A-Za-z/])"
    rf"|^[ \t]*+{_IN_DIGITS}",
    re.MULTILINE,
)


def fields(line: str) -> list[str]:
    """Split a line at spaces, separators, quotes and brackets."""
    return line.translate(_SEPARATORS).split()


def states_rule(line: str) -> bool:
    return bool(_RULE_LINE.match(line))


def with_warning(pattern: Snapshot, warning: PatternWarning) -> Snapshot:
    """Add a warning, unless the pattern already has one of that kind."""
    if any(known.template == warning.template for known in pattern.warnings):
        return pattern
    return replace(pattern, warnings=(*pattern.warnings, warning))


def apply_surrounding_text(
    pattern: Snapshot,
    above: Passage,
    below: Passage,
    rule_files: Sequence[str],
    size: Callable[[], tuple[int, int] | None] = lambda: None,
) -> Snapshot:
    """Apply a rule stated above or below a pattern whose format has no place for one, and add any warnings.

    `size` gives the width and height of a picture, with its dead rows and columns.
    """
    for margin in (above, below):
        for line in _RULE_LINE.finditer(margin.text, 0, _EXAMINED_CHARS):
            if rule := _stated_rule(line["rule"].strip(), rule_files):
                return warn_of_skipped_cells(
                    _under(rule, pattern, size() if rule.grid.kind else None), above, below
                )
    for margin in (above, below):
        pattern = warn_of_other_rule(pattern, margin, in_passing=True)
    return warn_of_skipped_cells(pattern, above, below)


def warn_of_other_rule(pattern: Snapshot, margin: Passage, in_passing: bool = False) -> Snapshot:
    """Add a warning if `margin` states a different rule. With `in_passing`, a rule within a sentence counts too."""
    found = [(line.start(), line["rule"]) for line in _RULE_LINE.finditer(margin.text, 0, _EXAMINED_CHARS)]
    if in_passing:
        found += [(word.start(), word[0]) for word in _MENTION.finditer(margin.text, 0, _EXAMINED_CHARS)]
    for start, words in found:
        if _known_rule(words) != pattern.rule:
            warning = PatternWarning(
                "Line {line} mentions the rule “{text}”, but the pattern was opened as {rule}.",
                line=margin.line_at(start),
                text=excerpt(words),
                rule=pattern.rule,
            )
            return with_warning(pattern, warning)
    return pattern


def warn_of_skipped_cells(pattern: Snapshot, *margins: Passage, as_numbers: bool = True) -> Snapshot:
    """Add a warning if a skipped line looks like cells. Comments and rule files are not checked."""
    for margin in margins:
        rule_file = RULE_FILE_NAME.search(margin.text, 0, _EXAMINED_CHARS)
        for line in _NO_COMMENT.finditer(margin.text, 0, rule_file.start() if rule_file else _EXAMINED_CHARS):
            if _could_be_cells(line[1], as_numbers):
                warning = PatternWarning(
                    "Line {line} was skipped, though it could be cells: “{text}”.",
                    line=margin.line_at(line.start()),
                    text=excerpt(line[1].rstrip()),
                )
                return with_warning(pattern, warning)
    return pattern


def _could_be_cells(line: str, as_numbers: bool) -> bool:
    words = fields(line)
    if not words:
        return False
    bits = sum(len(word) for word in words if not word.strip("01"))
    return (
        (as_numbers and bits > 1 and (2 * bits >= len(words) or not words[0].strip("01")))
        or any(_DRAWN.fullmatch(word) for word in (words[0], words[-1], "".join(words)))
        or any(map(_RUNS.fullmatch, words))
    )


def lines_about_rules(text: str) -> list[str]:
    lines = text[-_EXAMINED_CHARS:].split("\n")
    return [line for line in lines if states_rule(line) or _MENTION.search(line)]


def _under(rule: ParsedRule, pattern: Snapshot, size: tuple[int, int] | None) -> Snapshot:
    """Give the pattern this rule, and position it on a bounded grid in the same way as RLE."""
    box = pattern.cells.bounds
    cells = pattern.cells.moved(*corner(size or (box.right, box.bottom), rule.grid)) if box else pattern.cells
    return within_grid(replace(pattern, cells=cells, rule=rule))


def _stated_rule(words: str, rule_files: Sequence[str]) -> ParsedRule | None:
    """Parse a stated rule. An unknown single word is an error, while several words may be mere prose."""
    name = words.strip(_PUNCTUATION)
    return parse_rule(name, rule_files) if _ONE_WORD.fullmatch(name) else _known_rule(words, rule_files)


def _known_rule(words: str, rule_files: Sequence[str] = ()) -> ParsedRule | None:
    """Return the rule that the words begin with, or None if they name no rule."""
    first_word = words.split()[0]
    for text in (words, words.partition("(")[0], first_word if "/" in first_word else ""):
        if not (name := text.strip(_PUNCTUATION)).replace(" ", "").isdigit():
            with suppress(PatternError):
                return parse_rule(name, rule_files)
    return None
