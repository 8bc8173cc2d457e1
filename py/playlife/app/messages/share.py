"""The board as a link."""

from typing import Literal, TypedDict

from playlife.app.messages.protocol import Command, Reply

# "timeline" opens on the present, and holds the start and every edit too. "present" holds that generation alone.
Holds = Literal["timeline", "present", "start"]


class Choice(TypedDict):
    holds: Holds
    generation: str  # That the link opens on.


class Share(Command):
    """Answered by Link."""

    holds: Holds | None = None  # None for what suits the board.


class Link(Reply):
    fragment: str  # What follows the #.
    holds: Holds
    choices: list[Choice]  # All that the link could hold. A lab's link has none.
    repeats_run: bool = True  # Whether a lab's link arrives at what is on screen.


class MakeQr(Command):
    """Answered by Qr."""

    link: str


class Qr(Reply):
    link: str
    side: int
    path: str  # An SVG path of the dark squares.
