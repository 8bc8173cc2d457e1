"""Divides a soup search into batches for its workers."""

from collections.abc import Iterable

from playlife.analysis.soups.result import SoupResult

BATCH_SECONDS = 0.4  # Much longer than a message's round trip, but little is lost if a worker dies.
_FIRST_BATCH = 4
_FASTEST_GROWTH = 4  # Limits a batch's growth, since a few quick soups do not predict the next.


class BatchScheduler:
    """Hands out batches of soups and sums their results, so that each soup is counted exactly once."""

    def __init__(self, result: SoupResult, waiting: Iterable[range]) -> None:
        self.result = result
        self._waiting = _joined(waiting)
        self._assigned: dict[int, range] = {}
        self._sizes: dict[int, int] = {}  # Each worker's next batch size. Cores differ in speed.

    @property
    def left(self) -> list[range]:
        """The soups that are not counted yet."""
        return _joined([*self._waiting, *self._assigned.values()])

    def keep_only(self, workers: Iterable[int]) -> None:
        """Forget all other workers, and put their batches back in the queue."""
        self._sizes = {worker: self._sizes.get(worker, _FIRST_BATCH) for worker in workers}
        returned = [self._assigned.pop(worker) for worker in self._assigned.keys() - self._sizes.keys()]
        self._waiting = _joined(self._waiting + returned)

    def assign(self, worker: int) -> range | None:
        if not self._waiting or worker in self._assigned:
            return None
        size = self._sizes.setdefault(worker, _FIRST_BATCH)
        fair_share = -(-sum(map(len, self._waiting)) // len(self._sizes))  # So all finish together.
        size, first = min(size, max(fair_share, _FIRST_BATCH)), self._waiting[0]
        self._assigned[worker], self._waiting = first[:size], _joined([first[size:], *self._waiting[1:]])
        return self._assigned[worker]

    def count(self, worker: int, result: SoupResult, seconds: float) -> None:
        """Add a finished batch. A worker with none assigned is answering an earlier search, and is ignored."""
        if batch := self._assigned.pop(worker, None):
            self.result += result
            growth = BATCH_SECONDS / max(seconds, BATCH_SECONDS / _FASTEST_GROWTH)
            self._sizes[worker] = max(1, round(len(batch) * growth))


def _joined(runs: Iterable[range]) -> list[range]:
    joined: list[range] = []
    for run in sorted(filter(None, runs), key=lambda run: run.start):
        start = joined.pop().start if joined and joined[-1].stop == run.start else run.start
        joined.append(range(start, run.stop))
    return joined
