"""Runs in the page's worker: times its frames, and counts its memory and proxies."""

import gc
import sys
import time

import pyodide_js
from pyodide.ffi import JsProxy


def watch():
    """From now on, `frames` gets the start and the seconds of each frame."""
    from playlife.worker.main import Worker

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


def memory():
    """MiB of WebAssembly heap, Python's allocated blocks, and the proxies of JavaScript objects it holds.

    A leaked proxy of a Python object keeps that object alive, and so shows in the blocks.
    """
    take_frames()
    gc.collect()
    held = {
        id(part)
        for thing in gc.get_objects()
        for part in gc.get_referents(thing)
        if isinstance(part, JsProxy)
    }
    return pyodide_js._module.HEAPU8.length / 2**20, sys.getallocatedblocks(), len(held)
