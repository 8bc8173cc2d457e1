"""Long work as a generator that pauses every few milliseconds, so that the worker can answer Pause meanwhile."""

from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Result = TypeVar("Result")
Sliced = Generator[None, None, Result]

BATCH = 2**15
"""Rows handled at a time. This also keeps a large level from being held twice over."""


def finished(work: Generator[Any, None, Result]) -> Result:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result


def batches(count: int) -> Iterator[slice]:
    return (slice(start, min(start + BATCH, count)) for start in range(0, count, BATCH))


def is_large(rows: int) -> bool:
    return rows > BATCH


def pause(rows: int) -> Sliced[None]:
    """Within work on so many rows. Small work never pauses, so it is done in its first slice."""
    if is_large(rows):
        yield


def changing(
    change: Callable[[NDArray[Any]], NDArray[Any]],
    rows: NDArray[Any],
    check: Callable[[int], None] = lambda _: None,
) -> Sliced[NDArray[Any]]:
    """`change(rows)`, which gives a row for each. `check` is told the result's bytes before they are taken."""
    first = change(rows[:BATCH])
    check(len(rows) * first[:1].nbytes)
    if not is_large(len(rows)):
        return first
    changed = np.empty((len(rows), *first.shape[1:]), first.dtype)
    for batch in batches(len(rows)):
        changed[batch] = change(rows[batch]) if batch.start else first
        yield
    return changed
