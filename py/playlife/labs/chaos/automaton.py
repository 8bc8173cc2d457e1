"""A rule table running on a ring or a torus."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playlife.compiler import zeros
from playlife.errors import PatternError, sentence
from playlife.labs.chaos.kernels import evolve
from playlife.labs.chaos.tables import Space, Table, check_whole, checked_states, noise

MAX_CELLS = 2**18
PATCH = 20
_LOOKUPS_IN_A_BATCH = 2**19  # About a millisecond.


class Automaton:
    """Runs a rule table on a ring or a torus. `cells` is a row, or rows indexed [y, x].

    >>> automaton = Automaton(Table(Space(2, 1), "01110110"), [0, 0, 0, 1, 0])
    >>> automaton.generation
    0
    """

    def __init__(self, table: Table, cells: ArrayLike) -> None:
        try:
            given = np.asarray(cells)
        except ValueError:
            raise PatternError("Every row of cells must have the same length.") from None
        space = table.space
        if given.ndim != space.dimensions or not 0 < given.size <= MAX_CELLS:
            raise PatternError(
                "This rule needs a {dimensions}-dimensional array of 1 to {limit} cells.",
                dimensions=space.dimensions,
                limit=f"{MAX_CELLS:,}",
            )
        self.generation = 0
        self._table, self._shape = table, given.shape
        self._sources = _sources(space, given.shape)
        self._batch = max(1, _LOOKUPS_IN_A_BATCH // self._sources.size)
        self._rows = zeros((self._batch + 1, given.size), np.uint8)
        self._rows[0] = checked_states(given, space).ravel()
        self._latest = 0

    @classmethod
    def random(cls, table: Table, size: int | None = None, seed: int = 0, patch: bool = False) -> "Automaton":
        """An automaton with random states, `size` cells a side. With `patch`, only the middle is random.

        >>> Automaton.random(Table(Space(2, 1), "01110110"), size=32, seed=1).cells.shape
        (32,)
        """
        space = table.space
        size = side_for(space, size)
        cells = noise(seed, "cells", size**space.dimensions).reshape([size] * space.dimensions) % space.states
        if patch and size > PATCH:
            before = (size - PATCH) // 2
            middle = cells[(slice(before, before + PATCH),) * space.dimensions]
            cells = np.pad(middle, (before, size - PATCH - before))
        return cls(table, cells)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy or a pickle gets rows of its own."""
        return type(self), (self._table, self.cells), {"generation": self.generation}

    @property
    def table(self) -> Table:
        """The rule that it runs.

        >>> Automaton(Table(Space(2, 1), "01110110"), [0, 1, 0]).table.digits()
        '01110110'
        """
        return self._table

    @property
    def cells(self) -> NDArray[np.uint8]:
        """A copy of the present states.

        >>> Automaton(Table(Space(2, 1), "01110110"), [0, 1, 0]).cells.tolist()
        [0, 1, 0]
        """
        cells: NDArray[np.uint8] = self._rows[self._latest].reshape(self._shape).copy()
        return cells

    def advance(self, steps: int = 1) -> None:
        """Run so many steps.

        >>> automaton = Automaton(Table(Space(2, 1), "01110110"), [0, 0, 0, 1, 0])
        >>> automaton.advance(2)
        >>> automaton.cells.tolist()
        [0, 1, 1, 1, 0]
        """
        check_whole(
            steps, 0, 10**9, sentence("Steps must be a whole number from {low} to {high}, not {value}.")
        )
        goal = self.generation + steps
        while self.generation < goal:
            self.batch(goal - self.generation)

    def batch(self, most: int) -> NDArray[np.uint8]:
        """Run for about a millisecond, or `most` steps if that is less.

        Gives a flat row for the start and one for each step. The next call overwrites them.

        >>> automaton = Automaton(Table(Space(2, 1), "01110110"), [0, 0, 0, 1, 0])
        >>> automaton.batch(1).tolist()
        [[0, 0, 0, 1, 0], [0, 0, 1, 1, 0]]
        """
        steps, rows = max(0, min(most, self._batch)), self._rows
        rows[0] = rows[self._latest]
        size, reach = self._sources.shape
        evolve(self._table.entries, self._table.space.states, self._sources, reach, rows, size, steps)
        self._latest = steps
        self.generation += steps
        made = rows[: steps + 1]
        made.flags.writeable = False
        return made


def side_for(space: Space, size: int | None) -> int:
    if size is None:
        return 128 if space.dimensions == 1 else 64
    largest = 4096 if space.dimensions == 1 else 512
    check_whole(
        size, 8, largest, sentence("The size must be a whole number from {low} to {high}, not {value}.")
    )
    return size


def _sources(space: Space, shape: tuple[int, ...]) -> NDArray[np.int32]:
    places = np.arange(np.prod(shape)).reshape(shape)
    sources = zeros((places.size, len(space.offsets)), np.int32)
    for column, offset in enumerate(space.offsets):
        sources[:, column] = np.roll(places, [-along for along in offset], tuple(range(len(shape)))).ravel()
    return sources
