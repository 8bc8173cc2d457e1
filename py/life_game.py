"""Conway's Life on a 0/1 matrix with dead cells beyond its edges."""

from collections.abc import Iterable
from numbers import Integral, Real

import numpy as np
from numpy.typing import NDArray

from playlife.errors import PatternError
from playlife.excerpt import excerpt

__all__ = ["life_game", "print_matrix"]

Matrix = Iterable[Iterable[object]]
Cells = NDArray[np.uint8]


def life_game(matrix: Matrix, D: int, flag: int = 0) -> str:
    """Run the matrix for D days and say how many cells are alive. With flag=1, print each day."""
    cells = _cells(matrix)
    if isinstance(D, bool) or not isinstance(D, Integral) or D < 0:
        raise PatternError("D must be a whole number of days, 0 or more, not {value}.", value=_shown(D))
    if not _is_bit(flag):
        raise PatternError("flag must be 0 or 1, not {value}.", value=_shown(flag))
    if flag:
        for day in range(1, int(D) + 1):
            cells = _next_day(cells)
            print(f"第{day}天：")
            print_matrix(cells.tolist())
    else:
        cells = _after(cells, int(D))
    return f"D={D}天后，矩阵中覆盖的细胞总数为：{np.count_nonzero(cells)}"


def print_matrix(matrix: Matrix) -> None:
    """Print each row on a line, like `0 1 0`."""
    for row in matrix:
        print(*(int(bool(value)) if _is_bit(value) else value for value in row))


def _next_day(cells: Cells) -> Cells:
    padded = np.pad(cells, 1)
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    neighbours = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] - cells
    return np.asarray((neighbours == 3) | ((neighbours == 2) & (cells == 1)), np.uint8)


def _after(cells: Cells, days: int) -> Cells:
    """Every matrix repeats in the end. Find the cycle by Brent's method, and skip its turns."""
    saved, saved_day, day = cells, 0, 0
    while day < days:
        cells, day = _next_day(cells), day + 1
        if np.array_equal(cells, saved):
            days = day + (days - day) % (day - saved_day)
        if day > 2 * saved_day:
            saved, saved_day = cells, day
    return cells


def _cells(matrix: Matrix) -> Cells:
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
            if not _is_bit(value):
                raise PatternError(
                    "A cell must be 0 or 1, but matrix[{y}][{x}] is {value}.", y=y, x=x, value=_shown(value)
                )
    return np.array(rows, np.uint8).reshape(len(rows), width)


def _listed(items: object) -> list[object]:
    if isinstance(items, str | dict | set) or not isinstance(items, Iterable):
        raise PatternError(
            "The matrix must be a list of rows like [[0, 1], [1, 0]], but {value} is not a list.",
            value=_shown(items),
        )
    return list(items)


def _is_bit(value: object) -> bool:
    return isinstance(value, int | Real | np.bool_) and value in (0, 1)


def _shown(value: object) -> str:
    return excerpt(repr(value))
