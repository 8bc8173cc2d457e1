"""Two-state rules as bitwise logic, which steps as many cells at once as its operands have bits.

A state is a tuple of bit planes. The logic uses only `& | ^ ~`, so it runs on Python integers as it stands, and
becomes machine code when a kernel calls it.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Any, Protocol, runtime_checkable

from playlife.rules.neighbourhood import CASES, CENTRE, COUNTED, Counts, tabulate

Bits = Any
Planes = tuple[Bits, ...]


class Circuit(Protocol):
    """A rule as bitwise logic that a kernel can run.

    `summarise` reduces three cells of a row to what the rule needs, and `combine` turns the summaries of three rows
    into the next state. The two stages let three rows of cells share each summary.
    """

    @property
    def planes(self) -> int: ...
    @property
    def cost(self) -> int:
        """Roughly how many times slower than Life it is."""

    def __hash__(self) -> int: ...
    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes: ...
    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes: ...


@runtime_checkable
class MostlyPlain(Protocol):
    """A circuit that has a cheaper one, of fewer planes, for wherever no cell is in an unusual state."""

    @property
    def plain(self) -> Circuit: ...
    def unusual(self, state: Planes) -> Bits: ...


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
    """Adds up the eight neighbours. Conway's Life comes to 19 gates a cell.

    `exceptions` are the cases in which the result is the opposite of what the count says.
    """

    rule: Counts
    exceptions: frozenset[int] = frozenset()
    planes = 1

    @property
    def cost(self) -> int:
        return 1 + len(self.exceptions) // 16

    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes:
        odd, pair = west[0] ^ east[0], west[0] & east[0]
        return odd ^ centre[0], pair | (odd & centre[0]), odd, pair, west[0], centre[0], east[0]

    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes:
        _, _, beside_ones, beside_twos, _, alive, _ = row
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
        result = reduce(or_, terms) if terms else alive ^ alive
        for (count, own), cases in sorted(_by_count(self.exceptions).items()):
            applies = with_pairs[count // 2] & (odd if count % 2 else ~odd) & (alive if own else ~alive)
            result = result ^ applies & _any_shape((*above[4:], *row[4:], *below[4:]), cases, count)
        return (result,)


def _by_count(cases: Iterable[int]) -> dict[tuple[int, int], set[int]]:
    """The neighbours of each case, grouped by their number and the centre's state."""
    groups: dict[tuple[int, int], set[int]] = {}
    for case in cases:
        groups.setdefault(((case & ~CENTRE).bit_count(), case & CENTRE), set()).add(case & ~CENTRE)
    return groups


def _any_shape(cells: Planes, shapes: set[int], count: int) -> Bits:
    """Whether the neighbours form one of the shapes. The count is known, so only the rarer state is checked."""

    @cache
    def any_of(rest: frozenset[int]) -> Bits:
        place = max(range(9), key=lambda bit: sum(shape >> bit & 1 for shape in rest))
        cell, bit = ~cells[8 - place] if count > 4 else cells[8 - place], 1 << place
        having = frozenset(shape ^ bit for shape in rest if shape & bit)
        lacking = frozenset(shape for shape in rest if not shape & bit)
        term = cell if 0 in having else cell & any_of(having)
        return term | any_of(lacking) if lacking else term

    return any_of(frozenset(shape ^ COUNTED[""] if count > 4 else shape for shape in shapes))


@dataclass(frozen=True)
class TableCircuit:
    """Any table, as a binary decision diagram: each gate chooses between two smaller tables."""

    table: int
    planes, cost = 1, 6

    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes:
        return west[0], centre[0], east[0]

    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes:
        cells = (*above, *row, *below)

        @cache
        def gates(table: int, first: int) -> Bits:
            """The logic of a table over the cells from `first` on, which is neither all 0 nor all 1."""
            half, cell = 256 >> first, cells[first]
            full = (1 << half) - 1
            if_dead, if_alive = table & full, table >> half
            if if_dead == if_alive:
                return gates(if_dead, first + 1)
            if {if_dead, if_alive} == {0, full}:
                return cell if if_alive else ~cell
            if if_dead in (0, full):
                return (~cell | gates(if_alive, first + 1)) if if_dead else cell & gates(if_alive, first + 1)
            if if_alive in (0, full):
                return (cell | gates(if_dead, first + 1)) if if_alive else gates(if_dead, first + 1) & ~cell
            if if_dead ^ if_alive == full:
                return cell ^ gates(if_dead, first + 1)
            if not if_dead & ~if_alive:
                return gates(if_dead, first + 1) | cell & gates(if_alive, first + 1)
            if not if_alive & ~if_dead:
                return gates(if_alive, first + 1) | gates(if_dead, first + 1) & ~cell
            return gates(if_dead, first + 1) & ~cell | cell & gates(if_alive, first + 1)

        return (gates(self.table, 0),)


@cache
def circuit_of(table: int) -> Circuit:
    """The circuit of a table in which empty space stays empty."""
    living = _by_count(case for case in CASES if table >> case & 1)
    usual = [key for key, shapes in living.items() if 2 * len(shapes) > math.comb(8, key[0])]
    counting = Counts(frozenset(n for n, own in usual if not own), frozenset(n for n, own in usual if own))
    differences = table ^ counting.table
    circuit = CountingCircuit(counting, frozenset(case for case in CASES if differences >> case & 1))
    if differences and _gate_count(TableCircuit(table)) < _gate_count(circuit):
        return TableCircuit(table)
    return circuit


class _Gate:
    """Stands in for bits, to count the gates of a circuit."""

    def __init__(self, *inputs: "_Gate") -> None:
        self.behind: set[_Gate] = {self}.union(*(each.behind for each in inputs)) if inputs else set()

    def __and__(self, other: "_Gate") -> "_Gate":
        return _Gate(self, other)

    __or__ = __xor__ = __and__

    def __invert__(self) -> "_Gate":
        return self


def _gate_count(circuit: Circuit) -> int:
    row = circuit.summarise(*((_Gate(),) for _ in range(3)))
    return len(circuit.combine(row, row, row)[0].behind)


def parts_used(circuit: Circuit) -> tuple[int, ...]:
    """Which parts of a summary a two-state circuit reads."""
    row = tuple(_Gate(part) for part in circuit.summarise(*((_Gate(),) for _ in range(3))))
    behind = circuit.combine(row, row, row)[0].behind
    return tuple(index for index, part in enumerate(row) if part in behind)


@cache
def transposed(circuit: Circuit) -> Circuit:
    """The circuit of a two-state rule with its rows and columns swapped."""
    cells = [tabulate((256 >> place).__and__) for place in range(9)]
    rows = (circuit.summarise(*((cell,) for cell in cells[start::3])) for start in range(3))
    return circuit_of(circuit.combine(*rows)[0] % (1 << len(CASES)))


def phases_of(table: int) -> tuple[int, ...]:
    """The table to run, or two for even and odd generations. As in Golly, B0 is rewritten to keep space empty."""
    if not table & 1:
        return (table,)
    last = CASES[-1]
    if table >> last:
        return (tabulate(lambda case: not table >> last - case & 1),)
    return tabulate(lambda case: not table >> case & 1), tabulate(lambda case: table >> last - case & 1)
