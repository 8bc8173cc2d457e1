"""A grid that the user's code steps."""

import math
import re
from collections.abc import Mapping

import numpy as np

from playlife.errors import PatternError
from playlife.labs.own_code.program import LARGEST_SIDE, CodeError, Grid, Program
from playlife.labs.own_code.sliders import Slider


class Automaton:
    """Runs Python source that defines `step(grid)`, and perhaps `start(size, random)`.

    The code has all the rights of your program, so pass only code that you trust. `grid` is the present
    array, indexed [y, x], and `generation` counts the steps. A `while` loop is stopped after `seconds`.

    >>> run = Automaton(EXAMPLES["forest-fire"].code, seed=1, sliders={"GROWTH": 0.02})
    >>> run.advance(10)
    >>> run.generation, run.grid.shape
    (10, (128, 128))
    """

    def __init__(
        self, code: str, seed: int = 1, sliders: Mapping[str, float] | None = None, seconds: float = math.inf
    ) -> None:
        self._program = Program(code, seed, sliders or {}, seconds)
        self.generation = 0
        self.grid: Grid
        self.grid, self._as_array = self._program.start(int(self._number("SIZE", 64, 1, LARGEST_SIDE)))
        self.colours = _colours(self._program.names.get("COLOURS", self._program.names.get("COLORS", [])))
        """The code's COLOURS, as (red, green, blue)."""

    @property
    def population(self) -> float:
        """How many cells are not 0. For a grid of floats, their sum.

        >>> Automaton("start = lambda size: [[0, 2, 5]]\\nstep = list").population
        2
        """
        return population_of(self.grid)

    @property
    def sliders(self) -> list[Slider]:
        """The numbers that the code marks as adjustable, each with a `name`, `value`, `low` and `high`.

        >>> [slider.name for slider in Automaton(EXAMPLES["forest-fire"].code).sliders]
        ['GROWTH', 'LIGHTNING']
        """
        return list(self._program.sliders.values())

    def adjust(self, name: str, value: float) -> None:
        """Move a slider, within its range. The next step sees the new value.

        >>> Automaton(EXAMPLES["forest-fire"].code).adjust("LIGHTNING", 0)
        """
        slider = self._program.sliders[name]
        self._program.names[name] = value = slider.nearest(value)
        self._program.sliders[name] = slider._replace(value=value)

    def advance(self, generations: int = 1) -> None:
        """Take so many steps. One that fails raises CodeError, and leaves the grid as it was.

        >>> run = Automaton("start = lambda size: [[1, 0]]\\nstep = lambda grid: [grid[0][::-1]]")
        >>> run.advance(3)
        >>> run.grid.tolist()
        [[0, 1]]
        """
        for _ in range(generations):
            self.grid = self._program.step(self.grid, self.generation, self._as_array)
            self.generation += 1

    def draw(self, x: int, y: int, erase: bool = False) -> None:
        """Set the cells within the code's BRUSH of (x, y) to its PEN, or erase them.

        >>> run = Automaton("PEN = 7\\nstart = lambda size: [[0, 0]]\\nstep = list")
        >>> run.draw(1, 0)
        >>> run.grid.tolist()
        [[0, 7]]
        """
        rows, columns = np.ogrid[: self.grid.shape[0], : self.grid.shape[1]]
        under = np.hypot(columns - x, rows - y) <= self._number("BRUSH", 0, 0, LARGEST_SIDE)
        self.grid[under] = np.array(0 if erase else self.pen).astype(self.grid.dtype)

    @property
    def pen(self) -> float:
        """The value that `draw` gives a cell: the code's PEN, or 1.

        >>> Automaton("step = list").pen
        1
        """
        return self._number("PEN", 1, -(10**9), 10**9)

    def _number(self, name: str, default: int, low: int, high: int) -> float:
        value = self._program.names.get(name, default)
        if not isinstance(value, int | float | np.integer) or not low <= value <= high:
            reason = PatternError(
                "“{name}” must be a number from {low} to {high}.", name=name, low=f"{low:,}", high=f"{high:,}"
            )
            raise CodeError(reason, None)
        return int(value) if isinstance(value, np.integer) else value


def population_of(grid: Grid) -> float:
    if grid.dtype.kind == "f":
        return float(np.nan_to_num(grid.sum(dtype=float)))
    return int(np.count_nonzero(grid))


def _colours(written: object) -> list[tuple[int, ...]]:
    if isinstance(written, list | tuple) and all(re.fullmatch("#[0-9a-fA-F]{6}", str(c)) for c in written):
        return [tuple(bytes.fromhex(colour[1:])) for colour in written]
    reason = PatternError("Write the colours as in “{example}”.", example='COLOURS = ["#000000", "#ffcc00"]')
    raise CodeError(reason, None)
