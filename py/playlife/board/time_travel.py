"""Undo and redo, the population graph, and Follow."""

from playlife.board.editing import Editing
from playlife.board.follow import Follow
from playlife.board.graph import Graph
from playlife.board.parts import Parts


def attach(parts: Parts) -> None:
    Editing(parts.channel, parts.document, parts.viewport, parts.navigation, parts.playback)
    parts.chores.extend((Follow(parts), Graph(parts)))
