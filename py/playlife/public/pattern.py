"""A pattern as a value, with operators. The engine's pattern, which it extends, also compares its notes."""

import operator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from playlife import engine
from playlife import snapshot as pattern
from playlife.engine.seams import extent
from playlife.errors import PatternError
from playlife.public.output import Output
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.fingerprint import fingerprint
from playlife.quadtree.matching import places_of
from playlife.quadtree.nodes import Leaves, occupied
from playlife.quadtree.operations import Merge
from playlife.scripts import has_script, syntax
from playlife.scripts.editor import without_timed_commands
from playlife.text.excerpt import excerpt

MOST_PLACES = 1_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Pattern(Output, pattern.Snapshot):
    """Cells under a rule. It never changes: its methods give new patterns.

    p.after(n)
        n generations later.
    p.shift(dx, dy), p.at(x, y)
        Moved by so much, or to there.
    p.turn(quarters), p.flip("x")
        Turned or mirrored about (0, 0).
    p | q, p & q, p ^ q, p - q
        Either, both, just one, p alone.
    p == q
        The same cells, place and rule.
    p.find(q)
        Each (dx, dy) where q stands apart.

    p.generation, p.population, p.bounds
    p.rule, p.to_array()
    p.dumps("rle"), p.save("name.gif")
    """

    @property
    def population(self) -> int:
        return self.cells.population

    @property
    def bounds(self) -> Rect | None:
        """The smallest (x, y, width, height) that holds every cell, or None if there are none."""
        return self.cells.bounds

    def after(self, generations: int) -> "Pattern":
        """The pattern that many generations later, without any timed commands of its script."""
        universe = engine.Simulation(self)
        universe.advance(generations)
        return as_value_from(self.generation, universe.snapshot())

    def shift(self, dx: int, dy: int) -> "Pattern":
        """Moved right by dx and down by dy."""
        dx, dy = operator.index(dx), operator.index(dy)
        x, y = self.anchor
        return replace(self._with(self.cells.moved(dx, dy)), anchor=(x + dx, y + dy))

    def at(self, x: int, y: int) -> "Pattern":
        """Moved so that the top-left corner of its bounds is at (x, y)."""
        box = self.bounds or Rect(0, 0, 0, 0)
        return self.shift(operator.index(x) - box.x, operator.index(y) - box.y)

    def turn(self, quarters: int = 1) -> "Pattern":
        """Turned clockwise about the cell (0, 0), or about the middle of a bounded grid."""
        cells = self.cells
        if operator.index(quarters) % 4 >= 2:
            cells = self._mirrored(self._mirrored(cells, "x"), "y")
        return self._reoriented(self._mirrored(cells.transposed(), "x") if quarters % 2 else cells)

    def flip(self, axis: Literal["x", "y"]) -> "Pattern":
        """Mirrored about the cell (0, 0), or the middle of a bounded grid. "x" swaps left and right."""
        if axis not in ("x", "y"):
            raise PatternError("The axis of a flip is “x” or “y”, not “{axis}”.", axis=excerpt(str(axis)))
        return self._reoriented(self._mirrored(self.cells, axis))

    def find(self, part: "Pattern", bounds: tuple[int, int, int, int] | None = None) -> list[tuple[int, int]]:
        """Each (dx, dy) at which `part.shift(dx, dy)` lies here with dead cells round it, by dy and then dx.

        With bounds (x, y, width, height), only copies that lie wholly inside them count.
        """
        if not isinstance(part, pattern.Snapshot):
            raise TypeError(f"Expected a pattern from playlife.read, not {type(part).__name__}.")
        box, offsets = part.cells.bounds, None
        if not box:
            raise PatternError("An empty pattern cannot be looked for.")
        if bounds is not None:
            x, y, width, height = map(operator.index, bounds)
            offsets = Rect(x - box.x, y - box.y, width - box.width + 1, height - box.height + 1)
        places = places_of(part.cells, self.cells, offsets)
        if places.population > MOST_PLACES:
            raise PatternError(
                "It occurs {count} times, over the limit of {limit}. Give bounds to search a part.",
                count=f"{places.population:,}",
                limit=f"{MOST_PLACES:,}",
            )
        return [(dx, dy) for dx, dy, _ in places.cells().tolist()]

    def __or__(self, other: "Pattern") -> "Pattern":
        return self._merged(other, lambda mine, theirs: _outside(mine, theirs) | theirs)

    def __and__(self, other: "Pattern") -> "Pattern":
        return self._merged(other, lambda mine, theirs: mine & occupied(theirs))

    def __xor__(self, other: "Pattern") -> "Pattern":
        return self._merged(other, lambda mine, theirs: _outside(mine, theirs) | _outside(theirs, mine))

    def __sub__(self, other: "Pattern") -> "Pattern":
        return self._merged(other, _outside)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, pattern.Snapshot):
            return NotImplemented
        return self.rule == other.rule and self.cells == other.cells

    def __hash__(self) -> int:
        return fingerprint(self.cells)

    def __repr__(self) -> str:
        return f"<Pattern {f'{self.name!r}, ' if self.name else ''}{self._summary()}>"

    def _present(self) -> "Pattern":
        return self

    def _with(self, cells: Quadtree) -> "Pattern":
        box = cells.bounds
        if box and extent(self.rule.grid, box).overlap(box) != box:
            raise PatternError("The pattern does not fit the grid of {rule}.", rule=str(self.rule))
        return replace(self, cells=cells, dropped=0)

    def _reoriented(self, cells: Quadtree) -> "Pattern":
        """A script's commands would point at the wrong places, so only the prose stays."""
        prose, commands = syntax.split(self.comments)
        scripted = any(command.known for command in commands)
        return replace(self._with(cells), comments=prose if scripted else self.comments)

    def _mirrored(self, cells: Quadtree, axis: str) -> Quadtree:
        side = self.rule.grid.width if axis == "x" else self.rule.grid.height
        # A quadtree's mirror stands between -1 and 0, which is the middle only of an even side.
        step = 0 if side and side % 2 == 0 else 1
        return cells.flipped(axis).moved(*((step, 0) if axis == "x" else (0, step)))

    def _merged(self, other: object, merge: Merge) -> "Pattern":
        if not isinstance(other, pattern.Snapshot):
            return NotImplemented  # type: ignore[no-any-return]
        if other.rule != self.rule:
            raise PatternError(
                "Patterns of different rules cannot be combined: {first} and {second}.",
                first=str(self.rule),
                second=str(other.rule),
            )
        if (self.generation - other.generation) % self.rule.traits.phases:
            raise PatternError(
                "The background of {rule} alternates, so an odd generation cannot be combined with an even one.",
                rule=str(self.rule),
            )
        return Pattern(self.cells.merged(other.cells, merge), self.rule, self.generation)


def as_value(plain: pattern.Snapshot) -> Pattern:
    return plain if isinstance(plain, Pattern) else Pattern(**vars(plain))


def as_value_from(start: int, plain: pattern.Snapshot) -> Pattern:
    """For a pattern whose script counts from generation `start`. A value's script counts from its own."""
    if plain.generation == start or not has_script(plain.comments):
        return as_value(plain)
    return replace(as_value(plain), comments=_untimed(tuple(plain.comments)))


_untimed = lru_cache(maxsize=4)(without_timed_commands)  # A universe asks at every snapshot.


def _outside(cells: Leaves, others: Leaves) -> Leaves:
    return cells & ~occupied(others)
