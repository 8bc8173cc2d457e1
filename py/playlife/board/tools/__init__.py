"""Drawing, selecting and pasting."""

from playlife.board.gestures import Gestures
from playlife.board.parts import Parts


def attach(parts: Parts) -> None:
    Gestures(parts.channel, parts.document, parts.viewport)
