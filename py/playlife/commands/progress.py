"""Tells someone at the command line that a long job is still under way."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator

TERMINAL_SECONDS = 1.0
LOG_SECONDS = 5.0


@contextlib.contextmanager
def reporting(status: Callable[[], str]) -> Iterator[None]:
    """Show `status()` on standard error now and then: on one line of a terminal, erased at the end, or as a log."""
    stream, started, finished = sys.stderr, time.monotonic(), threading.Event()
    terminal = stream.isatty()

    def report() -> None:
        width = 0
        while not finished.wait(TERMINAL_SECONDS if terminal else LOG_SECONDS):
            line = f"playlife: {status()} ({time.monotonic() - started:.0f} s)"
            width = max(width, len(line))
            print(f"\r{line:{width}}" if terminal else f"{line}\n", end="", file=stream, flush=True)
        if terminal and width:
            print(f"\r{'':{width}}\r", end="", file=stream, flush=True)

    # A thread, because one leap of HashLife or one analysis can take minutes.
    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        finished.set()
        reporter.join()
