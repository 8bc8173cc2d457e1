"""Naming the object under the pointer. The analysis loads only when a live cell is found there."""

import numpy as np

from playlife.app.board.context import BoardContext
from playlife.app.messages.inspect import ObjectNamed, Pointer, Thing
from playlife.quadtree.slices import Work
from playlife.render.viewport import Cell

_REACH = {"mouse": 6, "hold": 18, "cursor": 0}  # CSS pixels, and at least one cell.


class Pointing:
    """Finds the object at a point of the canvas, and sends its name to the page."""

    def __init__(self, context: BoardContext) -> None:
        self._channel, self._document, self._viewport = context.channel, context.document, context.viewport
        self._job = context.new_job()

    def ask(self, x: float, y: float, by: Pointer) -> None:
        self._job.start(self._answer(x, y, by))

    def _answer(self, x: float, y: float, by: Pointer) -> Work[None]:
        found = None
        if cell := self._nearest(self._viewport.cell_at(x, y), _REACH[by]):
            from playlife.app.board.inspect.surroundings import object_at

            found = yield from object_at(self._document.universe, self._document.rule, cell)
        self._channel.send(ObjectNamed(x=x, y=y, by=by, thing=found or Thing(name="", kind="", period="")))

    def _nearest(self, cell: Cell, pixels: int) -> Cell | None:
        """Return the nearest live cell within `pixels`, or None.

        When zoomed out, find the nearest occupied sample, and then descend into it one zoom level at a time.
        """
        size, shrink = self._viewport.window.scale
        reach = max(1, round(pixels * self._viewport.ratio / size))
        left, top, side = (cell[0] >> shrink) - reach, (cell[1] >> shrink) - reach, 2 * reach + 1
        for level in range(shrink, -1, -1):
            live = np.argwhere(self._document.universe.sample(left, top, side, side, level))
            if not len(live):
                return None
            row, column = live[((live - side // 2) ** 2).sum(axis=1).argmin()].tolist()
            cell = left + column, top + row
            left, top, side = 2 * cell[0], 2 * cell[1], 2
        return cell
