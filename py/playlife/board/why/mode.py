"""Why? mode: marks on the cells that are about to change, and the reason for the one that is asked about."""

import json

import numpy as np

from playlife import messages
from playlife.board.channel import Message
from playlife.board.painter import Pixels
from playlife.board.parts import Parts
from playlife.board.stroke import Cell
from playlife.board.theme import Theme
from playlife.board.tools.overlay import Overlay
from playlife.board.viewport import Window
from playlife.board.why.forecast import Forecast
from playlife.board.why.marks import cells_shown, legible, stamp
from playlife.board.why.reasons import Reason, explain, neighbours
from playlife.messages.tools import CONFIRM

_PANNING_BUTTON = 1


class Mode:
    def __init__(self, parts: Parts) -> None:
        self._document, self._viewport = parts.document, parts.viewport
        self._overlay = next(layer for layer in parts.screen.layers if isinstance(layer, Overlay))
        self._on = False
        self._asked: Cell | None = None
        self._cursor: Cell | None = None
        self._forecast: tuple[int, Forecast] | None = None
        self._reason: tuple[int, Cell, Reason] | None = None
        channel = parts.channel
        self._use_pointer, use_tool = channel.handler(messages.POINTER), channel.handler(CONFIRM)
        channel.on(messages.POINTER, self._pointer)
        channel.on(CONFIRM, lambda message: None if self._on else use_tool(message))
        channel.watch(why=self._status)
        parts.screen.layers.append(self)

    def switch(self, on: bool) -> None:
        self._on = on
        self._asked = self._cursor = self._forecast = self._reason = None

    def point(self, message: Message) -> None:
        if self._on and self._legible:
            self._asked = self._viewport.cell_at(message["x"], message["y"])

    def scene(self) -> object:
        return self._on and (self._cell(),)

    def paint(self, pixels: Pixels, window: Window, ratio: float, theme: Theme) -> None:
        if not (self._on and self._legible):
            return
        area, forecast = cells_shown(window), self._ahead()
        now, after = forecast.now(area), forecast.next(area)
        if (cell := self._cell()) and self._explain(cell).cause != "outside":
            for sign, cells in (("neighbour", neighbours(forecast.rule, cell)), ("asked", [cell])):
                chosen = np.zeros(now.shape, np.bool_)
                for each in cells:
                    if each and area.holds(*each):
                        chosen[each[1] - area.y, each[0] - area.x] = True
                stamp(pixels, window, chosen, sign, theme.accent)
        background = theme.packed("background")
        stamp(pixels, window, (now == 0) & (after != 0), "born", theme.cell)
        stamp(pixels, window, (now != 0) & (after == 0), "dies", background)
        stamp(pixels, window, (now != 0) & (after != 0) & (now != after), "changes", background)

    @property
    def _legible(self) -> bool:
        return legible(self._viewport.window, self._viewport.ratio)

    def _pointer(self, message: Message) -> None:
        """A press asks, and whatever the tool, a drag only moves the view."""
        if self._on and message["phase"] == "down":
            self.point(message)
            message = {**message, "button": _PANNING_BUTTON}
        self._use_pointer(message)

    def _cell(self) -> Cell | None:
        """Where the pointer or the keyboard's cursor went last."""
        if (cursor := self._overlay.cursor) != self._cursor:
            self._asked = self._cursor = cursor
        return self._asked if self._legible else None

    def _ahead(self) -> Forecast:
        document = self._document
        if not self._forecast or self._forecast[0] != document.revision:
            self._forecast = document.revision, Forecast(document.universe, document.rule)
        return self._forecast[1]

    def _explain(self, cell: Cell) -> Reason:
        if not self._reason or self._reason[:2] != (self._document.revision, cell):
            self._reason = self._document.revision, cell, explain(self._ahead(), cell)
        return self._reason[2]

    def _status(self) -> str:
        if not self._on:
            return ""
        reason = self._explain(cell)._asdict() if (cell := self._cell()) else None
        return json.dumps(
            {"marked": self._legible, "multistate": self._document.rule.states > 2, "cell": reason}
        )
