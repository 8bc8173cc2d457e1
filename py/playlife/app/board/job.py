"""Runs long work in the background, a little in each frame."""

import time
from collections.abc import Callable, Iterator

# The time that a job gets in each frame.
_SECONDS_WHILE_RUNNING = 0.005
_SECONDS_WHILE_PAUSED = 0.013


class Job:
    """A frame task that steps through an iterator until it ends or raises.

    The iterator yields its progress from 0 to 1, which is kept in `share`.
    """

    def __init__(self, running: Callable[[], bool]) -> None:
        """`running()` says whether the board is running, in which case the job gets less time."""
        self._running = running
        self._work: Iterator[float] | None = None
        self.share = 0.0

    @property
    def pending(self) -> bool:
        return self._work is not None

    def start(self, work: Iterator[float]) -> None:
        """Start this work, replacing any that is under way."""
        self._work, self.share = work, 0.0

    def stop(self) -> None:
        self._work = None

    def tick(self) -> None:
        self.run_for(_SECONDS_WHILE_RUNNING if self._running() else _SECONDS_WHILE_PAUSED)

    def run_for(self, seconds: float) -> None:
        work, self._work = self._work, None
        deadline = time.perf_counter() + seconds
        for share in work or ():
            self.share = share
            if time.perf_counter() >= deadline:
                self._work = work
                return
