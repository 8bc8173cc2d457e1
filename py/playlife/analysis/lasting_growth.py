"""Checks that nothing lies in the way of a growing pattern, by running it far ahead with HashLife."""

import math

from playlife.analysis.leaps import Leaper, TooSlowError
from playlife.analysis.trajectory import Trajectory
from playlife.errors import PatternError
from playlife.quadtree.slices import Work

# HashLife's slices of work. A collision can start chaos that takes too long to leap through.
_MOST_SLICES = 20_000


def growth_lasts(trajectory: Trajectory, step: int, slowness: int) -> Work[bool]:
    """Whether the population keeps gaining the same every `step` generations, until all its parts have passed.

    Any two parts that approach each other must do so by at least one cell in `slowness` generations.
    """
    now, counts = trajectory.now, trajectory.populations
    start = yield from trajectory.at(now)
    # Output can cross the pattern after the machine has crossed it, so allow for two crossings.
    horizon = now + 2 * slowness * max((start.cells.bounds or (0,) * 4)[2:])

    def forecast(generation: int) -> int:
        laps, phase = divmod(generation - now - 1, step)
        last = now + 1 + phase - step
        return counts[last] + (laps + 1) * (counts[last] - counts[last - step])

    reached = now
    try:
        leaper = Leaper(trajectory, start, _MOST_SLICES)
        while reached < horizon:
            # A power of two is HashLife's quickest leap. This one does not go far past a collision.
            target = reached + 2 ** (reached.bit_length() - 2)
            if (yield from leaper.population_at(target)) != forecast(target):
                trajectory.no_growth_until = reached
                return False
            reached = target
    except (PatternError, TooSlowError):
        trajectory.no_growth_until = math.inf
        return False
    return True
