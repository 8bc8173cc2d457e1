"""Rule files embedded in a pattern file, so that the pattern opens where its rule is not installed."""

import re
from collections.abc import Iterable
from itertools import takewhile

from playlife.rules import ParsedRule, parse_rule

_START = re.compile(r"^[ \t]*+(?=@RULE[ \t])", re.MULTILINE)
_KEPT_SECTIONS = ("@TABLE", "@TREE", "@COLORS", "@NAMES", "@HEXAGONAL")


def rule_in_file(name: str, embedded: str, rule_files: Iterable[str]) -> ParsedRule:
    """Parse the rule that a file names. An embedded rule file wins over another of the same name."""
    own = _START.split(embedded)[1:] if "@RULE" in embedded else []
    return parse_rule(name, [*rule_files, *own])


def embeds_rule(text: str, rule: str) -> bool:
    """Whether the text embeds this rule's file. If so, the name is valid however odd its characters are."""
    return f"@RULE {rule.partition(':')[0]}" in text


def rule_lines(rule: ParsedRule) -> list[str]:
    """Return the lines to embed for a rule: its file without prose, comments and icons, or none."""
    if not rule.file:
        return []
    lines, section = [f"@RULE {rule.name}"], ""
    for raw in re.split(r"[\r\n]", rule.file):
        line = raw.partition("#")[0].strip("\ufeff").strip()
        if line.startswith("@"):
            line = section = line.split()[0]
        elif section == "@COLORS":
            line = " ".join(takewhile(str.isdigit, line.split()))
        elif section == "@NAMES":  # Remove characters that look like the marks of a code block.
            line = re.sub(r"[`~\[\]]", "", line)
        if line and section in _KEPT_SECTIONS:
            lines.append(line)
    return lines
