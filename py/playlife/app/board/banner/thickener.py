"""Thickens a flying message when zoomed out. Only a fifth of its cells are alive, so it would look faint."""

import numpy as np

from playlife.app.board.context import BoardContext
from playlife.quadtree import Quadtree
from playlife.render.painter import Area, Shades
from playlife.render.theme import Theme

_SMALLEST_TRUE_CELL = 2  # CSS pixels


class FleetThickener:
    """A shader that thickens the ships of `fleet` while cells are too small to make out."""

    def __init__(self, context: BoardContext) -> None:
        self._document, self._viewport = context.document, context.viewport
        self.fleet = Quadtree.from_cells([])
        context.screen.painter.shaders.insert(0, self)  # First, so that it sees the cells and not their ages.

    def scene(self) -> bool:
        if self._viewport.cell_size >= _SMALLEST_TRUE_CELL:
            return False
        # A ship has 9 or 12 cells. Check the population first, since the timeline may need a snapshot.
        if self._document.universe.population not in (self.fleet.population, self.fleet.population // 9 * 12):
            return False
        timeline = self._document.timeline()
        return not timeline.edited_on_the_way and timeline.start.cells == self.fleet

    def shade(self, shades: Shades, area: Area, theme: Theme) -> Shades:
        if not self.scene():
            return shades
        values = shades.values
        if area.shrink:
            return shades._replace(values=np.where(values, np.uint8(255), values))
        around = np.pad(values, 1)
        across = np.maximum(np.maximum(around[:, :-2], around[:, 2:]), around[:, 1:-1])
        nearest = np.maximum(np.maximum(across[:-2], across[2:]), across[1:-1])
        return shades._replace(values=np.where(values, values, nearest))
