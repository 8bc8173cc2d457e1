"""Autosave and My patterns. The page does the storing."""

from playlife.app.board.context import BoardContext
from playlife.app.board.storage.autosave import Autosave
from playlife.app.board.storage.my_patterns import MyPatterns
from playlife.app.board.storage.recorder import Recorder
from playlife.app.board.storage.slots import Slots


def attach(context: BoardContext) -> None:
    recorder = Recorder(context)
    autosave = Autosave(context, recorder)
    context.opener.autosaver = Slots(context, recorder, autosave)
    MyPatterns(context, recorder, autosave)
