"""Life-like rules: a cell's fate depends on how many of its neighbours are alive."""

from dataclasses import dataclass
from functools import cached_property

from playlife.rules.neighbourhood import Counts
from playlife.rules.transition import TwoState


@dataclass(frozen=True)
class Totalistic(TwoState):
    """A rule such as B3/S23, given by the numbers of neighbours for birth and for survival."""

    birth: frozenset[int]
    survival: frozenset[int]
    neighbourhood: str = ""

    @property
    def counts(self) -> Counts:
        return Counts(self.birth, self.survival, self.neighbourhood)

    @cached_property
    def table(self) -> int:
        return self.counts.table

    @cached_property
    def lists(self) -> tuple[str, ...]:
        """Birth and survival, as they are written."""
        return tuple("".join(map(str, sorted(counts))) for counts in (self.birth, self.survival))

    def __str__(self) -> str:
        return "B{}/S{}".format(*self.lists) + self.neighbourhood


CONWAY = Totalistic(frozenset({3}), frozenset({2, 3}))
