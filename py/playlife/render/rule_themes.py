"""Chooses colours for a rule's states, and adapts the theme to them."""

from colorsys import hsv_to_rgb

from playlife.render.theme import WHITE, Theme, contrast, ink_on
from playlife.rules import ParsedRule
from playlife.rules.multistate import LANGTONS_LOOPS, VON_NEUMANN, WIREWORLD
from playlife.rules.transition import Colour

_CLEAR, _VISIBLE = 3.0, 1.5  # Contrast ratios.
_GOLDEN_TURN = 0.381966  # The golden angle, which keeps successive hues far apart.
_STATES_A_TONE = 5

# Each of these is for a dark background, then for a light one.
# The first and last dying state.
_DYING_COLOURS = ((255, 150, 60), (150, 40, 90)), ((214, 72, 20), (246, 196, 110))
_TONES = ((0.7, 1), (0.95, 0.8), (0.4, 0.9)), ((0.9, 0.85), (1, 0.55), (0.55, 0.7))  # Saturation and value.
# The colours of state 1 and up.
_HISTORY = "00ff00 2030b8 d8ffd8 ff0000 ffff00 707070", "007519 b5c6f7 0b3d16 e00000 c79a00 707070"
_CUSTOMARY = {
    WIREWORLD.name: ("0080ff ffffff ff8000", "0050e6 9cc3f0 e67300"),
    "History": _HISTORY,
    # Golly's hues, adjusted to show on our backgrounds.
    "Super": (
        _HISTORY[0] + " ff69b4 8a1a8a 00bfff 0c5296 40e0d0 008040 ffffff ff6347 fa8072 db7093 ffa500 f5deb3"
        " 00ffff c0c0c0 c0ff80 ffb6c1 00ff7f 4a4458 ff007f",
        _HISTORY[1] + " d1247e e3b3e3 0077c2 b3dcf5 008f83 a5dfc0 1a1a1a f0542f b8503f db7093 c96a00 d9bc85"
        " 00788f a8a8a8 5c8a12 f59fae 00a352 c9c2dc c4005f",
    ),
    "Investigator": (
        "00ec5b 00c0fe fe0000 fefefe 5c5c5c ef29fe 6424b4 fee600 968000 82c800 007828 fe8c00 8c4600 3a3afe"
        " c0c0c0 808080 fe708c ae00a8 00987f 0a6150",
        "00963a 0088c2 e00000 1a1a1a c4c4c4 d015e0 400080 d9b300 6e5e00 82c800 005c1e f07800 8c4600 0000e6"
        " 8f8f8f 595959 f0587a 9c0096 00a88c 00493b",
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


def theme_for_rule(theme: Theme, rule: ParsedRule) -> Theme:
    """Return the theme with the rule's state colours, and its other colours adapted to the rule's background."""
    if rule.states == 2 and not _own_colours(rule):
        return theme
    states, colours = state_colours(rule, theme), dict(theme.colours)
    background = colours["background"] = states[0]
    if 0 in _own_colours(rule):
        ink = ink_on(background)
        colours |= {name: _mix(background, ink, share) for name, share in _SHADES_OF_BACKGROUND.items()}
        colours["cell"] = _readable(states[1], background, ink, _CLEAR)
        if "accent" in colours:
            colours["accent"] = _readable(theme.colour("accent"), background, ink, _CLEAR)
    return Theme(colours, states, rule.states_of == VON_NEUMANN)


def state_colours(rule: ParsedRule, theme: Theme) -> list[Colour]:
    """A colour for each of the rule's states. The first is the background."""
    own, cell = _own_colours(rule), theme.colour("cell")
    background = own.get(0, theme.colour("background"))
    light = ink_on(background) != WHITE
    if rule.states_of in _CUSTOMARY:
        customary = map(bytes.fromhex, _CUSTOMARY[rule.states_of][light].split())
        return [background, *((red, green, blue) for red, green, blue in customary)]
    if not rule.traits.distinct_states:
        return [background, cell, *_fading(rule.states - 2, background, light)]
    colours = [background]
    for state in range(1, rule.states):
        if state not in own:
            hue = cell if rule.states == 2 else _hue(state, light)
            colours.append(_readable(hue, background, ink_on(background), _CLEAR))
        else:
            # Keep a rule's colours if it also sets the background. Otherwise make them show on ours.
            colours.append(own[state] if 0 in own else _readable(own[state], background, cell, _VISIBLE))
    return colours


def _own_colours(rule: ParsedRule) -> dict[int, Colour]:
    return dict(rule.transition.colours)


def _fading(count: int, background: Colour, light: bool) -> list[Colour]:
    """Return colours for the dying states of a Generations rule, each dimmer than the last."""
    first, last = _DYING_COLOURS[light]
    last = _readable(last, background, ink_on(background), _VISIBLE)
    return [_mix(first, last, step / max(count - 1, 1)) for step in range(count)]


def _hue(state: int, light: bool) -> Colour:
    tones = _TONES[light]
    saturation, value = tones[(state - 1) // _STATES_A_TONE % len(tones)]
    red, green, blue = hsv_to_rgb((state - 1) * _GOLDEN_TURN % 1, saturation, value)
    return round(255 * red), round(255 * green), round(255 * blue)


def _readable(colour: Colour, background: Colour, ink: Colour, least: float) -> Colour:
    """Mix in just enough `ink` to give the colour a contrast of `least` with the background."""
    mixtures = (_mix(colour, ink, tenths / 10) for tenths in range(10))
    return next((mixture for mixture in mixtures if contrast(mixture, background) >= least), ink)


def _mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + share * (b - a)) for a, b in zip(start, end, strict=True))
    return red, green, blue
