"""The board's colours, packed as pixels, and the colours of a rule's states."""

from collections.abc import Mapping, Sequence
from colorsys import hsv_to_rgb
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playlife.compiler import zeros
from playlife.rules import Rule
from playlife.rules.multistate import LANGTONS_LOOPS, LIFE_HISTORY, VON_NEUMANN, WIREWORLD, Colour, Diagram

Palette = NDArray[np.uint32]
"""A colour for each of the 256 values of a sample."""

_FAINTEST = 0.65  # How much of the cell colour a lone cell keeps, however far out the view is.
_DENSEST = 128  # Few patterns fill more than half of an area, so shading spends its range below that.

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_CLEAR, _VISIBLE = 3.0, 1.5  # Contrast ratios, as WCAG measures them.
_GOLDEN_TURN = 0.381966  # Steps of this much of the colour wheel stay apart for longest.
# From state 1 on: for a dark background, then for a light one.
_CUSTOMARY = {
    WIREWORLD.name: ("0080ff ffffff ff8000", "0050e6 9cc3f0 e67300"),
    LIFE_HISTORY.name: (
        "00ff00 2030b8 d8ffd8 ff0000 ffff00 707070",
        "008a1e a9bdf5 0b3d16 e00000 c79a00 707070",
    ),
    LANGTONS_LOOPS: (
        "3d8bff 566178 3ddc84 ffd23f f06bdc ffffff ff7043",
        "1f5fe0 a9b3c6 0a8f47 d99a00 b02aa0 1a1a1a e03c14",
    ),
    # Under construction; ordinary arrows at rest and excited; special ones likewise; the four confluent states.
    VON_NEUMANN: (
        "ffffff " * 8
        + "2f5291 " * 4
        + "ffd23f " * 4
        + "8f3049 " * 4
        + "ff9be8 " * 4
        + "1f7a4d 2fa866 7af0a8 c4ffd9",
        "1a1a1a " * 8
        + "a9c3f0 " * 4
        + "c75000 " * 4
        + "f0aebb " * 4
        + "a3128c " * 4
        + "93d6ae 4dbb7d 0a7a3d 06502a",
    ),
}
# How far each colour lies from a rule's own background towards black or white.
_SHADES_OF_BACKGROUND = {"grid": 0.09, "major": 0.18, "outside": 0.12, "edge": 0.5, "ever": 0.22}


class Theme:
    """`colours` has [r, g, b] for each of the page's --board-NAME properties."""

    def __init__(
        self, colours: Mapping[str, Sequence[int]], states: Sequence[Colour] = (), arrows: bool = False
    ) -> None:
        self._colours = colours
        self.arrows = arrows
        """Whether the states are von Neumann's, which bear glyphs."""
        self.states = states
        """A colour for each state, unless cells are merely alive or dead."""
        self.cell, self.grid, self.major, self.outside, self.edge = map(
            self.packed, ("cell", "grid", "major", "outside", "edge")
        )
        self.accent = self.packed("accent" if "accent" in colours else "cell")

    def colour(self, name: str) -> Colour:
        red, green, blue = self._colours[name]
        return red, green, blue

    def packed(self, name: str) -> int:
        return _pack(self.colour(name))

    def blend(self, names: Sequence[str], positions: ArrayLike) -> Palette:
        """Colours along a gradient, on which the first name is at 0, the second at 1, and so on."""
        stops = np.array([[*self._colours[name], 255] for name in names])
        along = np.asarray(positions)
        stretch = np.minimum(along.astype(int), len(names) - 2)
        start, end = stops[stretch], stops[stretch + 1]
        colours = zeros((len(along), 4), np.uint8)
        colours[:] = np.rint(start + (along - stretch)[:, None] * (end - start))
        return colours.view(np.uint32).ravel()

    def dressed_for(self, rule: Rule) -> "Theme":
        """With the rule's colours, and the rest made to suit its background."""
        if rule.states == 2 and not _own_colours(rule):
            return self
        states, colours = state_colours(rule, self), dict(self._colours)
        background = colours["background"] = states[0]
        if 0 in _own_colours(rule):
            ink = ink_on(background)
            colours |= {name: _mix(background, ink, share) for name, share in _SHADES_OF_BACKGROUND.items()}
            colours["cell"] = _readable(states[1], background, ink, _CLEAR)
            if "accent" in colours:
                colours["accent"] = _readable(self.colour("accent"), background, ink, _CLEAR)
        return Theme(colours, states, rule.built_in_name == VON_NEUMANN)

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


def state_colours(rule: Rule, theme: Theme) -> list[Colour]:
    """A colour for each of the rule's states. The first is the background."""
    own, cell = _own_colours(rule), theme.colour("cell")
    background = own.get(0, theme.colour("background"))
    dark = ink_on(background) == _WHITE
    if rule.built_in_name in _CUSTOMARY:
        customary = map(bytes.fromhex, _CUSTOMARY[rule.built_in_name][not dark].split())
        return [background, *((red, green, blue) for red, green, blue in customary)]
    if not isinstance(rule.transition, Diagram):
        return [background, cell, *_fading(rule.states - 2, background, dark)]
    colours = [background]
    for state in range(1, rule.states):
        if state not in own:
            hue = cell if rule.states == 2 else _hue(state, dark)
            colours.append(_readable(hue, background, ink_on(background), _CLEAR))
        else:
            # Colours chosen along with a background are left alone. Others may vanish on ours.
            colours.append(own[state] if 0 in own else _readable(own[state], background, cell, _VISIBLE))
    return colours


def _own_colours(rule: Rule) -> dict[int, Colour]:
    return dict(rule.transition.colours) if isinstance(rule.transition, Diagram) else {}


def _fading(count: int, background: Colour, dark: bool) -> list[Colour]:
    """Embers: unlike any theme's live cells, and dimmer with each state."""
    first, last = ((255, 150, 60), (150, 40, 90)) if dark else ((214, 72, 20), (246, 196, 110))
    last = _readable(last, background, ink_on(background), _VISIBLE)
    return [_mix(first, last, step / max(count - 1, 1)) for step in range(count)]


def _hue(state: int, dark: bool) -> Colour:
    tones = ((0.7, 1), (0.95, 0.8), (0.4, 0.9)) if dark else ((0.9, 0.85), (1, 0.55), (0.55, 0.7))
    red, green, blue = hsv_to_rgb((state - 1) * _GOLDEN_TURN % 1, *tones[(state - 1) // 5 % 3])
    return round(255 * red), round(255 * green), round(255 * blue)


def _readable(colour: Colour, background: Colour, ink: Colour, least: float) -> Colour:
    """The colour, with as little ink in it as makes it stand out."""
    mixtures = (_mix(colour, ink, tenths / 10) for tenths in range(10))
    return next((mixture for mixture in mixtures if _contrast(mixture, background) >= least), ink)


def ink_on(background: Colour) -> Colour:
    """Black or white, whichever shows better."""
    return max(_BLACK, _WHITE, key=lambda ink: _contrast(ink, background))


def _contrast(first: Colour, second: Colour) -> float:
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + share * (b - a)) for a, b in zip(start, end, strict=True))
    return red, green, blue


def _pack(colour: Colour) -> int:
    return int.from_bytes(bytes([*colour, 255]), "little")
