"""Entering and leaving modes, such as Why? and Present."""

from typing import Literal

from playlife.app.messages.protocol import Command, StatusField

# A lab and the tour are modes too, but their own messages start and end them.
Switchable = Literal["why", "captions", "present"]

MODES: StatusField[list[str]] = StatusField("modes", [])  # The names of the active modes, the top one last.


class EnterMode(Command):
    mode: Switchable
    toggle: bool = False  # If so, and the mode is already active, leave it instead.


class LeaveMode(Command):
    mode: Switchable
