"""Recognises guns, puffers and rakes.

The "machine" is all the pieces that do not repeat on their own. The pieces that do repeat are its output.
"""

import math
from collections import Counter
from dataclasses import replace

from playlife.analysis.collision_forecast import will_meet
from playlife.analysis.fate_result import Fate
from playlife.analysis.objects import Piece, codes_of
from playlife.analysis.shapes import Cell, rhythm_key
from playlife.analysis.trajectory import Trajectory
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import Work

_MOST_CELLS = 200_000
_PATIENCE = 4000  # If no machine is found after this many generations, the result is "grows".


def growing(trajectory: Trajectory, step: int) -> Work[Fate | None]:
    """Classify a pattern whose population gains a fixed amount every `step` generations. None means too soon."""
    now, size = trajectory.now, max((trajectory.start.cells.bounds or (0,) * 4)[2:])
    # Wait until the output has had time to cross the pattern and hit anything in its way.
    if trajectory.rule.grid.kind or now < max(12 * size, 6 * step, 300):
        return None
    rhythm = rhythm_key(trajectory.populations[-1 - 2 * step :])
    # Try several phases, since in some the machine touches its newest output.
    for phase in range(0, step, max(step // 4, 1)):
        pieces = yield from trajectory.pieces(now + phase, _MOST_CELLS)
        if _chases_a_ship(pieces):
            return None
        if fate := (yield from _machine_found(trajectory, pieces, now + phase, step)):
            return replace(fate, rhythm=rhythm)
    return Fate("grows", generation=now, rhythm=rhythm) if now >= _PATIENCE else None


def _chases_a_ship(pieces: list[Piece]) -> bool:
    """Whether a spaceship will catch a slower one, as in a sawtooth. If so, the growth may not last."""
    by_velocity: dict[tuple[float, float], list[Piece]] = {}
    for piece in pieces:
        if (cycle := piece.cycle) and cycle.moves:
            by_velocity.setdefault((cycle.dx / cycle.period, cycle.dy / cycle.period), []).append(piece)
    return any(
        will_meet(slower + faster)
        for (dx, dy), slower in by_velocity.items()
        for (fast_dx, fast_dy), faster in by_velocity.items()
        if dx * fast_dy == dy * fast_dx and dx * fast_dx + dy * fast_dy > dx * dx + dy * dy
    )


def _machine_found(trajectory: Trajectory, before: list[Piece], since: int, step: int) -> Work[Fate | None]:
    machine = _machine(before)
    for period in range(step, 5 * step, step) if machine else ():
        after = yield from trajectory.pieces(since + period, _MOST_CELLS)
        if len(later := _machine(after)) != len(machine):
            return None
        # A machine that flips as it goes has a longer period than its population.
        if not (shift := _shift(machine, later)):
            continue
        made = Counter(codes_of(after))
        made.subtract(codes_of(before))
        if -made or not +made:
            return None  # It uses something up, and may stop when that is gone.
        only_ships = all(code.startswith("xq") for code in +made)
        if not (only_ships or any(shift)):
            return None
        laps = yield from _laps(trajectory, machine, since, period, shift, math.gcd(*made.values()))
        return Fate(
            ("rake" if only_ships else "puffer") if any(shift) else "gun",
            period // laps,
            (shift[0] // laps, shift[1] // laps),
            output={code: count // laps for code, count in (+made).most_common()},
        )
    return None


def _laps(
    trajectory: Trajectory, machine: list[Cell], since: int, period: int, shift: tuple[int, int], made: int
) -> Work[int]:
    """Return how many times the machine repeats in `period`. An oscillator or boat-bit can lengthen the period."""
    most = math.gcd(period, made, *shift)
    for laps in (laps for laps in range(most, 1, -1) if most % laps == 0):
        lap, move = period // laps, (shift[0] // laps, shift[1] // laps)
        if not _mostly_alive(machine, move, (yield from trajectory.at(since + lap)).cells):
            continue  # This quick check saves splitting the board into pieces, which is slow.
        # Try several phases, since a boat-bit that is changing looks like part of the machine.
        for start in range(since, since + lap, max(lap // 4, 1)):
            first = _machine((yield from trajectory.pieces(start, _MOST_CELLS)))
            later = _machine((yield from trajectory.pieces(start + lap, _MOST_CELLS)))
            if _shift(first, later) == move:
                return laps
    return 1


def _mostly_alive(machine: list[Cell], move: tuple[int, int], cells: Quadtree) -> bool:
    added = cells.combined(Quadtree.from_cells(machine).moved(*move), "or").population - cells.population
    return 2 * added <= len(machine)


def _machine(pieces: list[Piece]) -> list[Cell]:
    return sorted(cell for piece in pieces if not piece.cycle for cell in piece.at())


def _shift(first: list[Cell], later: list[Cell]) -> tuple[int, int] | None:
    if not (first and later):
        return None
    dx, dy = later[0][0] - first[0][0], later[0][1] - first[0][1]
    return (dx, dy) if later == [(x + dx, y + dy) for x, y in first] else None
