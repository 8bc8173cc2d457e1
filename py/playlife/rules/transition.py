"""The interface of every family of rules. Code outside this folder asks a rule what it can do, not what type it is."""

from typing import TYPE_CHECKING, NamedTuple

from playlife.rules.circuits import DiagramWalk
from playlife.rules.gates import Circuit, circuit_of, phases_of
from playlife.rules.neighbourhood import COUNTED, Counts, LatticeName

Colour = tuple[int, int, int]

_SQUARE = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


class Traits(NamedTuple):
    """The facts about a rule that the engine, the picture and the tools adapt to."""

    lattice: LatticeName
    reach: int = 1
    """How far away a cell's furthest neighbour is, along either axis."""
    ranged: bool = False
    """Whether it runs on the Larger than Life algorithm, in place of tiles and HashLife."""
    gates: bool = True
    """Whether it runs as bitwise logic, which another layer of logic can wrap."""
    phases: int = 1
    """2 if the background alternates, so that odd generations differ from even ones."""
    fades: bool = False
    """Whether the states above 1 are the ages of a dying cell."""
    distinct_states: bool = False
    """Whether each state is a kind of cell in its own right, and not an age or a mark."""

    def allows_shift(self, dx: int, dy: int) -> bool:
        """Whether a pattern behaves the same after it is moved by (dx, dy). An odd shift turns triangles over."""
        return self.lattice != "triangles" or (dx + dy) % 2 == 0


class Transition:
    """Decides what a cell becomes: a rule without its grid. Each family of rules is a frozen subclass.

    A family defines `states`, `neighbourhood`, `circuits` and `__str__`, and overrides whatever else applies to it.
    """

    if TYPE_CHECKING:  # At run time, a dataclass would take these properties for the defaults of its fields.

        @property
        def states(self) -> int: ...

        @property
        def neighbourhood(self) -> str:
            """Empty for Moore, H for hexagonal, or V for von Neumann."""

    layer: str = ""
    """History, Super or Investigator, if the rule adds those states to `base_rule`."""
    source: str = ""
    """The text of the rule file that must be saved with a pattern, if there is one."""
    colours: tuple[tuple[int, Colour], ...] = ()
    """The states that the rule chooses a colour for, each with its colour."""
    nodes: bytes = b""
    """The decision diagram that `diagram_walk` follows."""

    @property
    def traits(self) -> Traits:
        return Traits("hexagons" if self.neighbourhood == "H" else "squares")

    def circuits(self) -> tuple[Circuit, ...]:
        """What kernels run: one circuit, or two for the even and the odd generations. A ranged rule has none."""
        raise NotImplementedError

    @property
    def diagram_walk(self) -> DiagramWalk | None:
        """The circuit that follows `nodes`, if the rule is a decision diagram."""
        return None

    @property
    def two_state(self) -> "TwoState | None":
        """This rule, if it is a plain table of the 512 cases of a 3×3 square."""
        return None

    @property
    def counts(self) -> Counts | None:
        """The numbers of neighbours for birth and survival, if they are the whole rule."""
        return None

    @property
    def base_rule(self) -> "TwoState | None":
        """The two-state rule that this one is, or adds states to."""
        return self.two_state

    def with_base(self, base: "TwoState") -> "Transition":
        """This rule with another `base_rule`. If it adds no states to one, the result is `base` itself."""
        return base

    def with_layer(self, layer: str) -> "Transition":
        """This rule with another `layer`. A rule that has none is returned unchanged."""
        return self

    def neighbours(self, points_up: bool) -> list[tuple[int, int]]:
        """The (dx, dy) of the cells that a cell looks at. `points_up` matters only to triangles."""
        bits = f"{COUNTED[self.neighbourhood]:09b}"
        return [offset for offset, bit in zip(_SQUARE, bits, strict=True) if bit == "1"]

    def simplest_for(self, highest_state: int) -> "Transition":
        """A rule with fewer states that acts the same on cells up to that state, or else this rule."""
        return self

    def acts_within(self, other: "Transition") -> bool:
        """Whether a pattern of this rule has the same live cells when it runs under the other."""
        return self in (other, other.simplest_for(self.states - 1))


class TwoState(Transition):
    """A rule of two states and range 1: Life-like, isotropic, MAP or Wolfram."""

    states = 2

    if TYPE_CHECKING:

        @property
        def table(self) -> int:
            """A bit for each case of the 3×3 square, as `neighbourhood.py` numbers them."""

        @property
        def lists(self) -> tuple[str, ...]:
            """Birth and survival as they are written. Empty for a MAP or Wolfram rule."""

    @property
    def traits(self) -> Traits:
        return super().traits._replace(phases=len(phases_of(self.table)))

    def circuits(self) -> tuple[Circuit, ...]:
        return tuple(map(circuit_of, phases_of(self.table)))

    @property
    def two_state(self) -> "TwoState":
        return self

    def respelled(self, layered: bool) -> "TwoState":
        """The same rule as it is written when more states are added to it, or when they are not."""
        return self

    def acts_within(self, other: Transition) -> bool:
        if other.layer and other.base_rule:
            return self.table == other.base_rule.table
        return super().acts_within(other)
