"""Tracks every cell that has ever been alive, exactly, even when the board skips generations."""

import time
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from playlife.engine.simulation import Simulation
from playlife.errors import MEMORY_BUDGET
from playlife.quadtree.nodes import Leaves, occupied, with_planes
from playlife.rules.circuits import planes_for
from playlife.rules.multistate import WithEverAlive
from playlife.snapshot import Snapshot


class EverAliveTracker:
    """Marks the cells that have been alive, by running its own copy of the pattern, which catches up in slices.

    Usually the copy runs under `WithEverAlive`, which does the marking. If the rule has no gates or no spare plane,
    the copy runs unchanged, and each of its generations is merged into the marks.
    """

    def __init__(self, pattern: Snapshot) -> None:
        self._marks = Simulation(Snapshot(), memory_budget=MEMORY_BUDGET // 4)
        self._runner = self._marks
        self.rebase(pattern)

    @property
    def generation(self) -> int:
        return self._runner.generation

    @property
    def count(self) -> int:
        return self._marks.population

    def catch_up(self, generation: int, seconds: float) -> bool:
        """Work towards a generation for that long, and return whether it is reached."""
        if self._runner is self._marks:
            self._marks.advance_within(generation - self.generation, seconds)
            return self.generation == generation
        deadline, marks = time.perf_counter() + seconds, self._marks.snapshot().cells
        while self.generation < generation:
            self._runner.advance_within(1, seconds)
            marks = marks.merged(self._runner.snapshot().cells, _either)
            if time.perf_counter() >= deadline:
                break
        self._marks.restore(Snapshot(marks))
        return self.generation == generation

    def rebase(self, pattern: Snapshot) -> None:
        """Go on from that pattern, keeping the marks made so far."""
        planes, earlier = planes_for(pattern.rule.states), self._marks.snapshot().cells
        if planes == 8 or not pattern.rule.traits.gates:
            self._runner = Simulation(pattern, memory_budget=MEMORY_BUDGET // 4)
            self._marks.restore(Snapshot(pattern.cells.merged(earlier, _either)))
            return
        cells = pattern.cells.merged(
            earlier, lambda a, b: np.concatenate([with_planes(a, planes), _either(a, b)], 1)
        )
        transition = WithEverAlive(pattern.rule.transition)
        self._marks.restore(Snapshot(cells, replace(pattern.rule, transition=transition), pattern.generation))
        self._runner = self._marks

    def sample(self, left: int, top: int, width: int, height: int, shrink: int) -> NDArray[np.uint8]:
        """As `Simulation.sample`: not zero wherever a cell has been."""
        return self._marks.sample(left, top, width, height, shrink)


def _either(first: Leaves, second: Leaves) -> Leaves:
    return occupied(first | second)
