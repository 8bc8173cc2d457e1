"""Runs a small pattern for a few generations as one Python integer, which needs no universe and no kernel."""

import operator
from collections.abc import Callable
from functools import lru_cache

from playlife.quadtree import Quadtree
from playlife.quadtree.bitmap import SIDE, STRIDE
from playlife.rules import ParsedRule
from playlife.rules.gates import Circuit, circuit_of, phases_of
from playlife.snapshot import Snapshot

Gate = tuple[Callable[[int, int], int], int, int]
"""An operator, and the places of its operands in a list of values."""
Program = tuple[Gate, ...]
"""One generation. The values start as `_CONSTANTS` and the cells, and each gate appends one. The last is the result."""

_CONSTANTS = (1, STRIDE)
_ONE_COLUMN, _ONE_ROW, _CELLS = range(3)

_MARGIN = 8  # Generations between two trimmings. The cells get this much room on every side.
_MOST_ROWS = 8000  # Rows × generations. A longer job is quicker in a universe.


def programs_for(rule: ParsedRule) -> tuple[Program, ...]:
    """A program for each phase of the rule, or none unless it is a two-state rule on the open plane."""
    transition = rule.transition.two_state
    return _programs(transition.table) if transition and not rule.grid.kind else ()


def advanced(pattern: Snapshot, generations: int) -> Snapshot:
    """The pattern up to so many generations later. It stops early, or does not start, where a universe is needed."""
    programs = programs_for(pattern.rule)
    cells = pattern.cells.small if programs and 0 < generations < _MOST_ROWS else None
    if not (cells and cells.bitmap) or generations * (cells.bitmap.height + 3 * _MARGIN) > _MOST_ROWS:
        return pattern
    now, end = pattern.generation, pattern.generation + generations
    while now < end and cells.bitmap and max(cells.bitmap.width, cells.bitmap.height) <= SIDE - 2:
        count = min(end - now, _MARGIN, (SIDE - max(cells.bitmap.width, cells.bitmap.height)) // 2)
        cells = stepped(cells, programs, now, count)
        now += count
    return pattern.with_cells(cells, now if cells.bitmap else end)


def stepped(cells: Quadtree, programs: tuple[Program, ...], generation: int, count: int) -> Quadtree:
    """Run a bitmap that has room to grow by `count` cells on every side."""
    assert cells.bitmap
    bits = cells.bitmap.bits << count * (STRIDE + 1)
    for now in range(generation, generation + count):
        values = [*_CONSTANTS, bits]
        for operate, first, second in programs[now % len(programs)]:
            values.append(operate(values[first], values[second]))
        bits = values[-1]
    return Quadtree.from_bits(bits, cells.x - count, cells.y - count)


@lru_cache(maxsize=64)
def _programs(table: int) -> tuple[Program, ...]:
    return tuple(_traced(circuit_of(phase)) for phase in phases_of(table))


class _Wire:
    """Stands in for bits, to record the gates of a circuit.

    Python is slow with negative integers, so `~` is only noted, and the next gate is rewritten to do without it.
    """

    def __init__(self, gates: list[Gate], place: int, inverted: bool = False) -> None:
        self.gates, self.place, self.inverted = gates, place, inverted

    def gate(self, operate: Callable[[int, int], int], other: int, inverted: bool = False) -> "_Wire":
        self.gates.append((operate, self.place, other))
        return _Wire(self.gates, _CELLS + len(self.gates), inverted)

    def shifted(self, operate: Callable[[int, int], int], by: int) -> "_Wire":
        return self.gate(operate, by, self.inverted)

    def __invert__(self) -> "_Wire":
        return _Wire(self.gates, self.place, not self.inverted)

    def __xor__(self, other: "_Wire") -> "_Wire":
        return self.gate(operator.xor, other.place, self.inverted != other.inverted)

    def __and__(self, other: "_Wire") -> "_Wire":
        if self.inverted == other.inverted:
            return self.gate(operator.or_ if self.inverted else operator.and_, other.place, self.inverted)
        kept = other if self.inverted else self
        return self.gate(operator.and_, other.place).gate(operator.xor, kept.place)

    def __or__(self, other: "_Wire") -> "_Wire":
        return ~(~self & ~other)


def _traced(circuit: Circuit) -> Program:
    """The gates that the circuit's result depends on. Empty space stays empty, so the result is never inverted."""
    gates: list[Gate] = []
    cells = _Wire(gates, _CELLS)
    west, east = (cells.shifted(way, _ONE_COLUMN) for way in (operator.lshift, operator.rshift))
    row = circuit.summarise((west,), (cells,), (east,))
    above, below = (
        tuple(wire.shifted(way, _ONE_ROW) for wire in row) for way in (operator.lshift, operator.rshift)
    )
    (result,) = circuit.combine(above, row, below)
    needed = {_ONE_COLUMN, _ONE_ROW, _CELLS, result.place}
    for place in range(result.place, _CELLS, -1):
        if place in needed:
            needed.update(gates[place - _CELLS - 1][1:])
    places = {old: new for new, old in enumerate(sorted(needed))}
    kept = (gates[old - _CELLS - 1] for old in places if old > _CELLS)
    return tuple((operate, places[first], places[second]) for operate, first, second in kept)
