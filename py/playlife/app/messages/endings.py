"""A run that has died out or settled. Large numbers are text with commas."""

from typing import TypedDict

from playlife.app.messages.protocol import BoardCommand, StatusField


class Remains(TypedDict):
    """What a pattern has settled into."""

    population: str
    period: str
    objects: list[list[str]]  # The names and counts of the commonest objects.
    more: bool  # Whether there are other objects too.
    countable: bool  # Whether the rule allows a census.


class Ending(TypedDict):
    generation: str
    remains: Remains | None  # None if every cell died.


ENDING: StatusField[Ending | None] = StatusField("ending", None)  # Set once the board has reached it.


class WatchAgain(BoardCommand):
    """Plays from the start of the run: the pattern as it was opened, or its latest edit."""
