"""What each family of rules needs of the engine, the picture and the tools. Ask this, not which family it is."""

from dataclasses import replace
from typing import NamedTuple

from playlife.rules.gates import phases_of
from playlife.rules.mapped import Mapped
from playlife.rules.multistate import (
    Annotated,
    Diagram,
    Generations,
    Named,
    OfRangeOne,
    Remembering,
    Transition,
)
from playlife.rules.neighbourhood import COUNTED, LatticeName
from playlife.rules.totalistic import Totalistic

_SQUARE = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


class Needs(NamedTuple):
    lattice: LatticeName
    reach: int = 1
    """How far away a cell's furthest neighbour is, along either axis."""
    ranged: bool = False
    """Whether it runs on the algorithm for wide neighbourhoods, in place of tiles and HashLife."""
    gates: bool = True
    """Whether it is made of gates, round which another layer can go."""
    phases: int = 1
    """2 if the background alternates, so that odd generations differ from even ones."""
    fades: bool = False
    """Whether the states above 1 are those of a dying cell."""

    def allows_shift(self, dx: int, dy: int) -> bool:
        """Whether a pattern does the same once it is moved so. An odd shift turns triangles over."""
        return self.lattice != "triangles" or (dx + dy) % 2 == 0


def needs_of(transition: Transition) -> Needs:
    match transition:
        case Totalistic() | Mapped():
            return Needs(_lattice(transition.neighbourhood), phases=len(phases_of(transition.table)))
        case Generations():
            return Needs(_lattice(transition.neighbourhood), fades=True)
        case Annotated() | Named():
            return Needs(_lattice(transition.neighbourhood))
        case Diagram():
            return Needs(_lattice(transition.neighbourhood), gates=False)
        case Remembering(inner):
            return needs_of(inner)
    shape, phases = transition.shape, len(transition.phases)
    return Needs(shape.lattice, shape.reach, ranged=True, gates=False, phases=phases, fades=True)


def neighbours_of(transition: Transition, points_up: bool) -> list[tuple[int, int]]:
    """The (dx, dy) of the cells that a cell looks at. Only a triangle can point up."""
    if isinstance(transition, OfRangeOne):
        bits = f"{COUNTED[transition.neighbourhood]:09b}"
        return [offset for offset, bit in zip(_SQUARE, bits, strict=True) if bit == "1"]
    return transition.shape.offsets(points_up)


def simplest_for(transition: Transition, highest_state: int) -> Transition:
    """A rule with fewer states that does just the same to cells that have no higher state, or else this one."""
    match transition:
        case Annotated(layer="Super") if highest_state < replace(transition, layer="History").states:
            return replace(transition, layer="History")
        case Annotated(layer="Investigator") if highest_state < transition.base.states:
            return transition.base
    return transition


def acts_within(own: Transition, other: Transition) -> bool:
    """Whether the live cells of a pattern do under another rule what they do under its own."""
    if isinstance(own, OfRangeOne) or isinstance(other, OfRangeOne):
        if isinstance(other, Annotated) and isinstance(own, Totalistic | Mapped):
            return own.table == other.base.table
        return own in (other, simplest_for(other, own.states - 1))
    return replace(own, limits="") == replace(other, limits="")


def _lattice(neighbourhood: str) -> LatticeName:
    return "hexagons" if neighbourhood == "H" else "squares"
