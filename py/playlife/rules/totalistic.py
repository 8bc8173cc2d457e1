"""Life-like rules: a cell's fate depends on how many of its neighbours are alive."""

from dataclasses import dataclass
from functools import cached_property

from playlife.rules.neighbourhood import CENTRE, COUNTED, tabulate


@dataclass(frozen=True)
class Totalistic:
    birth: frozenset[int]
    survival: frozenset[int]
    neighbourhood: str = ""
    states = 2

    @cached_property
    def table(self) -> int:
        counted = COUNTED[self.neighbourhood]
        return tabulate(
            lambda case: (case & counted).bit_count() in (self.survival if case & CENTRE else self.birth)
        )

    @property
    def lists(self) -> tuple[str, ...]:
        """Birth and survival, as they are written."""
        return tuple("".join(map(str, sorted(counts))) for counts in (self.birth, self.survival))

    def __str__(self) -> str:
        return "B{}/S{}".format(*self.lists) + self.neighbourhood


CONWAY = Totalistic(frozenset({3}), frozenset({2, 3}))
