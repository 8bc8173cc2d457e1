"""Choosing a rule. The worker keeps a draft, which the picker's controls change."""

from typing import TypedDict

from playlife.app.messages.protocol import Command, Reply, Sentence, StatusField

RULE_NAME = StatusField("rule_name", "")  # The common name of the board's rule, if it has one.


class Counts(TypedDict):
    birth: str  # Digits.
    survival: str
    most: int


class GridFields(TypedDict):
    kind: str
    width: str
    height: str
    shift: str
    axis: str


class GalleryRule(TypedDict):
    family: str
    name: str
    rule: str
    line: str


class Redraft(Command):
    """Answered by Draft, with the same serial, and first by RuleRefused if the draft cannot be read."""

    serial: int


class BeginDraft(Redraft):
    """Starts from the board's rule. Also answered by Gallery and HistoryOffer."""


class DraftText(Redraft):
    text: str


class DraftCounts(Redraft):
    birth: str
    survival: str


class DraftGrid(Redraft):
    grid: GridFields


class Draft(Reply):
    serial: int
    text: str
    canonical: str  # "" if it cannot be read.
    counts: Counts | None
    grid: GridFields | None


class HistoryOffer(Reply):
    """What SwitchHistory would do to the board."""

    rule: str  # The rule that it would get, or "" if it has no other form.
    back: bool  # Whether that is the plain one.


class SwitchHistory(Command):
    """Turns the board into its History form, or back. Answered by RuleUsed or RuleRefused."""


class Gallery(Reply):
    rules: list[GalleryRule]
    files: list[str]  # The names of the known rule files.


class ShowRule(Command):
    name: str  # From the gallery.


class UseRule(Command):
    """Answered by RuleUsed, Loss or RuleRefused."""

    sure: bool  # Whether the Loss was agreed to.


class RuleUsed(Reply):
    pass


class RuleRefused(Sentence):
    pass


class Loss(Reply):
    rule: str
    states: int
    outside: str  # How many cells would go for each cause, or "".
    stateless: str
