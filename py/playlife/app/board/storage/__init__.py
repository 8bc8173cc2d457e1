"""Autosave and My patterns. The page does the storing."""

from playlife.app.board.parts import Parts
from playlife.app.board.storage.autosave import Autosave
from playlife.app.board.storage.my_patterns import MyPatterns
from playlife.app.board.storage.recorder import Recorder
from playlife.app.board.storage.slots import Slots


def attach(parts: Parts) -> None:
    recorder = Recorder(parts)
    autosave = Autosave(parts, recorder)
    parts.opener.autosaver = Slots(parts, recorder, autosave)
    MyPatterns(parts, recorder, autosave)
