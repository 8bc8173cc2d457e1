"""Recognises patterns that settle into objects which no longer interact, and finds when they do."""

import math
from dataclasses import replace
from functools import partial

from playlife.analysis.collision_forecast import will_meet
from playlife.analysis.edges import is_plain_torus
from playlife.analysis.fate_result import Fate
from playlife.analysis.objects import MAX_CELLS, Piece, codes_of
from playlife.analysis.repeating import repeating, shift_between
from playlife.analysis.running import after, first_between, first_until
from playlife.analysis.trajectory import Trajectory
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import Work
from playlife.snapshot import Snapshot

_MOST_CHECKED = 1000  # The most generations for which the objects are checked against the engine.


def settling(trajectory: Trajectory, steady: int, step: int) -> Work[Fate | None]:
    """Test whether the pattern has settled, given that its population has period `step` from generation `steady`."""
    now = trajectory.now
    pieces = yield from trajectory.pieces(now, MAX_CELLS)
    if not are_objects(pieces):
        return (yield from _settling_whole(trajectory, steady, step))
    if trajectory.rule.grid.kind:
        fate = yield from _settling_within_edges(trajectory, steady, step, pieces)
        return fate and replace(fate, output=codes_of(pieces))
    period = math.lcm(*(piece.cycle.period for piece in pieces if piece.cycle))
    ahead = min(period, _MOST_CHECKED) + 1
    if will_meet(pieces) or (yield from trajectory.at(now + ahead)).cells != _predicted(pieces, ahead):
        return (yield from _settling_whole(trajectory, steady, step))
    # It settled at the first generation that equals these objects run backwards.
    while steady < now and (yield from trajectory.at(steady)).cells != _predicted(pieces, steady - now):
        steady += 1
    return Fate("settles", period, generation=trajectory.start.generation + steady, output=codes_of(pieces))


def are_objects(pieces: list[Piece]) -> bool:
    return bool(pieces) and all(piece.cycle for piece in pieces)


def _settling_within_edges(
    trajectory: Trajectory, steady: int, step: int, pieces: list[Piece]
) -> Work[Fate | None]:
    """On a bounded grid the whole board must repeat. On a torus, that includes each spaceship's trip round it."""
    grid, cycles = trajectory.rule.grid, [piece.cycle for piece in pieces if piece.cycle]
    if fate := (yield from _settling_whole(trajectory, steady, step)):
        return fate
    if not (is_plain_torus(grid) and grid.width and grid.height):
        return None
    lap = math.lcm(
        *(
            cycle.period * side // math.gcd(side, move)
            for cycle in cycles
            for side, move in ((grid.width, cycle.dx), (grid.height, cycle.dy))
        )
    )
    return (yield from _settling_whole(trajectory, steady, lap))


def _settling_whole(trajectory: Trajectory, steady: int, step: int) -> Work[Fate | None]:
    last = yield from repeating(trajectory, trajectory.now, step)
    if not (last and last.period):
        return None
    early, late = (yield from trajectory.at(steady)), (yield from trajectory.at(trajectory.now))
    settled = yield from first_between(early, late, partial(_repeats, last.period))
    return Fate("settles", last.period, generation=settled.generation)


def settled_at(
    origin: Snapshot, now: Snapshot, period: int, pieces: list[Piece], limit: int
) -> Work[int | None]:
    """Return the generation between `origin` and `now` at which it settled, or None if that took over `limit`."""

    def is_the_objects(pattern: Snapshot) -> Work[bool]:
        yield 1
        return pattern.cells == _predicted(pieces, pattern.generation - now.generation)

    in_the_open = are_objects(pieces) and not now.rule.grid.kind
    has_settled = is_the_objects if in_the_open else partial(_repeats, period)
    settled = yield from first_until(origin, min(now.generation, origin.generation + limit), has_settled)
    return settled.generation if settled else None


def _repeats(period: int, pattern: Snapshot) -> Work[bool]:
    later = (yield from after(pattern, period)).cells
    return not pattern.cells.population or bool(shift_between(pattern.cells, later, pattern.rule.grid))


def _predicted(pieces: list[Piece], generations: int) -> Quadtree:
    return Quadtree.from_cells([cell for piece in pieces for cell in piece.at(generations)])
