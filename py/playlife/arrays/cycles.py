"""Finds where boards repeat, by Brent's method. It compares whole boards, and keeps no history."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.arrays.stepper import Cells, Numbers, Stepper, are_equal

FIRST_ROUND = 32
SHORT_RUN = 512
"""A run of up to this many generations is not worth watching for a cycle."""
_STRIDES = (64, 8, 1)  # All but the last are even, so that every board keeps the same background.


class Round(NamedTuple):
    """Boards that are at the same generation, with their periods, or 0 where none is known."""

    places: NDArray[np.intp]
    generation: int
    cells: Cells
    periods: Numbers


def advance(stepper: Stepper, cells: Cells, generations: int) -> Cells:
    """The cells after so many generations. A board that repeats skips its whole cycles."""
    if generations <= SHORT_RUN:
        return stepper.advance(cells, 0, generations)
    result = np.empty_like(cells)
    for found in _rounds(stepper, cells, generations):
        left = generations - found.generation
        for period in set(found.periods.tolist()):
            chosen = found.periods == period
            count = left % period if period else 0
            result[found.places[chosen]] = stepper.advance(found.cells[chosen], found.generation, count)
    return result


def lifespans(stepper: Stepper, cells: Cells, limit: int) -> tuple[Numbers, Numbers]:
    """The generation at which each board's cycle starts, and its period. (limit, 0) if it has not repeated by then."""
    periods = np.zeros(len(cells), np.int64)
    for found in _rounds(stepper, cells, limit):
        periods[found.places] = found.periods
        if not found.periods.any():
            # A board that has repeated by the limit is in its cycle now, so it comes back within as long again.
            periods[found.places] = stepper.find_periods(found.cells, limit, limit)[0]
    starts, cycling = np.zeros(len(cells), np.int64), periods > 0
    starts[cycling] = _cycle_starts(stepper, cells[cycling], periods[cycling])
    late = ~cycling | (starts + periods > limit)
    if late.any():
        starts[late], periods[late] = limit, 0
    return starts, periods


def _rounds(stepper: Stepper, cells: Cells, last: int) -> Iterator[Round]:
    """Yields boards as they are found to be in a cycle, and then all the rest at generation `last`."""
    places, generation = np.arange(len(cells)), 0
    while generation < last and len(places):
        count = min(max(FIRST_ROUND, generation // 2), last - generation)
        periods, later = stepper.find_periods(cells, generation, count)
        cycling = periods > 0
        if cycling.any():
            yield Round(places[cycling], generation, cells[cycling], periods[cycling])
        places, cells, generation = places[~cycling], later[~cycling], generation + count
    if len(places):
        yield Round(places, last, cells, np.zeros(len(places), np.int64))


def _cycle_starts(stepper: Stepper, cells: Cells, periods: Numbers) -> Numbers:
    """Runs each board beside a copy that is one period ahead. They first agree where the cycle starts."""
    pairs = np.stack([cells, cells], axis=1)
    for period in set(periods.tolist()):
        pairs[periods == period, 1] = stepper.advance(cells[periods == period], 0, period)
    differing = np.flatnonzero(~are_equal(pairs[:, 0], pairs[:, 1]))
    starts = np.zeros(len(cells), np.int64)
    # Each pass moves a pair on for as long as it still differs, in shorter strides than the pass before.
    for stride in _STRIDES:
        places = differing
        while len(places):
            both = pairs[places].reshape(-1, *cells.shape[1:])
            later = stepper.advance(both, int(starts[places[0]]), stride).reshape(-1, *pairs.shape[1:])
            differs = ~are_equal(later[:, 0], later[:, 1])
            places = places[differs]
            pairs[places] = later[differs]
            starts[places] += stride
    starts[differing] += 1
    return starts
