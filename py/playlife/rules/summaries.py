"""Finds which parts of a row's summary a circuit reads, by running it on stand-ins for bits."""

from typing import Self

from playlife.rules.gates import Circuit


class _Sources:
    """Stands in for bits, and holds the parts that they were worked out from, as (row, part)."""

    def __init__(self, *parts: tuple[int, int]) -> None:
        self.parts = frozenset(parts)

    def __and__(self, other: "_Sources") -> "_Sources":
        return _Sources(*self.parts | other.parts)

    __or__ = __xor__ = __and__

    def __invert__(self) -> Self:
        return self


def carried_parts(circuit: Circuit) -> tuple[tuple[int, ...], ...]:
    """The parts that are read from the row above, and those that are read from it or from the cell's own row."""
    length = len(circuit.summarise(*[(_Sources(),) * circuit.planes] * 3))
    rows = (tuple(_Sources((row, part)) for part in range(length)) for row in range(3))
    read = {source for plane in circuit.combine(*rows) for source in plane.parts}
    return tuple(tuple(sorted({part for row, part in read if row <= last})) for last in range(2))
