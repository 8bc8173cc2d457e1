"""A canvas over the board's own, which shows the frames that the worker sends while code is running."""

from typing import Any

import js
import jsffi

from playlife.app.messages.console import ScriptFrame, ScriptFramesEnded
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element

_HANDOVER_MILLISECONDS = 100  # The worker draws its own canvas in this time, so the old board does not flash.


class LiveCanvas:
    def __init__(self, worker: Connection) -> None:
        self._canvas = element("canvas", id="live-board", aria_hidden="true")
        self._timer: Any = None
        self._remove_later = jsffi.create_proxy(self._remove)
        worker.on(ScriptFrame, self._draw)
        worker.on(ScriptFramesEnded, self._end)
        worker.on_restart(self._remove)

    def _draw(self, frame: ScriptFrame) -> None:
        canvas = self._canvas
        js.clearTimeout(self._timer)
        if not canvas.isConnected:
            by_id("board").after(canvas)
        if (canvas.width, canvas.height) != (frame.width, frame.height):
            canvas.width, canvas.height = frame.width, frame.height
        pixels = js.ImageData.new(js.Uint8ClampedArray.new(frame.data), frame.width, frame.height)
        canvas.getContext("2d").putImageData(pixels, 0, 0)

    def _end(self, _message: ScriptFramesEnded) -> None:
        self._timer = js.setTimeout(self._remove_later, _HANDOVER_MILLISECONDS)

    def _remove(self) -> None:
        self._canvas.remove()
        self._canvas.width = 0  # Frees its pixels.
