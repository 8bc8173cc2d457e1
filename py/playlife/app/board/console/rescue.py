"""Carries the board and its undo steps over a restart of the worker, with no need of storage.

The bytes go only to this page's memory and back. They are a pickle, so they must never be stored or shared.
"""

import pickle

from playlife.app.board.context import BoardContext
from playlife.app.board.document.history import UndoHistory
from playlife.errors import MEMORY_BUDGET

_HISTORY_BYTES = MEMORY_BUDGET // 32  # More would delay the start of every run.


def pack(context: BoardContext) -> bytes:
    document = context.document
    history = document.history if document.history.nbytes <= _HISTORY_BYTES else UndoHistory()
    return pickle.dumps((document.present(context.viewport.cells_in_view), history, document.rule_files))


def unpack(context: BoardContext, data: bytes) -> None:
    present, history, context.document.rule_files = pickle.loads(data)
    # A history tracks its patterns by object identity, which unpickling changes, so the steps are added afresh.
    steps = [present]
    while history.latest:
        steps.append(history.latest)
        history.drop_latest()
    context.opener.resume(steps[::-1])
