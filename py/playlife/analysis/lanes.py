"""Finds the lanes along which a pattern's spaceships travel, including ships that it soon fires."""

import math
from dataclasses import replace
from typing import NamedTuple

from playlife.analysis.objects import Piece, Splitter, has_objects
from playlife.analysis.running import after
from playlife.quadtree.slices import Work
from playlife.snapshot import Snapshot

_MOST_CELLS = 3000
_FIRING_TIME = 240  # Generations to run while waiting for ships to be fired.


class Lane(NamedTuple):
    """A spaceship's path: a start, in cells from the pattern's top-left corner, and a unit direction."""

    x: float
    y: float
    dx: float
    dy: float


def lanes_of(pattern: Snapshot) -> Work[list[Lane]]:
    """Return the pattern's lanes, or none if the pattern is large or its rule has no objects."""
    box = pattern.cells.bounds
    if not box or not has_objects(pattern.rule) or pattern.cells.population > _MOST_CELLS:
        return []
    pattern = replace(pattern, cells=pattern.cells.moved(-box.x, -box.y))
    splitter = Splitter(pattern.rule)
    pieces = yield from splitter.split(pattern)
    lanes = {_key(lane): lane for lane in _lanes(pieces)}
    if all(piece.cycle for piece in pieces):
        return list(lanes.values())
    later = yield from after(pattern, _FIRING_TIME)
    if later.cells.population <= _MOST_CELLS:
        for lane in _lanes((yield from splitter.split(later))):
            lanes.setdefault(_key(lane), _from_beside(lane, box.width / 2, box.height / 2))
    return list(lanes.values())


def _lanes(pieces: list[Piece]) -> list[Lane]:
    """Return each ship's lane. It passes through the ship's mean position, so the phase makes no difference."""
    lanes = []
    for piece in pieces:
        if (cycle := piece.cycle) and cycle.moves:
            xs, ys = zip(*(cell for phase in range(cycle.period) for cell in piece.at(phase)), strict=True)
            step = math.hypot(cycle.dx, cycle.dy)
            x, y = sum(xs) / len(xs) + 0.5, sum(ys) / len(ys) + 0.5
            lanes.append(Lane(x, y, cycle.dx / step, cycle.dy / step))
    return lanes


def _key(lane: Lane) -> tuple[float, ...]:
    """Return a key that is equal for ships on the same lane."""
    return tuple(round(each, 3) for each in (lane.dx, lane.dy, lane.x * lane.dy - lane.y * lane.dx))


def _from_beside(lane: Lane, x: float, y: float) -> Lane:
    """Move the lane's start to its nearest point to (x, y)."""
    ahead = (x - lane.x) * lane.dx + (y - lane.y) * lane.dy
    return lane._replace(x=lane.x + ahead * lane.dx, y=lane.y + ahead * lane.dy)
