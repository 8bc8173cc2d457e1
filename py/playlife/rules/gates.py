"""Two-state rules as bitwise logic, which steps as many cells at once as its operands have bits.

A state is a tuple of bit planes. The logic uses only `& | ^ ~`, so it runs on Python integers as it stands, and
becomes machine code when a kernel calls it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Any, Protocol, runtime_checkable

from playlife.rules.neighbourhood import CASES, CENTRE, Counts, tabulate
from playlife.rules.synthesis import Gates, Signal, Synthesiser, run_gates

Bits = Any
Planes = tuple[Bits, ...]

_EVERY_CASE = (1 << len(CASES)) - 1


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


def _summary(west: Bits, centre: Bits, east: Bits) -> Planes:
    """The ones and twos of the sum of all three cells, then of the outer two, and then the cells themselves."""
    odd, pair = west ^ east, west & east
    return odd ^ centre, pair | (odd & centre), odd, pair, west, centre, east


def _count(above: Planes, row: Planes, below: Planes) -> Planes:
    """Four bits, worth 1, 2, 2 and 4, that add up to the number of live neighbours."""
    return *add3(above[0], below[0], row[2]), *add3(above[1], below[1], row[3])


@dataclass(frozen=True)
class CountingCircuit:
    """A Life-like rule, by adding up the eight neighbours. Conway's Life comes to 19 gates a cell."""

    rule: Counts
    planes = cost = 1

    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes:
        return _summary(west[0], centre[0], east[0])

    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes:
        (odd, carry, twos, fours), alive = _count(above, row, below), row[5]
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
class IsotropicCircuit:
    """A rule that is the same when turned or mirrored, as gates on the parts of three summaries."""

    gates: Gates
    planes = 1

    @property
    def cost(self) -> int:
        return 1 + len(self.gates) // 32

    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes:
        return _summary(west[0], centre[0], east[0])

    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes:
        return (run_gates(self.gates, (*above, *row, *below)),)


def _isotropic_features(above: Planes, row: Planes, below: Planes) -> Planes:
    """Signals that no turn or reflection changes. Together they tell apart all 102 kinds of neighbourhood."""

    def of_four(odd: Bits, both: Bits, other_odd: Bits, other_both: Bits) -> Planes:
        """The sum and shape of four cells, from the sums of the two opposite pairs."""
        adjacent = odd & other_odd
        total = odd ^ other_odd, adjacent | (both ^ other_both), both & other_both
        return *total, adjacent, both | other_both, odd | other_odd

    (nw, n, ne), (w, alive, e), (sw, s, se) = above[4:], row[4:], below[4:]
    odd, carry, twos, fours = _count(above, row, below)
    one_pair = carry ^ twos
    count = odd, one_pair, carry & twos ^ fours, one_pair - fours
    edges, corners = of_four(n ^ s, n & s, row[2], row[3]), of_four(nw ^ se, nw & se, ne ^ sw, ne & sw)
    # Whether there is an odd number of edges beside a corner, of corners between two edges, and of whole sides.
    top_west, top_east, bottom_west, bottom_east = nw & n, ne & n, sw & s, se & s
    west, east = top_west ^ bottom_west, top_east ^ bottom_east
    touching = west ^ east ^ w & (nw ^ sw) ^ e & (ne ^ se)
    enclosed = w & west ^ e & east
    sides = top_west & ne ^ bottom_west & se ^ nw & w & sw ^ ne & e & se
    return alive, *edges, *corners, *count, touching, enclosed, sides


@cache
def _cell_tables() -> tuple[int, ...]:
    """For each cell of the 3×3 square, the table of the cases in which it is alive."""
    return tuple(tabulate((256 >> place).__and__) for place in range(9))


@cache
def _isotropic_synthesiser() -> Synthesiser:
    rows = [tuple(map(Signal, _summary(*_cell_tables()[start : start + 3]))) for start in (0, 3, 6)]
    return Synthesiser([part for row in rows for part in row], _isotropic_features(*rows), _EVERY_CASE)


@dataclass(frozen=True)
class TableCircuit:
    """Any other table, as a binary decision diagram: each gate chooses between two smaller tables."""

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
    # The case with the first n neighbours alive stands for all those with n.
    examples = [(1 << n) - 1 if n < 5 else (2 << n) - 1 - CENTRE for n in range(9)]
    birth, survival = (
        frozenset(n for n in range(9) if table >> examples[n] + own & 1) for own in (0, CENTRE)
    )
    if Counts(birth, survival).table == table:
        return CountingCircuit(Counts(birth, survival))
    if _isotropic_synthesiser().can_make(table):
        return IsotropicCircuit(_isotropic_synthesiser().gates_for(table))
    return TableCircuit(table)


@cache
def transposed(circuit: Circuit) -> Circuit:
    """The circuit of a two-state rule with its rows and columns swapped."""
    if isinstance(circuit, CountingCircuit | IsotropicCircuit):
        return circuit
    rows = (circuit.summarise(*((cell,) for cell in _cell_tables()[start::3])) for start in range(3))
    return circuit_of(circuit.combine(*rows)[0] & _EVERY_CASE)


def phases_of(table: int) -> tuple[int, ...]:
    """The table to run, or two for even and odd generations. As in Golly, B0 is rewritten to keep space empty."""
    if not table & 1:
        return (table,)
    last = CASES[-1]
    if table >> last:
        return (tabulate(lambda case: not table >> last - case & 1),)
    return tabulate(lambda case: not table >> case & 1), tabulate(lambda case: table >> last - case & 1)
