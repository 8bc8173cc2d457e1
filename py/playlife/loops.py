"""Stops a `while` loop in the user's code that does not end."""

import ast
import time
from types import CodeType
from typing import Any

from playlife.errors import PatternError

LOOP_SECONDS = 5.0
"""The limit in the app. A loop has to end by itself: WebKit keeps running a worker that Stop has replaced."""
_CHECK = "__check_time__"


class OutOfTime(BaseException):
    """Not an Exception, so that `except Exception` in the user's code lets it through."""


class LoopLimit:
    """Raises OutOfTime in a `while` loop, `seconds` after the first pass of any loop since `restart`.

    Only those loops are checked, because tracing every line makes code several times slower.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline: float | None = None

    def restart(self) -> None:
        self._deadline = None

    def compile(self, tree: ast.Module, file: str, names: dict[str, Any]) -> CodeType:
        """Compile the code with checks in its loops. It must be run with `names` as its globals."""
        names[_CHECK] = self._check
        return compile(with_call_in_loops(tree, _CHECK), file, "exec")

    def error(self) -> PatternError:
        """What to tell the user after OutOfTime."""
        return PatternError(
            "This loop was stopped after {seconds} seconds. Can it ever end?", seconds=f"{self._seconds:g}"
        )

    def _check(self) -> None:
        now = time.perf_counter()
        if self._deadline is None:
            self._deadline = now + self._seconds
        elif now > self._deadline:
            raise OutOfTime


def with_call_in_loops(tree: ast.Module, function: str) -> ast.Module:
    """Begin each pass of every `while` loop with a call to the function of that name."""
    for node in ast.walk(tree):
        if isinstance(node, ast.While):
            node.body.insert(0, ast.Expr(ast.Call(ast.Name(function, ast.Load()), [], [])))
    return ast.fix_missing_locations(tree)
