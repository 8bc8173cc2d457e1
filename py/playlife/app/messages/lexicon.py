"""Opening an entry, and playing its preview in the picker, a frame at a time."""

from playlife.app.messages.protocol import Command, Reply

OPENING_PATTERN = "gosper-glider-gun"
THUMBNAIL = 84
"""The side of a thumbnail in CSS pixels, as in picker.css. The largest diagram fits at a pixel a cell."""
PARTS = 32
"""The site splits the entries over this many small files, so that the page can fetch only the one it needs.
"""
MACHINE_ROLE = "famous machine"


def entry_key(name: str) -> str:
    """Normalise a name for lookup: lower case, without ASCII spaces and punctuation."""
    return "".join([each for each in name.lower() if each.isalpha() or each.isdigit() or each > "~"])


def part_of(key: str) -> int:
    return sum(key.encode()) % PARTS


class OpenLexicon(Command):
    slug: str


class AskFrame(Command):
    """Asks for one frame of an entry's preview. Answered by Frame, unless the entry never changes."""

    slug: str
    generation: int


class Frame(Reply):
    slug: str
    generation: int
    path: str  # An SVG stroke for each run of cells.
    stroke: int  # In pixels.
    gap: int
