"""Finds what becomes of a pattern. The population suggests a period, and comparing cells confirms it."""

import math

import numpy as np

from playlife.analysis.clusters import Numbers
from playlife.analysis.fate_result import Fate
from playlife.analysis.growing import growing
from playlife.analysis.history_rules import walls_of, without_marks
from playlife.analysis.repeating import repeating
from playlife.analysis.settling import settling
from playlife.analysis.trajectory import Trajectory
from playlife.quadtree.slices import Work
from playlife.snapshot import Snapshot

LIMIT = 60_000
"""The default number of generations to run. It is enough for every methuselah in the Lexicon."""

_FIRST_LOOK = 16
_WORK = 2 * 10**9  # Give up when the populations of all generations sum to more than this.


def fate_of(pattern: Snapshot, limit: int = LIMIT) -> Work[Fate]:
    walls, pattern = walls_of(pattern).population, without_marks(pattern)
    if pattern.cells.population == walls:
        return Fate("empty")
    trajectory, look_at, work = Trajectory(pattern, limit), _FIRST_LOOK, 0
    while True:
        work += trajectory.extend(min(look_at, limit))
        if trajectory.populations[-1] == walls:
            return Fate("dies", generation=pattern.generation + trajectory.populations.index(walls))
        last = trajectory.now >= limit or (work > _WORK and trajectory.now >= _FIRST_LOOK)
        if last or trajectory.now == look_at:
            look_at += look_at // 2
            if fate := (yield from _judge(trajectory)):
                return fate
        if last:
            return Fate("unknown", generation=trajectory.now)
        yield trajectory.progress


def _judge(trajectory: Trajectory) -> Work[Fate | None]:
    counts = np.array([count % 2**62 for count in trajectory.populations], np.int64)
    # A rule whose background alternates can only repeat after an even number of generations.
    step = math.lcm(period_of_gains(counts[trajectory.now // 2 :]), trajectory.rule.traits.phases)
    if not 0 < step <= trajectory.now:
        return None
    gains = counts[step:] - counts[:-step]
    if gains[-step:].any():
        return (yield from growing(trajectory, step)) if gains[-step:].min() > 0 else None
    steady = int(np.flatnonzero(gains)[-1]) + 1 if gains.any() else 0
    if not steady and (fate := (yield from repeating(trajectory, 0, step))):
        return fate
    return (yield from settling(trajectory, steady, step))


def period_of_gains(counts: Numbers) -> int:
    """Return the shortest period over which the counts change by fixed amounts, three times in a row, or 0.

    Each phase may gain a different amount, because the spaceships in a stream change size together.
    """
    periods = np.arange(1, (len(counts) - 1) // 3 + 1)
    for end in range(len(counts) - 1, len(counts) * 2 // 3, -(len(counts) // 97 + 1)):
        periods = periods[counts[end] - 2 * counts[end - periods] + counts[end - 2 * periods] == 0]
    for period in map(int, periods):
        gains = counts[period:] - counts[:-period]
        if np.array_equal(gains[period:], gains[:-period]):
            return period
    return 0
