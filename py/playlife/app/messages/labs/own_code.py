"""The lab that runs the user's step function."""

from typing import Any

from playlife.app.messages.labs import Action, Event


class RunCode(Action):
    """Sent only when the user presses Run. The code is never a setting, so no link or stored run holds it."""

    code: str


class RunExample(Action):
    example: str


class Adjust(Action):
    name: str
    value: float


class ListExamples(Action):
    """Answered by Examples."""


class Examples(Event):
    examples: list[list[str]]  # Each is a slug, a title and code, in English.


class Problem(Event):
    line: int  # From 1, or 0 if no one line is at fault.
    template: str
    values: dict[str, Any]


class Report(Event):
    waiting: bool  # Whether there is no code until the user presses Run.
    sliders: list[list[Any]]  # Each is a name, value, low, high and step.
    populations: list[float]  # Of the latest generations.
    generation: int
    printed: str
    verdict: list[dict[str, Any]]  # The exercise's result, as sentences with a `template` and `values`.
    wrong: list[dict[str, Any]]  # Likewise, a reason for each marked cell, with the mark's `colour`.
