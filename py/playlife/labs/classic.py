"""The classic demo, after a QBasic program of 2010: random columns on a square torus."""

import copy
import random
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from playlife.engine import Simulation
from playlife.errors import PatternError
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

__all__ = ["Classic"]

_SIZES = range(50, 161)
_SEEDS = range(2**32)
_MARGIN = 10


class Classic:
    """The classic demo: a random start of Life on a torus, `size` cells a side.

    `minimum` and `maximum` are the lowest and highest population so far, generation 0 included.

    >>> demo = Classic(size=100, seed=1)
    >>> demo.advance(200)
    >>> demo.minimum <= demo.population <= demo.maximum
    True
    """

    def __init__(self, size: int = 100, seed: int = 1) -> None:
        if type(size) is not int or size not in _SIZES:
            raise PatternError(
                "The size must be a whole number from {low} to {high}, not {value}.",
                low=_SIZES[0],
                high=_SIZES[-1],
                value=excerpt(str(size)),
            )
        if type(seed) is not int or seed not in _SEEDS:
            raise PatternError(
                "The seed must be a whole number from 0 to {high}, not {value}.",
                high=f"{_SEEDS[-1]:,}",
                value=excerpt(str(seed)),
            )
        rule = parse_rule(f"B3/S23:T{size},{size}")
        self._grid = rule.grid
        start = Quadtree.from_array(_start(size, seed), rule.grid.left, rule.grid.top)
        self._universe = Simulation(Snapshot(start, rule=rule))
        self.minimum = self.maximum = self.population

    def __copy__(self) -> "Classic":
        return copy.deepcopy(self)

    @property
    def generation(self) -> int:
        """How many generations have run.

        >>> Classic().generation
        0
        """
        return self._universe.generation

    @property
    def population(self) -> int:
        """How many cells are alive.

        >>> demo = Classic()
        >>> demo.population == int(demo.cells().sum())
        True
        """
        return self._universe.population

    def cells(self) -> NDArray[np.uint8]:
        """The torus as 0 and 1, indexed [y, x].

        >>> Classic(size=50).cells().shape
        (50, 50)
        """
        grid = self._grid
        return self._universe.sample(grid.left, grid.top, grid.width, grid.height, 0).copy()

    def restore(self, generation: int, cells: NDArray[np.uint8]) -> None:
        """Go on from that generation, given its `cells()`. The minimum and maximum are left as they are.

        >>> demo = Classic()
        >>> demo.restore(7, Classic(seed=2).cells())
        >>> demo.generation
        7
        """
        tree = Quadtree.from_array(cells, self._grid.left, self._grid.top)
        self._universe.restore(replace(self._universe.snapshot(), cells=tree, generation=generation))

    def advance(self, generations: int = 1) -> None:
        """Run so many generations, and update the minimum and maximum.

        >>> demo = Classic()
        >>> demo.advance(3)
        >>> demo.generation
        3
        """
        if generations < 0:
            self._universe.advance(generations)  # This raises the engine's own error.
        for _ in range(generations):
            self._universe.advance(1)
            population = self.population
            self.minimum, self.maximum = min(self.minimum, population), max(self.maximum, population)


def _start(size: int, seed: int) -> NDArray[np.uint8]:
    counted = np.arange(1, size + 1)
    inside = (counted > _MARGIN) & (counted < size - _MARGIN)
    # Python promises the same numbers from a seed for random() alone.
    toss = random.Random(seed).random
    heads = np.array([toss() < 0.5 for _ in range(size * size)]).reshape(size, size)
    return np.asarray(heads & inside[:, None] & inside & (counted % 2 == 1), np.uint8)
