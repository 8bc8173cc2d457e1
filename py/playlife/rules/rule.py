"""A rule, and the parser that finds which family a rule string belongs to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from playlife.errors import PatternError, UnknownRuleError
from playlife.excerpt import excerpt
from playlife.rules.grid import Grid, parse_grid
from playlife.rules.multistate import (
    LANGTONS_LOOPS,
    LIFE_HISTORY,
    VON_NEUMANN,
    WIREWORLD,
    Diagram,
    LargerThanLife,
    Transition,
)
from playlife.rules.names import rule_named
from playlife.rules.spelling import parse_counts, parse_larger, parse_map_rule, parse_wolfram
from playlife.rules.totalistic import Totalistic

__all__ = ["LIFE", "RULE_FILE_NAME", "Rule", "Transition", "parse_rule"]

_MAX_LENGTH = 1000
_FAMILIES = (parse_counts, parse_map_rule, parse_wolfram, parse_larger)
_NAMED = {rule.name.lower(): rule for rule in (LIFE_HISTORY, WIREWORLD)}
RULE_FILE_NAME = re.compile(r"^[ \t\ufeff]*@RULE[ \t]+(\S+)", re.MULTILINE)


@dataclass(frozen=True)
class Rule:
    transition: Transition
    grid: Grid = field(default_factory=Grid)

    @property
    def name(self) -> str:
        """The canonical rule string, without its grid."""
        return str(self.transition)

    @property
    def states(self) -> int:
        return self.transition.states

    @property
    def file(self) -> str:
        """The text of the rule file that defines the rule, if one does."""
        return self.transition.source if isinstance(self.transition, Diagram) else ""

    @property
    def built_in_name(self) -> str:
        """The name, unless a rule file has taken it: then the built-in rule's colours and labels do not apply."""
        return "" if self.file else self.name

    def __str__(self) -> str:
        return f"{self.transition}{self.grid}"


def parse_rule(text: str, rule_files: Iterable[str] = ()) -> Rule:
    """Read a rule string or a rule's name, with or without a grid suffix. Only the rule file it names is read."""
    name, colon, suffix = text.partition(":")
    if (
        max(len(name), len(suffix)) > _MAX_LENGTH
    ):  # Each alone, since a grid may be written longer than it was read.
        raise _unknown(text)
    transition = _parse_transition(name.strip(), rule_files)
    grid = parse_grid("".join(suffix.split())) if colon else Grid()
    return Rule(
        transition, _wide_enough(grid, transition) if isinstance(transition, LargerThanLife) else grid
    )


def _parse_transition(name: str, rule_files: Iterable[str]) -> Transition:
    if not name:
        raise PatternError("The rule is missing. Conway's Life is B3/S23.")
    files = {match[1]: file for file in rule_files if (match := RULE_FILE_NAME.search(file))}
    if file := files.get(name) or {key.lower(): file for key, file in files.items()}.get(name.lower()):
        from playlife.rules.rule_file import read_rule_file

        return read_rule_file(file)
    spelling = rule_named(name) or "".join(name.split())
    for parse in _FAMILIES:
        if transition := parse(spelling):
            return transition
    if spelling.lower() in _NAMED:
        return _NAMED[spelling.lower()]
    if spelling == LANGTONS_LOOPS:
        from playlife.rules import langton

        return langton.diagram()
    if spelling.lower() == VON_NEUMANN.lower():
        from playlife.rules import von_neumann

        return von_neumann.diagram()
    if re.fullmatch(r"nobili32|hutton32|b[0-9].*(history|super|investigator)", spelling.lower()):
        raise UnknownRuleError("The rule {rule} is not supported without its .rule file.", rule=excerpt(name))
    raise _unknown(name)


def _wide_enough(grid: Grid, rule: LargerThanLife) -> Grid:
    if grid.kind not in ("", "P", "T") or grid.shift:
        raise PatternError(
            "Larger than Life runs only on a plane or a plain torus, not on {grid}.", grid=str(grid)
        )
    least = 2 * rule.reach if grid.kind else 0
    return replace(grid, width=max(grid.width, least), height=max(grid.height, least))


def _unknown(text: str) -> UnknownRuleError:
    return UnknownRuleError(
        "Unknown rule “{rule}”. Write it like B3/S23, use a name such as HighLife, or open its .rule file.",
        rule=excerpt(text),
    )


LIFE = Rule(Totalistic(frozenset({3}), frozenset({2, 3})))
