"""Writing challenges, sharing them and their answers, and judging a class's answers.

The page keeps the teacher's set. A challenge travels in its JSON form, with the teacher's solution if it has one.
"""

from typing import Any, Literal, TypedDict

from playlife.app.messages.protocol import Command, Reply, Sentence, StatusField

CLASS_JUDGED = StatusField("class-judged", 0.0)  # The share of the pasted answers judged so far, from 0 to 1.
AUTHORING = StatusField("authoring", False)  # Whether a teacher is solving their own challenge.
# The pupil's name and the challenge's code, while an answer from a link is on the board unchanged.
ANSWER_FROM: StatusField[list[str]] = StatusField("answer-from", [])

Mark = Literal["region", "target", "keep", "picture"]


class Form(TypedDict):
    """What a teacher chooses. An area is [x, y, width, height]."""

    title: str
    task: str
    hint: str
    goal: str
    number: int | None  # The goal's one number: a generation, a period or a count.
    object: str  # What a census must leave.
    picture: dict[str, Any] | None
    target: list[int] | None
    keep: list[int] | None
    region: list[int] | None
    allow: str  # "", "add", "remove", or the name of a ready-made part.
    most: int | None  # How many cells, or parts.
    score: str


class FillForm(Command):
    """Begins a new challenge, or puts an earlier one's start on the board. Answered by FormFilled."""

    earlier: dict[str, Any] | None


class FormFilled(Reply):
    form: Form
    earlier: dict[str, Any] | None


class ReadMark(Command):
    """Asks for the selected area, or for the board's cells as a picture. Answered by Marked."""

    mark: Mark


class Marked(Reply):
    mark: Mark
    value: list[int] | dict[str, Any] | None


class SaveChallenge(Command):
    """Makes a challenge that starts from the board, and opens it if it is unsolved. Answered by ChallengeWritten."""

    form: Form
    earlier: dict[str, Any] | None


class ChallengeWritten(Reply):
    challenge: dict[str, Any]


class SolveChallenge(Command):
    """Opens one of the teacher's challenges. Each answer that passes is reported with SolutionFound."""

    challenge: dict[str, Any]


class SolutionFound(Reply):
    challenge: dict[str, Any]


class ShareSet(Command):
    """Answered by SetLink or File, neither of which holds the solutions."""

    title: str
    challenges: list[dict[str, Any]]
    as_file: bool


class SetLink(Reply):
    fragment: str


class WritingRefused(Sentence):
    """Answers FillForm, SaveChallenge or ShareSet."""


class ShareAnswer(Command):
    """Asks for a link to the answer on the board. Answered by AnswerLink."""

    name: str


class AnswerLink(Reply):
    fragment: str


class CompareAnswer(Command):
    """Asks whether the challenge on the board is one of the teacher's. Answered by AnswerCompared."""

    challenges: list[dict[str, Any]]


class AnswerCompared(Reply):
    known: bool  # Whether it is a built-in challenge, or one of the teacher's.


class JudgeClass(Command):
    """Judges the answer links in a text. Answered by ClassJudged or ClassRefused."""

    text: str
    challenges: list[dict[str, Any]]
    set_link: str  # More of the teacher's challenges, or "".


class ClassRow(TypedDict):
    name: str
    title: str
    ours: bool  # Whether the title is Play Life's, and so has a translation.
    readable: bool
    solved: bool
    outcome: str
    score: int | None
    template: str
    values: dict[str, Any]


class ClassJudged(Reply):
    rows: list[ClassRow]
    sentences: list[str]  # What SaveTable must translate.


class ClassRefused(Sentence):
    pass


class OpenRow(Command):
    """Puts an answer from the table on the board."""

    index: int


class SaveTable(Command):
    """Writes the table as CSV. Answered by File."""

    translations: dict[str, str]
