"""Names a mistake in a pupil's Life, by making the classic mistakes and seeing which give the same boards."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from playlife.errors import sentence
from playlife.labs.own_code.program import Grid

ADVICE = {
    "in place": sentence(
        "Nearly everyone does this once: the grid changes while you are still counting from it, so later cells "
        "see new neighbours. Read from the old grid, and write into a new one with rows of its own."
    ),
    "counts itself": sentence(
        "A classic slip: each cell is counted as its own neighbour. Skip the middle of the 3 × 3 square."
    ),
    "negative index": sentence(
        "Python has played a trick on you: an index of −1 means the last row or column, so the top and left "
        "edges behave differently from the other two. Check for indices below 0, or wrap all four edges with %."
    ),
    "swapped": sentence(
        "Rows and columns seem to be mixed up, which is easily done. The row comes first and the column second, "
        "and a board can be wider than it is tall."
    ),
    "off the edge": sentence(
        "An index went beyond the grid. Boards come in several sizes, and a cell on an edge has neighbours "
        "outside: skip those, or wrap round with %."
    ),
    "unchanged": sentence(
        "So far the grid comes back unchanged. Count each cell’s neighbours, and apply the rule."
    ),
}
_SIDES = (-1, 0, 1)


def recognise(boards: Sequence[Grid], answers: Sequence[Grid]) -> list[str]:
    """The fewest mistakes that explain every answer exactly, or none if no mixture does."""
    pairs = list(zip(boards, answers, strict=True))
    if all(np.array_equal(board, answer) for board, answer in pairs):
        return ["unchanged"]
    explanations = []
    for order, itself, edges, swap in product(
        ("", "rows", "columns"), (False, True), ("dead", "wrap", "index", "slice"), ("", "result", "counts")
    ):
        if all(np.array_equal(_flawed(board, order, itself, edges, swap), answer) for board, answer in pairs):
            made = {
                "in place": order,
                "counts itself": itself,
                "negative index": edges in ("index", "slice"),
                "swapped": swap,
            }
            explanations.append([name for name, present in made.items() if present])
    return min(explanations, key=len, default=[])


def _flawed(board: Grid, order: str, itself: bool, edges: str, swap: str) -> Grid:
    """A step of Life with these mistakes. If `order` is given, cells are updated in place in that order."""
    if order == "columns":
        return _flawed(board.T, "rows", itself, edges, swap).T
    height, width = board.shape
    old = board.tolist()
    new = old if order else board.tolist()
    for y, x in product(range(height), range(width)):
        row, column = (x, y) if swap == "counts" else (y, x)
        square = product(_around(row, height, edges), _around(column, width, edges))
        count = sum(old[j][i] for j, i in square) - (0 if itself else old[row][column])
        new[y][x] = int(count == 3 or (count == 2 and old[y][x]))
    return np.array(new).T if swap == "result" else np.array(new)


def _around(middle: int, length: int, edges: str) -> list[int]:
    """The indices that are read. "index" lets −1 through, and "slice" is `[middle - 1 : middle + 2]`."""
    if edges == "wrap":
        return [(middle + side) % length for side in _SIDES]
    if edges == "slice":
        return list(range(length)[middle - 1 : middle + 2])
    return [middle + side for side in _SIDES if (-1 if edges == "index" else 0) <= middle + side < length]
