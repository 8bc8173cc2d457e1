"""The families with more than two states."""

from dataclasses import dataclass, field

from playlife.rules.gates import Circuit
from playlife.rules.mapped import Mapped
from playlife.rules.totalistic import Totalistic

Colour = tuple[int, int, int]
MAX_STATES = 256
CLASS_WORDS = MAX_STATES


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
class LargerThanLife:
    """Counts the cells of state 1 within `reach`. States decay as in Generations."""

    reach: int
    states: int
    counts_itself: bool
    survival: tuple[int, int]
    birth: tuple[int, int]
    shape: str
    """M for the square, N for the diamond, C for the disc."""
    neighbourhood = ""

    def half_width(self, dy: int) -> int:
        """How far the neighbourhood reaches sideways, that many rows from its middle."""
        disc = int((self.reach**2 + self.reach - dy**2) ** 0.5)
        return {"M": self.reach, "N": self.reach - abs(dy), "C": disc}[self.shape]

    def __str__(self) -> str:
        limits = "S{}..{},B{}..{}".format(*self.survival, *self.birth)
        return f"R{self.reach},C{self.states if self.states > 2 else 0},M{self.counts_itself:d},{limits},N{self.shape}"


@dataclass(frozen=True)
class Named:
    """A rule with a circuit of its own."""

    name: str
    states: int
    neighbourhood = ""

    def __str__(self) -> str:
        return self.name


LIFE_HISTORY, WIREWORLD = Named("LifeHistory", 7), Named("WireWorld", 4)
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


Transition = Totalistic | Mapped | Generations | LargerThanLife | Named | Diagram
"""What a cell becomes, in any family."""
