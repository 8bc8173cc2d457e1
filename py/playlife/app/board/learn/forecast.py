"""The next generation of a part of a universe, from the engine, without disturbing that universe."""

import numpy as np
from numpy.typing import NDArray

from playlife.engine import Simulation
from playlife.quadtree import Quadtree, Rect
from playlife.render.regions import grown
from playlife.rules import ParsedRule
from playlife.snapshot import Snapshot

States = NDArray[np.uint8]


class Forecast:
    """Computes the next generation of any area. It is valid until the universe changes."""

    def __init__(self, universe: Simulation, rule: ParsedRule) -> None:
        self.universe, self.rule = universe, rule
        self._whole: Simulation | None = None

    def now(self, area: Rect) -> States:
        return self.universe.sample(*area, 0).copy()

    def next(self, area: Rect) -> States:
        if self.rule.grid.kind:  # An edge may be joined to any other, so the whole grid is stepped.
            self._whole = self._whole or _stepped(self.universe.snapshot())
            return self._whole.sample(*area, 0).copy()
        reach = self.rule.traits.reach
        x = int(self.rule.points_up(area.x, area.y))  # Near the origin, with every triangle the same way up.
        cells = Quadtree.from_array(self.now(grown(area, reach)), x - reach, -reach)
        ahead = _stepped(Snapshot(cells, self.rule, self.universe.generation))
        return ahead.sample(x, 0, area.width, area.height, 0)


def _stepped(pattern: Snapshot) -> Simulation:
    universe = Simulation(pattern)
    universe.advance(1)
    return universe
