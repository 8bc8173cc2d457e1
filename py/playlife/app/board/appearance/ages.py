"""Colouring by age, with fading trails."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from playlife.app.board.appearance.shade_kernels import DENSEST, NEWBORN, SETTLED, TRAIL, UNSEEN, grow_older
from playlife.compiler import zeros
from playlife.render.painter import Area, Shades
from playlife.render.samples import SampleBuffer
from playlife.render.theme import Palette, Theme


class Ages:
    """A shader that colours cells by how long they have lived, and draws fading trails where they died.

    It compares only the generations that are drawn, so its cost depends on the screen's size and not on the
    pattern or the speed. A cell whose birth it did not see has the theme's plain cell colour, as has one
    that has settled.
    """

    def __init__(
        self, generation: Callable[[], int], revision: Callable[[], int], trails: Callable[[], bool]
    ) -> None:
        """`revision()` changes whenever the cells do, and `trails()` says whether to draw trails."""
        self._present_generation, self._present_revision, self._trails = generation, revision, trails
        self._record = SampleBuffer()  # The ages of `_area` at `_generation`.
        self._spare, self._moved, self._padded_samples = SampleBuffer(), SampleBuffer(), SampleBuffer()
        self.ground = "background"
        """The colour that trails fade into."""
        self.restart()

    def restart(self) -> None:
        self._area: Area | None = None
        self._generation = self._present_generation()
        self._revision: int | None = None

    def copy(self, generation: Callable[[], int], trails: bool) -> "Ages":
        """Return a shader that starts with these ages, for a copy of the cells that runs on its own."""
        copied = Ages(generation, generation, lambda: trails)
        copied._area, copied._generation = self._area, self._generation
        copied._record.hold(self._record.values)
        return copied

    def scene(self) -> object:
        return "ages", self.ground, self._trails()

    def shade(self, shades: Shades, area: Area, theme: Theme) -> Shades:
        if theme.states:  # A rule's own state colours take priority over ages.
            self.restart()
            return shades
        generation, revision, ages = self._present_generation(), self._present_revision(), self._spare
        if generation < self._generation:
            self.restart()
        ages.resize(area.rows, area.columns)
        samples: Any = shades.values
        if samples.size < 16:
            self._padded_samples.hold(samples)
            samples = self._padded_samples.padded
        elapsed = min(generation - self._generation, 255)
        grow_older(ages.padded, self._record_of(area, elapsed).padded, samples, samples.size, elapsed)
        # Store the ages only when the cells changed, so that panning away and back shows the same colours.
        if self._revision != revision:
            self._record, self._spare = ages, self._record
            self._area, self._generation, self._revision = area, generation, revision
        return Shades(ages.values, age_palette(theme, self.ground, self._trails(), area.shrink > 0))

    def _record_of(self, area: Area, elapsed: int) -> SampleBuffer:
        """Return the stored ages of the samples in `area`, with UNSEEN where there are none."""
        ages, old = self._moved, self._area
        if old == area:
            return self._record
        ages.resize(area.rows, area.columns)
        ages.values[:] = UNSEEN
        if old and old.shrink == area.shrink:
            old_rows, rows = _shared(old.top, old.rows, area.top, area.rows)
            old_columns, columns = _shared(old.left, old.columns, area.left, area.columns)
            ages.values[rows, columns] = self._record.values[old_rows, old_columns]
        elif old and old.shrink > area.shrink and not elapsed:
            # Zoomed in, each sample takes the age of the larger one that held it. If time had passed, the
            # empty samples among them would all get a trail.
            doublings = old.shrink - area.shrink
            bordered = np.pad(self._record.values, 1, constant_values=UNSEEN)
            ages.values[:] = bordered[_holders(old.top, old.rows, area.top, area.rows, doublings)].take(
                _holders(old.left, old.columns, area.left, area.columns, doublings), axis=1
            )
        return ages


def _holders(large_start: int, large_count: int, start: int, count: int, doublings: int) -> list[int]:
    """For each small sample, the number from 1 of the large one that holds it. Beyond the ends it is 0 or one more."""
    numbers = (((start + at) >> doublings) - large_start + 1 for at in range(count))
    return [max(0, min(number, large_count + 1)) for number in numbers]


def _shared(first: int, first_length: int, second: int, second_length: int) -> tuple[slice, slice]:
    """Return the overlap of two ranges, as a slice into each."""
    start, end = max(first, second), min(first + first_length, second + second_length)
    if start >= end:
        return slice(0), slice(0)
    return slice(start - first, end - first), slice(start - second, end - second)


@lru_cache(maxsize=2)  # One entry for the board, and one for a picture that is being exported.
def age_palette(theme: Theme, ground: str, trails: bool, zoomed_out: bool) -> Palette:
    """A colour for each age. Without `trails` they have the colour named by `ground`, and so cannot be seen."""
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
