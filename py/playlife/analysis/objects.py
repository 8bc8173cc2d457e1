"""Splits a board into objects, as apgsearch does: the smallest pieces that each repeat by themselves."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import numpy as np

from playlife.analysis import clusters
from playlife.analysis.bounded_census import BoundedCensus
from playlife.analysis.cycles import cycle_at, cycle_of
from playlife.analysis.history_rules import live_cells, plain_rule, walls_of
from playlife.analysis.pieces import UNSETTLED, Piece
from playlife.analysis.separate import islands, parts_of, stepped
from playlife.analysis.shapes import Cell, box_of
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
_ROW = 2**32  # In arrays a cell is one number, its *place*: y × _ROW + x.

Shape = bytes
"""The places of some cells in reading order, counted from the first of them. So are a shape's pieces."""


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
        self._circuit = circuit_of(self._table)
        self._known: dict[Shape, list[Piece]] = {}
        self._box_of, self._places_of, self._fragment = cache(box_of), cache(_places_of), cache(_fragment)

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
        xs, ys = clusters.closed_up(rows[:, 0]), clusters.closed_up(rows[:, 1])
        groups, places = clusters.touching(xs, ys), ys * _ROW + xs
        pieces: list[Piece] = []
        firsts = rows[[group[0] for group in groups], :2].tolist()
        for done, (group, (x, y)) in enumerate(zip(groups, firsts, strict=True)):
            shape = _shape_of(places[group])
            pieces += _moved(self._objects_in(shape) or [self._fragment(shape)], x, y)
            yield 0.9 * done / len(groups)
        return (yield from self._with_fragments_joined(pieces))

    def _with_fragments_joined(self, pieces: list[Piece]) -> Work[list[Piece]]:
        """Try fragments together with what lies near. Some objects have phases whose parts lie well apart."""
        pairs = None
        for distance in _DISTANCES:
            if pairs is None:
                fragments = [index for index, piece in enumerate(pieces) if not piece.cycle]
                # A fragment that is too large to be an object cannot be part of one either.
                hopeless = all(len(pieces[index].cells) > _LARGEST_OBJECT for index in fragments)
                if hopeless or len(fragments) > _MOST_FRAGMENTS:
                    break
                pairs = clusters.near_pairs(self._boxes(pieces), fragments, _DISTANCES[-1])
            first, second, gaps = pairs
            joined: dict[int, list[Piece]] = {}
            for group in clusters.linked(len(pieces), first[gaps <= distance], second[gaps <= distance]):
                indices = group.tolist()
                if found := self._objects_among([pieces[index] for index in indices]):
                    joined |= {index: [] for index in indices} | {indices[0]: found}
                yield 0.9
            if joined:
                pieces = [each for index, piece in enumerate(pieces) for each in joined.get(index, [piece])]
                pairs = None
        return pieces

    def _boxes(self, pieces: list[Piece]) -> clusters.Numbers:
        corners = np.array([(piece.x, piece.x, piece.y, piece.y) for piece in pieces], object)
        edges = corners + np.array([self._box_of(piece.cells) for piece in pieces], object)
        return np.hstack([clusters.closed_up(edges[:, at : at + 2].ravel()).reshape(-1, 2) for at in (0, 2)])

    def _objects_among(self, pieces: list[Piece]) -> list[Piece]:
        """Like `_objects_in`, for the cells of these pieces together."""
        if sum(len(piece.cells) for piece in pieces) > _LARGEST_OBJECT:
            return []
        x, y = pieces[0][:2]
        places = [self._places_of(each.cells) + ((each.y - y) * _ROW + each.x - x) for each in pieces]
        ordered = np.sort(np.concatenate(places))
        dx, dy = map(int, _coordinates(ordered[0]))
        return _moved(self._objects_in(_shape_of(ordered)), x + dx, y + dy)

    def _objects_in(self, shape: Shape) -> list[Piece]:
        """The objects that the cells make, or none unless they all repeat."""
        if shape not in self._known:
            self._known[shape] = self._examine(shape)
        return self._known[shape]

    def _examine(self, shape: Shape) -> list[Piece]:
        xs, ys = _coordinates(np.frombuffer(shape, np.int64))
        fits = len(xs) <= _LARGEST_OBJECT and max(xs.max() - xs.min(), ys[-1]) <= _WIDEST_OBJECT
        whole = cycle_at(xs, ys, self._circuit) if fits else None
        if not whole:
            return self._near_miss(self._fragment(shape).cells) if len(xs) <= _LARGEST_NEAR_MISS else []
        parts = parts_of(whole, self._table)
        pieces = [Piece(0, 0, part, cycle_of(part, self._circuit)) for part in parts if len(parts) > 1]
        separable = pieces and all(piece.cycle for piece in pieces)
        return pieces if separable else [Piece(0, 0, whole.phases[0], whole)]

    def _near_miss(self, shape: frozenset[Cell]) -> list[Piece]:
        """Separate a spaceship from an object that it passes close to. Returns no pieces if that is not the case."""

        def objects_in(cells: Iterable[Cell]) -> list[Piece]:
            return self._objects_among([Piece(0, 0, frozenset(cells), None)])

        if len(groups := islands(shape)) < 2:
            return []
        pieces = [piece for group in groups for piece in objects_in(group)]
        if not pieces:
            return []
        if rest := shape.difference(*(piece.at() for piece in pieces)):
            if not (others := objects_in(rest)):
                return []
            pieces += others
        cells = set(shape)
        for generation in range(1, _PASSING_TIME):
            cells = stepped(cells, self._table)
            if cells != {cell for piece in pieces for cell in piece.at(generation)}:
                return []
        return pieces


def _places_of(cells: frozenset[Cell]) -> clusters.Numbers:
    return np.array([y * _ROW + x for x, y in cells], np.int64)


def _coordinates(places: clusters.Numbers) -> tuple[clusters.Numbers, clusters.Numbers]:
    ys = (places + _ROW // 2) // _ROW
    return places - ys * _ROW, ys


def _shape_of(places: clusters.Numbers) -> Shape:
    shifted: clusters.Numbers = places - places[0]
    return shifted.tobytes()


def _fragment(shape: Shape) -> Piece:
    xs, ys = _coordinates(np.frombuffer(shape, np.int64))
    return Piece(0, 0, frozenset(zip(xs.tolist(), ys.tolist(), strict=True)), None)


def _moved(pieces: list[Piece], dx: int, dy: int) -> list[Piece]:
    return [Piece(x + dx, y + dy, cells, cycle) for x, y, cells, cycle in pieces]
