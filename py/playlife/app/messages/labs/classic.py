"""The classic demo."""

from playlife.app.messages.labs import Event


class Report(Event):
    minimum: int
    maximum: int
    waiting: bool  # For its first generation.
