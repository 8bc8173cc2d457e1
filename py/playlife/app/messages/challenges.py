"""Playing challenges, and the course in the Learn tab."""

from typing import Any, Literal, TypedDict

from playlife.app.messages.protocol import Command, Reply, StatusField


class Picture(TypedDict):
    """A small drawing, as SVG paths in which a cell is one unit wide."""

    box: list[int]
    cells: str
    region: str
    target: str


class PartOffered(TypedDict):
    name: str
    picture: Picture


class Brief(TypedDict):
    """What the card says of a challenge. It does not change during play."""

    key: str  # Under which its progress is stored.
    link: str  # What follows the # in its address, or "" if it has none.
    ours: bool  # Whether its words are Play Life's, and so have translations.
    number: int
    count: int
    series: str  # The name of a teacher's set, or "".
    title: str
    task: str
    hint: str
    taught: str
    lexicon: list[list[str]]  # A slug and a name each.
    picture: Picture | None
    parts: list[PartOffered]
    cases: list[str]
    score: str  # What the score counts, or "".
    best: int | None
    proved: bool


class Outcome(TypedDict):
    solved: bool
    reason: dict[str, Any]  # A template and its values.
    score: int | None
    case: int | None
    watchable: bool


class Attempt(TypedDict):
    """How the play stands."""

    cells_left: int | None
    parts_left: list[int]
    judging: bool
    outcome: Outcome | None
    showing_solution: bool
    offers_solution: bool
    own_best: int | None


class InputLabel(TypedDict):
    text: str
    x: int  # The middle of its top edge on the canvas, in CSS pixels.
    y: int


CHALLENGE: StatusField[Brief | None] = StatusField("challenge", None)
ATTEMPT: StatusField[Attempt | None] = StatusField("attempt", None)
INPUT_LABELS: StatusField[list[InputLabel]] = StatusField("input-labels", [])  # Those of a gate.


class OpenChallenge(Command):
    link: str  # As in Brief.


class ChallengeAction(Command):
    """A button of the card. `index` says which part to place, or which case to watch."""

    action: Literal["next", "previous", "leave", "solution", "watch", "place"]
    index: int | None = None


class KnowProgress(Command):
    """All the progress that the page has stored, as JSON. Nothing is sent for storing before this arrives."""

    records: list[str]


class StoreProgress(Reply):
    key: str
    text: str


class AskCourse(Command):
    """Answered by Course."""


class Row(TypedDict):
    key: str
    link: str
    chapter: str
    title: str
    picture: Picture


class Course(Reply):
    rows: list[Row]
