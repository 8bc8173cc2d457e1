"""Lists every collision of two gliders, with its outcome."""

import math
from collections.abc import Iterator
from itertools import product

from playlife.analysis.cycles import Cycle, cycle_of
from playlife.analysis.identity import identity_of, shape_of
from playlife.analysis.names import entry_for
from playlife.analysis.separate import stepped
from playlife.analysis.shapes import Cell, picture, shape_key
from playlife.catalogue import lexicon
from playlife.catalogue.lexicon import live_cells, runs
from playlife.catalogue.lexicon.collisions import Collision
from playlife.engine import Simulation
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import finish
from playlife.rules.gates import circuit_of
from playlife.rules.totalistic import CONWAY
from playlife.snapshot import Snapshot

_RUN_UP = 16  # A collision's pattern starts this many generations before the gliders touch.
_EARLY = 16  # A passing product is looked for until this long after they touch.
_FARTHEST = 12  # Cells between two lanes. Gliders that far apart pass unharmed.
_NEAR = 6  # Cells. Gliders further apart than this share no neighbour.
_FLIGHT = range(-32, 32)  # Generations, from well before any meeting to well after.


def two_glider_collisions() -> list[Collision]:
    """Return the collisions, the quickest to settle first. Rotations and reflections count once."""
    found: dict[str, tuple[frozenset[Cell], bool]] = {}
    for contact, start, head_on in _meetings():
        found.setdefault(shape_key(picture(contact)), (start, head_on))
    return sorted((_described(*each) for each in found.values()), key=lambda each: each.generation)


def _meetings() -> Iterator[tuple[frozenset[Cell], frozenset[Cell], bool]]:
    """For each collision, yield its cells just before contact, its starting cells, and whether it is head-on."""
    glider = frozenset(live_cells(lexicon.get("glider")))
    first = _flight(glider)
    for head_on in (False, True):
        second = _flight(frozenset((-x, -y if head_on else y) for x, y in glider))
        # The gliders close by two columns every four generations, so two column offsets cover every case.
        for delay, dx, dy in product(range(4), range(2), range(-_FARTHEST, _FARTHEST + 1)):
            moved = frozenset((x + dx, y + dy) for x, y in second.at(delay))
            other = _flight(moved)
            time = _last_whole(first, other)
            if time is not None:
                earlier = time - _RUN_UP
                yield first.at(time) | other.at(time), first.at(earlier) | other.at(earlier), head_on


def _last_whole(first: Cycle, second: Cycle) -> int | None:
    """Return the last generation before the gliders interact, or None if they miss each other."""
    for time in _FLIGHT:
        one, other = first.at(time), second.at(time)
        near = math.dist(min(one), min(other)) < _NEAR
        if near and stepped({*one, *other}, CONWAY.table) != first.at(time + 1) | second.at(time + 1):
            return time
    return None


def _flight(glider: frozenset[Cell]) -> Cycle:
    cycle = cycle_of(glider, circuit_of(CONWAY.table))
    assert cycle
    return cycle


def _described(start: frozenset[Cell], head_on: bool) -> Collision:
    drawn = picture(start)
    pattern = Snapshot(Quadtree.from_array(drawn))
    identity = finish(identity_of(pattern))
    assert identity.generation is not None
    return Collision(
        cells=runs.encode(["".join(".O"[cell] for cell in row) for row in drawn]),
        head_on=head_on,
        generation=identity.generation,
        output=identity.output,
        product=_product(pattern, identity.generation) if identity.output else None,
    )


def _product(start: Snapshot, settled: int) -> str | None:
    """Return the Lexicon slug of the final result in any phase, or else of an early intermediate pattern."""
    for first, count in ((settled, 4), (1, _RUN_UP + _EARLY)):
        universe = Simulation(start)
        universe.advance(first)
        for _ in range(count):
            if entry := entry_for(shape_of(universe.snapshot().cells)):
                return entry.slug
            universe.advance(1)
    return None
