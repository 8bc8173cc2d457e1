"""Undo and the timeline."""

from playlife.board.editing import Editing
from playlife.board.parts import Parts


def attach(parts: Parts) -> None:
    Editing(parts.channel, parts.document, parts.viewport, parts.navigation, parts.playback)
