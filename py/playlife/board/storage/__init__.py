"""Autosave and My patterns. The page does the storing."""

from playlife.board.parts import Parts
from playlife.board.storage.autosave import Autosave
from playlife.board.storage.my_patterns import MyPatterns
from playlife.board.storage.recorder import Recorder


def attach(parts: Parts) -> None:
    recorder = Recorder(parts)
    parts.opener.keeper = autosave = Autosave(parts, recorder)
    MyPatterns(parts, recorder, autosave)
