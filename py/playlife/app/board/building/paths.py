"""Dotted lines along which the spaceships of a floating part will travel."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from playlife.app.board.context import BoardContext
from playlife.app.board.job import Job
from playlife.app.board.tools.tool_state import ToolState
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import Nodes
from playlife.render.painter import Pixels
from playlife.render.regions import on_canvas
from playlife.render.theme import Theme
from playlife.render.viewport import Window
from playlife.rules import Grid
from playlife.snapshot import Snapshot

if TYPE_CHECKING:
    from playlife.analysis.lanes import Lane

_DOT, _DOT_TO_DOT = 2, 7  # CSS pixels
_FARTHEST_PIXELS = 2**40


class Paths:
    """Finds and draws the paths of a floating pattern's spaceships. It is both a frame task and a layer.

    Paths are relative to the pattern's corner, so moving the pattern needs no new search.
    """

    def __init__(self, context: BoardContext, tool_state: ToolState) -> None:
        self._document, self._tool_state = context.document, tool_state
        self.lanes: list[Lane] = []
        self._job = Job(lambda: True)
        self._searched: Nodes | None = None

    @property
    def pending(self) -> bool:
        return self._job.pending or self._shape is not self._searched

    def tick(self) -> None:
        if self._shape is self._searched:
            self._job.tick()
            return
        self._searched, self.lanes = self._shape, []
        self._job.stop()
        if ghost := self._tool_state.ghost:
            self._job.start(self._find(ghost.cells))

    def scene(self) -> object:
        return self.lanes

    def paint(self, pixels: Pixels, window: Window, ratio: float, theme: Theme) -> None:
        ghost = self._tool_state.ghost
        if not (ghost and ghost.cells.bounds and self._shape is self._searched):
            return
        picture, corner = pixels.view(np.uint32)[..., 0], on_canvas(ghost.cells.bounds, window)
        if max(map(abs, corner)) > _FARTHEST_PIXELS:
            return
        cell, spacing, dot = 2**window.scale.zoom, _DOT_TO_DOT * ratio, round(_DOT * ratio)
        reach = math.hypot(window.width, window.height) / 2
        for lane in self.lanes:
            x, y = corner.x + lane.x * cell - dot / 2, corner.y + lane.y * cell - dot / 2
            to_middle = (window.width / 2 - x) * lane.dx + (window.height / 2 - y) * lane.dy
            steps = spacing * np.arange(max(0, (to_middle - reach) // spacing), (to_middle + reach) / spacing)
            xs, ys = np.rint(x + steps * lane.dx), np.rint(y + steps * lane.dy)
            seen = (xs >= 0) & (xs <= window.width - dot) & (ys >= 0) & (ys <= window.height - dot)
            for down, across in np.ndindex(dot, dot):
                picture[ys[seen].astype(np.intp) + down, xs[seen].astype(np.intp) + across] = theme.accent

    @property
    def _shape(self) -> Nodes | None:
        ghost = self._tool_state.ghost
        return ghost.cells.nodes if ghost else None

    def _find(self, cells: Quadtree) -> Iterator[float]:
        from playlife.analysis.lanes import lanes_of

        self.lanes = yield from lanes_of(Snapshot(cells, replace(self._document.rule, grid=Grid())))
