"""What all labs have in common. Each lab's own actions and events are in its file here."""

from typing import Any

from playlife.app.messages.protocol import Command, Message, Reply, StatusField

FLAT_OUT = 0  # As a speed.

LAB = StatusField("lab", "")  # The one that has the canvas, if any.


class OpenLab(Command):
    lab: str
    stored: str = ""  # The text of its last `Store`, for a worker that has no run of this lab.
    earlier: bool = False  # Whether `stored` is an earlier run, which takes the present one's place.


class LeaveLab(Command):
    pass


class ToLab(Command):
    lab: str


class FromControls(ToLab):
    # The page's number for the field that it came from. An error goes there, as FieldRefused.
    field: int | None = None


class ChangeLab(FromControls):
    """Starts the run again."""

    settings: dict[str, Any]  # Those that differ.


class LabSpeed(ToLab):
    index: int  # Into the experiment's speeds.


class StopLabWork(ToLab):
    pass


class Action(Message):
    """From a lab's controls to its experiment, inside a LabAction."""


class WithAction(FromControls):
    action: str  # The Action's type.
    fields: dict[str, Any]
    data: bytes | None = None


class LabAction(WithAction):
    pass


class LabSignal(WithAction):
    """An action that the user did not take. Unlike a LabAction, it does not dismiss an error."""


class Event(Message):
    """From an experiment to its controls, inside a LabEvent."""


class LabEvent(Reply):
    lab: str
    event: str  # The Event's type.
    fields: dict[str, Any]
    replaceable: bool = False  # Whether it is a report that the next report makes needless.


class Entered(Event):
    speeds: list[int]
    speed: int  # An index into them.
    seeded: bool
    resumed: bool


class Left(Event):
    pass


class Settings(Event):
    settings: dict[str, Any]


class FieldRefused(Event):
    field: int
    template: str
    values: dict[str, Any]


class Store(Event):
    text: str  # The run, for after a reload.
    begun: bool  # Whether it holds more than its settings.
    worth_listing: bool = False  # Whether it is long, or has the user's changes. It then gets a row in Mine.


class SetAside(Event):
    """Another run is about to replace the one last stored, which the page lists under Earlier runs."""

    reopened: str = ""  # The text of the earlier run that replaces it, if one does.
    only_watched: bool = False  # Whether the next run has all that the user made in this one.


class Progress(Event):
    share: float | None  # From 0 to 1, or None once the work is over.
    replaying: bool = False
