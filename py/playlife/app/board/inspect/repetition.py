"""Finds whether a pattern repeats in place, and the generation at which it began to."""

from collections.abc import Generator
from typing import TypeVar

from playlife.engine import Simulation
from playlife.snapshot import Snapshot

LONGEST_PERIOD = 30
_SLICE_SECONDS = 0.002

Result = TypeVar("Result")
Search = Generator[float, None, Result]
"""Work for a `Job`. It yields 0, because its progress is unknown."""


def period_of(pattern: Snapshot) -> Search[int | None]:
    """After how many generations the same cells are in the same place, if within LONGEST_PERIOD."""
    trial = Simulation(pattern)
    for period in range(1, LONGEST_PERIOD + 1):
        yield from _advance(trial, 1)
        if trial.population == pattern.cells.population and trial.snapshot().cells == pattern.cells:
            return period
    return None


def first_repeating(start: Snapshot, period: int) -> Search[Snapshot]:
    """The first generation from `start` that recurs after `period`. The caller must know that one does."""

    def repeats(pattern: Snapshot) -> Search[bool]:
        return (yield from _after(pattern, period)).cells == pattern.cells

    if (yield from repeats(start)):
        return start
    # Double the stride until it reaches a generation that repeats, and then halve it.
    changing, stride = start, 1
    while not (yield from repeats(settled := (yield from _after(changing, stride)))):
        changing, stride = settled, stride * 2
    while stride := stride // 2:
        middle = yield from _after(changing, stride)
        if (yield from repeats(middle)):
            settled = middle
        else:
            changing = middle
    return settled


def _after(pattern: Snapshot, generations: int) -> Search[Snapshot]:
    trial = Simulation(pattern)
    yield from _advance(trial, generations)
    while not trial.snapshot_within(_SLICE_SECONDS):
        yield 0
    return trial.snapshot()


def _advance(trial: Simulation, generations: int) -> Search[None]:
    while generations:
        generations -= trial.advance_within(generations, _SLICE_SECONDS)
        yield 0
