"""The tool in hand, and the drag that it begins."""

from playlife import messages
from playlife.board.channel import Message
from playlife.board.gestures import Drag, TooSmallError
from playlife.board.parts import Parts
from playlife.board.stroke import Cell, Stroke
from playlife.board.tools.bench import Bench
from playlife.board.tools.drags import Carrying, Selecting, Shaping, line_cells, rectangle_cells
from playlife.board.tools.palette import palette
from playlife.messages.tools import PEN

_SHAPES = {"line": line_cells, "rectangle": rectangle_cells}


class Toolbox:
    def __init__(self, parts: Parts, bench: Bench) -> None:
        self._document, self._viewport, self._bench = parts.document, parts.viewport, bench
        self.tool = "draw"
        parts.channel.on(messages.TOOL, self._choose)
        parts.channel.on(PEN, self._choose_state)
        parts.channel.watch(
            tool=lambda: self.tool,
            pen=lambda: bench.state,
            palette=lambda: palette(parts.document.rule, parts.screen.theme),
        )

    def begin(self, cell: Cell) -> Drag | None:
        """What a press on this cell starts, or None if it moves the view."""
        bench, tool = self._bench, self.tool
        on_held = bench.frame is not None and bench.frame.holds(*cell)
        if tool == "pan":
            return Carrying(bench, cell) if on_held and bench.ghost else None
        if bench.floating or (on_held and tool == "select"):
            return Carrying(bench, cell)
        if tool == "select":
            return Selecting(bench, cell)
        if not self._viewport.drawable:
            raise TooSmallError
        if tool in _SHAPES:
            return Shaping(bench, cell, _SHAPES[tool])
        erasing = tool == "erase" or self._document.universe.state_at(*cell) == bench.state
        return Stroke(self._document, cell, 0 if erasing else bench.state)

    def _choose(self, message: Message) -> None:
        self.tool = message["tool"]
        if self.tool not in ("select", "pan"):
            self._bench.select(None)

    def _choose_state(self, message: Message) -> None:
        # The rule may have changed while the message was on its way.
        if 0 < message["state"] < self._document.rule.states:
            self._bench.state = message["state"]
            if self.tool not in _SHAPES and not self._bench.frame:  # A selection waits to be filled.
                self.tool = "draw"
