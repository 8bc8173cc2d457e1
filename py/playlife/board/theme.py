"""The board's colours, packed as pixels."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import zeros

_FAINTEST = 0.65  # How much of the cell colour a lone cell keeps, however far out the view is.
_DENSEST = 128  # Few patterns fill more than half of an area, so shading spends its range below that.


class Theme:
    def __init__(self, colours: Mapping[str, Sequence[int]]) -> None:
        self.cell, self.grid, self.major, self.outside, self.edge = (
            int.from_bytes(bytes([*colours[name], 255]), "little")
            for name in ("cell", "grid", "major", "outside", "edge")
        )
        self.accent = int.from_bytes(bytes([*colours.get("accent", colours["cell"]), 255]), "little")
        samples = np.arange(256)
        shades = _FAINTEST + (1 - _FAINTEST) * np.sqrt(np.minimum(samples / _DENSEST, 1))
        self.state_palette = _palette(colours, np.where(samples, 1.0, 0))
        self.density_palette = _palette(colours, np.where(samples, shades, 0))


def _palette(colours: Mapping[str, Sequence[int]], cell_shares: NDArray[np.float64]) -> NDArray[np.uint32]:
    background, cell = (np.array([*colours[name], 255]) for name in ("background", "cell"))
    palette = zeros((256, 4), np.uint8)
    palette[:] = np.rint(background + cell_shares[:, None] * (cell - background))
    return palette.view(np.uint32).ravel()
