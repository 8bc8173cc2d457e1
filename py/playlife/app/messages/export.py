"""Exporting a picture."""

from typing import Literal

from playlife.app.messages.protocol import Command, Reply, Sentence, StatusField

EXPORT_PERCENT: StatusField[int | None] = StatusField(
    "export_percent", None
)  # While a picture is being made.

Loop = Literal["still", "oscillator", "spaceship", "picture", "none", "unsought"]


class Export(Command):
    """Answered by Exported or ExportRefused."""

    format: Literal["png", "svg", "gif"]
    whole: bool  # The pattern, not the view.
    # Of a GIF:
    loop: bool  # Whether to look for one.
    frames: int  # How many, if there is none.
    rate: int  # Frames a second.


class CancelExport(Command):
    pass


class Exported(Reply):
    name: str
    data: bytes
    width: int
    height: int
    cropped: bool  # Whether the view stands in for a pattern that is too big.
    # Of a GIF:
    loop: Loop | None = None
    frames: int = 1
    skipped: int = 0  # Generations before it starts.


class ExportRefused(Sentence):
    pass
