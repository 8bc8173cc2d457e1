"""The arrows and other glyphs of von Neumann's states, as pixels for the board and as images for the palette."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import zeros
from playlife.render.theme import Theme, ink_on
from playlife.rules.transition import Colour
from playlife.rules.von_neumann import CONFLUENT, arrow

Stroke = tuple[complex, ...]
"""A line through points x + yj. The cell spans -10 to 10 on each axis, and y points down."""

_SIDE, _THICKNESS = 20, 2.2
_ARROW = ((-6, 6), (1 - 5j, 6, 1 + 5j))
_CHEVRONS = ((-6 - 5j, -1, -6 + 5j), (1 - 5j, 6, 1 + 5j))
_DIAMOND = (7, 7j, -7, -7j, 7)
_CROSS = ((-4 - 4j, 4 + 4j), (-4 + 4j, 4 - 4j))
_DOT = (-0.5, 0.5)


def _strokes(state: int) -> tuple[Stroke, ...]:
    if own := arrow(state):
        turn = (1, -1j, -1, 1j)[own.direction]
        shape = _CHEVRONS if own.special else _ARROW
        return tuple(tuple(point * turn for point in stroke) for stroke in shape)
    if state >= CONFLUENT:
        return (_DIAMOND, _DOT) if (state - CONFLUENT) & 1 else (_DIAMOND,)
    return _CROSS if state else ()


@lru_cache(maxsize=2)  # One entry for the board, and one for a preview's theme.
def tiles(theme: Theme, side: int) -> NDArray[np.uint32]:
    """Draw a tile for each state. The result is indexed [state, y, x]."""
    pixel = _SIDE / side
    along = (np.arange(side) + 0.5) * pixel - _SIDE / 2
    points = along + 1j * along[:, None]
    result = zeros((len(theme.states), side, side, 4), np.uint8)
    for state, colour in enumerate(theme.states):
        distance = np.full((side, side), np.inf)
        for stroke in _strokes(state):
            for start, end in pairwise(stroke):
                share = np.clip(((points - start) / (end - start)).real, 0, 1)
                distance = np.minimum(distance, np.abs(points - start - share * (end - start)))
        cover = np.clip((_THICKNESS / 2 - distance) / pixel + 0.5, 0, 1)[..., None]
        paper, ink = np.array([*colour, 255]), np.array([*ink_on(colour), 255])
        result[state] = np.rint(paper + cover * (ink - paper))
    return result.view(np.uint32).reshape(-1, side, side)


def css_image(state: int, colour: Colour) -> str:
    """Return the glyph as a CSS image, in black or white to contrast with `colour`."""
    path = "".join("M" + " ".join(f"{p.real:g},{p.imag:g}" for p in stroke) for stroke in _strokes(state))
    return (
        "url(\"data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' "
        f"viewBox='{-_SIDE / 2} {-_SIDE / 2} {_SIDE} {_SIDE}'%3E%3Cpath d='{path}' fill='none' "
        f"stroke='rgb{ink_on(colour)}' stroke-width='{_THICKNESS}' stroke-linecap='round' "
        "stroke-linejoin='round'/%3E%3C/svg%3E\")"
    )
