"""Every cell that has ever been alive, exact however fast time goes."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.engine.universe import Universe
from playlife.errors import MEMORY_BUDGET
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import Leaves, occupied, with_planes
from playlife.rules.circuits import Remembering


class Envelope:
    """A second universe, whose rule remembers. It runs behind the first and catches up with it."""

    def __init__(self, pattern: Pattern) -> None:
        self._universe = Universe(Pattern(), memory_budget=MEMORY_BUDGET // 4)
        self.rebase(pattern)

    @property
    def generation(self) -> int:
        return self._universe.generation

    @property
    def count(self) -> int:
        return self._universe.population

    def catch_up(self, generation: int, seconds: float) -> bool:
        """Work towards a generation for that long, and give whether it is reached."""
        self._universe.advance_within(generation - self.generation, seconds)
        return self.generation == generation

    def rebase(self, pattern: Pattern) -> None:
        """Go on from that pattern, keeping the marks made so far."""
        planes = (pattern.rule.states - 1).bit_length()

        def marked(cells: Leaves, earlier: Leaves) -> Leaves:
            return np.concatenate([with_planes(cells, planes), occupied(cells | earlier)], axis=1)

        cells: Quadtree = pattern.cells.merged(self._universe.snapshot().cells, marked)
        transition: Any = Remembering(pattern.rule.transition)
        self._universe.restore(
            Pattern(cells, replace(pattern.rule, transition=transition), pattern.generation)
        )

    def sample(self, left: int, top: int, width: int, height: int, shrink: int) -> NDArray[np.uint8]:
        """As `Universe.sample`: not zero wherever a cell has been."""
        return self._universe.sample(left, top, width, height, shrink)
