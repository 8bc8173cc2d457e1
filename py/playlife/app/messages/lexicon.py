"""Opening an entry, and playing its preview in the picker, a frame at a time."""

from playlife.app.messages.protocol import Command, Reply

OPENING_PATTERN = "gosper-glider-gun"
THUMBNAIL = 84
"""The side of a thumbnail in CSS pixels, as in picker.css. The largest diagram fits at a pixel a cell."""
PARTS = 32
"""The site splits the entries over this many small files, so that the page can fetch only the one it needs.
"""
MACHINE_ROLE = "famous machine"
RULE_EXAMPLE = "rule:"
"""Starts a term's example if that is a rule."""
_CARD_PARTS = 64


def entry_key(name: str) -> str:
    """Normalise a name for lookup: lower case, without ASCII spaces and punctuation."""
    return "".join([each for each in name.lower() if each.isalpha() or each.isdigit() or each > "~"])


def part_of(key: str) -> int:
    return sum(key.encode()) % PARTS


def card_part(slug: str) -> str:
    """The file that holds a card. The opening pattern's has its own, so that a first visit fetches no others."""
    return "opening" if slug == OPENING_PATTERN else str(sum(slug.encode()) % _CARD_PARTS)


class ReadCard(Reply):
    """A link named a term, so the page shows its card and the board stays."""

    slug: str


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
