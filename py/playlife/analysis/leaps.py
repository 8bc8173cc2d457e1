"""Looks far ahead with HashLife, and gives up where that is slow."""

from playlife.analysis.running import copy_of
from playlife.analysis.trajectory import Trajectory
from playlife.quadtree.slices import Work
from playlife.snapshot import Snapshot


class TooSlowError(Exception):
    """HashLife has used up its slices, as it does on chaos."""


class Leaper:
    """Runs on from a trajectory's latest generation. Generations count as the trajectory's do.

    Its effort is counted in slices, not seconds, so that the answers are the same on every machine.
    It raises PatternError if HashLife cannot run the rule, or runs out of memory.
    """

    def __init__(self, trajectory: Trajectory, latest: Snapshot, slices: int) -> None:
        self._trajectory, self._simulation = trajectory, copy_of(latest, "hashlife")
        self.slices_left = slices

    @property
    def now(self) -> int:
        return self._simulation.generation - self._trajectory.start.generation

    def population_at(self, generation: int) -> Work[int]:
        """Run to that generation, which must not have passed."""
        while left := generation - self.now:
            if self.slices_left <= 0:
                raise TooSlowError
            self.slices_left -= 1
            self._simulation.advance_within(left, 0)
            yield self._trajectory.progress
        return self._simulation.population

    def snapshot(self) -> Snapshot:
        return self._simulation.snapshot()
