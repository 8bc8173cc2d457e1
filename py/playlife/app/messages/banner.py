"""The flying message."""

from playlife.app.messages.protocol import Command, Reply


class Lettering(Command):
    """The base of the commands that carry a message's text and its picture."""

    text: str
    width: int
    data: bytes  # The RGBA pixels of the text, black on transparent.


class PreviewBanner(Lettering):
    """Asks for a preview of the message. Answered by Banner."""


class OpenBanner(Lettering):
    """Opens the message as a fleet of spaceships."""


class Banner(Reply):
    """The preview of a flying message."""

    text: str
    ships: int
    width: int  # In ships.
    height: int
    path: str  # An SVG dot for each ship.
