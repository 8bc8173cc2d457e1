"""Names the object that a cell belongs to, looking only at the cells nearby."""

from itertools import product

from playlife.analysis.edges import copies
from playlife.analysis.history_rules import plain_rule
from playlife.analysis.identity import identity_of
from playlife.analysis.objects import Piece, Splitter, has_objects
from playlife.app.board.inspect import facts
from playlife.app.messages.inspect import Thing
from playlife.engine import Simulation
from playlife.engine.seams import extent
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Work
from playlife.render.regions import grown
from playlife.render.viewport import Cell
from playlife.rules import Grid, ParsedRule
from playlife.snapshot import Snapshot

_RADIUS = 64
_RIM = 3  # An object this close to the edge of the examined area may continue outside it.
_MOST_CELLS_RUN, _GENERATIONS_RUN = 400, 1000  # Enough to recognise a small gun.
_MACHINES = ("gun", "puffer", "rake")


def object_at(universe: Simulation, rule: ParsedRule, cell: Cell) -> Work[Thing | None]:
    """Describe the object at a cell. Returns None if the rule has no objects, or this one is too large."""
    if not has_objects(rule):
        return None
    cells, grid = Quadtree.empty(), rule.grid
    for centre in _views(cell, grid):
        area = _around(centre, _RADIUS)
        cells = cells.combined(Quadtree.from_array(universe.sample(*area, 0), area.x, area.y), "or")
    pieces = yield from Splitter(rule).split(Snapshot(cells, rule))
    # An object that crosses a joined edge of the grid may contain the cell at its wrapped position.
    places = [cell, *copies(cell, grid)]
    holding = [
        (piece, (x, y)) for x, y in places for piece in pieces if (x - piece.x, y - piece.y) in piece.cells
    ]
    if not holding:
        return None  # The cell is a History trail or mark.
    piece, place = holding[0]
    inner, rule = _around(place, _RADIUS - _RIM), ParsedRule(plain_rule(rule).transition)
    if not all(inner.holds(*each) for each in piece.at()):
        return None
    if not piece.cycle:
        # A gun splits into still lifes and fragments, so try all the stationary pieces together before this
        # piece alone.
        staying = [each for each in pieces if not (each.cycle and each.cycle.moves)]
        for group in (staying, [piece]):
            if found := (yield from _named(group, rule)):
                return found
    return facts.of_piece(piece, rule)


def _views(cell: Cell, grid: Grid) -> set[Cell]:
    """Return the cell, and the nearest cell across each joined edge of the grid that is within range."""
    area = _around(cell, _RADIUS)
    box = grown(extent(grid, grown(area, 1)), 1)
    beyond = product((cell[0], box.x, box.right - 1), (cell[1], box.y, box.bottom - 1))
    return {seen for each in beyond if area.holds(*each) and (seen := grid.seen_at(*each))}


def _around(cell: Cell, radius: int) -> Rect:
    return grown(Rect(*cell, 1, 1), radius)


def _named(pieces: list[Piece], rule: ParsedRule) -> Work[Thing | None]:
    cells = [cell for piece in pieces for cell in piece.at()]
    if len(cells) > _MOST_CELLS_RUN:
        return None
    identity = yield from identity_of(Snapshot(Quadtree.from_cells(cells), rule), _GENERATIONS_RUN)
    if not identity.name:
        return None
    kind = identity.kind if identity.kind in _MACHINES else "named"
    return Thing(name=identity.name, kind=kind, period=f"{identity.period or 0:,}")
