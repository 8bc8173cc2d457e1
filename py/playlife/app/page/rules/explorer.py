"""The rule explorer: one canvas of running soups, with a button over each."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages import rules as messages
from playlife.app.page.shell import preferences
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, listen, text

_FRAME_MILLISECONDS = 33


class RuleExplorer:
    """Plays the frames that the worker sends, and asks for the next batch as each one begins."""

    def __init__(
        self, worker: Connection, choose: Callable[[str], None], surprise: Callable[[], None]
    ) -> None:
        self._worker = worker
        self._timer = 0
        self._on_timer = jsffi.create_proxy(self._tick)
        self._waiting: messages.ExplorerFrames | None = None  # The batch to play next.
        self._pixels: Any = None  # The batch being played, as one tall picture.
        self._tops: list[int] = []  # Where its remaining frames start.
        self._canvas = element("canvas", aria_hidden="true")
        self._context = self._canvas.getContext("2d", alpha=False)
        self._buttons = [element("button") for _ in range(messages.EXPLORER_ROWS * messages.EXPLORER_COLUMNS)]
        tiles = element("div", "rule-tiles")
        tiles.append(self._canvas, *self._buttons)
        note = text("The same soup under one rule, and under each rule one change away.")
        by_id("rule-explorer").append(tiles, element("p", content=note))
        surprise_button = self._buttons.pop(messages.SURPRISE_TILE)
        surprise_button.className, surprise_button.textContent = "surprise", text("Surprise me")
        listen(surprise_button, "click", lambda _: surprise())
        for button in self._buttons:
            listen(button, "click", lambda event: choose(event.target.closest("button").value))
        worker.on(messages.ExplorerRules, self._label)
        worker.on(messages.ExplorerFrames, self._receive)

    def refresh(self) -> None:
        """Show the draft's rule, and keep it running unless the user wants less motion."""
        self._ask()
        if not self._timer:
            self._timer = js.setInterval(self._on_timer, _FRAME_MILLISECONDS)

    def _ask(self) -> None:
        still, ages = preferences.reduced_motion(), bool(by_id("show-ages").checked)
        self._worker.send(messages.StepExplorer(still=still, ages=ages))

    def _receive(self, frames: messages.ExplorerFrames) -> None:
        self._waiting = frames

    def _tick(self) -> None:
        if not self._tops:
            self._next_batch()
        if self._tops:
            self._context.putImageData(self._pixels, 0, -self._tops.pop(0))

    def _next_batch(self) -> None:
        frames, self._waiting = self._waiting, None
        if not by_id("rule-box").matches(":popover-open"):
            js.clearInterval(self._timer)
            self._timer = 0
        elif frames:
            if self._canvas.width != frames.width:
                self._canvas.width, self._canvas.height = frames.width, frames.height
            self._pixels = js.ImageData.new(js.Uint8ClampedArray.new(frames.data), frames.width)
            self._tops = [frames.height * number for number in range(frames.count)]
            if frames.count > 1:
                self._ask()

    def _label(self, sent: messages.ExplorerRules) -> None:
        self._waiting, self._tops = None, []  # These frames are of the old rules.
        for place, button in enumerate(self._buttons):
            label = sent.changes[place - 1] if place else sent.rules[0]
            button.value = button.title = sent.rules[place]
            button.replaceChildren(element("span", content=label))
