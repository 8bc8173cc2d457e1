"""What a drag does with the line, rectangle and select tools, and with a ghost."""

from collections.abc import Callable
from typing import Protocol

from playlife.app.board.tools.ghost import Ghost
from playlife.app.board.tools.stroke import line
from playlife.app.board.tools.tool_state import ToolState
from playlife.errors import PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.render.viewport import Cell

_LONGEST_LINE = 100_000


class Drag(Protocol):
    """A tool at work, from the cell where it began."""

    def extend(self, to: Cell) -> None: ...

    def jump(self, to: Cell) -> None:
        """Go to a cell without crossing those between."""

    def finish(self) -> None: ...

    def retract(self) -> None:
        """Cancel the drag, and undo whatever it did."""


def spanned(start: Cell, end: Cell) -> Rect:
    return Rect(*start, 1, 1).union(Rect(*end, 1, 1))


def line_cells(start: Cell, end: Cell, state: int) -> Quadtree:
    if max(spanned(start, end)[2:]) > _LONGEST_LINE:
        raise PatternError("A line can be at most {limit} cells long.", limit=f"{_LONGEST_LINE:,}")
    return Quadtree.from_cells([(x, y, state) for x, y in [start, *line(start, end)]])


def rectangle_cells(start: Cell, end: Cell, state: int) -> Quadtree:
    x, y, width, height = rect = spanned(start, end)
    solid = Quadtree.filled(rect, state)
    return solid.without(Rect(x + 1, y + 1, width - 2, height - 2)) if min(width, height) > 2 else solid


class ShapeDrag:
    """Previews a line or a rectangle during a drag, and draws it at the end."""

    def __init__(
        self, tool_state: ToolState, first: Cell, shape: Callable[[Cell, Cell, int], Quadtree]
    ) -> None:
        self._tool_state, self._first, self._shape = tool_state, first, shape
        self._last: Cell | None = None
        self.extend(first)

    def extend(self, to: Cell) -> None:
        if to != self._last:
            self._last, self._tool_state.preview = to, None
            self._tool_state.preview = self._shape(self._first, to, self._tool_state.pen)

    jump = extend

    def finish(self) -> None:
        shape, self._tool_state.preview = self._tool_state.preview, None
        if shape:
            self._tool_state.write(self._tool_state.board.combined(shape, "or"))

    def retract(self) -> None:
        self._tool_state.preview = None


class SelectDrag:
    """Selects a rectangle. A click without a drag selects nothing."""

    def __init__(self, tool_state: ToolState, first: Cell) -> None:
        self._tool_state, self._first, self._before = tool_state, first, tool_state.frame
        tool_state.select(None)

    def extend(self, to: Cell) -> None:
        if to != self._first or self._tool_state.frame:
            self.jump(to)

    def jump(self, to: Cell) -> None:
        self._tool_state.select(spanned(self._first, to))

    def finish(self) -> None:
        self._tool_state.announce_selection()

    def retract(self) -> None:
        self._tool_state.select(self._before)


class MoveDrag:
    """Moves a ghost or the selection. A press beside a ghost moves it there, and a click on it places it."""

    def __init__(self, tool_state: ToolState, first: Cell) -> None:
        self._tool_state, self._last = tool_state, first
        self._before: Ghost | None = tool_state.ghost
        self._moved = False
        if self._before and not self._before.frame.holds(*first):
            self._moved = True
            tool_state.hover(self._before.centred(*first))

    def extend(self, to: Cell) -> None:
        if to != self._last and (ghost := self._tool_state.lift()):
            self._tool_state.hover(ghost.moved(to[0] - self._last[0], to[1] - self._last[1]))
            self._last, self._moved = to, True

    jump = extend

    def finish(self) -> None:
        if self._moved and (ghost := self._tool_state.ghost):
            self._tool_state.change(ghost)
        if not (self._moved and self._before):
            self._tool_state.land()

    def retract(self) -> None:
        if self._before:
            self._tool_state.hover(self._before)
        else:
            self._tool_state.cancel()
