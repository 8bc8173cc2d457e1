"""Choosing a rule. The worker keeps a draft, which the picker's controls change."""

from typing import TypedDict

from playlife.app.messages.protocol import Command, Reply, Sentence, StatusField

RULE_NAME = StatusField("rule_name", "")  # The common name of the board's rule, if it has one.

# The explorer's tiles, in reading order: the rule, nine changes of birth, Surprise me, nine of survival.
EXPLORER_COLUMNS, EXPLORER_ROWS, SURPRISE_TILE = 5, 4, 10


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
    slug: str  # Names its pictures.


class Redraft(Command):
    """The base of the commands that change the draft.

    Answered by Draft with the same serial, unless a later command overtakes it. RuleRefused
    comes first if the draft is invalid.
    """

    serial: int


class BeginDraft(Redraft):
    """Resets the draft to the board's rule. Also answered by Gallery."""


class DraftText(Redraft):
    text: str


class DraftCounts(Redraft):
    birth: str
    survival: str


class DraftGrid(Redraft):
    grid: GridFields


class DraftSurprise(Redraft):
    """Sets the draft to a random rule that neither dies nor explodes."""


class StepExplorer(Command):
    """Answered by ExplorerFrames. ExplorerRules comes first if they have changed."""

    still: bool  # Whether to send one frame of a grown soup, in place of the next few generations.
    ages: bool  # Whether to colour births and deaths.


class ExplorerRules(Reply):
    rules: list[str]  # The explored rule, and then its neighbours.
    changes: list[str]  # How each neighbour differs, such as "+B6".


class ExplorerFrames(Reply):
    width: int
    height: int  # Of one frame.
    count: int
    data: bytes  # RGBA pixels, with each frame below the one before.


class Draft(Reply):
    """The draft as the picker's controls should show it."""

    serial: int
    text: str
    canonical: str  # The rule's standard spelling, or "" if the draft is invalid.
    counts: Counts | None
    grid: GridFields | None


class Gallery(Reply):
    rules: list[GalleryRule]
    files: list[str]  # The names of the known rule files.


class ShowRule(Command):
    name: str  # The name of a rule in the gallery.


class UseRule(Command):
    """Applies the draft to the board. Answered by RuleUsed, Loss or RuleRefused."""

    sure: bool  # Whether the user has confirmed the Loss.


class RuleUsed(Reply):
    pass


class RuleRefused(Sentence):
    pass


class Loss(Reply):
    """Asks the user to confirm a change of rule that would remove cells."""

    rule: str
    states: int
    # How many cells are outside the new grid, or "". `stateless` counts those in states that the rule lacks.
    outside: str
    stateless: str
