"""The families with more than two states."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Union

from playlife.rules.gates import Circuit
from playlife.rules.mapped import Mapped
from playlife.rules.totalistic import CONWAY, Totalistic

if TYPE_CHECKING:
    from playlife.rules.larger import LargerThanLife

Colour = tuple[int, int, int]
MAX_STATES = 256
CLASS_WORDS = MAX_STATES
LAYER_STATES = {"History": 7, "Super": 26, "Investigator": 21}


@dataclass(frozen=True)
class Generations:
    """Only state 1 counts as a neighbour. A cell that fails to survive counts up through the other states."""

    base: Totalistic | Mapped
    states: int

    @property
    def neighbourhood(self) -> str:
        return self.base.neighbourhood

    def __str__(self) -> str:
        if not self.base.lists:
            return f"{self.base}/{self.states}"
        return "{1}/{0}".format(*self.base.lists) + f"/{self.states}{self.neighbourhood}"


@dataclass(frozen=True)
class Annotated:
    """A two-state rule with more states laid over it, which record or steer what it does."""

    base: Totalistic | Mapped
    layer: str
    """History, Super or Investigator."""

    @property
    def states(self) -> int:
        return LAYER_STATES[self.layer]

    @property
    def neighbourhood(self) -> str:
        return self.base.neighbourhood

    def __str__(self) -> str:
        return ("Life" if self.base == CONWAY else str(self.base)) + self.layer


@dataclass(frozen=True)
class Named:
    """A rule with a circuit of its own."""

    name: str
    states: int
    neighbourhood = ""

    def __str__(self) -> str:
        return self.name


WIREWORLD = Named("WireWorld", 4)
LANGTONS_LOOPS, VON_NEUMANN = "Langtons-Loops", "JvN29"
"""The names of the built-in diagrams, whose modules load on demand."""


@dataclass(frozen=True)
class Diagram:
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
    """The rule file, which must travel with a pattern. Empty for a built-in rule."""
    circuit: Circuit | None = field(default=None, repr=False, compare=False)
    """Gates that do the same faster, if a built-in rule has them."""

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Remembering:
    """A rule made of gates with one more plane, for counting the cells ever alive."""

    inner: "Transition"
    neighbourhood = ""

    @property
    def states(self) -> int:
        return 2 << (self.inner.states - 1).bit_length()


OfRangeOne = Totalistic | Mapped | Generations | Annotated | Named | Diagram | Remembering
Transition = Union[OfRangeOne, "LargerThanLife"]
"""What a cell becomes, in any family. Larger than Life loads on demand."""
