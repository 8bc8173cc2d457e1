"""John von Neumann's 29 states, numbered as in Golly.

0 is ground and 1 to 8 are under construction. 9 to 12 are ordinary arrows pointing E, N, W and S, and 13 to 16 the
same excited; 17 to 24 are special arrows likewise. 25 to 28 are confluent: 25, plus 1 if loaded, plus 2 if firing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial, reduce
from operator import or_
from typing import NamedTuple

from playlife.rules.circuits import equals
from playlife.rules.diagrams import unfold
from playlife.rules.gates import Bits, Planes, TableCircuit
from playlife.rules.multistate import VON_NEUMANN, Diagram
from playlife.rules.neighbourhood import NAMES, tabulate

STATES = 29
ORDINARY, SPECIAL, CONFLUENT = 9, 17, 25
_EXCITED = 4  # Added to an arrow.
_FIRING = 2  # Added to a confluent.
_SIDES = ("E", "N", "W", "S")
_BUILT = ((0, 1), (2, 3), (4, 5), (6, 7), (8, 11), (12, 17), (18, 19), (20, 25), (9, 10))
"""What a cell under construction becomes without and with a pulse."""


class Arrow(NamedTuple):
    special: bool
    excited: bool
    direction: int


class _Inputs(NamedTuple):
    """A cell's state, and what its neighbours send it."""

    state: int = 0
    ordinary: bool = False
    special: bool = False
    silent: bool = False  # An ordinary arrow points at it and is not excited.
    fed: bool = False  # As an arrow, it gets a pulse to pass on.


def arrow(state: int) -> Arrow | None:
    index = state - ORDINARY
    return (
        Arrow(state >= SPECIAL, bool(index & _EXCITED), index & 3) if ORDINARY <= state < CONFLUENT else None
    )


def _with_neighbour(inputs: _Inputs, side: int, state: int) -> _Inputs:
    own, other = arrow(inputs.state), arrow(state)
    feeds = state >= CONFLUENT + _FIRING
    if other and other.direction == (side + 2) % 4:
        if other.excited:
            inputs = inputs._replace(special=True) if other.special else inputs._replace(ordinary=True)
        elif not other.special:
            inputs = inputs._replace(silent=True)
        feeds = other.excited and own is not None and own.special == other.special
    return inputs._replace(fed=True) if feeds and own and own.direction != side else inputs


def _next_state(inputs: _Inputs) -> int:
    if own := arrow(inputs.state):
        destroyed = inputs.ordinary if own.special else inputs.special
        return 0 if destroyed else inputs.state + _EXCITED * (inputs.fed - own.excited)
    if inputs.state < ORDINARY:
        return _BUILT[inputs.state][inputs.ordinary or inputs.special]
    loaded = (inputs.state - CONFLUENT) & 1
    return 0 if inputs.special else CONFLUENT + _FIRING * loaded + (inputs.ordinary and not inputs.silent)


@dataclass(frozen=True)
class _Circuit:
    """The same rule as gates, for speed, since self-reproduction takes hundreds of thousands of generations."""

    planes = 5
    cost = 15

    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes:
        return *west, *centre, *east

    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes:
        west, middle, east = (slice(at * self.planes, (at + 1) * self.planes) for at in range(3))
        own = row[middle]
        neighbours = row[east], above[middle], row[west], below[middle]
        is_special = _logic(lambda state: SPECIAL <= state < CONFLUENT, own)
        sent = []
        for side, other in enumerate(neighbours):
            inward = ORDINARY + (side + 2) % 4
            silent, ordinary = equals(other, inward), equals(other, inward + _EXCITED)
            special = equals(other, inward + _EXCITED + SPECIAL - ORDINARY)
            firing = _logic(lambda state: state in (CONFLUENT + _FIRING, CONFLUENT + _FIRING + 1), other)
            pulse = firing | special & is_special | ordinary & ~is_special
            sent.append((ordinary, special, silent, pulse & ~equals(own[:2], (ORDINARY + side) % 4)))
        inputs = (*(reduce(or_, kind) for kind in zip(*sent, strict=True)), *own)

        def bit_of_next(plane: int, case: int) -> int:
            flags = (bool(case >> flag & 1) for flag in range(4))
            return _next_state(_Inputs(case >> 4, *flags)) >> plane & 1

        return tuple(_logic(partial(bit_of_next, plane), inputs) for plane in range(self.planes))


def _logic(holds: Callable[[int], object], bits: Planes) -> Bits:
    """Gates for a test on a number of five to nine bits, the lowest first."""
    inputs = (*bits, *bits)[:9][::-1]
    table = tabulate(lambda case: holds(case % (1 << len(bits))))
    return TableCircuit(table).combine(inputs[:3], inputs[3:6], inputs[6:])[0]


@cache
def diagram() -> Diagram:
    def follow(inputs: _Inputs, depth: int) -> list[_Inputs]:
        return [
            _with_neighbour(inputs, depth - 1, state) if depth else _Inputs(state) for state in range(STATES)
        ]

    order = tuple(map(NAMES.index, ("C", *_SIDES)))
    return Diagram(
        VON_NEUMANN,
        STATES,
        order,
        unfold(_Inputs(), follow, _next_state, [range(STATES)] * len(order)),
        "V",
        circuit=_Circuit(),
    )
