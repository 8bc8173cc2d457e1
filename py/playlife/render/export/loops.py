"""Plans a GIF: finds a loop in the pattern's run, and a window that shows it."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

from playlife.engine import Simulation
from playlife.limits import MOST_FRAMES
from playlife.quadtree import Rect
from playlife.quadtree.slices import Work
from playlife.render.export.framing import Framer, area_under
from playlife.render.export.picture import Loop
from playlife.render.viewport import Window
from playlife.snapshot import Snapshot

_WATCHED = 3 * MOST_FRAMES  # Enough generations for the picture to settle and then loop twice.
_ROOM_FOR_A_STREAM = 12  # The margin in cells, so that a gun's output shows.
_LONGEST_PERIOD_OF_ASH = 2
_SLICE_SECONDS = 0.003


class GifPlan(NamedTuple):
    """What a GIF shows: `frames` generations through `window`, after `skipped` generations."""

    loop: Loop
    window: Window
    frames: int
    cropped: bool = False
    skipped: int = 0
    travel: tuple[int, int] = (0, 0)
    """How many cells the window moves in one loop."""

    def window_at(self, frame: int) -> Window:
        (dx, dy), window = self.travel, self.window
        size = window.scale.pixels
        across = dx * size + window.lattice.row_start(dy, size)
        left, top = window.left + across * frame // self.frames, window.top + dy * size * frame // self.frames
        return window._replace(left=left, top=top)


def generations(universe: Simulation, count: int) -> Iterator[tuple[int, bool]]:
    """Step through `count` generations, yielding (generations passed, True) at each, the current one first.

    During a slow step it also yields with False, so that the caller can pause.
    """
    for passed in range(count):
        while passed and not universe.advance_within(1, _SLICE_SECONDS):
            yield passed, False
        yield passed, True


def plan(
    pattern: Snapshot, framer: Framer, view: Rect, whole: bool, loop: bool, frames: int
) -> Work[GifPlan]:
    """Plan a GIF of a pattern that is not empty. If there is no loop, it has `frames` frames."""
    box, in_view = pattern.cells.bounds or view, framer.fit(view)
    room = max(_ROOM_FOR_A_STREAM, max(box.width, box.height) // 8)
    fixed = (framer.frame(box, room) or framer.frame(box)) if whole else None
    if loop:
        period, travel, pictures = yield from _watch(pattern, fixed or in_view, follow=fixed is not None)
        if period:
            framed = (yield from _frame_run(pattern, framer, period, travel)) if fixed else None
            kind: Loop = "spaceship" if any(travel) else "oscillator" if period > 1 else "still"
            if framed or not any(travel):
                return GifPlan(kind, framed or in_view, period, whole and not framed, travel=travel)
        elif steady := _steady(pictures):
            return GifPlan("picture", fixed or in_view, steady[1], whole and not fixed, skipped=steady[0])
    framed = (yield from _frame_run(pattern, framer, frames, (0, 0))) if fixed else None
    return GifPlan("none" if loop else "unsought", framed or in_view, frames, whole and not framed)


def _watch(pattern: Snapshot, window: Window, follow: bool) -> Work[tuple[int, tuple[int, int], list[int]]]:
    """Return the pattern's period (or 0), its displacement, and a checksum of the picture in each generation."""
    universe, area, first = Simulation(pattern), area_under(window), pattern.cells
    # On a bounded grid a shifted copy is no repeat. Nor is an odd period under an alternating rule.
    follow, stride = follow and not pattern.rule.grid.kind, pattern.rule.traits.phases
    pictures = []
    for passed, arrived in generations(universe, _WATCHED + 1):
        yield passed / _WATCHED
        if not arrived:
            continue
        pictures.append(zlib.crc32(universe.sample(*area).tobytes()))
        if 0 < passed <= MOST_FRAMES and passed % stride == 0 and universe.population == first.population:
            now = universe.snapshot().cells
            if now.bounds and first.bounds:
                travel = (now.bounds.x - first.bounds.x, now.bounds.y - first.bounds.y) if follow else (0, 0)
                if pattern.rule.traits.allows_shift(*travel) and now == first.moved(*travel):
                    return passed, travel, pictures
    return 0, (0, 0), pictures


def _steady(pictures: list[int]) -> tuple[int, int] | None:
    """Return when the pictures began to repeat, and their period. Settling into period 1 or 2 does not count."""
    for period in range(1, MOST_FRAMES + 1):
        start = len(pictures) - period
        while start and pictures[start - 1] == pictures[start - 1 + period]:
            start -= 1
        if start <= MOST_FRAMES:
            return None if start and period <= _LONGEST_PERIOD_OF_ASH else (start, period)
    return None


def _frame_run(
    pattern: Snapshot, framer: Framer, frames: int, travel: tuple[int, int]
) -> Work[Window | None]:
    """Return a window that holds all the frames while it moves by `travel`."""
    universe, reach = Simulation(pattern), None
    for passed, arrived in generations(universe, frames):
        yield passed / frames
        if arrived and (box := universe.bounds):
            box = box._replace(x=box.x - travel[0] * passed // frames, y=box.y - travel[1] * passed // frames)
            reach = box.union(reach or box)
    return framer.frame(reach) if reach else None
