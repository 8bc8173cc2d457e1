"""The circuit of every rule of range 1. Those with more states are built round a two-state one."""

from dataclasses import dataclass
from functools import reduce
from operator import and_, or_

from playlife.rules.gates import Bits, Circuit, CountingCircuit, Planes, circuit_of, phases_of
from playlife.rules.mapped import Mapped
from playlife.rules.multistate import LIFE_HISTORY, WIREWORLD, Diagram, Generations, Transition
from playlife.rules.totalistic import Totalistic

_LIFE = CountingCircuit(Totalistic(frozenset({3}), frozenset({2, 3})))
_ONE_OR_TWO = CountingCircuit(Totalistic(frozenset({1, 2}), frozenset({1, 2})))


def planes_for(states: int) -> int:
    return (states - 1).bit_length()


def equals(planes: Planes, state: int) -> Bits:
    return reduce(and_, (bits if state >> plane & 1 else ~bits for plane, bits in enumerate(planes)))


@dataclass(frozen=True)
class Layered:
    """Runs `inner` on the cells that count as neighbours, then decides from that and the cell's own state."""

    inner: Circuit
    planes: int

    @property
    def cost(self) -> int:
        return self.inner.cost + self.planes // 2

    def counted(self, state: Planes) -> Planes:
        return (equals(state, 1),)

    def decide(self, state: Planes, verdict: Planes) -> Planes:
        raise NotImplementedError

    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes:
        return *centre, *self.inner.summarise(*map(self.counted, (west, centre, east)))

    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes:
        verdict = self.inner.combine(*(summary[self.planes :] for summary in (above, row, below)))
        return self.decide(row[: self.planes], verdict)


@dataclass(frozen=True)
class Decaying(Layered):
    states: int

    def decide(self, state: Planes, verdict: Planes) -> Planes:
        young = ~reduce(or_, state[1:], state[0] ^ state[0])
        lives = young & verdict[0]
        carry = (state[0] | ~young) & ~lives
        wraps = carry & equals(state, self.states - 1)
        counted_up = []
        for bits in state:
            counted_up.append((bits ^ carry) & ~wraps)
            carry = carry & bits
        return counted_up[0] | lives, *counted_up[1:]


class Wired(Layered):
    def decide(self, state: Planes, verdict: Planes) -> Planes:
        low, high = state
        return high, (low | high) & ~(low & high & verdict[0])


class Remembered(Layered):
    """The last plane stays set wherever a cell has been."""

    def counted(self, state: Planes) -> Planes:
        return state[:-1]

    def decide(self, state: Planes, verdict: Planes) -> Planes:
        return *verdict, reduce(or_, verdict, state[-1])


@dataclass(frozen=True)
class HistoryLayer:
    """Life on the odd states. The others remember, mark, or (state 6) kill the live cells they touch."""

    planes = 3
    cost = 2

    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes:
        killers = reduce(or_, (state[1] & state[2] for state in (west, centre, east)))
        return *centre, killers, *_LIFE.summarise(west[:1], centre[:1], east[:1])

    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes:
        alive, twos, fours = row[:3]
        (lives,) = _LIFE.combine(above[4:], row[4:], below[4:])
        born = lives & ~alive & ~(twos & fours)
        dies = alive & (~lives | above[3] | row[3] | below[3])
        changes, marked = born | dies, twos | fours
        return (
            alive ^ changes,
            twos & ~changes | born & fours | dies & ~marked,
            fours & ~changes | dies & marked,
        )


@dataclass(frozen=True)
class DiagramWalk:
    """Stands for a `Diagram`, which kernels follow cell by cell in place of gates."""

    planes: int
    order: tuple[int, ...]
    cost = 50

    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes:
        return *west, *centre, *east

    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes:
        """The planes of the cells that the diagram asks about, in its order."""
        square = (*above, *row, *below)
        return tuple(
            square[place * self.planes + plane] for place in self.order for plane in range(self.planes)
        )


@dataclass(frozen=True)
class Remembering:
    """A rule with one more plane, for counting the cells ever alive."""

    inner: Transition

    @property
    def states(self) -> int:
        return 2 << planes_for(self.inner.states)


def circuits_for(transition: Transition | Remembering) -> tuple[Circuit, ...]:
    """One circuit; or two, for the even and the odd generations; or none if the rule looks further than 1."""
    match transition:
        case Totalistic() | Mapped():
            return tuple(map(circuit_of, phases_of(transition.table)))
        case Generations(base, states):
            return (Decaying(circuit_of(base.table), planes_for(states), states),)
        case Diagram():
            return (transition.circuit or DiagramWalk(planes_for(transition.states), transition.order),)
        case Remembering(inner):
            return tuple(Remembered(circuit, circuit.planes + 1) for circuit in circuits_for(inner))
    if transition == WIREWORLD:
        return (Wired(_ONE_OR_TWO, 2),)
    return (HistoryLayer(),) if transition == LIFE_HISTORY else ()
