"""Shows from samples that a large pattern's population will have no period, so that it need not be counted in
every generation.

If the population has a period, it gains the same over each multiple of it. The multiples are tried by baby steps
and giant steps: the population is counted in every generation of one short window, and much later in every
`stride` generations. A distance between the two stays possible only if the gains over it repeat.
"""

import numpy as np

from playlife.analysis.clusters import Numbers
from playlife.analysis.leaps import Leaper, TooSlowError
from playlife.analysis.trajectory import Trajectory, as_numbers
from playlife.errors import PatternError
from playlife.quadtree.slices import Work

_STRIDES = 32  # The length of the window.
# Gains vary as the objects in a pattern's output change size. Every period up to 24 strides divides one of these.
_GAIN_PERIODS = range(13, 25)
_EARLIEST = 2048  # A window before this generation would save too little.

# HashLife may use this many slices, and one more for each so many cell-generations that it skips.
_FIRST_SLICES, _WORK_A_SLICE = 200, 10**6


def aperiodic_until(trajectory: Trajectory, most_work: int, walls: int) -> Work[int | None]:
    """Return a generation by which the pattern neither dies nor gets a period, or None if it may.

    That generation is the limit, or one by which the populations sum to about `most_work`.
    """
    try:
        leaper = Leaper(trajectory, (yield from trajectory.at(trajectory.now)), _FIRST_SLICES)
        middle = yield from _to_the_middle(trajectory, leaper, most_work)
        if middle is None or (yield from _may_have_period(trajectory, leaper, middle)):
            return None
        last = min(2 * middle + 1, trajectory.limit)
        return None if (yield from leaper.population_at(max(last, leaper.now))) == walls else last
    except (PatternError, TooSlowError):
        return None


def _to_the_middle(trajectory: Trajectory, leaper: Leaper, most_work: int) -> Work[int | None]:
    """Leap half-way to the end of the watch. A period must hold from there, or `fate` would not accept it.

    Returns that generation, or None if leaping there is of no use.
    """
    now, work, count = trajectory.now, sum(trajectory.populations), trajectory.populations[-1]
    while now < trajectory.limit // 2 and work + now * count < most_work:
        leap = min(1 << max(now.bit_length() - 3, 0), trajectory.limit // 2 - now)
        leaper.slices_left += leap * count // _WORK_A_SLICE
        now += leap
        count = yield from leaper.population_at(now)
        work += leap * count
    leaper.slices_left += min(now * count, most_work) // _WORK_A_SLICE
    return now if now > max(trajectory.now, _EARLIEST) else None


def _may_have_period(trajectory: Trajectory, leaper: Leaper, middle: int) -> Work[bool]:
    """Whether the population may have a period of up to a third of `middle`, from that generation on."""
    stride = (
        1 << (middle.bit_length() - 1) // 2 - 2
    )  # From 8 up, and the window is under a sixth of `middle`.
    window = Trajectory(leaper.snapshot(), _STRIDES * stride)
    while window.now < window.limit:
        window.extend(window.limit)
        yield trajectory.progress
    # Every such period has a multiple between a sixth and a third of `middle`.
    first, last = middle // 6 // stride, middle // 3 // stride + 1
    samples = []
    for index in range(first, last + _STRIDES):
        samples.append((yield from leaper.population_at(middle + index * stride)))
    for index, offset in _matches(as_numbers(window.populations[:-1]), as_numbers(samples)):
        # A population can repeat for a while by chance, so check the distance once more.
        distance, count = (first + index) * stride - offset, window.populations[offset]
        reached = middle + offset + 3 * distance
        if (yield from leaper.population_at(reached)) == count + 3 * (samples[index] - count):
            return True
    return False


def _matches(window: Numbers, samples: Numbers) -> list[tuple[int, int]]:
    """Each (index of a sample, offset in the window) from which the gains repeat, the nearest pair first."""
    later, found = samples[np.arange(len(samples) + 1 - _STRIDES)[:, None] + np.arange(_STRIDES)], []
    for offset, earlier in enumerate(window.reshape(_STRIDES, -1).T):
        gains = later - earlier
        repeats = [(gains[:, period:] == gains[:, :-period]).all(axis=1) for period in _GAIN_PERIODS]
        found += [(index, offset) for index in np.flatnonzero(np.any(repeats, axis=0)).tolist()]
    return sorted(found, key=lambda pair: (pair[0], -pair[1]))
