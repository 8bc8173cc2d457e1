"""Turns the code in the rule's editor into a rule, and finds the line and the neighbourhood of a fault."""

import ast
import inspect
import sys
import traceback
from contextlib import suppress
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from playlife.errors import PatternError
from playlife.loops import LOOP_SECONDS, LoopLimit, OutOfTime
from playlife.rules import ParsedRule
from playlife.rules.functions import rule_from_function

_FILE = "<rule>"
_PLACES = {8: (0, 1, 2, 3, 5, 6, 7, 8), 6: (0, 1, 3, 5, 7, 8), 4: (1, 3, 5, 7)}
"""Where the neighbours lie in a 3×3 square, by how many there are."""


class RuleCode:
    """Code that defines `rule(cell, neighbours)` or `rule(cell, counts)`, and perhaps `states` and `neighbourhood`.

    If `make` raises, `line` and `square` say where.
    """

    def __init__(self, code: str) -> None:
        self._code = code
        self._last_call: tuple[int, tuple[int, ...]] | None = None
        self._loop_limit = LoopLimit(LOOP_SECONDS)
        self.line = 0
        self.square: list[int] = []

    def make(self) -> ParsedRule:
        try:
            return self._make()
        except OutOfTime as error:
            self.line = _line_of(error)
            raise self._loop_limit.error() from None

    def _make(self) -> ParsedRule:
        names = self._execute()
        function, states = names.get("rule"), names.get("states", 2)
        if not isinstance(function, FunctionType):
            raise PatternError("The code needs a function that begins “def rule(cell, neighbours):”.")
        counted = self._takes_counts(function)
        if not isinstance(states, int):
            raise PatternError("The number of states must be a whole number, as in “states = 3”.")

        def noting(cell: int, around: tuple[int, ...]) -> object:
            self._last_call = cell, around
            self._loop_limit.restart()
            return function(cell, around)

        try:
            return rule_from_function(noting, states, names.get("neighbourhood", "moore"), counted)
        except PatternError as error:
            if self._last_call and "case" in error.values:
                self.square = _square(*self._last_call, counted)
                self.line = _line_of(error.__cause__) or _line_to_blame(function, self._last_call, states)
            raise

    def _execute(self) -> dict[str, Any]:
        names: dict[str, Any] = {"__name__": "rule", "np": np}
        try:
            exec(self._loop_limit.compile(ast.parse(self._code, _FILE), _FILE, names), names)
        except Exception as error:
            syntax = isinstance(error, SyntaxError) and error.filename == _FILE
            self.line = (getattr(error, "lineno", 0) or 0) if syntax else _line_of(error)
            reason = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            raise PatternError("Line {line}: {reason}", line=self.line, reason=reason[:500]) from error
        return names

    def _takes_counts(self, function: FunctionType) -> bool:
        try:
            parameters = list(inspect.signature(function).bind(0, ()).arguments)
        except TypeError:
            self.line = function.__code__.co_firstlineno
            raise PatternError(
                "The function takes two values: “def rule(cell, neighbours):” or “def rule(cell, counts):”."
            ) from None
        return parameters[-1] == "counts"


def _line_of(error: BaseException | None) -> int:
    """The innermost of the user's lines in the error's traceback, or 0."""
    frames = traceback.walk_tb(error.__traceback__ if error else None)
    return [0, *(line for frame, line in frames if frame.f_code.co_filename == _FILE)][-1]


def _line_to_blame(function: FunctionType, call: tuple[int, tuple[int, ...]], states: int) -> int:
    """Repeat the call. Gives the line that returns a bad state, or else the function's first line."""
    last = first = function.__code__.co_firstlineno

    def trace(frame: FrameType, _event: str, _argument: object) -> Any:
        nonlocal last
        if frame.f_code is not function.__code__:
            return None
        last = frame.f_lineno
        return trace

    result, tracer = None, sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(Exception):
            result = function(*call)
    finally:
        sys.settrace(tracer)
    return first if isinstance(result, int | np.integer | np.bool_) and 0 <= int(result) < states else last


def _square(cell: int, around: tuple[int, ...], counted: bool) -> list[int]:
    """Counts do not say where the neighbours lie, so any arrangement serves."""
    if counted:
        around = tuple(state for state, count in enumerate(around) for _ in range(count))[::-1]
    states = dict(zip(_PLACES[len(around)], around, strict=True)) | {4: cell}
    return [states.get(place, -1) for place in range(9)]
