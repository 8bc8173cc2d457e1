"""Long work, written as a generator that pauses every few milliseconds so that the caller can stay responsive."""

import time
from collections.abc import Callable, Generator, Iterator
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Result = TypeVar("Result")
Work = Generator[Any, None, Result]
"""Yields after each slice and returns its result. If it knows the share done, from 0 to 1, it yields that."""

BATCH = 2**15
"""Rows handled at a time. This also keeps a large level from being held twice over."""


class Stepper(Generic[Result]):
    """Runs work one slice at a time, for a caller that has something to do between slices."""

    progress: float
    """What the latest slice yielded."""
    result: Result
    """Set once `step` has returned False."""

    def __init__(self, work: Work[Result]) -> None:
        self._work = work

    def step(self) -> bool:
        """Do one slice, and return whether there is more to do."""
        try:
            self.progress = next(self._work)
        except StopIteration as end:
            self.result = end.value
            return False
        return True


def finish(work: Work[Result]) -> Result:
    """Run the work to its end, and return its result."""
    stepper = Stepper(work)
    while stepper.step():
        pass
    return stepper.result


def finish_within(work: Work[Result], seconds: float) -> Result | None:
    """Like `finish`, but return None if the time runs out first."""
    stepper, deadline = Stepper(work), time.perf_counter() + seconds
    while time.perf_counter() < deadline:
        if not stepper.step():
            return stepper.result
    return None


def batches(count: int) -> Iterator[slice]:
    return (slice(start, min(start + BATCH, count)) for start in range(0, count, BATCH))


def is_large(rows: int) -> bool:
    return rows > BATCH


def pause(rows: int) -> Work[None]:
    """Yield once if there are many rows. Small work never pauses, so it finishes in its first slice."""
    if is_large(rows):
        yield


def changing(
    change: Callable[[NDArray[Any]], NDArray[Any]],
    rows: NDArray[Any],
    check: Callable[[int], None] = lambda _: None,
) -> Work[NDArray[Any]]:
    """Compute `change(rows)` in batches. `check` is called with the result's size in bytes before it is allocated."""
    first = change(rows[:BATCH])
    check(len(rows) * first[:1].nbytes)
    if not is_large(len(rows)):
        return first
    changed = np.empty((len(rows), *first.shape[1:]), first.dtype)
    for batch in batches(len(rows)):
        changed[batch] = change(rows[batch]) if batch.start else first
        yield
    return changed
