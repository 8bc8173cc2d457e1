"""The one index of the rule files that this visit knows."""

from collections.abc import Iterable

from playlife.rules import ParsedRule
from playlife.rules.rule import RULE_FILE_NAME


class RuleFiles:
    """Of two with one name, the later counts, and one that the user opened outranks one that a board carried."""

    def __init__(self) -> None:
        self._opened: dict[str, str] = {}
        self._carried: dict[str, str] = {}

    @property
    def names(self) -> list[str]:
        return list(self._carried | self._opened)

    @property
    def texts(self) -> list[str]:
        return list((self._carried | self._opened).values())

    def add(self, files: Iterable[str]) -> None:
        self._opened |= by_name(files)

    def remember(self, rule: ParsedRule) -> None:
        """A rule that came in a link would otherwise be forgotten along with its board."""
        if rule.file:
            self._carried[rule.name] = rule.file


def by_name(files: Iterable[str]) -> dict[str, str]:
    return {match[1]: file for file in files if (match := RULE_FILE_NAME.search(file))}
