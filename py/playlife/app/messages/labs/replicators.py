"""Self-reproduction."""

from typing import Literal

from playlife.app.messages.labs import Action, Event


class ShowMachine(Action):
    machine: Literal["loop", "constructor"]


class BuildRoute(Action):
    route: str


class ShowDaughter(Action):
    """The loop, at the generation when its first copy is whole."""


class OpenOnBoard(Action):
    title: str  # In the page's language.


class Report(Event):
    machine: str
