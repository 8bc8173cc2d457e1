"""One run of the user's code: its output, its time limit and its traceback."""

import ast
import io
import linecache
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any

from playlife.arrays.stepper import next_slice
from playlife.engine.selector import AlgorithmSelector

OUTPUT_LIMIT = 20_000  # characters
NO_INPUT = "input() cannot wait for an answer here"
_TRACEBACK_LIMIT = 4000
_FLUSH_SECONDS = 0.1
_FILE_PREFIX = "<input "
_ENGINE_SLICE = AlgorithmSelector.advance.__code__
_ARRAYS_SLICE = next_slice.__code__


class OutOfTime(BaseException):
    """Not an Exception, so that `except Exception` in the script lets it through."""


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


def execute(code: str, number: int, names: dict[str, Any], output: Output, seconds: float) -> object:
    """Run the code, and print and give the value of a last expression. It raises what the code does, or OutOfTime."""
    file = f"{_FILE_PREFIX}{number}>"
    linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
    tracer, keyboard, value = sys.gettrace(), sys.stdin, None
    try:
        with redirect_stdout(output), redirect_stderr(output):
            tree = _traceable(ast.parse(code, file))
            last = tree.body[-1] if tree.body else None
            if isinstance(last, ast.Expr):
                tree.body.pop()
            sys.stdin = _NoInput()
            sys.settrace(_time_limit_tracer(output, seconds))
            exec(compile(tree, file, "exec"), names)
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), file, "eval"), names)
                if value is not None:
                    names["_"] = value
                    print(repr(value))
    finally:
        sys.settrace(tracer)
        sys.stdin = keyboard
        output.deliver()
    return value


def explain(error: BaseException) -> str:
    """The traceback, with only the user's own lines."""
    report = traceback.TracebackException.from_exception(error)
    waiting = [report]
    for each in waiting:
        each.stack[:] = [frame for frame in each.stack if frame.filename.startswith(_FILE_PREFIX)]
        waiting += filter(None, (each.__cause__, each.__context__))
    lines = report.stack.format() if isinstance(error, OutOfTime) else report.format()
    text = _printable("".join(lines).rstrip())
    half = _TRACEBACK_LIMIT // 2
    return text if len(text) <= _TRACEBACK_LIMIT else f"{text[:half]}\n…\n{text[-half:]}"


def _traceable(tree: ast.Module) -> ast.Module:
    """Add a statement to each `while` loop. Python never calls a tracer in `while True: pass`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.While):
            node.body.insert(0, ast.Expr(ast.Name("object", ast.Load())))
    return ast.fix_missing_locations(tree)


def _time_limit_tracer(output: Output, seconds: float) -> Callable[[FrameType, str, object], Any]:
    """Raises OutOfTime only where that is safe: in the user's lines, or between the engine's steps."""
    deadline, next_delivery = time.perf_counter() + seconds, 0.0

    def check(_frame: FrameType, event: str, _argument: object) -> Any:
        nonlocal next_delivery
        now = time.perf_counter()
        if now > deadline and event != "exception":
            raise OutOfTime
        if now > next_delivery:
            next_delivery = now + _FLUSH_SECONDS
            output.deliver()
        return check

    def enter(frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if code is _ENGINE_SLICE or code is _ARRAYS_SLICE:
            check(frame, event, argument)
        return check if code.co_filename.startswith(_FILE_PREFIX) else None

    return enter


def _printable(text: str) -> str:
    """Without lone surrogates, which the page cannot read."""
    return text.encode(errors="backslashreplace").decode()
