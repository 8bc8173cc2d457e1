"""Runs a small pattern without making a universe: a few generations on a Python integer, and more in one kernel."""

import operator
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from playlife.compiler import empty
from playlife.engine.bitmap_kernels import ROWS, run
from playlife.quadtree import Quadtree
from playlife.quadtree.bitmap import SIDE, STRIDE
from playlife.rules import ParsedRule
from playlife.rules.gates import Circuit, circuit_of, phases_of
from playlife.snapshot import Snapshot

Gate = tuple[Callable[[int, int], int], int, int]
"""An operator, and the places of its operands in a list of values."""
Program = tuple[Gate, ...]
"""One generation. To the values 1, the stride and the cells, each gate appends one. The last is the result."""

_ONE_COLUMN, _ONE_ROW, _CELLS = range(3)

_SHORT_RUN = 16  # Up to this many generations take about as long as a call of a kernel.
_LONGEST_RUN = 2**13  # A longer run is left to a universe, which can skip generations.


def programs_for(rule: ParsedRule) -> tuple[Program, ...]:
    """A program for each phase of the rule, or none unless it is a two-state rule on the open plane."""
    transition = rule.transition.two_state
    return _programs(transition.table) if transition and not rule.grid.kind else ()


def advanced(pattern: Snapshot, generations: int) -> Snapshot:
    """The pattern up to so many generations later. It stops early, or does not start, where a universe is needed."""
    programs = programs_for(pattern.rule)
    cells = pattern.cells.small if programs and 0 < generations <= _LONGEST_RUN else None
    if not (cells and cells.bitmap):
        return pattern
    room = (SIDE - max(cells.bitmap.width, cells.bitmap.height)) // 2
    if generations <= min(room, _SHORT_RUN):
        cells = stepped(cells, programs, pattern.generation, generations)
    elif room and len(programs) == 1:
        cells, generations = _run_in_kernel(cells, pattern.rule.transition.circuits()[0], generations)
    else:
        return pattern
    return pattern.with_cells(cells, pattern.generation + generations)


def _run_in_kernel(cells: Quadtree, circuit: Circuit, generations: int) -> tuple[Quadtree, int]:
    """Run a bitmap in the middle of a fixed board. Returns the cells, and the generations done."""
    assert cells.bitmap
    left, top = (STRIDE - cells.bitmap.width) // 2, (ROWS - cells.bitmap.height) // 2
    x, y, size = cells.x - left, cells.y - top, ROWS * STRIDE // 8
    boards = empty(2 * size // 4, np.int32)
    data = boards.data.cast("B")
    data[:] = cells.bits_from(x, y).to_bytes(2 * size, "little")
    done = run(boards, circuit, top, top + cells.bitmap.height - 1, generations)
    return Quadtree.from_bits(int.from_bytes(data[done % 2 * size :][:size], "little"), x, y), done


def stepped(cells: Quadtree, programs: tuple[Program, ...], generation: int, count: int) -> Quadtree:
    """Run a bitmap that has room to grow by `count` cells on every side."""
    assert cells.bitmap
    bits = cells.bitmap.bits << count * (STRIDE + 1)
    for now in range(generation, generation + count):
        bits = next_bits(programs[now % len(programs)], bits, STRIDE)
    return Quadtree.from_bits(bits, cells.x - count, cells.y - count)


def next_bits(program: Program, bits: int, stride: int) -> int:
    """The next generation of rows of `stride` bits. The first row and the first column must be empty."""
    values = [1, stride, bits]
    for operate, first, second in program:
        values.append(operate(values[first], values[second]))
    return values[-1]


@lru_cache(maxsize=64)
def _programs(table: int) -> tuple[Program, ...]:
    return tuple(program_of(circuit_of(phase)) for phase in phases_of(table))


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


@lru_cache(maxsize=64)
def program_of(circuit: Circuit) -> Program:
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
