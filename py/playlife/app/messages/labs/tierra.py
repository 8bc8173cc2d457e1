"""Tierra."""

from typing import Any, Literal, TypedDict

from playlife.app.messages.labs import Action, Event

KnownGenome = Literal["ancestor", "parasite", "smallest"]


class GenotypeFacts(TypedDict):
    name: str
    living: int
    births: int
    depth: int
    parasite: bool
    colour: str


class CreatureFacts(TypedDict):
    address: int
    daughters: int
    errors: int
    gestation: int


class Difference(TypedDict):
    offset: int
    old: list[str]
    new: list[str]


class Examine(Action):
    """Answered by Examined."""

    name: str


class CloseCard(Action):
    pass


class Adjust(Action):
    """Changes settings without starting again."""

    settings: dict[str, Any]


class Inject(Action):
    source: str


class InjectParasite(Action):
    pass


class AskSource(Action):
    """Answered by Source."""

    name: KnownGenome


class SaveSoup(Action):
    pass


class RestoreSoup(Action):
    data: bytes


class Source(Event):
    source: str


class Examined(Event):
    genotype: GenotypeFacts
    creature: CreatureFacts | None
    listing: list[str]
    parent: str | None
    changes: list[Difference]
    ancestors: list[GenotypeFacts]


class Report(Event):
    commonest: list[GenotypeFacts]
    history: list[list[int]]  # The times, and then the creatures in each band of sizes.
    chosen: str
    has_saved: bool  # Whether a file has been restored, and so can be the start.
