"""Rule files that travel inside a pattern file, so that it opens where the rule is not installed."""

import re
from collections.abc import Iterable
from itertools import takewhile

from playlife.rules import ParsedRule, parse_rule

_START = re.compile(r"^[ \t]*+(?=@RULE[ \t])", re.MULTILINE)
_KEPT_SECTIONS = ("@TABLE", "@TREE", "@COLORS", "@NAMES")


def rule_in_file(name: str, embedded: str, rule_files: Iterable[str]) -> ParsedRule:
    """The rule that a file names. One that it carries outranks another of the same name."""
    own = _START.split(embedded)[1:] if "@RULE" in embedded else []
    return parse_rule(name, [*rule_files, *own])


def embeds_rule(text: str, rule: str) -> bool:
    """Whether the text holds the rule's file. If so, the name is whole, however odd its characters."""
    return f"@RULE {rule.partition(':')[0]}" in text


def rule_lines(rule: ParsedRule) -> list[str]:
    """The rule's file, if it has one, without prose, comments and icons."""
    if not rule.file:
        return []
    lines, section = [f"@RULE {rule.name}"], ""
    for raw in re.split(r"[\r\n]", rule.file):
        line = raw.partition("#")[0].strip("\ufeff").strip()
        if line.startswith("@"):
            line = section = line.split()[0]
        elif section == "@COLORS":
            line = " ".join(takewhile(str.isdigit, line.split()))
        elif section == "@NAMES":  # A name must not pass for the edge of a pasted code block.
            line = re.sub(r"[`~\[\]]", "", line)
        if line and section in _KEPT_SECTIONS:
            lines.append(line)
    return lines
