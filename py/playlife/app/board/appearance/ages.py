"""Colouring by age, with fading trails."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Protocol

import numpy as np

from playlife.app.board.appearance.shade_kernels import DENSEST, NEWBORN, SETTLED, TRAIL, UNSEEN, grow_older
from playlife.app.board.document.document import Change
from playlife.compiler import zeros
from playlife.engine import Simulation
from playlife.render.painter import Area, Shades
from playlife.render.samples import SampleBuffer
from playlife.render.theme import Palette, Theme


class Source(Protocol):
    """The cells whose ages are counted. `revision` changes whenever they do."""

    @property
    def universe(self) -> Simulation: ...

    @property
    def revision(self) -> int: ...


class UneditedRun:
    """A Source that changes only by running, as an exported animation does."""

    def __init__(self, universe: Simulation) -> None:
        self.universe = universe

    @property
    def revision(self) -> int:
        return self.universe.generation


class Ages:
    """A shader that colours cells by how long they have lived, and draws fading trails where they died.

    It compares only the generations that are drawn, so its cost depends on the screen's size and not on the
    pattern or the speed. A cell whose birth it did not see has the theme's plain cell colour, as has one
    that has settled.
    """

    def __init__(self, document: Source, running: Callable[[], bool]) -> None:
        """Trails show only while `running`, so that a paused board has nothing on it but live cells."""
        self._document, self._running = document, running
        self._record, self._spare, self._moved, self._few = (
            SampleBuffer(),
            SampleBuffer(),
            SampleBuffer(),
            SampleBuffer(),
        )
        self.ground = "background"
        """The colour that trails fade into."""
        self.restart()

    def restart(self) -> None:
        self._area: Area | None = None
        self._generation = self._document.universe.generation
        self._revision: int | None = None

    def changed(self, event: Change) -> None:
        if event == "replaced":
            self.restart()

    def scene(self) -> object:
        return "ages", self.ground, self._running()

    def shade(self, shades: Shades, area: Area, theme: Theme) -> Shades:
        if theme.states:  # A rule's own state colours take priority over ages.
            self.restart()
            return shades
        generation, ages = self._document.universe.generation, self._spare
        ages.resize(area.rows, area.columns)
        samples: Any = shades.values
        if samples.size < 16:
            self._few.hold(samples)
            samples = self._few.padded
        elapsed = min(generation - self._generation, 255)
        before = self._carried_to(area)
        grow_older(ages.padded, before.padded, samples, samples.size, elapsed)
        # Store the ages only when the cells changed, so that panning away and back shows the same colours.
        if self._revision != self._document.revision:
            self._record, self._spare = ages, self._record
            self._area, self._generation, self._revision = area, generation, self._document.revision
        return Shades(ages.values, _palette(theme, self.ground, self._running(), area.shrink > 0))

    def _carried_to(self, area: Area) -> SampleBuffer:
        ages, old = self._moved, self._area
        if old == area:
            return self._record
        ages.resize(area.rows, area.columns)
        ages.values[:] = UNSEEN
        if old and old.shrink == area.shrink:
            old_rows, rows = _shared(old.top, old.rows, area.top, area.rows)
            old_columns, columns = _shared(old.left, old.columns, area.left, area.columns)
            ages.values[rows, columns] = self._record.values[old_rows, old_columns]
        return ages


def _shared(first: int, first_length: int, second: int, second_length: int) -> tuple[slice, slice]:
    """Return the overlap of two ranges, as a slice into each."""
    start, end = max(first, second), min(first + first_length, second + second_length)
    if start >= end:
        return slice(0), slice(0)
    return slice(start - first, end - first), slice(start - second, end - second)


@lru_cache(maxsize=1)
def _palette(theme: Theme, ground: str, trails: bool, zoomed_out: bool) -> Palette:
    palette = zeros(256, np.uint32)
    palette[0] = theme.packed("background")
    palette[1 : TRAIL + 1] = theme.blend((ground, "trail"), trails * (np.arange(1, TRAIL + 1) / TRAIL) ** 2)
    # Most cells die young, so the first few generations get most of the colours.
    lived = np.log(np.arange(1, SETTLED - NEWBORN + 2))
    palette[NEWBORN : SETTLED + 1] = theme.blend(("newborn", "grown", "old", "cell"), 3 * lived / lived[-1])
    palette[SETTLED:] = theme.cell
    if zoomed_out:
        palette[SETTLED + 1 : DENSEST] = theme.density_palette[1 : DENSEST - SETTLED]
    return palette
