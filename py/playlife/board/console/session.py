"""The console's names, which last from run to run, and what a run does to the board."""

from typing import TYPE_CHECKING, Any

import numpy as np

import playlife
from playlife import engine
from playlife.board.console import rescue
from playlife.board.console.script import OutOfTime, Output, execute, explain
from playlife.board.console.script_board import ScriptBoard
from playlife.board.parts import Parts
from playlife.formats.records import Record
from playlife.messages.console import ScriptEnded, ScriptOutput, ScriptStarted

if TYPE_CHECKING:
    # The build ships the libraries that our source names. This one is fetched when a script first uses it.
    import numpy.random


class Session:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._board = ScriptBoard(parts.document)
        self._names: dict[str, Any] = {"__name__": "__main__", "np": np, "playlife": playlife}
        self._runs = 0

    def run(self, code: str, seconds: float) -> ScriptEnded:
        """A run that does not finish leaves the board as it was."""
        channel = self._parts.channel
        self._runs += 1
        self._parts.document.land_floating()
        self._board.begin()
        self._names["board"] = self._board
        channel.send(ScriptStarted(data=rescue.pack(self._parts)))
        output = Output(lambda text: channel.send(ScriptOutput(text=text)))
        try:
            execute(code, self._runs, self._names, output, seconds)
            self._commit(self._names.get("board", self._board))
        except BaseException as error:  # Even sys.exit() must not end the worker.
            return ScriptEnded(error=explain(error), late=isinstance(error, OutOfTime), cut=output.cut)
        return ScriptEnded(error="", late=False, cut=output.cut)

    def _commit(self, board: object) -> None:
        parts = self._parts
        if board is self._board:
            if self._board.commit():
                parts.playback.pause()
                parts.navigation.find_pattern()
        elif isinstance(board, engine.Universe):
            parts.opener.open(Record(board.snapshot(), edited=True))
        else:
            raise TypeError(f"board must be a universe from playlife.load, not {type(board).__name__}.")
