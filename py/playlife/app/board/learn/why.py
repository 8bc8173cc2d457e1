"""Why? mode: marks on the cells that are about to change, and the reason for the one that is asked about."""

import numpy as np

from playlife.app.board.context import BoardContext
from playlife.app.board.learn.forecast import Forecast
from playlife.app.board.learn.marks import cells_shown, legible, stamp
from playlife.app.board.learn.reasons import explain, neighbours
from playlife.app.board.modes.mode import Mode
from playlife.app.board.tools.toolbox import Toolbox
from playlife.app.messages.learn import WHY, Explanation, Reason
from playlife.render.painter import Pixels
from playlife.render.theme import Theme
from playlife.render.viewport import Cell, Window


class WhyMode(Mode):
    """Marks the cells that are about to change, and explains the one that the user points at."""

    name = "why"
    takes_presses = True

    def __init__(self, context: BoardContext, toolbox: Toolbox) -> None:
        self._document, self._viewport, self._playback = context.document, context.viewport, context.playback
        self._modes, self._toolbox = context.modes, toolbox
        self.layer = self
        self._asked: Cell | None = None
        self._cursor: Cell | None = None
        self._forecast: tuple[int, Forecast] | None = None
        self._reason: tuple[int, Cell, Reason] | None = None
        context.channel.report(WHY, self._status)

    def on_enter(self) -> None:
        self._playback.pause()
        self._asked = self._cursor = None

    def on_leave(self) -> None:
        self._forecast = self._reason = None

    def press(self, x: float, y: float) -> None:
        if self._legible:
            self._asked = self._viewport.cell_at(x, y)

    def scene(self) -> object:
        return self._cell()

    def paint(self, pixels: Pixels, window: Window, ratio: float, theme: Theme) -> None:
        if not self._legible:
            return
        area, forecast = cells_shown(window), self._ahead()
        now, after = forecast.now(area), forecast.next(area)
        if (cell := self._cell()) and self._explain(cell)["cause"] != "outside":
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

    def _cell(self) -> Cell | None:
        """Where the pointer or the keyboard's cursor went last."""
        if (cursor := self._toolbox.tool_state.cursor) != self._cursor:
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

    def _status(self) -> Explanation | None:
        if not self._modes.is_active(self.name):
            return None
        reason = self._explain(cell) if (cell := self._cell()) else None
        return Explanation(marked=self._legible, multistate=self._document.rule.states > 2, cell=reason)
