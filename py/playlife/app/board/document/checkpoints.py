"""Patterns kept along the way so that a replay is short. Losing one costs only time."""

import math

from playlife.app.board.document.timeline import Pin, Timeline, weight
from playlife.errors import MEMORY_BUDGET
from playlife.snapshot import Snapshot

BUDGET = MEMORY_BUDGET // 16
_MOST = 128

_LEAST_INTERVAL = 0.015  # Seconds of running, which a replay makes up within one slice.
_RUNNING_PER_SNAPSHOT = 25  # So checkpoints take a twenty-fifth of a run at most.
_MOST_SURPRISE = 0.002  # Seconds by which a snapshot is believed to cost more than twice the last.
_SECONDS_A_BYTE = 3e-8  # The least that a snapshot is taken to cost. One just made by others looks free.


class Checkpoints:
    """Each is filed under the pin that it follows from, so it is good again when Undo brings that pin back."""

    def __init__(self, budget: int = BUDGET) -> None:
        self._budget = budget
        self._kept: dict[tuple[object, int], Snapshot] = {}
        self.nbytes = 0

    def nearest(self, pin: Pin, generation: int) -> Snapshot:
        """The latest pattern known on the way from the pin to that generation."""
        known = [at for key, at in self._kept if key is pin.key and at <= generation]
        return self._kept[pin.key, max(known)] if known else pin.pattern

    def keep(self, timeline: Timeline, pattern: Snapshot) -> None:
        pin = timeline.pin_for(pattern.generation)
        if pattern.generation == pin.pattern.generation or (pin.key, pattern.generation) in self._kept:
            return
        self._kept[pin.key, pattern.generation] = pattern
        self.nbytes += weight(pattern)
        while self.nbytes > self._budget or len(self._kept) > _MOST:
            self.nbytes -= weight(self._kept.pop(self._least_useful(timeline, pattern.generation)))

    def _least_useful(self, timeline: Timeline, present: int) -> tuple[object, int]:
        """One from another timeline, or else the one that leaves the least gap for its distance from here."""
        for key, at in self._kept:
            if not timeline.first <= at <= timeline.last or timeline.pin_for(at).key is not key:
                return key, at
        stops = [timeline.first, *sorted(at for _, at in self._kept), timeline.last]
        gaps = {at: after - before for before, at, after in zip(stops, stops[1:], stops[2:], strict=False)}
        least = min(gaps, key=lambda at: gaps[at] / abs(at - present) if at != present else math.inf)
        return timeline.pin_for(least).key, least


class Schedule:
    """When a run can afford a checkpoint. A snapshot cannot be sliced, so it must fit in the time on offer."""

    def __init__(self, pattern: Snapshot) -> None:
        self._cost = pattern.cells.nbytes * _SECONDS_A_BYTE
        self._running = 0.0

    def due(self, seconds: float) -> bool:
        interval = max(_LEAST_INTERVAL, _RUNNING_PER_SNAPSHOT * self._cost)
        return self._running >= interval and self._cost <= seconds

    def ran(self, seconds: float) -> None:
        self._running += seconds

    def took(self, seconds: float, pattern: Snapshot) -> None:
        # Believing bad news slowly keeps one stall from ending all checkpoints.
        believed = min(seconds, 2 * self._cost + _MOST_SURPRISE)
        self._cost, self._running = max(believed, pattern.cells.nbytes * _SECONDS_A_BYTE), 0
