"""What a drag does with the line, rectangle and select tools, and with a ghost."""

from collections.abc import Callable

from playlife.board.stroke import Cell, line
from playlife.board.tools.bench import Bench
from playlife.board.tools.ghost import Ghost
from playlife.errors import PatternError
from playlife.quadtree import Quadtree, Rect

_LONGEST_LINE = 100_000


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
    def __init__(self, bench: Bench, first: Cell, shape: Callable[[Cell, Cell, int], Quadtree]) -> None:
        self._bench, self._first, self._shape = bench, first, shape
        self._last: Cell | None = None
        self.extend(first)

    def extend(self, to: Cell) -> None:
        if to != self._last:
            self._last, self._bench.preview = to, None
            self._bench.preview = self._shape(self._first, to, self._bench.state)

    jump = extend

    def finish(self) -> None:
        shape, self._bench.preview = self._bench.preview, None
        if shape:
            self._bench.write(self._bench.board.combined(shape, "or"))

    def retract(self) -> None:
        self._bench.preview = None


class Selecting:
    """A click that goes nowhere selects nothing."""

    def __init__(self, bench: Bench, first: Cell) -> None:
        self._bench, self._first, self._before = bench, first, bench.frame
        bench.select(None)

    def extend(self, to: Cell) -> None:
        if to != self._first or self._bench.frame:
            self.jump(to)

    def jump(self, to: Cell) -> None:
        self._bench.select(spanned(self._first, to))

    def finish(self) -> None:
        if frame := self._bench.frame:
            self._bench.announce(
                "Selected {width} by {height} cells.", width=frame.width, height=frame.height
            )

    def retract(self) -> None:
        self._bench.select(self._before)


class Carrying:
    """Moves a ghost or the selection. A press beside a ghost fetches it, and a click on it lands it."""

    def __init__(self, bench: Bench, first: Cell) -> None:
        self._bench, self._last = bench, first
        self._before: Ghost | None = bench.ghost
        self._moved = False
        if self._before and not self._before.frame.holds(*first):
            self._moved = True
            bench.hover(self._before.centred(*first))

    def extend(self, to: Cell) -> None:
        if to != self._last and (ghost := self._bench.lift()):
            self._bench.hover(ghost.moved(to[0] - self._last[0], to[1] - self._last[1]))
            self._last, self._moved = to, True

    jump = extend

    def finish(self) -> None:
        if self._moved and (ghost := self._bench.ghost):
            self._bench.change(ghost)
        if not (self._moved and self._before):
            self._bench.land()

    def retract(self) -> None:
        if self._before:
            self._bench.hover(self._before)
        else:
            self._bench.cancel()
