"""Self-reproduction."""

from typing import Literal

from playlife.messages.labs import Action, Event

Machine = Literal["loop", "daughter", "constructor", "route"]


class ShowMachine(Action):
    machine: Machine
    title: str  # In the page's language.
    route: str = ""


class MachineShown(Event):
    machine: Machine
