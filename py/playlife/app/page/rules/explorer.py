"""The rule explorer: one canvas of running soups, with a button over each."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages import rules as messages
from playlife.app.page.shell import preferences
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, listen, text

_FRAME_MILLISECONDS = 30  # Just under two refreshes of a 60 Hz screen.


class RuleExplorer:
    """Asks the worker for one frame at a time while the pop-up is open."""

    def __init__(
        self, worker: Connection, choose: Callable[[str], None], surprise: Callable[[], None]
    ) -> None:
        self._worker = worker
        self._running = self._waiting = False
        self._asked_at = 0.0
        self._on_refresh = jsffi.create_proxy(self._tick)
        self._canvas = element("canvas", aria_hidden="true")
        self._buttons = [element("button") for _ in range(messages.EXPLORER_ROWS * messages.EXPLORER_COLUMNS)]
        tiles = element("div", "rule-tiles")
        tiles.append(self._canvas, *self._buttons)
        note = text("The same soup under one rule, and under each rule one change away.")
        by_id("rule-explorer").append(element("p", content=note), tiles)
        surprise_button = self._buttons.pop(messages.SURPRISE_TILE)
        surprise_button.className, surprise_button.textContent = "surprise", text("Surprise me")
        listen(surprise_button, "click", lambda _: surprise())
        for button in self._buttons:
            listen(button, "click", lambda event: choose(event.target.closest("button").value))
        worker.on(messages.ExplorerRules, self._label)
        worker.on(messages.ExplorerFrame, self._draw)

    def refresh(self) -> None:
        """Show the draft's rule, and keep it running unless the user wants less motion."""
        self._ask()
        if not self._running:
            self._running = True
            js.requestAnimationFrame(self._on_refresh)

    def _ask(self) -> None:
        self._waiting = True
        self._worker.send(messages.StepExplorer(still=preferences.reduced_motion()))

    def _tick(self, now: float) -> None:
        if preferences.reduced_motion() or not by_id("rule-box").matches(":popover-open"):
            self._running = False
            return
        if not self._waiting and now - self._asked_at >= _FRAME_MILLISECONDS:
            self._asked_at = now
            self._ask()
        js.requestAnimationFrame(self._on_refresh)

    def _label(self, sent: messages.ExplorerRules) -> None:
        for place, button in enumerate(self._buttons):
            label = sent.changes[place - 1] if place else sent.rules[0]
            button.value = button.title = sent.rules[place]
            button.replaceChildren(element("span", content=label))

    def _draw(self, frame: messages.ExplorerFrame) -> None:
        self._waiting = False
        canvas: Any = self._canvas
        if canvas.width != frame.width:
            canvas.width, canvas.height = frame.width, frame.height
        pixels = js.ImageData.new(js.Uint8ClampedArray.new(frame.data), frame.width, frame.height)
        canvas.getContext("2d").putImageData(pixels, 0, 0)
