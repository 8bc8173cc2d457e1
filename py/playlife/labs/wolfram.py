"""Wolfram's one-dimensional automata, on a row without ends."""

import random
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from playlife.errors import MAX_LISTED_CELLS, PatternError

__all__ = [
    "Family",
    "LineRule",
    "Row",
    "drawn_row",
    "elementary",
    "families",
    "picture",
    "random_row",
    "totalistic",
]

Cells = NDArray[np.uint8]

MOST_COLOURS = 6
LARGEST_RADIUS = 4
LONGEST_DRAWING = 2001
RANDOM_PERIOD = 4096

# Judged by eye, from random starts (G. J. Martínez, 2013). Every other family is in class 2.
_CLASSES = {
    1: (0, 8, 32, 40, 128, 136, 160, 168),
    3: (18, 22, 30, 45, 60, 90, 105, 122, 126, 146, 150),
    4: (41, 54, 106, 110),
}


@dataclass(frozen=True, eq=False)
class Row:
    """An endless row of cells.

    `cells` lie from position `left` on. Everywhere else `background` repeats, starting at position 0.

    >>> drawn_row("101").left
    -1
    """

    cells: Cells
    left: int
    background: Cells

    def window(self, left: int, width: int) -> Cells:
        """The colours of `width` cells from position `left` on.

        >>> drawn_row("101").window(left=-2, width=5).tolist()
        [0, 1, 0, 1, 0]
        """
        seen = _repeated(self.background, left, width)
        start, end = max(left, self.left), min(left + width, self.left + len(self.cells))
        if start < end:
            seen[start - left : end - left] = self.cells[start - self.left : end - self.left]
        return seen


@dataclass(frozen=True)
class LineRule:
    """A rule for a row of cells. Make one with `elementary` or `totalistic`.

    >>> elementary(30).colours
    2
    """

    number: int
    colours: int
    radius: int
    is_totalistic: bool

    @cached_property
    def table(self) -> Cells:
        """The new colour for each case: a sum, or else three cells read as a binary number.

        >>> elementary(30).table.tolist()
        [0, 1, 1, 1, 1, 0, 0, 0]
        """
        cases = _sums(self.colours, self.radius) if self.is_totalistic else 8
        return np.array([self.number // self.colours**case % self.colours for case in range(cases)], np.uint8)

    def after(self, row: Row) -> Row:
        """The next row.

        >>> elementary(90).after(drawn_row("1")).window(-1, 3).tolist()
        [1, 0, 1]
        """
        reach = self.radius
        ring = _repeated(row.background, -reach, len(row.background) + 2 * reach)
        background = self._apply(ring)
        if not len(row.cells):
            return Row(row.cells, 0, background)
        cells = self._apply(row.window(row.left - 2 * reach, len(row.cells) + 4 * reach))
        return _trimmed(cells, row.left - reach, background)

    def _apply(self, cells: Cells) -> Cells:
        """The new colours of the cells whose neighbours are all given."""
        if cells.max() >= self.colours:
            raise PatternError(
                "The row has colour {colour}, but this rule's colours are 0 to {last}.",
                colour=int(cells.max()),
                last=self.colours - 1,
            )
        width = len(cells) - 2 * self.radius
        cases = cells[:width].copy()
        for offset in range(1, 2 * self.radius + 1):
            if not self.is_totalistic:
                cases += cases
            cases += cells[offset : offset + width]
        return self.table.take(cases)


@dataclass(frozen=True)
class Family:
    """Elementary rules that differ only by mirroring or by swapping the colours, smallest first.

    >>> next(each.members for each in families() if 110 in each.members)
    (110, 124, 137, 193)
    """

    members: tuple[int, ...]
    wolfram_class: int


def elementary(number: int) -> LineRule:
    """The elementary rule of this number. A new cell is its bit 4·left + 2·centre + right.

    >>> elementary(30).after(drawn_row("1")).window(-1, 3).tolist()
    [1, 1, 1]
    """
    if not _is_within(number, 0, 255):
        raise PatternError("An elementary rule is a whole number from 0 to 255.")
    return LineRule(number, 2, 1, is_totalistic=False)


def totalistic(code: int, colours: int = 3, radius: int = 1) -> LineRule:
    """A totalistic rule. The neighbourhood's sum chooses a digit of `code`, in base `colours`.

    >>> totalistic(1599, colours=3).table.tolist()
    [0, 2, 0, 2, 1, 0, 2]
    """
    if not _is_within(colours, 2, MOST_COLOURS):
        raise PatternError("A totalistic rule has 2 to {most} colours.", most=MOST_COLOURS)
    if not _is_within(radius, 1, LARGEST_RADIUS):
        raise PatternError("The radius is a whole number from 1 to {largest}.", largest=LARGEST_RADIUS)
    last = colours ** _sums(colours, radius) - 1
    if not _is_within(code, 0, last):
        raise PatternError(
            "With {colours} colours and radius {radius}, the code is a whole number from 0 to {last}.",
            colours=colours,
            radius=radius,
            last=last,
        )
    return LineRule(code, colours, radius, is_totalistic=True)


def drawn_row(digits: str) -> Row:
    """A row with a digit for each cell, on a background of 0. The middle digit is at position 0.

    >>> drawn_row("121").window(-1, 3).tolist()
    [1, 2, 1]
    """
    if len(digits) > LONGEST_DRAWING:
        raise PatternError("A drawn row can have at most {limit} cells.", limit=f"{LONGEST_DRAWING:,}")
    if digits.strip("0123456789"):
        raise PatternError("A drawn row is written with one digit for each cell, such as 1101.")
    cells = np.array([int(digit) for digit in digits], np.uint8)
    return _trimmed(cells, -(len(digits) // 2), np.zeros(1, np.uint8))


def random_row(seed: int | str, colours: int = 2) -> Row:
    """A row of equally likely colours, which repeats after `RANDOM_PERIOD` cells.

    >>> sorted(set(random_row(seed=1, colours=3).window(0, 100).tolist()))
    [0, 1, 2]
    """
    if not _is_within(colours, 2, MOST_COLOURS):
        raise PatternError("A random row has 2 to {most} colours.", most=MOST_COLOURS)
    noise = np.frombuffer(random.Random(str(seed)).randbytes(2 * RANDOM_PERIOD), "<u2")
    return Row(np.zeros(0, np.uint8), 0, (noise % colours).astype(np.uint8))


def picture(rule: LineRule, row: Row, rows: int, left: int, width: int) -> Cells:
    """The space-time picture: `row` and those after it, each from position `left` on.

    >>> picture(elementary(90), drawn_row("1"), rows=2, left=-1, width=3).tolist()
    [[0, 1, 0], [1, 0, 1]]
    """
    if rows < 1 or width < 1 or rows * width > MAX_LISTED_CELLS:
        raise PatternError("A picture has 1 to {limit} cells.", limit=f"{MAX_LISTED_CELLS:,}")
    cells = np.empty((rows, width), np.uint8)
    for line in cells:
        line[:] = row.window(left, width)
        row = rule.after(row)
    return cells


def families() -> list[Family]:
    """The 88 families of elementary rules, by their smallest member.

    >>> [each.members[0] for each in families() if each.wolfram_class == 4]
    [41, 54, 106, 110]
    """
    classes = {number: label for label, numbers in _CLASSES.items() for number in numbers}
    groups = {
        tuple(sorted({number, _mirrored(number), _swapped(number), _mirrored(_swapped(number))}))
        for number in range(256)
    }
    return [Family(members, classes.get(members[0], 2)) for members in sorted(groups)]


def _mirrored(number: int) -> int:
    return sum((number >> case & 1) << int(f"{case:03b}"[::-1], 2) for case in range(8))


def _swapped(number: int) -> int:
    return sum((~number >> case & 1) << (7 - case) for case in range(8))


def _sums(colours: int, radius: int) -> int:
    return (colours - 1) * (2 * radius + 1) + 1


def _is_within(value: object, least: int, most: int) -> bool:
    return isinstance(value, int) and least <= value <= most


def _repeated(period: Cells, left: int, width: int) -> Cells:
    if len(period) == 1:
        return period.repeat(width)
    start = left % len(period)
    return np.concatenate([period] * ((start + width) // len(period) + 1))[start : start + width]


def _trimmed(cells: Cells, left: int, background: Cells) -> Row:
    """Cut off the ends that match the background, so that a small moving pattern stays small."""
    differs = (cells != _repeated(background, left, len(cells))).tobytes()
    first = max(differs.find(1), 0)
    return Row(cells[first : differs.rfind(1) + 1], left + first, background)
