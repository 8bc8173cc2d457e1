"""Long work as a chore."""

import time
from collections.abc import Generator

from playlife.board.playback import Playback

_SECONDS_WHILE_RUNNING, _SECONDS_WHILE_PAUSED = 0.005, 0.013  # In each frame.


class Job:
    """Set `work` to a generator that yields the share done. It ends with the generator, or with an error."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self.work: Generator[float, None, None] | None = None
        self.share = 0.0

    @property
    def pending(self) -> bool:
        return self.work is not None

    def tick(self) -> None:
        self.run_for(_SECONDS_WHILE_RUNNING if self._playback.running else _SECONDS_WHILE_PAUSED)

    def run_for(self, seconds: float) -> None:
        work, self.work = self.work, None
        deadline = time.perf_counter() + seconds
        for share in work or ():
            self.share = share
            if time.perf_counter() >= deadline:
                self.work = work
                return
