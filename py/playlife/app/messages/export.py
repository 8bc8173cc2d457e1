"""Exporting a picture."""

from typing import Literal

from playlife.app.messages.protocol import Command, Reply, Sentence, StatusField

EXPORT_PERCENT: StatusField[int | None] = StatusField("export_percent", None)
"""The progress of an export, or None if there is none."""

Loop = Literal["still", "oscillator", "spaceship", "picture", "none", "unsought"]


class Export(Command):
    """Makes a picture of the board. Answered by Exported or ExportRefused."""

    format: Literal["png", "svg", "gif"]
    whole: bool  # Whether to export the whole pattern instead of the view.
    # For a GIF only:
    loop: bool  # Whether to look for a period, so that the GIF loops exactly.
    frames: int  # The number of frames if no period is found.
    rate: int  # Frames a second.


class CancelExport(Command):
    pass


class Exported(Reply):
    name: str
    data: bytes
    width: int
    height: int
    cropped: bool  # Whether the pattern was too big, so that only the view was exported.
    # For a GIF only:
    loop: Loop | None = None
    frames: int = 1
    skipped: int = 0  # Generations run before the first frame.


class ExportRefused(Sentence):
    pass
