"""The account of a soup search: each soup is counted, or lent to one worker, or waiting."""

from collections.abc import Iterable

from playlife.analysis.soups.result import SoupResult

BATCH_SECONDS = 0.4  # Long beside a message's round trip, and short enough to watch and to lose.
_FIRST_BATCH = 4
_FASTEST_GROWTH = 4  # A few quick soups say little of the next.


class Ledger:
    def __init__(self, result: SoupResult, waiting: Iterable[range]) -> None:
        self.result = result
        self._waiting = _joined(waiting)
        self._lent: dict[int, range] = {}
        self._sizes: dict[int, int] = {}  # Of each worker's next batch. A phone's cores are not alike.

    @property
    def left(self) -> list[range]:
        """The soups that are not counted yet."""
        return _joined([*self._waiting, *self._lent.values()])

    def keep_only(self, workers: Iterable[int]) -> None:
        """Take back what any other worker was lent."""
        self._sizes = {worker: self._sizes.get(worker, _FIRST_BATCH) for worker in workers}
        returned = [self._lent.pop(worker) for worker in self._lent.keys() - self._sizes.keys()]
        self._waiting = _joined(self._waiting + returned)

    def lend(self, worker: int) -> range | None:
        if not self._waiting or worker in self._lent:
            return None
        size = self._sizes.setdefault(worker, _FIRST_BATCH)
        fair_share = -(-sum(map(len, self._waiting)) // len(self._sizes))  # So that all end together.
        size, first = min(size, max(fair_share, _FIRST_BATCH)), self._waiting[0]
        self._lent[worker], self._waiting = first[:size], _joined([first[size:], *self._waiting[1:]])
        return self._lent[worker]

    def count(self, worker: int, result: SoupResult, seconds: float) -> None:
        """An answer from a worker that was lent nothing here belongs to an earlier search."""
        if batch := self._lent.pop(worker, None):
            self.result += result
            growth = BATCH_SECONDS / max(seconds, BATCH_SECONDS / _FASTEST_GROWTH)
            self._sizes[worker] = max(1, round(len(batch) * growth))


def _joined(runs: Iterable[range]) -> list[range]:
    joined: list[range] = []
    for run in sorted(filter(None, runs), key=lambda run: run.start):
        start = joined.pop().start if joined and joined[-1].stop == run.start else run.start
        joined.append(range(start, run.stop))
    return joined
