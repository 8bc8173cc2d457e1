"""Checks that nothing lies in the way of a growing pattern, by running it far ahead with HashLife."""

import math
from itertools import permutations

from playlife.analysis.leaps import Leaper, TooSlowError
from playlife.analysis.trajectory import Trajectory
from playlife.errors import PatternError
from playlife.quadtree.slices import Work

# HashLife's slices of work. A collision can start chaos that takes too long to leap through.
_MOST_SLICES = 20_000


def slowness_of(moves: set[tuple[int, int, int]]) -> int:
    """The most generations that things can take to meet, for each cell between them. Each is (period, dx, dy).

    One may go part of the way, and then send out another.
    """
    time = math.lcm(*(period for period, _, _ in moves))
    velocities = {(dx * time // period, dy * time // period) for period, dx, dy in moves}
    times = [time / max(abs(ax - bx), abs(ay - by)) for (ax, ay), (bx, by) in permutations(velocities, 2)]
    for (x, y), first, second in permutations(velocities, 3):
        ax, ay, bx, by = first[0] - x, first[1] - y, second[0] - x, second[1] - y
        if cross := abs(ax * by - ay * bx):  # Cramer's rule limits the time of each leg.
            times.append(time * (abs(ax) + abs(ay) + abs(bx) + abs(by)) / cross)
    return math.ceil(max(times, default=1))


def growth_lasts(trajectory: Trajectory, step: int, slowness: int, period: int) -> Work[bool]:
    """Whether the population keeps gaining the same every `step` generations, until all its parts have passed.

    Any two parts that approach each other must do so by at least one cell in `slowness` generations.
    Parts that stay near each other must go through all their phases within `period` generations.
    """
    now, counts = trajectory.now, trajectory.populations
    start = yield from trajectory.at(now)
    # Output can cross the pattern after the machine has crossed it, so allow for two crossings.
    horizon = now + 2 * (slowness * max((start.cells.bounds or (0,) * 4)[2:]) + period)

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
