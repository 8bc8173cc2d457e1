"""Runs in the page's worker: times its frames, and counts its memory and proxies."""

import gc
import sys
import time

import pyodide_js


def watch():
    """From now on, `frames` gets the start and the seconds of each frame."""
    gc.unfreeze()  # The worker froze what start-up made, which hides it from get_objects.
    from playlife.app.worker.main import Worker

    worker = next(thing for thing in gc.get_objects() if type(thing) is Worker)
    board, frame, frames = worker._board, worker._board.frame, []

    def timed(now):
        start = time.perf_counter()
        frame(now)
        frames.append((start, time.perf_counter() - start))

    board.frame, board.frames = timed, frames
    sys.watched_board = board


def take_frames():
    frames = sys.watched_board.frames
    taken, frames[:] = frames[:], []
    return taken


def trace_proxies(wanted):
    module = pyodide_js._module
    (module.enable_pyproxy_allocation_tracing if wanted else module.disable_pyproxy_allocation_tracing)()


def memory():
    """MiB of WebAssembly heap, Python's objects, and the proxies made since tracing began that still live."""
    take_frames()
    gc.collect()
    module = pyodide_js._module
    return module.HEAPU8.length / 2**20, len(gc.get_objects()), module.pyproxy_alloc_map.size
