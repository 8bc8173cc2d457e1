"""Autosave and My patterns. The page does the storing."""

from playlife.board.parts import Parts
from playlife.board.storage.autosave import Autosave
from playlife.board.storage.my_patterns import MyPatterns
from playlife.board.storage.recorder import Recorder
from playlife.board.storage.slots import Slots


def attach(parts: Parts) -> None:
    recorder = Recorder(parts)
    autosave = Autosave(parts, recorder)
    parts.opener.keeper = Slots(parts, recorder, autosave)
    MyPatterns(parts, recorder, autosave)
