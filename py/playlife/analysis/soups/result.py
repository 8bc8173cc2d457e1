"""The result of a soup search."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

EXPLOSIVE, PATHOLOGICAL, LINEAR = "zz_EXPLOSIVE", "PATHOLOGICAL", "yl"
"""Catagolue's codes for soups that did not settle. LINEAR is followed by the period of the growth."""
MOST_LONGEST = 12


@dataclass(frozen=True)
class SoupResult:
    """The objects counted in some soups. Results can be added with `+`, in any order."""

    soups: int = 0
    counts: dict[str, int] = field(default_factory=dict)
    """By apgcode, the commonest first."""
    samples: dict[str, int] = field(default_factory=dict)
    """For each apgcode, the number of the first soup that leaves it."""
    longest: tuple[tuple[int, int], ...] = ()
    """The number and the lifespan of the soups that took longest to settle, the longest first."""

    def __add__(self, other: "SoupResult") -> "SoupResult":
        finds = [
            (code, count, each.samples[code]) for each in (self, other) for code, count in each.counts.items()
        ]
        return tally(self.soups + other.soups, finds, self.longest + other.longest)


def tally(
    soups: int, finds: Iterable[tuple[str, int, int]], lifespans: Iterable[tuple[int, int]]
) -> SoupResult:
    """Build a result. Each find is (apgcode, count, soup number), and each lifespan (soup number, generations)."""
    counts, samples = Counter[str](), dict[str, int]()
    for code, count, soup in finds:
        counts[code] += count
        samples[code] = min(soup, samples.get(code, soup))
    codes = sorted(counts, key=lambda code: (-counts[code], code))
    longest = sorted(lifespans, key=lambda each: (-each[1], each[0]))[:MOST_LONGEST]
    return SoupResult(
        soups,
        {code: counts[code] for code in codes},
        {code: samples[code] for code in codes},
        tuple(longest),
    )
