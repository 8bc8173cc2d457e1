"""Measures the statistics that LifeWiki gives for a still life, oscillator or spaceship."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from playlife.analysis.clusters import Numbers
from playlife.analysis.edges import unwrapped
from playlife.analysis.fate_result import Fate
from playlife.analysis.rule_range import cases_in, isotropic_base, rule_range
from playlife.analysis.running import after
from playlife.analysis.symmetry import is_image_of, symmetry_of
from playlife.analysis.trajectory import Trajectory
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Work
from playlife.rules import ParsedRule
from playlife.snapshot import Snapshot

_MOST_CELLS = 200_000  # The most cells in one generation.
_MOST_IN_A_PERIOD = 10**7  # The most cells in all the phases together.
_STRIDE = 1 << 27  # A cell and its state are one number: (y * _STRIDE + x) * _STATES + state.
_STATES = 256

Size = tuple[int, int]


@dataclass(frozen=True)
class Figures:
    """The statistics of a repeating pattern. Those that do not apply are None or empty."""

    populations: tuple[int, int] | None = None
    """The lowest and highest population."""
    boxes: tuple[Size, Size] | None = None
    """The width and height of the smallest phase and of the largest, by area."""
    overall_box: Size | None = None
    """The width and height of the box that holds every phase. A spaceship's box moves with it."""
    heat: float | None = None
    """How many cells change in a generation, on average."""
    rotor: int | None = None
    """How many cells ever change."""
    stator: int | None = None
    """How many are always alive."""
    volatility: float | None = None
    """rotor / (rotor + stator)."""
    mod: int | None = None
    """The generations until it reappears, possibly rotated or reflected."""
    symmetry: str | None = None
    rules: tuple[str, str] | None = None
    """The minimum and maximum rule in which it behaves the same."""
    cell_periods: dict[int, int] = field(default_factory=dict)
    """How many cells have each period."""
    period_map: dict[int, Quadtree] = field(default_factory=dict, repr=False, compare=False)
    """The cells that have each period."""
    phase_populations: tuple[int, ...] = field(default=(), repr=False, compare=False)


def figures_of(pattern: Snapshot, fate: Fate, walls: Quadtree) -> Work[Figures]:
    """Measure one period, ignoring `walls`. A pattern that is too large gets empty figures."""
    period, grid = fate.period or 1, pattern.rule.grid
    if pattern.cells.population > min(_MOST_CELLS, _MOST_IN_A_PERIOD // period):
        return Figures()
    moves = any(fate.displacement or ())
    if not grid.kind:
        return (yield from _measured(pattern, period, moves, walls))
    # Symmetry and rule range are measured on the open plane, if the object works there too.
    free = Snapshot(unwrapped(pattern.cells, grid), ParsedRule(pattern.rule.transition))
    works = (yield from after(free, period)).cells == free.cells.moved(*fate.displacement or (0, 0))
    if works and moves:
        return (yield from _measured(free, period, moves, walls))
    figures = yield from _measured(pattern, period, moves, walls)
    if not works or walls.population:
        return replace(figures, mod=None, symmetry=None, rules=None)
    unbounded = yield from _measured(free, period, moves, walls)
    if unbounded.phase_populations != figures.phase_populations:
        return replace(figures, mod=None, symmetry=None, rules=None)
    return replace(unbounded, period_map=figures.period_map)


def _measured(pattern: Snapshot, period: int, moves: bool, walls: Quadtree) -> Work[Figures]:
    trajectory, rule = Trajectory(pattern, period), pattern.rule
    box = pattern.cells.bounds or Rect(0, 0, 0, 0)
    corner = box.x - _STRIDE // 4, box.y - _STRIDE // 4
    frame = Rect(*corner, _STRIDE - 1, _STRIDE - 1)
    if frame.overlap(box) != box:
        return Figures()
    turnable = isotropic_base(rule) is not None and rule.traits.lattice == "squares"
    counts, sizes, changes, cases, mod = [], [], [], set[int](), period
    covered: Rect | None = None
    first = cells = _without(pattern.cells, walls)
    start = keys = _keys(cells, corner)
    for generation in range(1, period + 1):
        counts.append(len(keys))
        sizes.append((cells.bounds or box)[2:])
        covered = (covered or cells.bounds or box).union(cells.bounds or box)
        live = keys % _STATES == 1
        cases |= cases_in(keys[live] // _STATES, keys[~live] // _STATES, _STRIDE)
        cells = _without((yield from trajectory.at(generation)).cells, walls)
        if not cells.bounds or frame.overlap(cells.bounds) != cells.bounds:
            return Figures()
        before, keys = keys, _keys(cells, corner)
        changes.append(np.setxor1d(before, keys, assume_unique=True))
        # A rotated or reflected copy can appear only after a half or a quarter of the period.
        if turnable and period in (2 * generation, 4 * generation) and is_image_of(first, cells):
            mod = min(mod, generation)
        yield generation / period
    sizes.sort(key=lambda size: (math.prod(size), size))
    widths, heights = zip(*sizes, strict=True)
    figures = Figures(
        populations=(min(counts), max(counts)),
        boxes=(sizes[0], sizes[-1]),
        overall_box=(max(widths), max(heights)) if moves else (covered or box)[2:],
        heat=sum(len(np.unique(changed // _STATES)) for changed in changes) / period,
        mod=mod if turnable else None,
        symmetry=symmetry_of(first) if turnable else None,
        rules=rule_range(rule, cases),
        phase_populations=tuple(counts),
    )
    if moves:
        return figures
    by_period = yield from _by_period(start, changes)
    stator = len(by_period.get(1, ()))
    rotor = sum(map(len, by_period.values())) - stator
    return replace(
        figures,
        rotor=rotor,
        stator=stator,
        volatility=rotor / (rotor + stator),
        cell_periods={each: len(found) for each, found in by_period.items()},
        period_map={each: _cells(found).moved(*corner) for each, found in by_period.items()},
    )


def _by_period(start: Numbers, changes: list[Numbers]) -> Work[dict[int, Numbers]]:
    """Group cells by their own period: the shortest time after which each of their changes recurs."""
    period = len(changes)
    keys, which = np.unique(np.concatenate(changes), return_inverse=True)
    times = np.repeat(np.arange(period), [len(changed) for changed in changes])
    events = np.sort(which.astype(np.int64) * period + times)
    which, times = np.divmod(events, period)
    owners, left, found = keys[which] // _STATES, np.unique(np.concatenate([start, keys]) // _STATES), {}
    for divisor in (each for each in range(1, period + 1) if period % each == 0):
        again = np.isin(which * period + (times + divisor) % period, events, assume_unique=True)
        # A cell that switches in every generation has period 2, though its changes have period 1.
        lasting = np.isin(left, owners[~again]) | np.isin(left, _ending_otherwise(changes[:divisor]))
        if not lasting.all():
            found[divisor] = left[~lasting]
        left = left[lasting]
        yield 1
    return found


def _ending_otherwise(changes: list[Numbers]) -> Numbers:
    """The cells that these changes leave in another state."""
    keys, counts = np.unique(np.concatenate(changes), return_counts=True)
    cells: Numbers = keys[counts % 2 == 1] // _STATES
    return cells


def _without(cells: Quadtree, walls: Quadtree) -> Quadtree:
    return cells.merged(walls, lambda all_, wall: all_ & ~wall[:, :1]) if walls.population else cells


def _keys(cells: Quadtree, corner: tuple[int, int]) -> Numbers:
    rows = cells.moved(-corner[0], -corner[1]).cells().astype(np.int64)
    return (rows[:, 1] * _STRIDE + rows[:, 0]) * _STATES + rows[:, 2]


def _cells(places: Numbers) -> Quadtree:
    return Quadtree.from_cells(np.stack([places % _STRIDE, places // _STRIDE], axis=1))
