"""Checks that nothing lies in the way of a growing pattern, by running it far ahead with HashLife."""

import math

from playlife.analysis.trajectory import Trajectory
from playlife.engine import Simulation
from playlife.errors import MEMORY_BUDGET, PatternError
from playlife.quadtree.slices import Work

_MOST_SLICES = (
    20_000  # HashLife's slices of work. A collision can start chaos that takes too long to leap through.
)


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

    reached, slices = now, 0
    try:
        ahead = Simulation(start, algorithm="hashlife", memory_budget=MEMORY_BUDGET // 4)
        while reached < horizon:
            # A power of two is HashLife's quickest leap. This one does not go far past a collision.
            target = reached + 2 ** (reached.bit_length() - 2)
            while left := trajectory.start.generation + target - ahead.generation:
                if (slices := slices + 1) > _MOST_SLICES:
                    trajectory.no_growth_until = math.inf
                    return False
                ahead.advance_within(left, 0)
                yield trajectory.progress
            if ahead.population != forecast(target):
                trajectory.no_growth_until = reached
                return False
            reached = target
    except PatternError:  # HashLife cannot run the rule, or has run out of memory.
        trajectory.no_growth_until = math.inf
        return False
    return True
