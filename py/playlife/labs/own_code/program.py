"""The user's code, compiled: calling its functions repeatably, and turning its failures into CodeError."""

import ast
import inspect
import random
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.errors import PatternError
from playlife.labs.own_code.sliders import Slider, slider_of
from playlife.loops import LoopLimit, OutOfTime
from playlife.text.excerpt import excerpt

Grid = NDArray[Any]
LARGEST_SIDE = 512
_FILE = "<your code>"
_LONGEST_MESSAGE = 300


class CodeError(PatternError):
    """The code failed. `line` counts from 1, and is None if no one line is at fault.

    >>> try:
    ...     Automaton("def step(grid):\\n    return 1 / 0").advance()
    ... except CodeError as error:
    ...     print(error.line, type(error.__cause__).__name__)
    2 ZeroDivisionError
    """

    def __init__(self, reason: PatternError, line: int | None) -> None:
        super().__init__(reason.template, **reason.values)
        self.line = line


class _Random(np.random.Generator):
    """NumPy's generator, with the method that users of Python's `random` look for first."""

    def randint(self, low: int, high: int) -> int:
        return int(self.integers(low, high, endpoint=True))


class Program:
    """Runs the code's top level, with `sliders` in place of the numbers written there.

    A `while` loop is stopped once a call has looped for `seconds`.
    """

    def __init__(self, code: str, seed: int, sliders: Mapping[str, float], seconds: float) -> None:
        if not 0 <= seed < 2**32:
            raise PatternError("The seed must be from 0 to {limit}.", limit=f"{2**32 - 1:,}")
        self._seed, self._loop_limit = seed, LoopLimit(seconds)
        self.names: dict[str, Any] = {"__name__": "lab", "np": np}
        self.sliders: dict[str, Slider] = {}
        code = code.removeprefix("\ufeff").replace("\r\n", "\n")
        with self._running(0):
            tree = ast.parse(code, _FILE)
        self.uses_numpy = any(map(_suggests_numpy, ast.walk(tree)))
        self._set_sliders(tree, code.split("\n"), sliders)
        with self._running(0):
            exec(self._loop_limit.compile(tree, _FILE, self.names), self.names)
        if not callable(self.names.get("step")):
            reason = PatternError("The code needs a function that begins “{line}”.", line="def step(grid):")
            raise CodeError(reason, None)

    def start(self, size: int) -> tuple[Grid, bool]:
        """The first grid, and whether `step` should be given arrays. Without `start`, it is a random soup."""
        with self._running(1, "start") as generator:
            if "start" not in self.names:
                return (generator.random((size, size)) < 0.3).astype(int), self.uses_numpy
            result = self._call("start", size, random=generator)
            return _grid_from(result, "start"), isinstance(result, np.ndarray)

    def step(self, grid: Grid, generation: int, as_array: bool) -> Grid:
        """The next grid. The code gets a copy, so a step that fails changes nothing."""
        with self._running(2 + generation, "step") as generator:
            given = grid.copy() if as_array else grid.tolist()
            result = _grid_from(self._call("step", given, random=generator, generation=generation), "step")
        # Adding arrays of booleans does not count them, so a grid of numbers stays one.
        return result.astype(grid.dtype) if result.dtype == bool else result

    def speed(self, grid: Grid, generations: int, seconds: float) -> float:
        """Steps a second, over at most so many steps and about so long, without our checks between them."""
        cells: object = grid.copy() if self.uses_numpy else grid.tolist()
        with self._running(2, "step") as generator:
            began, done, elapsed = time.perf_counter(), 0, 0.0
            while not elapsed or (done < generations and elapsed < seconds):
                cells = self._call("step", cells, random=generator, generation=done)
                if isinstance(cells, np.ndarray) and cells.dtype == bool:
                    cells = cells.astype(grid.dtype)
                done, elapsed = done + 1, time.perf_counter() - began
        return done / elapsed

    def _call(self, name: str, first: object, **offered: object) -> object:
        function = self.names[name]
        wanted = list(inspect.signature(function).parameters)[1:]
        if name == "start" and wanted:
            return function(first, offered["random"])
        return function(first, **{key: value for key, value in offered.items() if key in wanted})

    def _set_sliders(self, tree: ast.Module, lines: list[str], values: Mapping[str, float]) -> None:
        for statement in tree.body:
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                try:
                    slider = slider_of(statement, lines[statement.lineno - 1])
                except PatternError as reason:
                    raise CodeError(reason, statement.lineno) from None
                if slider:
                    value = slider.nearest(values.get(slider.name, slider.value))
                    self.sliders[slider.name] = slider._replace(value=value)
                    statement.value = ast.Constant(value)

    @contextmanager
    def _running(self, stage: int, function: str = "") -> Iterator[_Random]:
        """Seed every source of chance from the seed and the stage, so that a run can resume at any step."""
        python_state, numpy_state = random.getstate(), np.random.get_state()
        random.seed(stage << 32 | self._seed)
        np.random.seed([self._seed, stage % 2**32])
        self._loop_limit.restart()
        try:
            yield _Random(np.random.PCG64([self._seed, stage]))
        except (Exception, SystemExit, OutOfTime) as error:
            raise CodeError(self._reason(error), self._line(error, function)) from error
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)

    def _reason(self, error: BaseException) -> PatternError:
        if isinstance(error, PatternError):
            return error
        if isinstance(error, OutOfTime):
            return self._loop_limit.error()
        message = error.msg if isinstance(error, SyntaxError) else str(error)
        words = f"{type(error).__name__}: {message[:_LONGEST_MESSAGE]}"
        return PatternError("Python says: {error}", error=words.encode(errors="backslashreplace").decode())

    def _line(self, error: BaseException, function: str) -> int | None:
        """The innermost of the user's lines, or else the first line of the function that was called."""
        if isinstance(error, SyntaxError) and error.filename == _FILE:
            return error.lineno
        frames = traceback.walk_tb(error.__traceback__)
        if lines := [line for frame, line in frames if frame.f_code.co_filename == _FILE]:
            return lines[-1]
        code = getattr(self.names.get(function), "__code__", None)
        return code.co_firstlineno if code and code.co_filename == _FILE else None


def _suggests_numpy(node: ast.AST) -> bool:
    match node:
        case ast.Name("np" | "numpy") | ast.alias("numpy") | ast.ImportFrom("numpy"):
            return True
        case ast.Attribute(_, "shape") | ast.Subscript(ast.Name("grid"), ast.Tuple()):
            return True
    return False


def _grid_from(result: object, function: str) -> Grid:
    if result is None:
        raise PatternError("“{name}” gave nothing back. End it by returning the grid.", name=function)
    try:
        grid = np.array(result)
    except ValueError:
        raise PatternError("“{name}” must return rows that are equally long.", name=function) from None
    if grid.ndim != 2 or grid.dtype.kind not in "biuf" or not grid.size:
        raise PatternError(
            "“{name}” must return rows of numbers, not “{value}”.", name=function, value=excerpt(repr(result))
        )
    if max(grid.shape) > LARGEST_SIDE:
        raise PatternError("A grid can be at most {limit} cells a side.", limit=LARGEST_SIDE)
    if not np.isfinite(grid).all():
        raise PatternError("“{name}” returned a cell that is infinite or not a number.", name=function)
    return grid
