"""The families with more than two states."""

from dataclasses import dataclass, field, replace

from playlife.rules.circuits import (
    LAYER_STATES,
    WIREWORLD_CIRCUIT,
    Decaying,
    DiagramWalk,
    Remembered,
    planes_for,
)
from playlife.rules.gates import Circuit, circuit_of, phases_of
from playlife.rules.totalistic import CONWAY
from playlife.rules.transition import Colour, Traits, Transition, TwoState

MAX_STATES = 256
CLASS_WORDS = MAX_STATES
"""The length of each table of classes at the start of a `Diagram`'s nodes."""


@dataclass(frozen=True)
class _Extension(Transition):
    """A two-state rule with more states added to it."""

    base: TwoState

    @property
    def neighbourhood(self) -> str:
        return self.base.neighbourhood

    @property
    def base_rule(self) -> TwoState:
        return self.base

    def with_base(self, base: TwoState) -> Transition:
        return replace(self, base=base)


@dataclass(frozen=True)
class Generations(_Extension):
    """A rule in which cells die slowly: one that fails to survive counts up through the states from 2 on.

    Only state 1 counts as a neighbour.
    """

    states: int

    @property
    def traits(self) -> Traits:
        return super().traits._replace(fades=True)

    def circuits(self) -> tuple[Circuit, ...]:
        return (Decaying(circuit_of(self.base.table), planes_for(self.states), self.states),)

    def __str__(self) -> str:
        if not self.base.lists:
            return f"{self.base}/{self.states}"
        return "{1}/{0}".format(*self.base.lists) + f"/{self.states}{self.neighbourhood}"


@dataclass(frozen=True)
class Annotated(_Extension):
    """History, Super or Investigator: a two-state rule with extra states that record or steer what it does."""

    layer: str = field()

    @property
    def states(self) -> int:
        return LAYER_STATES[self.layer]

    def circuits(self) -> tuple[Circuit, ...]:
        from playlife.rules.layers import LAYERS

        (table,) = phases_of(self.base.table)
        return (LAYERS[self.layer](circuit_of(table), self.neighbourhood),)

    def with_layer(self, layer: str) -> Transition:
        return replace(self, layer=layer)

    def simplest_for(self, highest_state: int) -> Transition:
        if self.layer == "Super" and highest_state < LAYER_STATES["History"]:
            return self.with_layer("History")
        if self.layer == "Investigator" and highest_state < self.base.states:
            return self.base
        return self

    def __str__(self) -> str:
        return ("Life" if self.base == CONWAY else str(self.base)) + self.layer


@dataclass(frozen=True)
class WireWorld(Transition):
    """Brian Silverman's rule of electrons on wires, which has a hand-written circuit."""

    name = "WireWorld"
    states = 4
    neighbourhood = ""

    @property
    def traits(self) -> Traits:
        return super().traits._replace(distinct_states=True)

    def circuits(self) -> tuple[Circuit, ...]:
        return (WIREWORLD_CIRCUIT,)

    def __str__(self) -> str:
        return self.name


WIREWORLD = WireWorld()
LANGTONS_LOOPS, VON_NEUMANN = "Langtons-Loops", "JvN29"
"""The names of the built-in diagrams, whose modules load on demand."""


@dataclass(frozen=True)
class Diagram(Transition):
    """Any rule of range 1, as a decision diagram: what a rule file's table or tree becomes.

    `order` lists the cells that it asks about, as places in the 3×3 square in reading order. `nodes` is little-endian
    32-bit words: first CLASS_WORDS for each of those cells, giving the class of each state, and then the root. From
    there, add each cell's class in turn and read the next offset. The last word read is the new state.
    """

    name: str
    states: int
    order: tuple[int, ...]
    nodes: bytes = field(repr=False)
    neighbourhood: str = ""
    colours: tuple[tuple[int, Colour], ...] = ()
    source: str = field(default="", repr=False, compare=False)
    circuit: Circuit | None = field(default=None, repr=False, compare=False)
    """Gates that do the same faster, if a built-in rule has them."""

    @property
    def traits(self) -> Traits:
        return super().traits._replace(gates=False, distinct_states=True)

    @property
    def diagram_walk(self) -> DiagramWalk:
        return DiagramWalk(planes_for(self.states), self.order)

    def circuits(self) -> tuple[Circuit, ...]:
        return (self.circuit or self.diagram_walk,)

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class WithEverAlive(Transition):
    """Wraps a rule that has gates, and adds a bit plane that marks every cell that has ever been alive."""

    inner: Transition
    neighbourhood = ""

    @property
    def states(self) -> int:
        return 2 << (self.inner.states - 1).bit_length()

    @property
    def traits(self) -> Traits:
        return self.inner.traits

    def circuits(self) -> tuple[Circuit, ...]:
        return tuple(Remembered(circuit, circuit.planes + 1) for circuit in self.inner.circuits())
