"""The 3×3 neighbourhood, and two-state rules as tables over it.

A case is nine bits, NW the highest and SE the lowest. Bit `case` of a table is the centre's next state.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

LatticeName = Literal["squares", "hexagons", "triangles"]

NAMES = ("NW", "N", "NE", "W", "C", "E", "SW", "S", "SE")
CASES = range(512)
ALL = 511


def cells(names: str) -> int:
    """The case in which just these cells, such as "NW N", are alive."""
    return sum(256 >> NAMES.index(name) for name in names.split())


CENTRE = cells("C")
COUNTED = {"": ALL - CENTRE, "H": cells("NW N W E S SE"), "V": cells("N W E S")}
"""The neighbours that count, by the suffix of a rule: none for Moore, hexagonal, von Neumann."""


def tabulate(lives: Callable[[int], object]) -> int:
    return sum(1 << case for case in CASES if lives(case))


class Counts(NamedTuple):
    """The numbers of live neighbours on which a cell is born, and on which it survives."""

    birth: frozenset[int]
    survival: frozenset[int]
    neighbourhood: str = ""

    @property
    def table(self) -> int:
        counted = COUNTED[self.neighbourhood]
        return tabulate(
            lambda case: (case & counted).bit_count() in (self.survival if case & CENTRE else self.birth)
        )
