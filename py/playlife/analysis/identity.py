"""Identify: combines a pattern's fate, its statistics and its name in the Lexicon."""

from collections.abc import Callable
from dataclasses import replace

from playlife.analysis import clusters
from playlife.analysis.fate import LIMIT, fate_of
from playlife.analysis.fate_result import REPEATING, Fate
from playlife.analysis.figures import Figures, figures_of
from playlife.analysis.history_rules import walls_of, without_marks
from playlife.analysis.identity_result import Identity
from playlife.analysis.names import entry_for, named
from playlife.analysis.objects import MAX_CELLS, Piece, codes_of
from playlife.analysis.settling import are_objects, settled_at
from playlife.analysis.shapes import shape_key
from playlife.analysis.small_cycles import small_cycle
from playlife.analysis.trajectory import Trajectory
from playlife.catalogue.lexicon import Entry
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import Work
from playlife.rules import LIFE, ParsedRule
from playlife.snapshot import Snapshot

__all__ = ["Identity", "identity_of", "keys_of", "shape_of"]

_STAYING = ("still life", "oscillator")
_WIDEST_ENTRY = 1000
_COMPARED = 1000  # The fewest generations for which something that never repeats is compared with Life.


def shape_of(cells: Quadtree) -> str | None:
    return (
        shape_key(cells.to_array(cells.bounds))
        if cells.bounds and max(cells.bounds[2:]) <= _WIDEST_ENTRY
        else None
    )


def keys_of(cells: Quadtree, fate: Fate) -> list[str]:
    """Return the keys under which the Lexicon may list the pattern, the most exact first."""
    return [key for key in (shape_of(cells), fate.apgcode, fate.rhythm) if key]


def identity_of(pattern: Snapshot, limit: int = LIMIT, origin: Snapshot | None = None) -> Work[Identity]:
    """Identify a pattern. `origin` is an earlier generation, used to find when a settled pattern settled."""
    cycle = small_cycle(pattern, limit)
    fate = cycle.fate() if cycle else (yield from fate_of(pattern, limit))
    walls, pattern = walls_of(pattern), without_marks(pattern)
    entry = yield from _entry(pattern, fate)
    settled = fate.kind == "settles" and fate.generation == pattern.generation
    pieces = []
    # A pattern that the Lexicon names is not split into parts.
    if (fate.kind in REPEATING and not entry) or (settled and pattern.generation):
        pieces = yield from Trajectory(pattern, limit).pieces(0, MAX_CELLS)
    if fate.kind in REPEATING and are_objects(pieces):
        fate = _with_parts(fate, pieces)
        entry = yield from _entry(pattern, fate)
        if fate.kind in _STAYING and fate.output and not _is_one_cluster(pieces):
            fate = replace(
                fate, kind="settles", displacement=None, apgcode=None, generation=pattern.generation
            )
            settled = True
    if settled and pattern.generation:
        fate = replace(fate, generation=(yield from _when_settled(origin, pattern, fate, pieces, limit)))
    figures: Figures | Callable[[], Figures] = Figures()
    if fate.kind in REPEATING:
        figures = cycle.figures if cycle else (yield from figures_of(pattern, fate, walls))
    if fate.output:
        fate = replace(fate, output=named(fate.output, pattern.rule))
    return Identity(fate, figures, entry.name if entry else None, entry.slug if entry else None)


def _entry(pattern: Snapshot, fate: Fate) -> Work[Entry | None]:
    entry = next(filter(None, map(entry_for, keys_of(pattern.cells, fate))), None)
    return entry if entry and (yield from _as_in_life(pattern, fate)) else None


def _with_parts(fate: Fate, pieces: list[Piece]) -> Fate:
    if len(pieces) > 1:
        return replace(fate, output=codes_of(pieces))
    # An object across a twisted join has no apgcode yet, so take the one that the census found.
    cycle = pieces[0].cycle
    if cycle and cycle.period == fate.period and not (fate.apgcode or cycle.confined):
        return replace(fate, apgcode=cycle.apgcode)
    return fate


def _is_one_cluster(pieces: list[Piece]) -> bool:
    """Whether the objects share neighbours, as those of a pseudo still life or a pseudo-oscillator do."""
    touched = {
        (piece.x + x, piece.y + y)
        for piece in pieces
        if piece.cycle
        for phase in piece.cycle.phases
        for x, y in phase
    }
    rows = Quadtree.from_cells(list(touched)).cells()
    return len(clusters.touching(clusters.closed_up(rows[:, 0]), clusters.closed_up(rows[:, 1]))) == 1


def _when_settled(
    origin: Snapshot | None, now: Snapshot, fate: Fate, pieces: list[Piece], limit: int
) -> Work[int | None]:
    if not (origin and fate.period):
        return None
    generation = yield from settled_at(without_marks(origin), now, fate.period, pieces, limit)
    # If the origin had already settled, the generation is unknown.
    return None if origin.generation and generation == origin.generation else generation


def _as_in_life(pattern: Snapshot, fate: Fate) -> Work[bool]:
    """Whether the pattern does under its own rule what the Lexicon says that it does in Life."""
    if pattern.rule.transition == LIFE.transition:
        return True
    if pattern.cells.highest_state > 1 or pattern.rule.traits.lattice != "squares":
        return False
    span = fate.period or 0
    if fate.kind in ("dies", "settles"):
        span += (fate.generation or 0) - pattern.generation
    elif fate.kind not in REPEATING:
        span = max(4 * span, _COMPARED)
    span = max(span, 1)
    own, life = (
        Trajectory(pattern, span),
        Trajectory(replace(pattern, rule=ParsedRule(LIFE.transition, pattern.rule.grid)), span),
    )
    while own.now < span:
        own.extend(span)
        while life.now < own.now:
            life.extend(own.now)
        if own.populations != life.populations:
            return False
        yield own.progress
    return (yield from own.at(span)).cells == (yield from life.at(span)).cells
