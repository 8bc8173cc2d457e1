"""The board's colours, packed as pixels."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playlife.compiler import zeros
from playlife.rules.transition import Colour

Palette = NDArray[np.uint32]
"""A colour for each of the 256 values of a sample."""

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
_FAINTEST = 0.65  # The least opacity of a sample with any live cell, when zoomed out.
_DENSEST = 128  # Samples reach full colour at half density, since few patterns are denser.


class Theme:
    """The colours to paint with. `colours` maps the NAME of each --board-NAME CSS property to [r, g, b]."""

    def __init__(
        self, colours: Mapping[str, Sequence[int]], states: Sequence[Colour] = (), arrows: bool = False
    ) -> None:
        self.colours = colours
        self.arrows = arrows
        """Whether to draw the glyphs of von Neumann's states."""
        self.states = states
        """A colour for each state. It is empty for an ordinary two-state rule."""
        self.cell, self.grid, self.major, self.outside, self.edge = map(
            self.packed, ("cell", "grid", "major", "outside", "edge")
        )
        self.accent = self.packed("accent" if "accent" in colours else "cell")

    def colour(self, name: str) -> Colour:
        red, green, blue = self.colours[name]
        return red, green, blue

    def packed(self, name: str) -> int:
        return _pack(self.colour(name))

    def blend(self, names: Sequence[str], positions: ArrayLike) -> Palette:
        """Colours along a gradient, on which the first name is at 0, the second at 1, and so on."""
        stops = np.array([[*self.colours[name], 255] for name in names])
        along = np.asarray(positions)
        stretch = np.minimum(along.astype(int), len(names) - 2)
        start, end = stops[stretch], stops[stretch + 1]
        colours = zeros((len(along), 4), np.uint8)
        colours[:] = np.rint(start + (along - stretch)[:, None] * (end - start))
        return colours.view(np.uint32).ravel()

    @cached_property
    def state_palette(self) -> Palette:
        palette = self.blend(("background", "cell"), np.minimum(np.arange(256), 1))
        palette[: len(self.states)] = [_pack(colour) for colour in self.states]
        return palette

    @cached_property
    def density_palette(self) -> Palette:
        samples = np.arange(256)
        shades = _FAINTEST + (1 - _FAINTEST) * np.sqrt(np.minimum(samples / _DENSEST, 1))
        return self.blend(("background", "cell"), np.where(samples, shades, 0))


def ink_on(background: Colour) -> Colour:
    """Black or white, whichever shows better."""
    return max(BLACK, WHITE, key=lambda ink: contrast(ink, background))


def contrast(first: Colour, second: Colour) -> float:
    """Return the contrast ratio as WCAG defines it. The constants here and below come from that standard."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (_linear(channel / 255) for channel in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else float(((channel + 0.055) / 1.055) ** 2.4)


def _pack(colour: Colour) -> int:
    return int.from_bytes(bytes([*colour, 255]), "little")
