"""The tool in hand, and the drag that it begins."""

from playlife.app.board.document.origin import Origin
from playlife.app.board.parts import Parts
from playlife.app.board.tools.drags import Carrying, Drag, Selecting, Shaping, line_cells, rectangle_cells
from playlife.app.board.tools.holding import Holding
from playlife.app.board.tools.palette import palette
from playlife.app.board.tools.stroke import Stroke
from playlife.app.messages.tools import PALETTE, PEN, TOOL, Pen, Tool, ToolName
from playlife.formats.records.boards import Record
from playlife.render.viewport import Cell

_SHAPES = {"line": line_cells, "rectangle": rectangle_cells}


class TooSmallError(Exception):
    """The tool needs cells that are large enough to aim at."""


class Toolbox:
    def __init__(self, parts: Parts, holding: Holding) -> None:
        self._document, self._viewport, self.holding = parts.document, parts.viewport, holding
        self.tool: ToolName = "draw"
        self._preferences = parts.preferences
        parts.opener.listeners.append(self._suit)
        parts.transport.on_clear.append(lambda: self._take("draw"))
        parts.channel.on(Tool, lambda sent: self._take(sent.tool))
        parts.channel.on(Pen, self._choose_state)
        parts.channel.report(TOOL, lambda: self.tool)
        parts.channel.report(PEN, lambda: holding.state)
        parts.channel.report(PALETTE, lambda: palette(parts.document.rule, parts.screen.theme))

    def begin(self, cell: Cell) -> Drag | None:
        """What a press on this cell starts, or None if it moves the view."""
        holding, tool = self.holding, self.tool
        on_held = holding.frame is not None and holding.frame.holds(*cell)
        if tool == "pan":
            return Carrying(holding, cell) if on_held and holding.ghost else None
        if holding.floating or (on_held and tool == "select"):
            return Carrying(holding, cell)
        if tool == "select":
            return Selecting(holding, cell)
        if not self._viewport.drawable:
            raise TooSmallError
        if tool in _SHAPES:
            return Shaping(holding, cell, _SHAPES[tool])
        erasing = tool == "erase" or self._document.universe.state_at(*cell) == holding.state
        return Stroke(self._document, cell, 0 if erasing else holding.state)

    def _suit(self, record: Record, origin: Origin) -> None:
        """A finger that moves over a pattern that was opened to be watched must not draw a line through it."""
        if (
            self._preferences.touch
            and record.pattern.cells.population
            and not (origin.edited or origin.saved_as)
        ):
            self._take("pan")

    def _take(self, tool: ToolName) -> None:
        self.tool = tool
        if self.tool not in ("select", "pan"):
            self.holding.select(None)

    def _choose_state(self, message: Pen) -> None:
        # The rule may have changed while the message was on its way.
        if 0 < message.state < self._document.rule.states:
            self.holding.state = message.state
            if self.tool not in _SHAPES and not self.holding.frame:  # A selection waits to be filled.
                self.tool = "draw"
