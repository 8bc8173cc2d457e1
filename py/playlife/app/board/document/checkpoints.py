"""Snapshots cached during a run, to make going back fast. Any of them can be recomputed."""

import math

from playlife.app.board.document.timeline import Keyframe, Timeline, weight
from playlife.errors import MEMORY_BUDGET
from playlife.snapshot import Snapshot

BUDGET = MEMORY_BUDGET // 16
_MOST_CHECKPOINTS = 128

_LEAST_INTERVAL = 0.015  # Seconds of running between checkpoints. A replay covers this much in one slice.
_RUNNING_PER_SNAPSHOT = 25  # Limits checkpoints to a twenty-fifth of a run's time.
# Seconds. The estimate of a snapshot's cost may at most double and then grow by this much.
_LARGEST_RISE = 0.002
_SECONDS_A_BYTE = 3e-8  # A floor for that estimate, since a snapshot that was already cached takes no time.


class Checkpoints:
    """A cache of snapshots within a memory budget.

    Each is keyed by the keyframe that it was computed from, so it is valid again when Undo restores that
    keyframe.
    """

    def __init__(self, budget: int = BUDGET) -> None:
        self._budget = budget
        self._kept: dict[tuple[object, int], Snapshot] = {}
        self.nbytes = 0

    def nearest(self, keyframe: Keyframe, generation: int) -> Snapshot:
        """Return the latest known snapshot from the keyframe up to `generation`."""
        known = [at for key, at in self._kept if key is keyframe.key and at <= generation]
        return self._kept[keyframe.key, max(known)] if known else keyframe.pattern

    def keep(self, timeline: Timeline, pattern: Snapshot) -> None:
        keyframe = timeline.keyframe_for(pattern.generation)
        if (
            pattern.generation == keyframe.pattern.generation
            or (keyframe.key, pattern.generation) in self._kept
        ):
            return
        self._kept[keyframe.key, pattern.generation] = pattern
        self.nbytes += weight(pattern)
        while self.nbytes > self._budget or len(self._kept) > _MOST_CHECKPOINTS:
            self.nbytes -= weight(self._kept.pop(self._least_useful(timeline, pattern.generation)))

    def _least_useful(self, timeline: Timeline, present: int) -> tuple[object, int]:
        """Choose a checkpoint to evict.

        One from another timeline goes first. Otherwise choose the one that leaves the smallest gap, relative
        to its distance from the present.
        """
        for key, at in self._kept:
            if not timeline.first <= at <= timeline.last or timeline.keyframe_for(at).key is not key:
                return key, at
        stops = [timeline.first, *sorted(at for _, at in self._kept), timeline.last]
        gaps = {at: after - before for before, at, after in zip(stops, stops[1:], stops[2:], strict=False)}
        least = min(gaps, key=lambda at: gaps[at] / abs(at - present) if at != present else math.inf)
        return timeline.keyframe_for(least).key, least


class Schedule:
    """Decides when a run takes a checkpoint.

    A snapshot cannot be paused, so it must fit in the time available.
    """

    def __init__(self, pattern: Snapshot) -> None:
        self._cost = pattern.cells.nbytes * _SECONDS_A_BYTE
        self._running = 0.0

    def due(self, seconds: float) -> bool:
        interval = max(_LEAST_INTERVAL, _RUNNING_PER_SNAPSHOT * self._cost)
        return self._running >= interval and self._cost <= seconds

    def ran(self, seconds: float) -> None:
        self._running += seconds

    def took(self, seconds: float, pattern: Snapshot) -> None:
        # Raise the estimate gradually, so that one slow snapshot does not stop all later checkpoints.
        estimate = min(seconds, 2 * self._cost + _LARGEST_RISE)
        self._cost, self._running = max(estimate, pattern.cells.nbytes * _SECONDS_A_BYTE), 0
