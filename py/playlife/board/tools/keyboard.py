"""Nudging, confirming and dismissing, and the cell cursor that stands in for a pointer."""

from playlife.board.channel import Message
from playlife.board.gestures import Drag
from playlife.board.parts import Parts
from playlife.board.regions import on_canvas
from playlife.board.stroke import Cell, Stroke
from playlife.board.tools.bench import Bench
from playlife.board.tools.ghost import middle
from playlife.board.tools.toolbox import Toolbox
from playlife.messages import tools as messages
from playlife.messages.inspecting import NAME_AT, NAME_AT_CURSOR
from playlife.quadtree import Rect


class Keyboard:
    def __init__(self, parts: Parts, bench: Bench, toolbox: Toolbox) -> None:
        self._channel, self._document, self._viewport = parts.channel, parts.document, parts.viewport
        self._bench, self._toolbox = bench, toolbox
        self._drag: Drag | None = None  # From the first corner of a shape or selection to the second.
        self._drag_tool = ""
        parts.channel.on(messages.CURSOR, lambda _: self._switch())
        parts.channel.on(messages.NUDGE, self._nudge)
        parts.channel.on(messages.CONFIRM, lambda _: self._confirm())
        parts.channel.on(messages.DISMISS, lambda _: self._dismiss())
        parts.channel.on(NAME_AT_CURSOR, lambda _: self._ask_name())
        parts.channel.watch(cursor=lambda: bench.cursor is not None)

    def _switch(self) -> None:
        self._abandon()
        if self._bench.cursor:
            self._bench.cursor = None
            self._bench.announce("Cursor off.")
        else:
            self._move_cursor(middle(self._viewport.cells_in_view))

    def _ask_name(self) -> None:
        """With no cursor yet, one appears."""
        cursor = self._bench.cursor = self._bench.cursor or middle(self._viewport.cells_in_view)
        self._reveal_cursor(cursor)
        box, ratio = on_canvas(Rect(*cursor, 1, 1), self._viewport.window), self._viewport.ratio
        x, y = (box.x + box.width / 2) / ratio, (box.y + box.height / 2) / ratio
        self._channel.dispatch({"type": NAME_AT, "x": x, "y": y, "by": "cursor"})

    def _nudge(self, message: Message) -> None:
        bench, dx, dy = self._bench, message["dx"], message["dy"]
        self._abandon_if_outdated()
        if not self._drag and (ghost := bench.lift()):
            bench.change(ghost := ghost.moved(dx, dy))
            if not self._viewport.footprint(ghost.frame).overlap(self._viewport.picture_in_view):
                self._reveal(middle(ghost.frame))
            bench.announce("Moved to {x}, {y}.", x=ghost.frame.x, y=ghost.frame.y)
        elif bench.cursor:
            self._move_cursor((bench.cursor[0] + dx, bench.cursor[1] + dy))

    def _confirm(self) -> None:
        self._abandon_if_outdated()
        if drag := self._drag:
            self._drag = None
            self._describe()
            drag.finish()
        elif self._bench.ghost:
            self._bench.land()
        elif cursor := self._bench.cursor:
            self._bench.select(None)
            self._reveal_cursor(cursor)
            self._press(cursor)

    def _press(self, cell: Cell) -> None:
        drag = self._toolbox.begin(cell)
        if drag is None or isinstance(drag, Stroke):
            self._describe()
        else:
            self._drag, self._drag_tool = drag, self._toolbox.tool
            drag.jump(cell)
            self._bench.announce("Started. Move to the other end and press Enter.")

    def _dismiss(self) -> None:
        bench = self._bench
        if self._drag or bench.preview:
            self._abandon()
            bench.preview = None
        elif bench.ghost:
            bench.cancel()
        elif bench.frame:
            bench.select(None)
        elif bench.cursor:
            self._switch()

    def _abandon_if_outdated(self) -> None:
        if self._toolbox.tool != self._drag_tool or self._bench.ghost:
            self._drag = self._bench.preview = None

    def _abandon(self) -> None:
        self._abandon_if_outdated()
        if drag := self._drag:
            self._drag = None
            drag.retract()

    def _move_cursor(self, cell: Cell) -> None:
        self._bench.cursor = cell
        self._reveal_cursor(cell)
        if self._drag:
            self._drag.extend(cell)
        self._describe()

    def _describe(self) -> None:
        if self._bench.cursor:
            x, y = self._bench.cursor
            state = self._document.universe.state_at(x, y)
            if state and self._document.rule.states > 2:
                self._bench.announce("{x}, {y}: state {state}", x=x, y=y, state=state)
            elif state:
                self._bench.announce("{x}, {y}: alive", x=x, y=y)
            else:
                self._bench.announce("{x}, {y}: empty", x=x, y=y)

    def _reveal_cursor(self, cell: Cell) -> None:
        if self._viewport.drawable:
            self._reveal(cell)
        else:
            self._viewport.fit(Rect(*cell, 1, 1))

    def _reveal(self, cell: Cell) -> None:
        """Pan just far enough to show the cell."""
        viewport = self._viewport
        seen, spot = viewport.picture_in_view, viewport.footprint(Rect(*cell, 1, 1))
        dx = max(seen.x, min(spot.x, seen.right - spot.width)) - spot.x
        dy = max(seen.y, min(spot.y, seen.bottom - 1)) - spot.y
        if max(abs(dx), abs(dy)) > max(seen.width, seen.height):
            viewport.show(seen._replace(x=cell[0] - seen.width // 2, y=cell[1] - seen.height // 2))
        elif dx or dy:
            pixels, shrink = viewport.window.scale
            size = pixels / 2**shrink / viewport.ratio
            viewport.pan(dx * size, dy * size)
