"""The flying message."""

from playlife.app.messages.protocol import Command, Reply


class Lettering(Command):
    text: str
    width: int
    data: bytes  # The RGBA pixels of the text, black on nothing.


class PreviewBanner(Lettering):
    """Answered by Banner."""


class OpenBanner(Lettering):
    pass


class Banner(Reply):
    text: str
    ships: int
    width: int  # In ships.
    height: int
    path: str  # An SVG dot for each ship.
