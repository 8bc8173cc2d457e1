"""Splits a board into objects, as apgsearch does: the smallest pieces that each repeat by themselves."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from playlife.analysis import clusters
from playlife.analysis.bounded_census import BoundedCensus
from playlife.analysis.cycles import cycle_of
from playlife.analysis.history_rules import live_cells, plain_rule, walls_of
from playlife.analysis.pieces import UNSETTLED, Piece
from playlife.analysis.separate import islands, parts_of, stepped
from playlife.analysis.shapes import Cell
from playlife.errors import PatternError
from playlife.quadtree.nodes import Integers
from playlife.quadtree.slices import Work
from playlife.rules import ParsedRule
from playlife.rules.gates import circuit_of
from playlife.snapshot import Snapshot

__all__ = ["MAX_CELLS", "UNSETTLED", "Piece", "Splitter", "codes_of", "has_objects", "tally"]

MAX_CELLS = 2_000_000

_LARGEST_OBJECT = 2500  # The most cells in one object.
_WIDEST_OBJECT = 600
_MOST_FRAGMENTS = 400  # With more fragments the board is still chaotic, so they are not joined up.
_LARGEST_NEAR_MISS = 50  # The most cells in two objects that pass close to each other.
_PASSING_TIME = 32  # Such objects must stay unharmed for this many generations.
_DISTANCES = (3, 4, 6, 9, 14, 24, 48)


def has_objects(rule: ParsedRule) -> bool:
    """Whether the rule supports a census: two states, isotropic, on squares and without B0."""
    transition = plain_rule(rule).transition.two_state
    if not transition:
        return False
    return bool(transition.lists) and rule.traits.lattice == "squares" and not transition.table & 1


def tally(pieces: Iterable[Piece], rule: ParsedRule) -> dict[str, int]:
    """How many there are of each kind, the commonest first."""
    return _counted(piece.label(rule) for piece in pieces)


def codes_of(pieces: Iterable[Piece]) -> dict[str, int]:
    """How many objects have each apgcode, the commonest first."""
    return _counted(piece.cycle.apgcode for piece in pieces if piece.cycle)


def _counted(labels: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(labels).items(), key=lambda item: (-item[1], item[0])))


class Splitter:
    """Splits boards of one rule into objects. It caches the shapes that it has seen, so reuse it."""

    def __init__(self, rule: ParsedRule) -> None:
        transition = plain_rule(rule).transition.two_state
        if not has_objects(rule) or not transition:
            raise PatternError(
                "A census needs a Life-like or isotropic rule without B0, not {rule}.", rule=rule.name
            )
        self._table = transition.table
        self._known: dict[frozenset[Cell], list[Piece]] = {}

    def split(self, pattern: Snapshot) -> Work[list[Piece]]:
        cells, walls = live_cells(pattern), walls_of(pattern)
        if cells.population > MAX_CELLS:
            raise PatternError(
                "A census takes at most {limit} cells, and there are {count}. Select a part.",
                limit=f"{MAX_CELLS:,}",
                count=f"{cells.population:,}",
            )
        if not cells.population:
            return []
        if not (pattern.rule.grid.kind or walls.population):
            return (yield from self._split_in_the_open(cells.cells()))
        bounded = BoundedCensus(pattern.rule.grid, walls, self._table)
        pieces = yield from self._split_in_the_open((yield from bounded.unfolded(cells)))
        return (yield from bounded.folded(pieces))

    def _split_in_the_open(self, rows: Integers) -> Work[list[Piece]]:
        yield 0
        groups = clusters.touching(clusters.closed_up(rows[:, 0]), clusters.closed_up(rows[:, 1]))
        pieces: list[Piece] = []
        for done, group in enumerate(groups):
            pieces += self._pieces(rows[group, :2].tolist())
            yield 0.9 * done / len(groups)
        # Some oscillators and spaceships have phases whose parts lie well apart.
        for distance in _DISTANCES:
            fragments = [index for index, piece in enumerate(pieces) if not piece.cycle]
            if not 0 < len(fragments) <= _MOST_FRAGMENTS:
                break
            joined: dict[int, list[Piece]] = {}
            for group in clusters.within(_boxes(pieces), fragments, distance):
                found = self._pieces([cell for index in group for cell in pieces[index].at()])
                if found[0].cycle:
                    joined |= {index: [] for index in group.tolist()} | {int(group[0]): found}
                yield 0.9
            pieces = [each for index, piece in enumerate(pieces) for each in joined.get(index, [piece])]
        return pieces

    def _pieces(self, cells: list[Cell]) -> list[Piece]:
        left, top = map(min, zip(*cells, strict=True))
        shape = frozenset((x - left, y - top) for x, y in cells)
        if shape not in self._known:
            self._known[shape] = self._examine(shape)
        return [
            Piece(left + piece.x, top + piece.y, piece.cells, piece.cycle) for piece in self._known[shape]
        ]

    def _examine(self, shape: frozenset[Cell]) -> list[Piece]:
        circuit = circuit_of(self._table)
        fits = len(shape) <= _LARGEST_OBJECT and max(map(max, shape)) <= _WIDEST_OBJECT
        whole = cycle_of(shape, circuit) if fits else None
        if not whole:
            return self._near_miss(shape) or [Piece(0, 0, shape, None)]
        parts = parts_of(whole, self._table)
        pieces = [Piece(0, 0, part, cycle_of(part, circuit)) for part in parts if len(parts) > 1]
        return pieces if pieces and all(piece.cycle for piece in pieces) else [Piece(0, 0, shape, whole)]

    def _near_miss(self, shape: frozenset[Cell]) -> list[Piece]:
        """Separate a spaceship from an object that it passes close to. Returns no pieces if that is not the case."""
        if len(shape) > _LARGEST_NEAR_MISS or len(groups := islands(shape)) < 2:
            return []
        pieces = [piece for group in groups for piece in self._pieces(group) if piece.cycle]
        rest = shape.difference(*(piece.at() for piece in pieces))
        if pieces and rest:
            pieces += self._pieces(list(rest))
        if not pieces or not all(piece.cycle for piece in pieces):
            return []
        cells = set(shape)
        for generation in range(1, _PASSING_TIME):
            cells = stepped(cells, self._table)
            if cells != {cell for piece in pieces for cell in piece.at(generation)}:
                return []
        return pieces


def _boxes(pieces: list[Piece]) -> clusters.Numbers:
    edges = []
    for piece in pieces:
        xs, ys = zip(*piece.cells, strict=True)
        edges.append([piece.x + min(xs), piece.x + max(xs), piece.y + min(ys), piece.y + max(ys)])
    corners = np.array(edges, dtype=object)
    return np.hstack([clusters.closed_up(corners[:, at : at + 2].ravel()).reshape(-1, 2) for at in (0, 2)])
