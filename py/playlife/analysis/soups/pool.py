"""The process pool for a soup search. Its processes exit with their parent, even if that is killed."""

import contextlib
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, Pipe

import loky  # Unlike the standard pool, loky's does not need the caller's script to guard its main code.

_WORTH_A_PROCESS = 5000  # Soups per process, since starting one takes a second or two.


def jobs_for(count: int) -> int:
    return min(loky.cpu_count(), count // _WORTH_A_PROCESS)


@contextlib.contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """Open a pool of `jobs` processes. Do not cancel its futures, or loky fails or hangs at shutdown."""
    reader, writer = Pipe(duplex=False)
    with reader, writer:
        pool = loky.ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(reader,))
        try:
            # The first task starts the processes. Submit it from a thread, where Ctrl-C cannot interrupt it.
            with ThreadPoolExecutor(1, initializer=_block_interrupts) as starter:
                starter.submit(pool.submit, int).result()
            yield pool
        finally:
            pool.shutdown(kill_workers=True)


def _block_interrupts() -> None:
    """Block SIGINT. New processes inherit the block, so Ctrl-C gives no traceback while they are importing."""
    if hasattr(signal, "pthread_sigmask"):  # Windows has none.
        resource_tracker.ensure_running()  # Starting it later would lift the block.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _start_worker(parent: Connection) -> None:
    def exit_with_parent() -> None:
        with contextlib.suppress(EOFError, OSError):
            parent.recv_bytes()  # Nothing is ever sent, so this waits until the parent's end is closed.
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Only the parent should handle Ctrl-C.
    threading.Thread(target=exit_with_parent, daemon=True).start()
