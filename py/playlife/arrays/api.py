"""The public functions of `playlife.arrays`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playlife.arrays import cycles
from playlife.arrays.stack import Stack, checked_generations
from playlife.arrays.stepper import Cells, slices


class Lifespans(NamedTuple):
    """What `lifespans` found for each board.

    `lifespan` is the first generation that
    comes back, `period` generations later.

    >>> found = playlife.arrays.lifespans([[1]], 9)
    >>> int(found.lifespan), int(found.period)
    (1, 1)
    """

    lifespan: NDArray[np.int64]
    period: NDArray[np.int64]


def evolve(boards: ArrayLike, generations: int, rule: str = "B3/S23", edges: str = "wrap") -> Cells:
    """The boards after so many generations.

    `boards` holds states, indexed [..., y, x].
    The result is a new array of that shape.
    Edges "wrap" round, or are "dead" beyond.

    >>> row = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    >>> playlife.arrays.evolve(
    ...     row, 1, edges="dead"
    ... ).tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    stack, generations = Stack(boards, rule, edges), checked_generations(generations)
    stepper = stack.stepper(generations)
    result = np.empty(stack.boards.shape, np.uint8)
    for place, cells in stack.batches():
        result[place] = cycles.advance(stepper, cells, generations)
    return result.reshape(stack.shape)


def frames(boards: ArrayLike, generations: int, rule: str = "B3/S23", edges: str = "wrap") -> Cells:
    """Every generation, from 0 to `generations`.

    The result is [..., generation, y, x].
    The arguments are those of `evolve`.

    >>> boards = [[[1, 1, 1]], [[1, 0, 1]]]
    >>> playlife.arrays.frames(boards, 9).shape
    (2, 10, 1, 3)
    """
    stack, generations = Stack(boards, rule, edges), checked_generations(generations)
    stepper = stack.stepper(1)
    result = np.empty((len(stack.boards), generations + 1, *stack.shape[-2:]), np.uint8)
    for place, cells in stack.batches():
        result[place, 0] = cells
        for generation, _ in slices(generations, 1):
            result[place, generation + 1] = cells = stepper.step(cells, generation)
    return result.reshape(stack.shape[:-2] + result.shape[1:])


def populations(
    boards: ArrayLike, generations: int, rule: str = "B3/S23", edges: str = "wrap"
) -> NDArray[np.int64]:
    """How many cells are not 0, in every
    generation from 0 to `generations`.

    The result is [..., generation].
    The arguments are those of `evolve`.

    >>> playlife.arrays.populations(
    ...     [[1, 1, 1]], 2, edges="dead"
    ... ).tolist()
    [3, 1, 0]
    """
    stack, generations = Stack(boards, rule, edges), checked_generations(generations)
    stepper = stack.stepper(generations)
    result = np.zeros((len(stack.boards), generations + 1), np.int64)
    for place, cells in stack.batches():
        result[place, 0] = np.count_nonzero(cells, axis=(1, 2))
        stepper.count_populations(cells, result[place, 1:])
    return result.reshape(stack.shape[:-2] + result.shape[1:])


def lifespans(boards: ArrayLike, limit: int, rule: str = "B3/S23", edges: str = "wrap") -> Lifespans:
    """When each board starts to repeat, and
    with what period.

    Gives two arrays, with a number for each
    board. If a board has not repeated by
    generation `limit`, its lifespan is given
    as `limit` and its period as 0.

    >>> boards = [[[1, 1, 1]], [[1, 0, 1]]]
    >>> life, period = playlife.arrays.lifespans(
    ...     boards, 100, edges="dead"
    ... )
    >>> life.tolist(), period.tolist()
    ([2, 1], [1, 1])
    """
    stack, limit = Stack(boards, rule, edges), checked_generations(limit)
    stepper = stack.stepper(limit)
    # A board with no cells is in no batch. It repeats at once.
    lifespan = np.zeros(len(stack.boards), np.int64)
    period = np.full(len(stack.boards), min(limit, 1), np.int64)
    for place, cells in stack.batches():
        lifespan[place], period[place] = cycles.lifespans(stepper, cells, limit)
    return Lifespans(lifespan.reshape(stack.shape[:-2]), period.reshape(stack.shape[:-2]))
