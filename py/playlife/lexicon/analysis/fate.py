"""What becomes of a pattern. Its population hints at a period, and its cells must then bear that out."""

import math
from itertools import pairwise

import numpy as np

from playlife.lexicon.analysis import Work
from playlife.lexicon.analysis.clusters import Numbers
from playlife.lexicon.analysis.course import Course
from playlife.lexicon.analysis.findings import Fate
from playlife.lexicon.analysis.growing import growing
from playlife.lexicon.analysis.repeating import repeating
from playlife.lexicon.analysis.settling import settling
from playlife.pattern import Pattern
from playlife.rules.circuits import circuits_for

LIMIT = 60_000
"""Generations: enough for every methuselah in the Lexicon to settle and be seen to."""

_FIRST_LOOK = 16
_WORK = 4 * 10**9  # The sum of the populations, after which a large pattern is given up on.


def fate_of(pattern: Pattern, limit: int = LIMIT) -> Work[Fate]:
    if not pattern.cells.population:
        return Fate("empty")
    course, look_at, work = Course(pattern, limit), _FIRST_LOOK, 0
    while True:
        work += course.extend(min(look_at, limit))
        if not course.populations[-1]:
            return Fate("dies", generation=pattern.generation + course.populations.index(0))
        last = course.now >= limit or (work > _WORK and course.now >= _FIRST_LOOK)
        if last or course.now == look_at:
            look_at += look_at // 2
            if fate := (yield from _judge(course)):
                return fate
        if last:
            return Fate("unknown", generation=course.now)
        yield course.progress


def _judge(course: Course) -> Work[Fate | None]:
    counts = course.populations
    changes = np.array([(after - before) % 2**63 for before, after in pairwise(counts)], np.int64)
    # A rule whose background alternates can only repeat after an even number of generations.
    step = math.lcm(_period(changes[len(changes) // 2 :]), max(len(circuits_for(course.rule.transition)), 1))
    if not 0 < step <= course.now or counts[-1] < counts[-1 - step]:
        return None
    if counts[-1] > counts[-1 - step]:
        return (yield from growing(course, step))
    irregular = np.flatnonzero(changes[step:] != changes[:-step])
    steady = int(irregular[-1]) + 1 if len(irregular) else 0
    if not steady and (fate := (yield from repeating(course, 0, step))):
        return fate
    return (yield from settling(course, steady, step))


def _period(changes: Numbers) -> int:
    """The shortest period of a series that holds at least three of them, or 0."""
    text, size = changes.tobytes(), changes.itemsize
    opening, at = text[: len(changes) * 2 // 3 * size], 0
    while (at := text.find(opening, at + 1)) > 0:
        if at % size == 0 and text[at:] == text[:-at]:
            return at // size
    return 0
