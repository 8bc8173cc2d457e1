"""The soup search. The page starts the workers and relays their messages, and the experiment schedules the batches."""

from typing import Any, TypedDict

from playlife.app.messages.labs import Action, Event


class Search(Action):
    """The form, as it was typed."""

    rule: str
    symmetry: str
    root: str
    soups: str


class Refused(Event):
    setting: str
    template: str
    values: dict[str, Any]


class Continued(Event):
    """Only the number of soups has changed, and the next search to be stored has all the counts of the last."""


class Workers(Action):
    workers: list[int]  # Those running or starting. Any other worker's batch is rescheduled.


class Idle(Action):
    worker: int
    answer: str  # Its batch's result, from worker/searcher.py. Empty if it has just started.


class Batch(Event):
    worker: int
    order: str  # For worker/searcher.py.


class OpenFind(Action):
    code: str


class OpenSoup(Action):
    number: int
    title: str


class ShowMore(Action):
    pass


class ExportCsv(Action):
    pass


class Begun(Event):
    """Comes before a search's first report."""

    symmetries: list[str]
    workers: int  # How many the device has room for.


class Picture(TypedDict):
    side: int
    phases: list[str]  # SVG paths to stroke.


class Description(TypedDict):
    name: str  # In the Lexicon, or "".
    kind: str  # "still life", "oscillator", "spaceship", or for a soup that was cut off, the reason.
    size: int  # A still life's cells, or else the period.
    picture: Picture


class Report(Event):
    searched: int
    soups: int
    rate: float  # Soups a second, or 0 if none has been measured.
    kinds: int
    finds: list[list[Any]]  # The rarest first, each as its code, its count and its first soup.
    longest: list[list[int]]  # Each as its soup and its lifespan.
    new_finds: dict[str, Description]  # Those that the last report did not list.
    new_soups: dict[str, Picture]
