"""Circuits for rules with more than two states. Most of them wrap a two-state circuit."""

from dataclasses import dataclass
from functools import reduce
from operator import and_, or_

from playlife.rules.gates import Bits, Circuit, CountingCircuit, Planes
from playlife.rules.neighbourhood import Counts

LAYER_STATES = {"History": 7, "Super": 26, "Investigator": 21}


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
    """The circuit of a Generations rule."""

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
    """The circuit of WireWorld. `inner` says whether one or two neighbours are electron heads."""

    def decide(self, state: Planes, verdict: Planes) -> Planes:
        low, high = state
        return high, (low | high) & ~(low & high & verdict[0])


class Remembered(Layered):
    """The circuit of `WithEverAlive`. The last plane stays set wherever a cell has been alive."""

    def counted(self, state: Planes) -> Planes:
        return state[:-1]

    def decide(self, state: Planes, verdict: Planes) -> Planes:
        return *verdict, reduce(or_, verdict, state[-1])


@dataclass(frozen=True)
class DiagramWalk:
    """Takes the place of a circuit for a `Diagram`, and tells kernels to look up each cell in the diagram."""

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


WIREWORLD_CIRCUIT = Wired(CountingCircuit(Counts(frozenset({1, 2}), frozenset({1, 2}))), 2)
