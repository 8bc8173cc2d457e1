"""Recognises patterns that repeat as a whole: still lifes, oscillators and spaceships."""

import math
from dataclasses import replace

from playlife.analysis.edges import is_plain_torus, unwrapped
from playlife.analysis.fate_result import Fate
from playlife.analysis.objects import has_objects
from playlife.analysis.shapes import Picture, apgcode
from playlife.analysis.trajectory import Trajectory
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import Work
from playlife.rules.grid import Grid
from playlife.snapshot import Snapshot

_MULTIPLES = 64
_CODED_CELLS = 10**7  # No apgcode is computed if the phases' areas sum to more than this.


def shift_between(first: Quadtree, later: Quadtree, grid: Grid) -> tuple[int, int] | None:
    """Return (dx, dy) if `later` is a moved copy of `first`. Of bounded grids, only a plain torus allows a move."""
    if grid.kind and first == later:
        return 0, 0
    if grid.kind and not is_plain_torus(grid):
        return None
    first, later = unwrapped(first, grid), unwrapped(later, grid)
    if not (first.bounds and later.bounds and first.bounds[2:] == later.bounds[2:]):
        return None
    dx, dy = later.bounds.x - first.bounds.x, later.bounds.y - first.bounds.y
    return (_nearest(dx, grid.width), _nearest(dy, grid.height)) if first.moved(dx, dy) == later else None


def _nearest(distance: int, side: int) -> int:
    return (distance + side // 2) % side - side // 2 if side else distance


def repeating(trajectory: Trajectory, since: int, step: int) -> Work[Fate | None]:
    """Test whether generation `since` recurs after a multiple of `step`. An apgcode is given only if `since` is 0."""
    first = (yield from trajectory.at(since)).cells
    for period in range(step, min(step * _MULTIPLES, trajectory.now) + 1, step):
        shift = shift_between(first, (yield from trajectory.at(since + period)).cells, trajectory.rule.grid)
        if shift and trajectory.rule.traits.allows_shift(*shift):
            kind = "spaceship" if any(shift) else "oscillator" if period > 1 else "still life"
            return Fate(kind, period, shift, None if since else (yield from _code(trajectory, period, shift)))
    return None


def _code(trajectory: Trajectory, period: int, shift: tuple[int, int]) -> Work[str | None]:
    if not has_objects(trajectory.rule):
        return None
    if trajectory.rule.grid.kind:
        # An apgcode describes an object on the open plane, so the object must not depend on the edges.
        cells = unwrapped(trajectory.start.cells, trajectory.rule.grid)
        trajectory = Trajectory(Snapshot(cells, replace(trajectory.rule, grid=Grid())), period)
        if (yield from trajectory.at(period)).cells != cells.moved(*shift):
            return None
    phases: list[Picture] = []
    for generation in range(period):
        cells = (yield from trajectory.at(generation)).cells
        if not cells.bounds or period * math.prod(cells.bounds[2:]) > _CODED_CELLS:
            return None
        phases.append(cells.to_array(cells.bounds))
    return apgcode(phases, any(shift))
