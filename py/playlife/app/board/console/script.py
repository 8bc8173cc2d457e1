"""One run of the user's code: its output, its time limit, its sleeps and its traceback."""

import ast
import io
import linecache
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any

from playlife.app.board.console.assignments import CopyOnAssignment
from playlife.arrays.stepper import next_slice
from playlife.engine.selector import AlgorithmSelector
from playlife.loops import OutOfTime, with_call_in_loops

OUTPUT_LIMIT = 20_000  # characters
NO_INPUT = "input() cannot wait for an answer here"
_TRACEBACK_LIMIT = 4000
_FLUSH_SECONDS = 0.1
_TICK_SECONDS = 0.01
FILE_PREFIX = "<input "
_ENGINE_SLICE = AlgorithmSelector.advance.__code__
_ARRAYS_SLICE = next_slice.__code__
_system_sleep = time.sleep


class _NoInput(io.StringIO):
    def readline(self, _size: int = -1, /) -> str:  # type: ignore[override]
        raise EOFError(NO_INPUT)


class Output(io.StringIO):
    """Sends what the code prints to the page in batches, up to OUTPUT_LIMIT characters."""

    def __init__(self, send: Callable[[str], None]) -> None:
        super().__init__()
        self._send, self._room, self._waiting = send, OUTPUT_LIMIT, ""
        self.cut = False

    def write(self, text: str) -> int:
        kept = text[: self._room]
        self._waiting += kept
        self._room -= len(kept)
        self.cut |= len(kept) < len(text)
        return len(text)

    def deliver(self) -> None:
        if self._waiting:
            self._send(_printable(self._waiting))
            self._waiting = ""


@contextmanager
def captured(output: Output) -> Iterator[None]:
    """Send what is printed to `output`, and make `input` raise."""
    keyboard, sys.stdin = sys.stdin, _NoInput()
    try:
        with redirect_stdout(output), redirect_stderr(output):
            yield
    finally:
        sys.stdin = keyboard
        output.deliver()


def execute(
    code: str,
    number: int,
    names: dict[str, Any],
    output: Output,
    seconds: float,
    draw: Callable[[float], None],
) -> object:
    """Run the code, and print and give the value of a last expression. It raises what the code does, or OutOfTime.

    `draw` is called often while it runs, with the number of seconds for which the code is about to sleep.
    """
    file = f"{FILE_PREFIX}{number}>"
    linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
    tracer, value = sys.gettrace(), None
    # Python never calls a tracer in `while True: pass`, so each loop gets something to do.
    tree = with_call_in_loops(CopyOnAssignment().visit(ast.parse(code, file)), "object")
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    with captured(output):
        try:
            time.sleep = sleep  # type: ignore[assignment]
            sys.settrace(_tracer(output, seconds, draw))
            exec(compile(tree, file, "exec"), names)
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), file, "eval"), names)
                if value is not None:
                    names["_"] = value
                    print(repr(value))
        finally:
            sys.settrace(tracer)
            time.sleep = _system_sleep
    return value


def sleep(seconds: float) -> None:
    """Wait for so many seconds, while the board is drawn."""
    if not seconds > 0:
        _system_sleep(seconds)  # It refuses a negative time.
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        _sleep_slice(end)


def _sleep_slice(end: float) -> None:
    """The tracer runs as this is called, and the time that it takes counts as sleep."""
    _system_sleep(max(0, min(_TICK_SECONDS, end - time.perf_counter())))


def explain(error: BaseException) -> str:
    """The traceback, with only the user's own lines."""
    report = traceback.TracebackException.from_exception(error)
    waiting = [report]
    for each in waiting:
        each.stack[:] = [frame for frame in each.stack if frame.filename.startswith(FILE_PREFIX)]
        waiting += filter(None, (each.__cause__, each.__context__))
    lines = report.stack.format() if isinstance(error, OutOfTime) else report.format()
    text = _printable("".join(lines).rstrip())
    half = _TRACEBACK_LIMIT // 2
    return text if len(text) <= _TRACEBACK_LIMIT else f"{text[:half]}\n…\n{text[-half:]}"


def _tracer(
    output: Output, seconds: float, draw: Callable[[float], None]
) -> Callable[[FrameType, str, object], Any]:
    """Draws, sends output and raises OutOfTime, but only where that is safe.

    That is in the user's lines, in a sleep, and between the engine's steps.
    """
    deadline, next_tick, next_delivery = time.perf_counter() + seconds, 0.0, 0.0
    sleep_slice = _sleep_slice.__code__

    def tick(now: float, spare: float) -> None:
        nonlocal next_tick, next_delivery
        if now > deadline:
            raise OutOfTime
        if now > next_delivery:
            next_delivery = now + _FLUSH_SECONDS
            output.deliver()
        draw(spare)
        next_tick = min(now + _TICK_SECONDS, deadline)

    def check(_frame: FrameType, event: str, _argument: object) -> Any:
        if (now := time.perf_counter()) > next_tick and event != "exception":
            tick(now, 0)
        return check

    def enter(frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if code is _ENGINE_SLICE or code is _ARRAYS_SLICE:
            check(frame, event, argument)
        elif code is sleep_slice:
            tick(now := time.perf_counter(), frame.f_locals["end"] - now)
        return check if code.co_filename.startswith(FILE_PREFIX) else None

    return enter


def _printable(text: str) -> str:
    """Without lone surrogates, which the page cannot read."""
    return text.encode(errors="backslashreplace").decode()
