"""The worker's entry point."""

import json
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

from playlife.app.board import Board
from playlife.app.board.channel import RawMessage
from playlife.app.messages.protocol import type_of
from playlife.app.messages.view import Attach
from playlife.app.worker import kernel_store
from playlife.app.worker.offscreen import Offscreen
from playlife.render.painter import Pixels

_FRAME_SECONDS = 1 / 60
_ATTACH = type_of(Attach)


class Worker:
    """Passes the page's messages to the board, and schedules frames for as long as it has work to do."""

    def __init__(self) -> None:
        self._board = Board(_post, self._show, js.prefetchModule)
        self._canvas: Offscreen | None = None
        self._frame_requested = self._hurrying = False
        self._timer: int | None = None
        # These proxies are made once and live as long as the worker.
        self._frame_callback = create_proxy(self._frame)
        self._timer_callback = create_proxy(self._schedule)
        # Posting to this channel lets the page's messages run and then resumes at once. A timer would idle
        # for 4 ms.
        self._loop = js.MessageChannel.new()
        self._loop.port1.onmessage = create_proxy(self._hurry)
        js.self.onmessage = create_proxy(self._receive)

    def _receive(self, event: Any) -> None:
        with self._surviving_faults():
            message = json.loads(event.data.json)
            data = getattr(event.data, "data", None)
            if message["type"] == _ATTACH:
                self._canvas = Offscreen(data)
            else:
                self._board.handle(message if data is None else {**message, "data": data.to_bytes()})

    def _frame(self, milliseconds: float) -> None:
        self._frame_requested = False
        with self._surviving_faults():
            self._board.frame(milliseconds / 1000)

    def _hurry(self, _event: object) -> None:
        self._hurrying = False
        with self._surviving_faults():
            if self._board.hurried:
                self._board.frame(js.performance.now() / 1000)

    def _show(self, pixels: Pixels) -> None:
        if self._canvas:
            self._canvas.show(pixels)

    def _schedule(self) -> None:
        """Ask for a frame if one is needed soon, sleep if it is needed later, and otherwise do nothing."""
        if self._timer is not None:
            js.clearTimeout(self._timer)
            self._timer = None
        if self._board.hurried:
            if not self._hurrying:
                self._hurrying = True
                self._loop.port2.postMessage(0)
            return
        wait = self._board.wait(js.performance.now() / 1000)
        if wait is None or self._frame_requested:
            return
        if wait > 2 * _FRAME_SECONDS:
            self._timer = js.setTimeout(self._timer_callback, (wait - _FRAME_SECONDS) * 1000)
        else:
            self._frame_requested = True
            js.requestAnimationFrame(self._frame_callback)

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as fault:
            js.console.error(traceback.format_exc())
            self._board.report_fault(fault)
        finally:
            self._schedule()


def _post(message: RawMessage) -> None:
    envelope = js.Object.new()
    data = message.pop("data", None)
    envelope.json = json.dumps(message)
    if data is None:
        js.self.postMessage(envelope)
    else:
        envelope.data = to_js(data).buffer
        js.self.postMessage(envelope, js.Array.of(envelope.data))


def main() -> None:
    kernel_store.install()
    Worker()
