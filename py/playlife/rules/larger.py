"""Larger than Life: lists of counts over a wide neighbourhood."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from playlife.rules.gates import Circuit
from playlife.rules.shapes import Shape
from playlife.rules.transition import Traits, Transition

Spans = tuple[tuple[int, int], ...]
"""A set of counts, as the first and last of each run, ascending."""


class Lists(NamedTuple):
    birth: Spans
    survival: Spans


@dataclass(frozen=True)
class LargerThanLife(Transition):
    """A rule that counts the live cells in a wide neighbourhood. Its states decay as in Generations."""

    shape: Shape
    states: int
    lists: Lists
    limits: str = ""
    """In the older spelling, the part such as `M1,S34..58,B34..45`. A rule stays in the spelling it came in."""

    @property
    def traits(self) -> Traits:
        shape, phases = self.shape, len(self.phases)
        return Traits(shape.lattice, shape.reach, ranged=True, gates=False, phases=phases, fades=True)

    def circuits(self) -> tuple[Circuit, ...]:
        return ()

    def neighbours(self, points_up: bool) -> list[tuple[int, int]]:
        return self.shape.offsets(points_up)

    def acts_within(self, other: Transition) -> bool:
        return isinstance(other, LargerThanLife) and replace(self, limits="") == replace(other, limits="")

    @property
    def phases(self) -> tuple[Lists, ...]:
        """The lists to run, or two for even and odd generations. B0 is rewritten to keep the background empty."""
        (birth, survival), most = self.lists, self.shape.largest_count
        if not holds(birth, 0):
            return (self.lists,)
        if holds(survival, most):
            return (Lists(*(_others(_mirrored(spans, most), most) for spans in (survival, birth))),)
        even = Lists(_others(birth, most), _others(survival, most))
        return even, Lists(_mirrored(survival, most), _mirrored(birth, most))

    def __str__(self) -> str:
        start = f"R{self.shape.range},C{self.states if self.states > 2 else 0}"
        if self.limits:
            return f"{start},{self.limits},{self.shape}"
        end = "" if self.shape.letter == "M" else f",{self.shape}"
        return f"{start},S{_written(self.lists.survival)},B{_written(self.lists.birth)}{end}"


def spans_of(runs: Iterable[tuple[int, int]], least: int, most: int) -> Spans:
    """The counts between two limits that any of the runs holds."""
    spans: list[tuple[int, int]] = []
    for first, last in sorted((max(first, least), min(last, most)) for first, last in runs):
        if first > last:
            continue
        if spans and first <= spans[-1][1] + 1:
            spans[-1] = spans[-1][0], max(spans[-1][1], last)
        else:
            spans.append((first, last))
    return tuple(spans)


def holds(spans: Spans, count: int) -> bool:
    return any(first <= count <= last for first, last in spans)


def _mirrored(spans: Spans, most: int) -> Spans:
    return spans_of(((most - last, most - first) for first, last in spans), 0, most)


def _others(spans: Spans, most: int) -> Spans:
    firsts, lasts = [0, *(last + 1 for _, last in spans)], [*(first - 1 for first, _ in spans), most]
    return spans_of(zip(firsts, lasts, strict=True), 0, most)


def _written(spans: Spans) -> str:
    return ",".join(str(first) if first == last else f"{first}-{last}" for first, last in spans)
