"""`playlife.Pattern`."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal

from playlife.engine import Simulation
from playlife.engine.bitmaps import advanced
from playlife.errors import PatternError
from playlife.public.common import PatternLike, with_script_from
from playlife.public.placing import shifted, with_cells
from playlife.public.sources import File, Source, snapshot_of
from playlife.public.turning import flipped, turned
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.fingerprint import fingerprint
from playlife.quadtree.nodes import Leaves, occupied
from playlife.quadtree.operations import Merge
from playlife.scripts import has_script, syntax
from playlife.snapshot import Snapshot, bare_snapshot
from playlife.text.excerpt import excerpt


class Pattern(PatternLike):
    """Cells under a rule. It never changes:
    its methods give new patterns.

    Pattern(source) is playlife.read(source).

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
    p.rule, p.cells(), p.to_array()
    p.dumps("rle"), p.save("name.gif")

    >>> p = playlife.Pattern("bo$2bo$3o!")
    >>> p.after(4) == p.shift(1, 1)
    True
    """

    __slots__ = ("__weakref__", "_snapshot")

    def __init__(
        self,
        source: Source = (),
        rule_files: Iterable[File] = (),
        *,
        pick: int | None = None,
        rule: str | None = None,
    ) -> None:
        self._snapshot = snapshot_of(source, rule_files, pick, rule)

    def after(self, generations: int) -> "Pattern":
        """The pattern so many generations later.

        >>> p = playlife.read("R-pentomino")
        >>> p.after(1103).population
        116
        """
        start, generations = self._snapshot, operator.index(generations)
        later = advanced(start, generations)
        if left := start.generation + generations - later.generation:
            simulation = Simulation(later)
            simulation.advance(left)
            later = simulation.snapshot()
        return public_pattern(with_script_from(start.generation, later))

    def shift(self, dx: int, dy: int) -> "Pattern":
        """Moved right by dx and down by dy.

        >>> p = playlife.read("3o!").shift(5, -1)
        >>> tuple(p.bounds)
        (5, -1, 3, 1)
        """
        return public_pattern(shifted(self._snapshot, operator.index(dx), operator.index(dy)))

    def at(self, x: int, y: int) -> "Pattern":
        """Moved so that its bounds start at (x, y).

        >>> p = playlife.read("4b3o!").at(1, 2)
        >>> tuple(p.bounds)
        (1, 2, 3, 1)
        """
        box = self.bounds or Rect(0, 0, 0, 0)
        return self.shift(operator.index(x) - box.x, operator.index(y) - box.y)

    def turn(self, quarters: int = 1) -> "Pattern":
        """Turned clockwise about the cell (0, 0).

        A bounded grid turns about its middle.
        A turn that the grid lacks is refused.

        >>> tuple(playlife.read("3o!").turn().bounds)
        (0, 0, 1, 3)
        """
        return self._reoriented(turned(self._snapshot.cells, self._snapshot.rule, operator.index(quarters)))

    def flip(self, axis: Literal["x", "y"]) -> "Pattern":
        """Mirrored about the cell (0, 0).

        "x" swaps left and right, and "y" swaps
        top and bottom. A bounded grid is
        mirrored about its middle. A flip that
        the grid lacks is refused.

        >>> p = playlife.read("2obo!").flip("x")
        >>> p.to_array().tolist()
        [[1, 0, 1, 1]]
        """
        if axis not in ("x", "y"):
            raise PatternError("The axis of a flip is “x” or “y”, not “{axis}”.", axis=excerpt(str(axis)))
        return self._reoriented(flipped(self._snapshot.cells, self._snapshot.rule, axis))

    def __or__(self, other: "Pattern") -> "Pattern":
        return self._merged(other, operator.or_, lambda mine, theirs: _outside(mine, theirs) | theirs)

    def __and__(self, other: "Pattern") -> "Pattern":
        return self._merged(other, operator.and_, lambda mine, theirs: mine & occupied(theirs))

    def __xor__(self, other: "Pattern") -> "Pattern":
        return self._merged(
            other, operator.xor, lambda mine, theirs: _outside(mine, theirs) | _outside(theirs, mine)
        )

    def __sub__(self, other: "Pattern") -> "Pattern":
        return self._merged(other, lambda mine, theirs: mine ^ mine & theirs, _outside)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        mine, theirs = self._snapshot, other._snapshot
        return mine.rule == theirs.rule and mine.cells == theirs.cells

    def __hash__(self) -> int:
        return fingerprint(self._snapshot.cells)

    def __reduce__(self) -> tuple[type["Pattern"], tuple[Snapshot]]:
        return Pattern, (self._snapshot,)

    def __repr__(self) -> str:
        return f"<Pattern {f'{self.name!r}, ' if self.name else ''}{self._summary()}>"

    def _present(self) -> Snapshot:
        return self._snapshot

    def _reoriented(self, cells: Quadtree) -> "Pattern":
        """After a turn or a flip, a script's commands would point at the wrong places, so they are dropped."""
        if not has_script(self._snapshot.comments):
            return public_pattern(with_cells(self._snapshot, cells))
        prose, commands = syntax.split(self.comments)
        comments = prose if any(command.known for command in commands) else self.comments
        return public_pattern(replace(with_cells(self._snapshot, cells), comments=comments))

    def _merged(self, other: object, on_bits: Callable[[int, int], int], on_leaves: Merge) -> "Pattern":
        if not isinstance(other, Pattern):
            return NotImplemented  # type: ignore[no-any-return]
        mine, theirs = self._snapshot, other._snapshot
        if theirs.rule is not mine.rule and theirs.rule != mine.rule:
            raise PatternError(
                "Patterns of different rules cannot be combined: {first} and {second}.",
                first=str(mine.rule),
                second=str(theirs.rule),
            )
        if (mine.generation - theirs.generation) % mine.rule.traits.phases:
            raise PatternError(
                "The background of {rule} alternates, so an odd generation cannot be combined with an even one.",
                rule=str(mine.rule),
            )
        cells = mine.cells.merged_bits(theirs.cells, on_bits) or mine.cells.merged(theirs.cells, on_leaves)
        return public_pattern(bare_snapshot(cells, mine.rule, mine.generation))


def public_pattern(snapshot: Snapshot) -> Pattern:
    """Wrap an internal pattern, without the work of reading a source."""
    pattern = object.__new__(Pattern)
    pattern._snapshot = snapshot
    return pattern


def _outside(cells: Leaves, others: Leaves) -> Leaves:
    return cells & ~occupied(others)
