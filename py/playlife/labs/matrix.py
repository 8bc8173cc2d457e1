"""Life on a 0/1 matrix with dead cells beyond its edges, after D days."""

import contextlib
from collections.abc import Iterable, Iterator
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.arrays import evolve
from playlife.errors import PatternError
from playlife.text.excerpt import excerpt

__all__ = ["Day", "after_days", "each_day"]

Matrix = Iterable[Iterable[object]]
Cells = NDArray[np.uint8]


class Day(NamedTuple):
    """The matrix on one day.

    >>> after_days([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 1).cells.tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """

    number: int
    cells: Cells
    ever: Cells
    """The cells that were alive on any day from 0 to this one."""

    @property
    def alive(self) -> int:
        """How many cells are alive on this day.

        >>> after_days([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 1).alive
        3
        """
        return int(np.count_nonzero(self.cells))

    @property
    def ever_alive(self) -> int:
        """How many cells have been alive on any day so far.

        >>> after_days([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 1).ever_alive
        5
        """
        return int(np.count_nonzero(self.ever))

    @property
    def answer(self) -> str:
        """The sentence that `life_game` returns.

        >>> after_days([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 1).answer
        'D=1天后，矩阵中覆盖的细胞总数为：3'
        """
        return answer_for(self.number, self.cells)

    def next(self) -> "Day":
        """The day after this one.

        >>> after_days([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 1).next().number
        2
        """
        cells = evolve(self.cells, 1, edges="dead")
        return Day(self.number + 1, cells, self.ever | cells)


def after_days(matrix: Matrix, days: int) -> Day:
    """The matrix after so many days. Once it repeats, any number of days takes no longer.

    >>> after_days([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 10**12).alive
    3
    """
    day = first_day(matrix, days)
    for later in towards(day, int(days)):
        day = later
    return day


def each_day(matrix: Matrix, days: int) -> Iterator[Day]:
    """The matrix on each day from 1 to `days`.

    >>> [day.alive for day in each_day([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 2)]
    [3, 3]
    """
    day = first_day(matrix, days)
    return (day := day.next() for _ in range(days))


def answer_for(days: int, cells: Cells) -> str:
    return f"D={days}天后，矩阵中覆盖的细胞总数为：{np.count_nonzero(cells)}"


def first_day(matrix: Matrix, days: int) -> Day:
    cells = _cells(matrix)
    if isinstance(days, bool) or not isinstance(days, Integral) or days < 0:
        raise PatternError("D must be a whole number of days, 0 or more, not {value}.", value=shown(days))
    return Day(0, cells, cells)


def towards(day: Day, last: int) -> Iterator[Day]:
    """Yields days up to the last. Once Brent's method finds that the matrix repeats, whole cycles are skipped."""
    saved = day
    while day.number < last:
        day = day.next()
        if np.array_equal(day.cells, saved.cells):
            day = day._replace(number=last - (last - day.number) % (day.number - saved.number))
        if day.number > 2 * saved.number:
            saved = day
        yield day


def _cells(matrix: Matrix) -> Cells:
    with contextlib.suppress(ValueError):  # The rows differ in length.
        array = np.asarray(matrix)
        if array.ndim == 2 and array.dtype.kind in "biuf" and ((array == 0) | (array == 1)).all():
            return array.astype(np.uint8)
    return _cells_one_by_one(matrix)


def _cells_one_by_one(matrix: Matrix) -> Cells:
    """Reads any iterable of rows, and names the first row or cell that is wrong."""
    if isinstance(matrix, np.ndarray):
        matrix = matrix.tolist()
    rows = [_listed(row) for row in _listed(matrix)]
    width = len(rows[0]) if rows else 0
    for y, row in enumerate(rows):
        if len(row) != width:
            raise PatternError(
                "The rows must be equally long: row 0 has {width} cells, but row {row} has {length}.",
                width=width,
                row=y,
                length=len(row),
            )
        for x, value in enumerate(row):
            if not is_bit(value):
                raise PatternError(
                    "A cell must be 0 or 1, but matrix[{y}][{x}] is {value}.", y=y, x=x, value=shown(value)
                )
    return np.array(rows, np.uint8).reshape(len(rows), width)


def _listed(items: object) -> list[object]:
    if isinstance(items, str | dict | set) or not isinstance(items, Iterable):
        raise PatternError(
            "The matrix must be a list of rows like [[0, 1], [1, 0]], but {value} is not a list.",
            value=shown(items),
        )
    return list(items)


def is_bit(value: object) -> bool:
    return isinstance(value, int | Real | np.bool_) and value in (0, 1)


def shown(value: object) -> str:
    return excerpt(repr(value))
