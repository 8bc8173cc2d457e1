"""Rules as bitwise logic, which steps as many cells at once as its operands have bits.

A state is a tuple of bit planes. The logic uses only `& | ^ ~`, so it runs on Python integers as it stands, and
becomes machine code when a kernel calls it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any, Protocol

from playlife.rules.totalistic import Totalistic

Bits = Any
Planes = tuple[Bits, ...]


class Circuit(Protocol):
    """In two stages, because a row's summary serves the cells above, in and below that row."""

    @property
    def planes(self) -> int: ...
    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes: ...
    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes: ...


def add3(a: Bits, b: Bits, c: Bits) -> tuple[Bits, Bits]:
    """Add three one-bit planes: the ones and the twos."""
    odd = a ^ b
    return odd ^ c, (a & b) | (odd & c)


# Each function of two bits, by its values at (a, b) = 00, 01, 10, 11, or else the complement of one of these.
_GATES: dict[tuple[int, ...], Callable[[Bits, Bits], Bits]] = {
    (0, 0, 0, 0): lambda a, b: a ^ a,
    (0, 0, 0, 1): lambda a, b: a & b,
    (0, 0, 1, 0): lambda a, b: a & ~b,
    (0, 0, 1, 1): lambda a, b: a,
    (0, 1, 0, 0): lambda a, b: b & ~a,
    (0, 1, 0, 1): lambda a, b: b,
    (0, 1, 1, 0): lambda a, b: a ^ b,
    (0, 1, 1, 1): lambda a, b: a | b,
}


def _gate(values: tuple[int, ...], a: Bits, b: Bits) -> Bits:
    return _GATES[values](a, b) if values in _GATES else ~_GATES[tuple(1 - v for v in values)](a, b)


@dataclass(frozen=True)
class CountingCircuit:
    """Adds up the eight neighbours. Conway's Life comes to 19 gates a cell."""

    rule: Totalistic
    planes: int = 1

    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes:
        odd, pair = west[0] ^ east[0], west[0] & east[0]
        return odd ^ centre[0], pair | (odd & centre[0]), odd, pair, centre[0]

    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes:
        _, _, beside_ones, beside_twos, alive = row
        odd, carry = add3(above[0], below[0], beside_ones)
        twos, fours = add3(above[1], below[1], beside_twos)
        one_pair, two_pairs = carry ^ twos, carry & twos
        # The count is odd + 2 × pairs. The host's optimiser drops whichever of these a rule does not use.
        with_pairs = (
            ~(carry | twos | fours),
            one_pair & ~fours,
            (two_pairs ^ fours) & ~one_pair,
            one_pair & fours,
            two_pairs & fours,
        )
        terms = []
        for pairs, selected in enumerate(with_pairs):
            counts = (2 * pairs, min(2 * pairs + 1, 8))
            lives = tuple(
                int(n in chosen) for n in counts for chosen in (self.rule.birth, self.rule.survival)
            )
            if any(lives):
                terms.append(selected if all(lives) else selected & _gate(lives, odd, alive))
        return (reduce(or_, terms) if terms else alive ^ alive,)


@dataclass(frozen=True)
class Remembering:
    """A rule with one more plane, which stays set wherever a cell has been."""

    inner: Any

    @property
    def states(self) -> int:
        return 2 << (self.inner.states - 1).bit_length()


@dataclass(frozen=True)
class RememberingCircuit:
    inner: Circuit

    @property
    def planes(self) -> int:
        return self.inner.planes + 1

    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes:
        return *self.inner.summarise(west[:-1], centre[:-1], east[:-1]), centre[-1]

    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes:
        state = self.inner.combine(above[:-1], row[:-1], below[:-1])
        return *state, reduce(or_, state, row[-1])


def circuit_for(transition: Totalistic | Remembering) -> Circuit:
    if isinstance(transition, Remembering):
        return RememberingCircuit(circuit_for(transition.inner))
    return CountingCircuit(transition)
