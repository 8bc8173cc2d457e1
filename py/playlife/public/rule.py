"""`playlife.Rule`."""

from collections.abc import Callable
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from playlife.rules import ParsedRule, parse_rule
from playlife.rules.transition import Transition

if TYPE_CHECKING:
    from playlife.rules.functions import RuleFunction

_TABLES: WeakValueDictionary[str, Transition] = WeakValueDictionary()
"""The tables made from functions that are still in use, by name, so that `rule + ":T64,64"` names a rule too."""


class Rule(str):
    """A rule, from its string or its name.

    It is its canonical string, so it equals
    that string and goes wherever one does.

    >>> rule = playlife.Rule("HighLife")
    >>> rule == "B36/S23"
    True
    >>> playlife.read("3o!", rule=rule).rule
    Rule('B36/S23')
    """

    _parsed: ParsedRule

    def __new__(cls, text: str) -> "Rule":
        return public_rule(parsed_rule(text))

    @staticmethod
    def from_function(f: "RuleFunction", states: int = 2, neighbourhood: str = "moore") -> "Rule":
        """A cell becomes `f(cell, neighbours)`.

        `neighbours` is a tuple in reading order:
        NW, N, NE, W, E, SW, S, SE for "moore",
        N, W, E, S for "von neumann", and
        NW, N, W, E, S, SE for "hexagonal".
        These allow 4, 12 and 6 states.

        >>> def life(cell, neighbours):
        ...     n = sum(neighbours)
        ...     return n == 3 or cell and n == 2
        >>> playlife.Rule.from_function(life)
        Rule('B3/S23')
        """
        return _rule_from(f, states, neighbourhood, counted=False)

    @staticmethod
    def from_counts(f: "RuleFunction", states: int = 2, neighbourhood: str = "moore") -> "Rule":
        """A cell becomes `f(cell, counts)`.

        `counts[s]` is how many neighbours are in
        state `s`. "moore" allows 10 states,
        "von neumann" 22 and "hexagonal" 13.

        >>> def brain(cell, counts):
        ...     if cell == 0:
        ...         return counts[1] == 2
        ...     return (cell + 1) % 3
        >>> playlife.Rule.from_counts(brain, 3)
        Rule('/2/3')
        """
        return _rule_from(f, states, neighbourhood, counted=True)

    @property
    def states(self) -> int:
        """How many states a cell can have.

        >>> playlife.Rule("WireWorld").states
        4
        """
        return self._parsed.states

    def __repr__(self) -> str:
        return f"Rule({str(self)!r})"

    def __reduce__(self) -> tuple[Callable[[ParsedRule], "Rule"], tuple[ParsedRule]]:
        return public_rule, (self._parsed,)  # The string alone would lose a rule that came from a file.


def public_rule(parsed: ParsedRule) -> Rule:
    rule = str.__new__(Rule, parsed)
    rule._parsed = parsed
    return rule


def parsed_rule(rule: str, rule_files: list[str] | None = None) -> ParsedRule:
    """The internal rule for a `rule=` argument, which is a string or a Rule."""
    if isinstance(rule, Rule):
        return rule._parsed
    if not isinstance(rule, str):
        raise TypeError(f"A rule is a string or a playlife.Rule, not {type(rule).__name__}.")
    table = _TABLES.get(rule.partition(":")[0].strip())
    return parse_rule(rule, [table.source] if table else rule_files or ())


def _rule_from(function: "RuleFunction", states: int, neighbourhood: str, counted: bool) -> Rule:
    from playlife.rules.functions import rule_from_function

    parsed = rule_from_function(function, states, neighbourhood, counted)
    if parsed.file:
        parsed = ParsedRule(_TABLES.setdefault(parsed.name, parsed.transition))
    return public_rule(parsed)
