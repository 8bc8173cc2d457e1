"""Nudging, confirming and dismissing, and the cell cursor that stands in for a pointer."""

from playlife.app.board.context import BoardContext
from playlife.app.board.inspect import NameAt
from playlife.app.board.tools.drags import Drag
from playlife.app.board.tools.ghost import middle
from playlife.app.board.tools.stroke import Stroke
from playlife.app.board.tools.toolbox import Toolbox
from playlife.app.messages import tools as messages
from playlife.quadtree import Rect
from playlife.render.regions import on_canvas
from playlife.render.viewport import Cell


class Keyboard:
    """Lets the keyboard move a selection, and use any tool at a cell cursor."""

    def __init__(self, context: BoardContext, toolbox: Toolbox, name_at: NameAt) -> None:
        self._document, self._viewport, self._playback = context.document, context.viewport, context.playback
        self._tool_state, self._toolbox, self._name_at = toolbox.tool_state, toolbox, name_at
        self._modes = context.modes
        self._drag: Drag | None = None  # From the first corner of a shape or selection to the second.
        self._drag_tool = ""
        context.channel.on(messages.Cursor, lambda _: self._switch())
        context.channel.on(messages.Nudge, self._nudge)
        context.channel.on(messages.Confirm, self._confirm)
        context.channel.on(messages.Dismiss, lambda _: self._dismiss())
        context.channel.on(messages.NameAtCursor, lambda _: self._ask_name())
        context.channel.report(messages.CURSOR, lambda: self._tool_state.cursor is not None)

    def _switch(self) -> None:
        self._abandon()
        if self._tool_state.cursor:
            self._tool_state.cursor = None
            self._tool_state.announce("Cursor off.")
        else:
            self._move_cursor(middle(self._viewport.cells_in_view))

    def _ask_name(self) -> None:
        """Name the object at the cursor, switching the cursor on if it is off."""
        cursor = self._tool_state.cursor = self._tool_state.cursor or middle(self._viewport.cells_in_view)
        self._reveal_cursor(cursor)
        box, ratio = on_canvas(Rect(*cursor, 1, 1), self._viewport.window), self._viewport.ratio
        x, y = (box.x + box.width / 2) / ratio, (box.y + box.height / 2) / ratio
        self._name_at(x, y, "cursor")

    def _nudge(self, message: messages.Nudge) -> None:
        tool_state, dx, dy = self._tool_state, message.dx, message.dy
        self._abandon_if_outdated()
        if not self._drag and (ghost := tool_state.lift()):
            tool_state.change(ghost := ghost.moved(dx, dy))
            if not self._viewport.footprint(ghost.frame).overlap(self._viewport.picture_in_view):
                self._viewport.reveal(Rect(*middle(ghost.frame), 1, 1))
            tool_state.announce("Moved to {x}, {y}.", x=ghost.frame.x, y=ghost.frame.y)
        elif tool_state.cursor:
            self._move_cursor((tool_state.cursor[0] + dx, tool_state.cursor[1] + dy))
        elif pixels := message.otherwise_pan:
            self._viewport.pan(-dx * pixels, -dy * pixels)

    def _confirm(self, sent: messages.Confirm) -> None:
        self._abandon_if_outdated()
        if self._drag or self._tool_state.ghost or self._tool_state.cursor:
            if not self._modes.taking_presses:
                self._use_tool()
        elif sent.otherwise == "step":
            self._playback.step()
        elif sent.otherwise == "play" and self._playback.running:
            self._playback.pause()
        elif sent.otherwise == "play":
            self._playback.play()

    def _use_tool(self) -> None:
        if drag := self._drag:
            self._drag = None
            self._describe()
            drag.finish()
        elif self._tool_state.ghost:
            self._tool_state.land()
        elif cursor := self._tool_state.cursor:
            self._tool_state.select(None)
            self._reveal_cursor(cursor)
            self._press(cursor)

    def _press(self, cell: Cell) -> None:
        drag = self._toolbox.begin(cell)
        if drag is None or isinstance(drag, Stroke):
            self._describe()
        else:
            self._drag, self._drag_tool = drag, self._toolbox.tool
            drag.jump(cell)
            self._tool_state.announce("Started. Move to the other end and press Enter.")

    def _dismiss(self) -> None:
        tool_state = self._tool_state
        if self._drag or tool_state.preview:
            self._abandon()
            tool_state.preview = None
        elif tool_state.ghost:
            tool_state.cancel()
        elif tool_state.frame:
            tool_state.select(None)
        elif tool_state.cursor:
            self._switch()

    def _abandon_if_outdated(self) -> None:
        if self._toolbox.tool != self._drag_tool or self._tool_state.ghost:
            self._drag = self._tool_state.preview = None

    def _abandon(self) -> None:
        self._abandon_if_outdated()
        if drag := self._drag:
            self._drag = None
            drag.retract()

    def _move_cursor(self, cell: Cell) -> None:
        self._tool_state.cursor = cell
        self._reveal_cursor(cell)
        if self._drag:
            self._drag.extend(cell)
        self._describe()

    def _describe(self) -> None:
        if self._tool_state.cursor:
            x, y = self._tool_state.cursor
            state = self._document.universe.state_at(x, y)
            if state and self._document.rule.states > 2:
                self._tool_state.announce("{x}, {y}: state {state}", x=x, y=y, state=state)
            elif state:
                self._tool_state.announce("{x}, {y}: alive", x=x, y=y)
            else:
                self._tool_state.announce("{x}, {y}: empty", x=x, y=y)

    def _reveal_cursor(self, cell: Cell) -> None:
        if self._viewport.drawable:
            self._viewport.reveal(Rect(*cell, 1, 1))
        else:
            self._viewport.fit(Rect(*cell, 1, 1))
