"""Names the object that a cell is part of, from the cells round it alone."""

from playlife.analysis import Work
from playlife.analysis.identity import identity_of
from playlife.analysis.objects import Piece, Splitter, has_objects
from playlife.board.inspect import facts
from playlife.board.view.regions import grown
from playlife.board.view.viewport import Cell
from playlife.engine import Universe
from playlife.messages.inspect import Thing
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree, Rect
from playlife.rules import Rule

_RADIUS = 64
_RIM = 3  # What comes this near the edge of the surroundings may go on beyond it.
_MOST_CELLS_RUN, _GENERATIONS_RUN = 400, 1000  # Enough to know a small gun.
_MACHINES = ("gun", "puffer", "rake")


def object_at(universe: Universe, rule: Rule, cell: Cell) -> Work[Thing | None]:
    """None if the rule has no objects, or if this one is too large to tell."""
    if not has_objects(rule):
        return None
    area = grown(Rect(*cell, 1, 1), _RADIUS)
    rule = Rule(rule.transition)
    cells = Quadtree.from_array(universe.sample(*area, 0), area.x, area.y)
    pieces = yield from Splitter(rule).split(Pattern(cells, rule))
    piece = next(piece for piece in pieces if (cell[0] - piece.x, cell[1] - piece.y) in piece.cells)
    inner = grown(area, -_RIM)
    if not all(inner.holds(*each) for each in piece.at()):
        return None
    if not piece.cycle:
        # A gun falls apart into still lifes and fragments, so try all that stays put before the fragment alone.
        staying = [each for each in pieces if not (each.cycle and each.cycle.moves)]
        for group in (staying, [piece]):
            if found := (yield from _named(group, rule)):
                return found
    return facts.of_piece(piece, rule)


def _named(pieces: list[Piece], rule: Rule) -> Work[Thing | None]:
    cells = [cell for piece in pieces for cell in piece.at()]
    if len(cells) > _MOST_CELLS_RUN:
        return None
    identity = yield from identity_of(Pattern(Quadtree.from_cells(cells), rule), _GENERATIONS_RUN)
    if not identity.name:
        return None
    kind = identity.kind if identity.kind in _MACHINES else "named"
    return Thing(name=identity.name, kind=kind, period=f"{identity.period or 0:,}")
