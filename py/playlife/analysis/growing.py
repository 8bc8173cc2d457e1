"""Recognises guns, puffers and rakes.

The "machine" is all the pieces that do not repeat on their own. The pieces that do repeat are its output.
"""

import math
from collections import Counter
from dataclasses import replace

from playlife.analysis.cycles import LONGEST_PERIOD
from playlife.analysis.fate_result import Fate
from playlife.analysis.lasting_growth import growth_lasts, slowness_of
from playlife.analysis.objects import Piece, codes_of
from playlife.analysis.shapes import Cell, rhythm_key
from playlife.analysis.trajectory import Trajectory
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import Work

_MOST_CELLS = 200_000
_MOST_STEPS = 4  # A machine's period may be this many times the period of its population.
_PATIENCE = 4000  # If no machine is found after this many generations, the result is "grows".
_WAIT = 3  # Before then, a search that fails is not repeated until the run is this many times as long.


def growing(trajectory: Trajectory, step: int) -> Work[Fate | None]:
    """Classify a pattern whose population gains a fixed amount every `step` generations. None means too soon."""
    now = trajectory.now
    if trajectory.rule.grid.kind or now < max(6 * step, 300, trajectory.no_growth_until):
        return None
    if now < min(trajectory.no_machine_until, _PATIENCE, trajectory.limit):
        return None
    # Try several phases, since in some the machine touches its newest output.
    for phase in range(0, step, max(step // 4, 1)):
        pieces = yield from trajectory.pieces(now + phase, _MOST_CELLS)
        if fate := (yield from _machine_found(trajectory, pieces, now + phase, step)):
            slowness, period = _motion(fate, pieces)
            break
    else:
        if now < _PATIENCE:
            trajectory.no_machine_until = _WAIT * now
            return None
        # Things with the periods p and q have the same speed, or speeds that differ by at least 1 / (p * q).
        fate, period = Fate("grows", generation=now), max(_MOST_STEPS * step, LONGEST_PERIOD)
        slowness = period * LONGEST_PERIOD
    if not (yield from growth_lasts(trajectory, step, slowness, period)):
        return None
    return replace(fate, rhythm=rhythm_key(trajectory.populations[-1 - 2 * step :]))


def _motion(machine: Fate, pieces: list[Piece]) -> tuple[int, int]:
    """The `slowness_of` a machine and the objects round it, and the longest period that two of them share."""
    moves = {(piece.cycle.period, piece.cycle.dx, piece.cycle.dy) for piece in pieces if piece.cycle}
    own, (dx, dy) = machine.period or 1, machine.displacement or (0, 0)
    moves.add((own, dx, dy))
    return slowness_of(moves), max(math.lcm(own, a[0], b[0]) for a in moves for b in moves)


def _machine_found(trajectory: Trajectory, before: list[Piece], since: int, step: int) -> Work[Fate | None]:
    machine = _machine(before)
    for period in range(step, _MOST_STEPS * step + 1, step) if machine else ():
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
