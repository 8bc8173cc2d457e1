"""The interface of everything that steps a batch of boards."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from playlife.rules.transition import Transition

Cells = NDArray[np.uint8]
Numbers = NDArray[np.int64]


def slices(total: int, size: int) -> Iterator[tuple[int, int]]:
    """The start and length of each piece of a long job."""
    return (next_slice(first, total, size) for first in range(0, total, size))


def next_slice(first: int, total: int, size: int) -> tuple[int, int]:
    """The console watches for calls of this function, where its time limit can safely stop the job."""
    return first, min(size, total - first)


def are_equal(boards: Cells, others: Cells) -> NDArray[np.bool_]:
    return np.asarray((boards == others).all(axis=(1, 2)))


class Stepper(ABC):
    """Steps batches of boards, indexed [board, y, x], under one rule. It never changes the cells that it is given.

    `generation` is the number of the generation given, which matters if the rule's background alternates.
    """

    def __init__(self, transition: Transition, wrap: bool) -> None:
        self.wrap = wrap
        self.phases = transition.traits.phases

    @abstractmethod
    def step(self, cells: Cells, generation: int) -> Cells: ...

    def advance(self, cells: Cells, generation: int, count: int) -> Cells:
        for done, _ in slices(count, 1):
            cells = self.step(cells, generation + done)
        return cells

    def count_populations(self, cells: Cells, populations: Numbers) -> None:
        """Fill in `populations[board]` for generations 1, 2 and so on."""
        for done, _ in slices(populations.shape[1], 1):
            cells = self.step(cells, done)
            populations[:, done] = np.count_nonzero(cells, axis=(1, 2))

    def find_periods(self, cells: Cells, generation: int, count: int) -> tuple[Numbers, Cells]:
        """How many generations each board takes to come back to these cells, or 0 if it is more than `count`.

        Also gives the cells after `count` generations, which are valid only for the boards that did not come back.
        """
        start, periods = cells, np.zeros(len(cells), np.int64)
        for done, _ in slices(count, 1):
            cells = self.step(cells, generation + done)
            if (done + 1) % self.phases == 0:
                periods[(periods == 0) & are_equal(cells, start)] = done + 1
                if periods.all():
                    break
        return periods, cells
