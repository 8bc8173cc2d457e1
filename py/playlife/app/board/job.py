"""Long work as a frame task."""

import time
from collections.abc import Callable, Iterator

# In each frame.
_SECONDS_WHILE_RUNNING = 0.005
_SECONDS_WHILE_PAUSED = 0.013


class Job:
    """Work that yields the share done. It ends with its iterator, or with an error."""

    def __init__(self, running: Callable[[], bool]) -> None:
        """`running` says whether the frame is shared with a run."""
        self._running = running
        self._work: Iterator[float] | None = None
        self.share = 0.0

    @property
    def pending(self) -> bool:
        return self._work is not None

    def start(self, work: Iterator[float]) -> None:
        """In place of any other work."""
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
