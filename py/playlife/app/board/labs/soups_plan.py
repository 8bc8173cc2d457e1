"""What a soup search is asked to do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from playlife.analysis.soups.searcher import check_rule
from playlife.analysis.soups.seeds import check_symmetry
from playlife.app.board.labs.experiment import Settings
from playlife.errors import PatternError
from playlife.rules import ParsedRule, parse_rule

DEFAULTS: Settings = {"rule": "B3/S23", "symmetry": "C1", "root": "playlife_", "soups": 100_000}
MOST_SOUPS = 1_000_000_000
LONGEST_ROOT = 100


class SettingError(PatternError):
    """An error that names the setting that caused it."""

    setting: str


@dataclass(frozen=True)
class Plan:
    """A search's settings, checked and parsed."""

    rule: ParsedRule
    symmetry: str
    root: str
    soups: int

    @classmethod
    def of(cls, settings: Settings) -> "Plan":
        root, soups = settings["root"], settings["soups"]
        with _naming_setting("rule"):
            rule = parse_rule(settings["rule"])
            check_rule(rule)
        with _naming_setting("symmetry"):
            check_symmetry(settings["symmetry"])
        with _naming_setting("root"):
            if len(root) > LONGEST_ROOT or not root.isprintable():
                raise PatternError(
                    "“Root text” takes up to {limit} visible characters or plain spaces.", limit=LONGEST_ROOT
                )
        with _naming_setting("soups"):
            if soups is None or not 1 <= soups <= MOST_SOUPS:
                raise PatternError(
                    "“Number of soups” must be a whole number from 1 to {limit}.", limit=f"{MOST_SOUPS:,}"
                )
        return cls(rule, settings["symmetry"], root, soups)

    @property
    def settings(self) -> Settings:
        return {"rule": str(self.rule), "symmetry": self.symmetry, "root": self.root, "soups": self.soups}

    def has_the_soups_of(self, other: "Plan") -> bool:
        return (self.rule, self.symmetry, self.root) == (other.rule, other.symmetry, other.root)


@contextmanager
def _naming_setting(setting: str) -> Iterator[None]:
    try:
        yield
    except PatternError as error:
        blamed = SettingError(error.template, **error.values)
        blamed.setting = setting
        raise blamed from error
