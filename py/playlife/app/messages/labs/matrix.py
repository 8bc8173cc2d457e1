"""The matrix after D days."""

from typing import Any

from playlife.app.messages.labs import Action, Event

MOST_DAYS = 10**12


class Request(Action):
    typed: dict[str, Any] | None = None  # The settings in the fields, which may be newer than the run's.


class ShowLastDay(Request):
    pass


class ListDays(Request):
    """Answered by Days."""


class OpenOnBoard(Request):
    pass


class Days(Event):
    days: list[str]
    whole: bool  # Whether they reach day D.


class Report(Event):
    """About day D, once that has been worked out."""

    answer: str = ""
    alive: int | None = None
    ever: int | None = None
