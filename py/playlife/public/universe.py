"""The universe that users' own Python holds: the engine's, with files, arrays and pictures."""

import operator
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from playlife import engine
from playlife import snapshot as plain
from playlife.errors import PatternError
from playlife.public import Pattern, as_value
from playlife.public.output import Output
from playlife.public.pattern import as_value_from
from playlife.quadtree import Quadtree, Rect


class Universe(Output, engine.Simulation):
    """A pattern that runs, such as `board` in the page's console.

    u.advance(n)
        Run n generations.
    u.set_array(array, x, y)
        Replace the cells under an array.
    u.snapshot()
        Its pattern: see help(u.snapshot()).

    u.generation, u.population, u.bounds
    u.rule, u.cells(), u.to_array()
    u.dumps("rle"), u.save("name.gif")
    """

    def snapshot(self) -> Pattern:
        """The present generation as a pattern, which later changes leave alone."""
        return as_value_from(self._script_start, super().snapshot())

    def restore(self, pattern: plain.Snapshot) -> None:
        super().restore(pattern)
        self._script_start = pattern.generation

    def set_array(self, array: ArrayLike, x: int = 0, y: int = 0) -> None:
        """Replace the cells under an array of states, indexed [y, x], whose first element lies at (x, y)."""
        start = self._script_start
        self.restore(with_array(self._with_whole_script(), array, operator.index(x), operator.index(y)))
        self._script_start = start

    def __reduce__(self) -> tuple[Callable[[plain.Snapshot], engine.Simulation], tuple[Pattern]]:
        # Not type(self): a copy of the console's `board` must not be tied to the page's document.
        return self._maker(Universe), (self.snapshot(),)

    def __repr__(self) -> str:
        return f"<Universe {self._summary()}>"

    def _with_whole_script(self) -> Pattern:
        """Like `snapshot`, but its script still counts from `_script_start`."""
        return as_value(super().snapshot())

    def _present(self) -> Pattern:
        return self.snapshot()


def with_array(pattern: Pattern, array: ArrayLike, x: int = 0, y: int = 0) -> Pattern:
    states = np.asarray(array)
    if states.ndim != 2:
        raise PatternError("An array of cells has 2 dimensions, not {count}.", count=states.ndim)
    if states.dtype.kind not in "biuf":
        raise PatternError("An array of cells holds numbers, not {kind}.", kind=states.dtype.name)
    known = (states >= 0) & (states < pattern.rule.states) & (states == np.floor(states))
    if not known.all():
        raise PatternError(
            "The rule {rule} has no state {state}.", rule=str(pattern.rule), state=states[~known][0].item()
        )
    if not states.size:
        return pattern
    cells = Quadtree.from_array(states, x, y)
    if pattern.cells.population:
        cells = pattern.cells.without(Rect(x, y, *states.shape[::-1])).combined(cells, "or")
    return replace(pattern, cells=cells)
