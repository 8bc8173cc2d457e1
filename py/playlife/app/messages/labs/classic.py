"""The classic demo."""

from playlife.app.messages.labs import Event


class Report(Event):
    minimum: int
    maximum: int
    waiting: bool  # Whether the first generation has yet to be run.
