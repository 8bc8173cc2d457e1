"""Runs the user's code against the board, and sends its output, pictures and files to the page."""

import base64
import contextlib
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

import playlife
from playlife.app.board.console import assignments, rescue, script_board
from playlife.app.board.console.live_view import LiveView
from playlife.app.board.console.manual import advice_on, show_help
from playlife.app.board.console.script import Output, execute, explain
from playlife.app.board.context import BoardContext
from playlife.app.messages.console import ScriptEnded, ScriptFile, ScriptOutput, ScriptPicture, ScriptStarted
from playlife.formats.records.boards import Record
from playlife.loops import OutOfTime
from playlife.public.common import PatternLike
from playlife.public.sources import snapshot_of
from playlife.quadtree import Rect
from playlife.quadtree.slices import finish
from playlife.snapshot import Snapshot

if TYPE_CHECKING:
    # Naming it here makes the site builder ship it. It is fetched when the user's code first needs it.
    import numpy.random

_PICTURE_SIDE = 240  # Pixels


class Session:
    """Runs the console's code, and keeps its variables from one run to the next."""

    def __init__(self, context: BoardContext) -> None:
        self._context = context
        self._simulation = script_board.RecordedSimulation(context.document)
        self._names: dict[str, Any] = {
            "__name__": "__main__",
            "np": np,
            "playlife": playlife,
            "help": show_help,
            assignments.KEEP: self._keep,
            assignments.ASSIGNED: self._take_assignment,
        }
        self._runs = 0
        self._folder = tempfile.TemporaryDirectory()

    def run(self, code: str, seconds: float) -> ScriptEnded:
        """A run that does not finish leaves the board as it was."""
        channel = self._context.channel
        self._runs += 1
        self._context.document.land_floating()
        self._simulation.begin()
        self._names["board"] = self._simulation.board
        channel.send(ScriptStarted(data=rescue.pack(self._context)))
        output = Output(lambda text: channel.send(ScriptOutput(text=text)))
        files, live = self._files(), LiveView(self._context, self._simulation)
        try:
            with contextlib.chdir(self._folder.name):
                value = execute(code, self._runs, self._names, output, seconds, live.update)
            if isinstance(value, PatternLike):
                self._show(snapshot_of(value))
            for path, _ in sorted(self._files() - files):
                channel.send(ScriptFile(name=path.name, data=path.read_bytes()))
            self._commit(live.view)
        except BaseException as error:  # Even sys.exit() must not end the worker.
            late = isinstance(error, OutOfTime)
            return ScriptEnded(error=explain(error), late=late, cut=output.cut, advice=advice_on(error))
        finally:
            live.close()
        return ScriptEnded(error="", late=False, cut=output.cut)

    def _keep(self, value: object) -> object:
        """A copy of the value if it is the board, and otherwise the value itself."""
        board = self._simulation.board
        return script_board.Universe(snapshot_of(board)) if value is board else value

    def _take_assignment(self) -> None:
        """If `board` now names another pattern or universe, copy that to the board, and name the board again."""
        value, board = self._names.get("board"), self._simulation.board
        if value is not board and isinstance(value, PatternLike):
            self._simulation.assign(value)
            self._names["board"] = board

    def _files(self) -> set[tuple[Path, int]]:
        """The files that runs have saved, with their times. The page offers new ones for download."""
        return {
            (path, path.stat().st_mtime_ns) for path in Path(self._folder.name).iterdir() if path.is_file()
        }

    def _show(self, pattern: Snapshot) -> None:
        theme = self._context.screen.theme
        if theme and pattern.cells.bounds:
            from playlife.render.export.image_exporter import ImageExporter
            from playlife.render.export.picture import PictureRequest

            request = PictureRequest(format="png", whole=True, loop=False, frames=1, rate=1)
            picture = finish(
                ImageExporter(pattern, theme, ruled=True).make(request, pattern.cells.bounds, _PICTURE_SIDE)
            )
            address = f"data:image/png;base64,{base64.b64encode(picture.data).decode()}"
            self._context.channel.send(
                ScriptPicture(address=address, width=picture.width, height=picture.height)
            )

    def _commit(self, view: Rect | None) -> None:
        """`view` is where the live view ended, if it moved."""
        context, simulation = self._context, self._simulation
        self._take_assignment()
        if (board := self._names.get("board", simulation.board)) is not simulation.board:
            raise TypeError(f"board must be a pattern or a universe, not {type(board).__name__}.")
        if not simulation.changed:
            return
        if simulation.assignments:
            context.opener.open(Record(snapshot_of(board), edited=True))
        else:
            simulation.commit()
            context.playback.pause()
        if view:
            context.navigation.show(view)
        context.navigation.find_pattern()
