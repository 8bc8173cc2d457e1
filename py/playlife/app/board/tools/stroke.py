"""A stroke of the pencil."""

from playlife.app.board.document.document import Document
from playlife.app.board.document.history import UndoStep
from playlife.engine.seams import extent
from playlife.quadtree import Rect
from playlife.render.viewport import Cell
from playlife.rules import Grid


class Stroke:
    """Paints a state along the pointer's path, as one undo step."""

    def __init__(self, document: Document, first: Cell, state: int) -> None:
        self._document = document
        self._state = state
        self._last = first
        self._step: UndoStep | None = None
        self._paint([first])

    def extend(self, to: Cell) -> None:
        last, self._last = self._last, to
        self._paint(line(last, to))

    def jump(self, to: Cell) -> None:
        self._last = to
        self._paint([to])

    def finish(self) -> None:
        self._document.finish_painting()

    def retract(self) -> None:
        if self._is_latest_step():
            self._document.retract()

    def _paint(self, cells: list[Cell]) -> None:
        if cells := [cell for cell in cells if _on_grid(cell, self._document.rule.grid)]:
            if not self._is_latest_step():
                # Check first, because a refusal must leave Undo and Redo as they are.
                self._document.check_paint(cells, self._state)
                self._step = self._document.begin_step()
            self._document.paint(cells, self._state)

    def _is_latest_step(self) -> bool:
        # A key pressed during the stroke can add a step or undo this one.
        return self._step is not None and self._step is self._document.history.latest


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells after `start` up to `end`, each touching the one before."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    length = max(abs(dx), abs(dy))
    return [
        (x + (2 * dx * step + length) // (2 * length), y + (2 * dy * step + length) // (2 * length))
        for step in range(1, length + 1)
    ]


def _on_grid(cell: Cell, grid: Grid) -> bool:
    return extent(grid, Rect(*cell, 1, 1)).holds(*cell)
