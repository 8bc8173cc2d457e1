"""The rule files that have been loaded since the page opened."""

from collections.abc import Iterable

from playlife.rules import ParsedRule
from playlife.rules.rule import RULE_FILE_NAME


class RuleFiles:
    """Rule files by name.

    A later file replaces an earlier one, and a file that the user opened takes priority over one embedded in
    a board.
    """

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
        """Keep a rule's embedded file, so that the rule stays available after its board is replaced."""
        if rule.file:
            self._carried[rule.name] = rule.file


def by_name(files: Iterable[str]) -> dict[str, str]:
    return {match[1]: file for file in files if (match := RULE_FILE_NAME.search(file))}
