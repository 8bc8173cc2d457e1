"""What a drag does with the line, rectangle and select tools, and with a ghost."""

from collections.abc import Callable
from typing import Protocol

from playlife.app.board.tools.ghost import Ghost
from playlife.app.board.tools.holding import Holding
from playlife.app.board.tools.stroke import line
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
        """Leave no trace."""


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


class Shaping:
    def __init__(self, holding: Holding, first: Cell, shape: Callable[[Cell, Cell, int], Quadtree]) -> None:
        self._holding, self._first, self._shape = holding, first, shape
        self._last: Cell | None = None
        self.extend(first)

    def extend(self, to: Cell) -> None:
        if to != self._last:
            self._last, self._holding.preview = to, None
            self._holding.preview = self._shape(self._first, to, self._holding.state)

    jump = extend

    def finish(self) -> None:
        shape, self._holding.preview = self._holding.preview, None
        if shape:
            self._holding.write(self._holding.board.combined(shape, "or"))

    def retract(self) -> None:
        self._holding.preview = None


class Selecting:
    """A click that goes nowhere selects nothing."""

    def __init__(self, holding: Holding, first: Cell) -> None:
        self._holding, self._first, self._before = holding, first, holding.frame
        holding.select(None)

    def extend(self, to: Cell) -> None:
        if to != self._first or self._holding.frame:
            self.jump(to)

    def jump(self, to: Cell) -> None:
        self._holding.select(spanned(self._first, to))

    def finish(self) -> None:
        if frame := self._holding.frame:
            self._holding.announce(
                "Selected {width} by {height} cells.", width=frame.width, height=frame.height
            )

    def retract(self) -> None:
        self._holding.select(self._before)


class Carrying:
    """Moves a ghost or the selection. A press beside a ghost fetches it, and a click on it lands it."""

    def __init__(self, holding: Holding, first: Cell) -> None:
        self._holding, self._last = holding, first
        self._before: Ghost | None = holding.ghost
        self._moved = False
        if self._before and not self._before.frame.holds(*first):
            self._moved = True
            holding.hover(self._before.centred(*first))

    def extend(self, to: Cell) -> None:
        if to != self._last and (ghost := self._holding.lift()):
            self._holding.hover(ghost.moved(to[0] - self._last[0], to[1] - self._last[1]))
            self._last, self._moved = to, True

    jump = extend

    def finish(self) -> None:
        if self._moved and (ghost := self._holding.ghost):
            self._holding.change(ghost)
        if not (self._moved and self._before):
            self._holding.land()

    def retract(self) -> None:
        if self._before:
            self._holding.hover(self._before)
        else:
            self._holding.cancel()
