"""Chooses the cell shape that a rule is drawn with."""

from playlife.render.lattice import SQUARES, Lattice
from playlife.rules import ParsedRule


def lattice_of(rule: ParsedRule) -> Lattice:
    """Return the rule's lattice. Hexagons and triangles are imported only when a rule needs them."""
    if rule.traits.lattice == "squares":
        return SQUARES
    from playlife.render.tilings import Hexagons, Triangles

    return Hexagons() if rule.traits.lattice == "hexagons" else Triangles(rule.points_up(0, 0))
