"""Identify for a small pattern that soon repeats. It gives what `fate` and `figures` would, from bitmaps."""

import math
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from playlife.analysis.fate_result import Fate
from playlife.analysis.figures import Figures
from playlife.analysis.objects import has_objects
from playlife.analysis.rule_range import rule_range
from playlife.analysis.shapes import apgcode
from playlife.analysis.symmetry import is_image_of, symmetry_of
from playlife.engine.bitmaps import programs_for, stepped
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.bitmap import SIDE, STRIDE, Bitmap
from playlife.rules import ParsedRule
from playlife.snapshot import Snapshot

_LONGEST_PERIOD = 64
_PERIODS_WATCHED = 16  # Under a limit of fewer periods than this, `fate` may say "unknown", so it decides.


class SmallCycle(NamedTuple):
    """One period of a pattern, and the generation after it."""

    rule: ParsedRule
    phases: list[Quadtree]
    bitmaps: list[Bitmap]
    frame: Rect
    """A box that holds every phase and the generation after."""

    @property
    def period(self) -> int:
        return len(self.phases) - 1

    @property
    def shift(self) -> tuple[int, int]:
        return self.phases[-1].x - self.phases[0].x, self.phases[-1].y - self.phases[0].y

    def fate(self) -> Fate:
        moves, counts = any(self.shift), [phase.population for phase in self.phases]
        kind = "spaceship" if moves else "oscillator" if self.period > 1 else "still life"
        code = apgcode([bitmap.to_array() for bitmap in self.bitmaps[:-1]], moves)
        return Fate(kind, self.period, self.shift, code, populations=(min(counts), max(counts)))

    def figures(self) -> Figures:
        period, frame, first, moves = self.period, self.frame, self.phases[0], any(self.shift)
        *boards, last = (phase.bits_from(frame.x, frame.y) for phase in self.phases)
        counts = [board.bit_count() for board in boards]
        sizes = sorted(((b.width, b.height) for b in self.bitmaps), key=lambda size: (math.prod(size), size))
        widths, heights = zip(*sizes, strict=True)
        # A rotated or reflected copy can appear only after a half or a quarter of the period.
        images = (period // part for part in (4, 2) if period % part == 0)
        by_period = {} if moves else _by_period(boards)
        cell_periods = {each: bits.bit_count() for each, bits in by_period.items()}
        stator, total = cell_periods.get(1, 0), sum(cell_periods.values())
        return Figures(
            populations=(min(counts), max(counts)),
            boxes=(sizes[0], sizes[-1]),
            overall_box=(max(widths), max(heights)) if moves else frame[2:],
            heat=sum((a ^ b).bit_count() for a, b in zip(boards, [*boards[1:], last], strict=True)) / period,
            rotor=None if moves else total - stator,
            stator=None if moves else stator,
            volatility=None if moves else (total - stator) / total,
            mod=next((at for at in images if is_image_of(first, self.phases[at])), period),
            symmetry=symmetry_of(first),
            rules=rule_range(self.rule, _cases_in(boards, frame.height)),
            cell_periods=cell_periods,
            period_map={each: Quadtree.from_bits(bits, frame.x, frame.y) for each, bits in by_period.items()},
            phase_populations=tuple(counts),
        )


def small_cycle(pattern: Snapshot, limit: int) -> SmallCycle | None:
    """The pattern's cycle, or None if it is large, has a long period or none, or is not in a plain isotropic rule."""
    programs = programs_for(pattern.rule)
    cells = pattern.cells.small if programs and has_objects(pattern.rule) else None
    if not (cells and cells.bitmap and cells.bounds):
        return None
    phases, bitmaps, frame = [cells], [cells.bitmap], cells.bounds
    while len(phases) <= min(_LONGEST_PERIOD, limit // _PERIODS_WATCHED) and max(frame[2:]) <= SIDE - 2:
        cells = stepped(cells, programs, 0, 1)
        if not (cells.bitmap and cells.bounds):
            break
        phases.append(cells)
        bitmaps.append(cells.bitmap)
        frame = frame.union(cells.bounds)
        if cells.bitmap.bits == bitmaps[0].bits:
            return SmallCycle(pattern.rule, phases, bitmaps, frame)
    return None


def _by_period(boards: list[int]) -> dict[int, int]:
    """Group the cells that ever live by their own period."""
    period, left, found = len(boards), reduce(or_, boards), {}
    for divisor in (each for each in range(1, period + 1) if period % each == 0):
        lasting = left & reduce(or_, (board ^ boards[at - divisor] for at, board in enumerate(boards)))
        if lasting != left:
            found[divisor] = left ^ lasting
        left = lasting
    return found


def _cases_in(boards: list[int], height: int) -> set[int]:
    """The 3×3 neighbourhoods that occur, as 9-bit numbers. The boards are stacked, two rows apart."""
    size = (height + 2) * STRIDE // 8
    data = b"".join([bytes(3 * STRIDE // 8), *(board.to_bytes(size, "little") for board in boards)])
    cells = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    rows = (cells[:-2] * 4 + cells[1:-1] * 2 + cells[2:]).astype(np.uint16)
    cases = rows[: -2 * STRIDE] * 64 + rows[STRIDE:-STRIDE] * 8 + rows[2 * STRIDE :]
    return {0, *np.flatnonzero(np.bincount(cases[cases != 0])).tolist()}
