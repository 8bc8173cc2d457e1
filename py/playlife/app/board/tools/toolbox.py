"""The selected tool, and the drag that a press begins."""

from playlife.app.board.context import BoardContext
from playlife.app.board.document.opened_board import OpenedBoard
from playlife.app.board.tools.drags import Drag, MoveDrag, SelectDrag, ShapeDrag, line_cells, rectangle_cells
from playlife.app.board.tools.palette import palette
from playlife.app.board.tools.stroke import Stroke
from playlife.app.board.tools.tool_state import ToolState
from playlife.app.messages.tools import PALETTE, PEN, TOOL, Pen, Tool, ToolName
from playlife.formats.records.boards import Record
from playlife.render.viewport import Cell

_SHAPES = {"line": line_cells, "rectangle": rectangle_cells}


class TooSmallError(Exception):
    """The tool needs cells that are large enough to aim at."""


class Toolbox:
    """Knows which tool is selected, and starts its drag when the user presses on a cell."""

    def __init__(self, context: BoardContext, tool_state: ToolState) -> None:
        self._document, self._viewport, self.tool_state = context.document, context.viewport, tool_state
        self.tool: ToolName = "draw"
        self._preferences = context.preferences
        context.opener.listeners.append(self._pan_if_watching)
        context.transport.on_clear.append(lambda: self._select_tool("draw"))
        context.channel.on(Tool, lambda sent: self._select_tool(sent.tool))
        context.channel.on(Pen, self._choose_state)
        context.channel.report(TOOL, lambda: self.tool)
        context.channel.report(PEN, lambda: tool_state.pen)
        context.channel.report(PALETTE, lambda: palette(context.document.rule, context.screen.theme))

    def begin(self, cell: Cell) -> Drag | None:
        """What a press on this cell starts, or None if it moves the view."""
        tool_state, tool = self.tool_state, self.tool
        on_held = tool_state.frame is not None and tool_state.frame.holds(*cell)
        if tool == "pan":
            return MoveDrag(tool_state, cell) if on_held and tool_state.ghost else None
        if tool_state.floating or (on_held and tool == "select"):
            return MoveDrag(tool_state, cell)
        if tool == "select":
            return SelectDrag(tool_state, cell)
        if not self._viewport.drawable:
            raise TooSmallError
        if tool in _SHAPES:
            return ShapeDrag(tool_state, cell, _SHAPES[tool])
        erasing = tool == "erase" or self._document.universe.state_at(*cell) == tool_state.pen
        return Stroke(self._document, cell, 0 if erasing else tool_state.pen)

    def _pan_if_watching(self, record: Record, opened_board: OpenedBoard) -> None:
        """On a touch screen, select Pan when a pattern is opened to watch, so that a swipe does not draw on it."""
        if (
            self._preferences.touch
            and record.pattern.cells.population
            and not (opened_board.edited or opened_board.saved_as)
        ):
            self._select_tool("pan")

    def _select_tool(self, tool: ToolName) -> None:
        self.tool = tool
        if self.tool not in ("select", "pan"):
            self.tool_state.select(None)

    def _choose_state(self, message: Pen) -> None:
        # The rule may have changed while the message was on its way.
        if 0 < message.state < self._document.rule.states:
            self.tool_state.pen = message.state
            if self.tool not in _SHAPES and not self.tool_state.frame:  # Keep a selection, for Fill.
                self.tool = "draw"
