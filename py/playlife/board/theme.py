"""The board's colours, packed as pixels."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playlife.compiler import zeros

Palette = NDArray[np.uint32]
"""A colour for each of the 256 values of a sample."""

_FAINTEST = 0.65  # How much of the cell colour a lone cell keeps, however far out the view is.
_DENSEST = 128  # Few patterns fill more than half of an area, so shading spends its range below that.


class Theme:
    """`colours` has [r, g, b] for each of the page's --board-NAME properties."""

    def __init__(self, colours: Mapping[str, Sequence[int]]) -> None:
        self._colours = colours
        self.cell, self.grid, self.major, self.outside, self.edge = map(
            self.packed, ("cell", "grid", "major", "outside", "edge")
        )
        self.accent = self.packed("accent" if "accent" in colours else "cell")

    def packed(self, name: str) -> int:
        return int.from_bytes(bytes([*self._colours[name], 255]), "little")

    def blend(self, names: Sequence[str], positions: ArrayLike) -> Palette:
        """Colours along a gradient, on which the first name is at 0, the second at 1, and so on."""
        stops = np.array([[*self._colours[name], 255] for name in names])
        along = np.asarray(positions)
        stretch = np.minimum(along.astype(int), len(names) - 2)
        start, end = stops[stretch], stops[stretch + 1]
        colours = zeros((len(along), 4), np.uint8)
        colours[:] = np.rint(start + (along - stretch)[:, None] * (end - start))
        return colours.view(np.uint32).ravel()

    @cached_property
    def state_palette(self) -> Palette:
        return self.blend(("background", "cell"), np.minimum(np.arange(256), 1))

    @cached_property
    def density_palette(self) -> Palette:
        samples = np.arange(256)
        shades = _FAINTEST + (1 - _FAINTEST) * np.sqrt(np.minimum(samples / _DENSEST, 1))
        return self.blend(("background", "cell"), np.where(samples, shades, 0))
