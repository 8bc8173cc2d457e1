"""Runs a copy of a pattern for analysis."""

from functools import cached_property

import numpy as np

from playlife.analysis.clusters import Numbers
from playlife.analysis.objects import Piece, Splitter, has_objects
from playlife.analysis.running import advancing, copy_of, snapshotting
from playlife.engine import Simulation
from playlife.quadtree.slices import Stepper, Work
from playlife.snapshot import Snapshot


def as_numbers(populations: list[int]) -> Numbers:
    """Populations as an array. Only the low bits of a huge one are kept, which is enough to compare them."""
    return np.array(
        [count % 2**62 for count in populations] if max(populations) >> 62 else populations, np.int64
    )


class Trajectory:
    """Runs a pattern, records its population in every generation, and gives its cells at any generation.

    Generations count from `start`. `limit` is used only to report progress.
    """

    def __init__(self, start: Snapshot, limit: int) -> None:
        self.start, self.rule, self.limit = start, start.rule, limit
        self.populations = [start.cells.population]
        self.no_growth_until: float = 0
        """Growth is not tested again before this generation, because an earlier test saw trouble ahead."""
        self.no_machine_until = 0
        """Likewise for the slow search for a gun or puffer, because an earlier one found none."""
        self._splitter = Splitter(self.rule) if has_objects(self.rule) else None

    @cached_property
    def _runner(self) -> Simulation:
        """Stays at generation `now`."""
        return copy_of(self.start)

    @cached_property
    def _probe(self) -> Simulation:
        """Goes to whichever generation `at` is asked for."""
        return copy_of(self.start)

    @property
    def now(self) -> int:
        return len(self.populations) - 1

    @property
    def progress(self) -> float:
        return self.now / self.limit

    def extend(self, target: int) -> int:
        """Run for one time slice towards generation `target`. Returns the sum of the new populations."""
        counts = self._runner.trace(target - self.now)
        self.populations += counts
        return sum(counts)

    def at(self, generation: int) -> Work[Snapshot]:
        if not generation:
            return self.start
        if generation == self.now:
            return (yield from snapshotting(self._runner, self.progress))
        target, probe = self.start.generation + generation, self._probe
        if 0 < self.now < generation and not self._runner.generation <= probe.generation <= target:
            probe.restore(self._runner.snapshot())
        elif probe.generation > target:
            probe.restore(self.start)
        yield from advancing(probe, target, self.progress)
        return (yield from snapshotting(probe, self.progress))

    def pieces(self, generation: int, most_cells: int) -> Work[list[Piece]]:
        """Split that generation into pieces. Returns none if the rule has no objects, or there are too many cells."""
        if not self._splitter or self.populations[-1] > most_cells // 2:
            return []
        splitting = Stepper(self._splitter.split((yield from self.at(generation))))
        while splitting.step():
            yield self.progress
        return splitting.result
