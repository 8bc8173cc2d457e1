"""The board as a link."""

from playlife.messages.protocol import Command, Reply


class Share(Command):
    """Answered by Link."""


class Link(Reply):
    fragment: str  # What follows the #.


class MakeQr(Command):
    """Answered by Qr."""

    link: str


class Qr(Reply):
    link: str
    side: int
    path: str  # An SVG path of the dark squares.
