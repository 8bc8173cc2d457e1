"""Opening an entry, and playing its preview in the picker, a frame at a time."""

from playlife.messages.protocol import Command, Reply

OPENING_PATTERN = "gosper-glider-gun"
THUMBNAIL = 84
"""The side of a thumbnail in CSS pixels, as in picker.css. The largest diagram fits at a pixel a cell."""


class OpenLexicon(Command):
    slug: str


class AskFrame(Command):
    """Answered by Frame, unless the entry never changes."""

    slug: str
    generation: int


class Frame(Reply):
    slug: str
    generation: int
    path: str  # An SVG stroke for each run of cells.
    stroke: int  # In pixels.
    gap: int
