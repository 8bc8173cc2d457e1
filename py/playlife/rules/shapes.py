"""The neighbourhoods of Larger than Life, each as a table of weights."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.rules.neighbourhood import LatticeName

# The weight at each offset (x, y), for range r. Some include the centre, which is subtracted later.
_FORMULAS: dict[str, Callable[[Any, Any, int], Any]] = {
    "M": lambda x, y, r: True,
    "N": lambda x, y, r: abs(x) + abs(y) <= r,
    "C": lambda x, y, r: x * x + y * y <= r * r + r,
    "2": lambda x, y, r: x * x + y * y <= r * r,
    "B": lambda x, y, r: (x + y) % 2 == 1,
    "D": lambda x, y, r: (x + y) % 2 == 0,
    "+": lambda x, y, r: (x == 0) | (y == 0),
    "X": lambda x, y, r: abs(x) == abs(y),
    "*": lambda x, y, r: (x == 0) | (y == 0) | (abs(x) == abs(y)),
    "#": lambda x, y, r: (abs(x) == 1) | (abs(y) == 1),
    "H": lambda x, y, r: abs(x - y) <= r,
    "A": lambda x, y, r: (x == 0) | (y == 0) | (x == y),
    "3": lambda x, y, r: (x == 0) & (y <= 0) | (y == 0) & (x <= 0) | (x == y) & (x > 0),
    "L": lambda x, y, r: abs(x) <= 2 * r + np.where(y < 0, 1 + y, -y),
    "G": lambda x, y, r: (r + 1 - abs(x)) * (r + 1 - abs(y)),
}
CUSTOM, WEIGHTED = "@", "W"
LETTERS = (*_FORMULAS, CUSTOM, WEIGHTED)
_COUNTING_THE_CENTRE = ("G", WEIGHTED)
_LATTICES: dict[str, LatticeName] = {"H": "hexagons", "A": "hexagons", "3": "hexagons", "L": "triangles"}


@dataclass(frozen=True)
class Shape:
    """A neighbourhood: its range, and the letter and hexadecimal digits that follow the N of a rule string."""

    letter: str
    range: int
    digits: str = ""
    state_digits: str = ""
    lattice_letter: str = ""

    @property
    def lattice(self) -> LatticeName:
        return _LATTICES.get(self.lattice_letter or self.letter, "squares")

    @property
    def reach(self) -> int:
        """How far it reaches sideways. Up and down, that is its range."""
        return 2 * self.range if self.letter == "L" else self.range

    @cached_property
    def weights(self) -> NDArray[np.int16]:
        """Indexed [dy + range, dx + reach]. A triangle that points up uses them upside down."""
        weights = np.zeros((2 * self.range + 1, 2 * self.reach + 1), np.int16)
        if self.letter == CUSTOM:
            bits = [int(bit) for digit in self.digits for bit in f"{int(digit, 16):04b}"]
            weights.flat[:] = np.insert(bits, len(bits) // 2, 0)
        elif self.letter == WEIGHTED:
            weights.flat[:] = _signed(self.digits, len(self.digits) // weights.size)
        else:
            y, x = np.ogrid[-self.range : self.range + 1, -self.reach : self.reach + 1]
            weights[:] = _FORMULAS[self.letter](x.astype(np.int32), y.astype(np.int32), self.range)
        return weights

    @property
    def surplus(self) -> int:
        """The centre's weight in `weights` if the rule does not count the centre, and otherwise 0."""
        return 0 if self.letter in _COUNTING_THE_CENTRE else int(self.weights[self.range, self.reach])

    @property
    def state_weights(self) -> list[int]:
        """From state 0 up. Any further states weigh nothing."""
        return [int(digit, 16) for digit in self.state_digits or "01"]

    @property
    def largest_count(self) -> int:
        return (int(self.weights.clip(0).sum()) - self.surplus) * max(self.state_weights)

    @property
    def empty_count(self) -> int:
        """The count in empty space."""
        return int(self.weights.sum()) * self.state_weights[0]

    def offsets(self, points_up: bool) -> list[tuple[int, int]]:
        """The (dx, dy) of the other cells that count."""
        rows, columns = np.nonzero(self.weights[::-1] if points_up else self.weights)
        found = zip((columns - self.reach).tolist(), (rows - self.range).tolist(), strict=True)
        return [offset for offset in found if any(offset)]

    def __str__(self) -> str:
        states = f",{self.state_digits}" if self.state_digits else ""
        return f"N{self.letter}{self.digits}{states}{self.lattice_letter}"


def _signed(digits: str, width: int) -> list[int]:
    """Numbers of that many digits each, whose top bit is a minus sign."""
    minus = 16**width // 2
    numbers = (int(digits[start : start + width], 16) for start in range(0, len(digits), width))
    return [minus - number if number >= minus else number for number in numbers]
