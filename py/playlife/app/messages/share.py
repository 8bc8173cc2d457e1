"""The board as a link."""

from typing import Literal, TypedDict

from playlife.app.messages.protocol import Command, Reply

# "timeline" opens on the present, and holds the start and every edit too. "present" holds that generation alone.
Holds = Literal["timeline", "present", "start"]


class Choice(TypedDict):
    holds: Holds
    generation: str  # The generation that the link opens at.


class Share(Command):
    """Asks for a link to the board. Answered by Link."""

    holds: Holds | None = None  # None lets the worker choose.


class Link(Reply):
    fragment: str  # What follows the #.
    holds: Holds
    choices: list[Choice]  # The kinds of link on offer. Empty for a lab.
    repeats_run: bool = True  # Whether a lab's link reproduces the run on screen.


class MakeQr(Command):
    """Asks for a link's QR code. Answered by Qr."""

    link: str


class Qr(Reply):
    link: str
    side: int
    path: str  # An SVG path of the dark squares.
