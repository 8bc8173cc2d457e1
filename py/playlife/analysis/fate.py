"""Finds what becomes of a pattern. The population suggests a period, and comparing cells confirms it."""

import math
from dataclasses import replace

import numpy as np

from playlife.analysis.aperiodic import aperiodic_until
from playlife.analysis.clusters import Numbers
from playlife.analysis.fate_result import Fate
from playlife.analysis.growing import growing
from playlife.analysis.history_rules import walls_of, without_marks
from playlife.analysis.repeating import repeating
from playlife.analysis.running import after
from playlife.analysis.settling import settling
from playlife.analysis.trajectory import Trajectory, as_numbers
from playlife.engine.bitmaps import advanced
from playlife.errors import MemoryBudgetError
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import Work, finish
from playlife.rules import ParsedRule
from playlife.snapshot import Snapshot

LIMIT = 60_000
"""The default number of generations to run. It is enough for every methuselah in the Lexicon."""

_FIRST_LOOK = 16
_FARTHEST_SPREAD = 512  # In a rule where every pattern explodes, watch it spread by this many cells.
_WORK = 2 * 10**9  # Give up when the populations of all generations sum to more than this.
_WORK_BEFORE_SAMPLING = 10**8  # At this sum, see whether samples can show that the rest is in vain.


def fate_of(pattern: Snapshot, limit: int = LIMIT) -> Work[Fate]:
    walls, pattern = walls_of(pattern).population, without_marks(pattern)
    if pattern.cells.population == walls:
        return Fate("empty")
    brief = max(_FARTHEST_SPREAD // pattern.rule.traits.reach, 2)
    trajectory = Trajectory(pattern, brief if brief < limit and _explodes(pattern.rule) else limit)
    try:
        return (yield from watch(trajectory, walls, _WORK_BEFORE_SAMPLING))
    except MemoryBudgetError:
        if not trajectory.now:
            raise
        return Fate("unknown", generation=trajectory.now)


def _explodes(rule: ParsedRule) -> bool:
    """Whether a lone cell gives birth on all four sides. Then so do the outermost cells of any pattern, for ever."""
    if rule.grid.kind or rule.file or rule.traits.phases > 1:
        return False
    lone = advanced(Snapshot(Quadtree.from_cells([(0, 0)]), rule), 1)
    box = finish(after(lone, 1 - lone.generation)).cells.bounds
    return bool(box and max(box.x, box.y) < 0 and min(box.right, box.bottom) > 1)


def watch(trajectory: Trajectory, walls: int, sample_at: float = math.inf) -> Work[Fate]:
    """Run a new trajectory until its fate is known, or it reaches its limit.

    `walls` cells never change. Once the populations sum to `sample_at`, it tries to skip the rest of the run.
    """
    pattern, limit, look_at, work = trajectory.start, trajectory.limit, _FIRST_LOOK, 0
    while True:
        work += trajectory.extend(min(look_at, limit))
        if trajectory.populations[-1] == walls:
            return Fate("dies", generation=pattern.generation + trajectory.populations.index(walls))
        last = trajectory.now >= limit or (work > _WORK and trajectory.now >= _FIRST_LOOK)
        if last or trajectory.now == look_at:
            look_at += look_at // 2
            if fate := (yield from _judge(trajectory, walls)):
                return fate
        if last:
            return Fate("unknown", generation=trajectory.now)
        if work >= sample_at:
            sample_at = math.inf
            if generation := (yield from aperiodic_until(trajectory, _WORK, walls)):
                return Fate("unknown", generation=generation)
        yield trajectory.progress


def _judge(trajectory: Trajectory, walls: int) -> Work[Fate | None]:
    counts = as_numbers(trajectory.populations)
    # A rule whose background alternates can only repeat after an even number of generations.
    step = math.lcm(period_of_gains(counts[trajectory.now // 2 :]), trajectory.rule.traits.phases)
    if not 0 < step <= trajectory.now:
        return None
    gains = counts[step:] - counts[:-step]
    if gains[-step:].any():
        return (yield from growing(trajectory, step)) if gains[-step:].min() > 0 else None
    steady = int(np.flatnonzero(gains)[-1]) + 1 if gains.any() else 0
    fate = None if steady else (yield from repeating(trajectory, 0, step))
    fate = fate or (yield from settling(trajectory, steady, step))
    final = trajectory.populations[steady:]
    return fate and replace(fate, populations=(min(final) - walls, max(final) - walls))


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
