"""`playlife.Rule`."""

from collections.abc import Callable

from playlife.rules import ParsedRule, parse_rule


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
    return parse_rule(rule, rule_files or ())
