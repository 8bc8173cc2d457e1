"""The rule files that have been loaded since the page opened."""

from collections.abc import Iterable

from playlife.rules import ParsedRule
from playlife.rules.rule import files_by_name


class RuleFiles:
    """Rule files by name.

    A later file replaces an earlier one, and a file that the user opened takes priority over one embedded in
    a board.
    """

    def __init__(self) -> None:
        self._opened: dict[str, str] = {}
        self._embedded: dict[str, str] = {}

    @property
    def names(self) -> list[str]:
        return list(self._embedded | self._opened)

    @property
    def texts(self) -> list[str]:
        return list((self._embedded | self._opened).values())

    def add(self, files: Iterable[str]) -> None:
        self._opened |= files_by_name(files)

    def remember(self, rule: ParsedRule) -> None:
        """Keep a rule's embedded file, so that the rule stays available after its board is replaced."""
        if rule.file:
            self._embedded[rule.name] = rule.file
