"""Spreads a search over processes or machines, a batch of soups at a time."""

import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future

from playlife.analysis.soups.result import SoupResult
from playlife.analysis.soups.searcher import Searcher
from playlife.errors import PatternError
from playlife.rules import ParsedRule

_FEWEST_BATCHES = 64  # Enough batches to keep every worker busy until the end.
_SMALLEST_BATCH, _LARGEST_BATCH = 32, 1024
_MOST_UNDER_WAY = 512
_MOST_FAILURES_IN_A_ROW = 4

_kept = threading.local()


def search_batch(rule: ParsedRule, symmetry: str, root: str, numbers: range) -> SoupResult:
    """Search one batch with this thread's cached searcher.

    An interrupted searcher may be inconsistent, so is dropped.
    """
    searchers: dict[ParsedRule, Searcher] = _kept.__dict__.pop("searchers", {})
    searcher = searchers.get(rule) or Searcher(rule)
    result = searcher.search(root, symmetry, numbers)
    _kept.searchers = {rule: searcher}
    return result


def batch_results(
    rule: ParsedRule, symmetry: str, root: str, count: int, executor: Executor | None, jobs: int | None
) -> Generator[SoupResult, None, None]:
    """Yield each batch's result in order, so that a stopped search has counted exactly its first soups.

    Without an executor, `jobs` processes do the work. By default their number depends on `count`.
    """
    size = min(max(count // _FEWEST_BATCHES, _SMALLEST_BATCH), _LARGEST_BATCH)
    under_way: deque[Future[SoupResult]] = deque()

    def batches(first: int) -> Iterator[range]:
        return (range(start, min(start + size, count)) for start in range(first, count, size))

    def results(workers: Executor, first: int) -> Iterator[SoupResult]:
        under_way.clear()
        for numbers in batches(first):
            under_way.append(workers.submit(search_batch, rule, symmetry, root, numbers))
            if len(under_way) == _MOST_UNDER_WAY:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()

    if executor:
        try:
            yield from results(executor, 0)
        finally:
            for future in under_way:
                future.cancel()
        return
    if sys.platform == "emscripten":
        jobs = 1
    else:
        from playlife.analysis.soups.pool import jobs_for, process_pool

        jobs = jobs or jobs_for(count)
    if jobs <= 1:
        yield from (search_batch(rule, symmetry, root, numbers) for numbers in batches(0))
        return
    # One worker's death breaks the whole pool, so a new pool goes on from the first soup not yet counted.
    counted = failures = 0
    while counted < count:
        try:
            with process_pool(jobs) as pool:
                for result in results(pool, counted):
                    counted, failures = counted + result.soups, 0
                    yield result
        except BrokenExecutor as error:
            failures += 1
            if failures == _MOST_FAILURES_IN_A_ROW:
                raise PatternError(
                    "The search's processes keep dying, perhaps for lack of memory. Try fewer jobs."
                ) from error
