"""Lets the user skip a stored board that is slow to open or crashes the tab."""

from collections.abc import Callable

import js
import jsffi

from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, on_click

PATIENCE_MILLISECONDS = 3000
_MARK = "playlife.opening."


class SlowStart:
    """Offers to skip a slow board, and detects one that crashed the tab last time.

    A key is set in local storage while the worker opens the board. If it is still there at the next start,
    the tab crashed.
    """

    def __init__(self, worker: Connection, skip: Callable[[], None]) -> None:
        self._worker = worker
        self._slot = ""
        self._timer = 0
        self._offer = jsffi.create_proxy(lambda: setattr(by_id("skip-board"), "hidden", False))
        on_click("skip-board", skip)
        worker.on_start(self._mark)
        worker.on_ready(self._finish)
        worker.on_restart(self._finish)
        listen(js.window, "pagehide", lambda _: self._finish())

    def killed_a_tab(self, slot: str) -> bool:
        marked = js.engine.attempt(js.window, "localStorage.getItem", _MARK + slot).value
        js.engine.attempt(js.window, "localStorage.removeItem", _MARK + slot)
        return bool(marked)

    def begin(self, slot: str) -> None:
        self._slot = slot
        self._mark()

    def _mark(self) -> None:
        if self._slot and self._worker.started and not self._timer:
            js.engine.attempt(js.window, "localStorage.setItem", _MARK + self._slot, "1")
            self._timer = js.setTimeout(self._offer, PATIENCE_MILLISECONDS)

    def _finish(self) -> None:
        if self._timer:
            js.engine.attempt(js.window, "localStorage.removeItem", _MARK + self._slot)
        js.clearTimeout(self._timer)
        self._slot, self._timer, by_id("skip-board").hidden = "", 0, True
