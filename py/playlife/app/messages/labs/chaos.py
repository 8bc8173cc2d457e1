"""The edge of chaos."""

from typing import Any, Literal

from playlife.app.messages.labs import Action, Event


class SetUp(Action):
    name: Literal["line", "plane", "life"]


class AskDigits(Action):
    """Answered by Digits."""


class Digits(Event):
    digits: str  # The running table.


class UseTable(Action):
    digits: str


class RunSweep(Action):
    """Answered by Swept, now and then."""


class Plot(Action):
    """Answered by Swept, if there is a sweep."""


class SaveCsv(Action):
    pass


class Swept(Event):
    # Rows of both begin with λ, entropy, mutual information and the transient or None.
    means: list[list[Any]]  # These rows also have the number of runs, and of capped runs.
    first: list[list[Any]]  # The first table alone.
    runs: int
    total: int
    running: bool
    capped: int
    cap: int
    bits: float  # The most entropy that there can be.
    widest: float  # The highest λ.
    life: float  # Life's λ.
    seed: int
    states: int
    neighbours: int
    cells: int


class Report(Event):
    lambda_: str
    filled: int
    entries: int
    limit: int
    sweep_is_stale: bool  # Whether the last sweep was of other settings.
