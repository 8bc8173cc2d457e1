"""What a pattern is, and what it is made of. Long work is a generator that yields often and returns its result."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Work = Generator[float, None, Result]
"""Yields the share of the work done, from 0 to 1."""


def finish(work: Work[Result]) -> Result:
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: Result = stop.value
        return result
