"""Draws the selection, the ghost, a shape being dragged and the cursor over the board, at any zoom."""

import numpy as np
from numpy.typing import NDArray

from playlife.board.document import Document
from playlife.board.painter import Pixels
from playlife.board.theme import Theme
from playlife.board.tools.bench import Bench
from playlife.board.tools.ghost import alone
from playlife.board.viewport import Window
from playlife.engine import Universe
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.nodes import Nodes

_Picture = NDArray[np.uint32]

_EIGHTHS = 0x1F1F1F1F  # What is left of each channel after a shift by three bits.
_SMALLEST_PARTED_CELL = 6  # Device pixels.


class Overlay:
    def __init__(self, document: Document, bench: Bench) -> None:
        self._document, self._bench = document, bench
        self._sampled: tuple[Nodes, Universe] | None = None

    def scene(self) -> object:
        bench = self._bench
        return bench.frame, bench.ghost, bench.preview, bench.cursor

    def paint(self, pixels: Pixels, window: Window, ratio: float, theme: Theme) -> None:
        bench, picture, stroke = self._bench, pixels.view(np.uint32)[..., 0], round(2 * ratio)
        if frame := bench.frame:
            tinted = _part(picture, _on_canvas(frame, window))
            tinted -= (tinted >> 3) & _EIGHTHS
            tinted += (theme.accent >> 3) & _EIGHTHS
            _outline(picture, _on_canvas(frame, window), stroke, theme.accent)
        if cells := bench.ghost.cells if bench.ghost else bench.preview:
            self._paint_cells(picture, cells, window, theme.accent)
        else:
            self._sampled = None
        if bench.cursor:
            _outline(picture, _on_canvas(Rect(*bench.cursor, 1, 1), window), stroke, theme.accent)

    def _paint_cells(self, picture: _Picture, cells: Quadtree, window: Window, colour: int) -> None:
        box = cells.bounds and _on_canvas(cells.bounds, window).overlap(
            Rect(0, 0, window.width, window.height)
        )
        if not box:
            return
        # The universe holds the cells at the origin, so that moving them costs nothing.
        if not self._sampled or self._sampled[0] is not cells.nodes:
            self._sampled = cells.nodes, alone(Quadtree(cells.nodes), self._document.rule)
        size, shrink = window.scale
        (left, hidden_left), (top, hidden_top) = (
            divmod(window.left + box.x, size),
            divmod(window.top + box.y, size),
        )
        across, down = np.arange(box.width) + hidden_left, np.arange(box.height) + hidden_top
        columns, rows = int(across[-1]) // size + 1, int(down[-1]) // size + 1
        samples = self._sampled[1].sample(
            left - (cells.x >> shrink), top - (cells.y >> shrink), columns, rows, shrink
        )
        live = (samples != 0)[:, across // size][down // size]
        if size >= _SMALLEST_PARTED_CELL:
            live[down % size == 0] = live[:, across % size == 0] = False
        _part(picture, box)[live] = colour


def _on_canvas(cells: Rect, window: Window) -> Rect:
    """The pixels that show any of the cells. They may lie far off the canvas."""
    size, shrink = window.scale
    left, top = cells.x >> shrink, cells.y >> shrink
    right, bottom = ((cells.right - 1) >> shrink) + 1, ((cells.bottom - 1) >> shrink) + 1
    return Rect(
        left * size - window.left, top * size - window.top, (right - left) * size, (bottom - top) * size
    )


def _part(picture: _Picture, box: Rect) -> _Picture:
    seen = box.overlap(Rect(0, 0, picture.shape[1], picture.shape[0])) or Rect(0, 0, 0, 0)
    return picture[seen.y : seen.bottom, seen.x : seen.right]


def _outline(picture: _Picture, box: Rect, stroke: int, colour: int) -> None:
    for y in (box.y - stroke, box.bottom):
        _part(picture, Rect(box.x - stroke, y, box.width + 2 * stroke, stroke))[:] = colour
    for x in (box.x - stroke, box.right):
        _part(picture, Rect(x, box.y, stroke, box.height))[:] = colour
