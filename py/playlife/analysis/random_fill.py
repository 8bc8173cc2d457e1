"""Fills an area with random cells."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np

from playlife.errors import PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.rules import LIFE, Grid, ParsedRule

LARGEST_SIDE = 2048
_DENSITY = 3 / 8  # The density at which a cell is most likely to have three live neighbours.

_Move = Callable[[Any], Any]
SYMMETRIES: dict[str, tuple[_Move, ...]] = {
    "none": (),
    "mirror-x": (np.fliplr,),
    "mirror-y": (np.flipud,),
    "mirror-both": (np.fliplr, np.flipud),
    "half-turn": (np.flip,),
    "quarter-turn": (np.flip, np.rot90),
    "diagonal": (np.transpose,),
    "all": (np.fliplr, np.flipud, np.transpose),
}
_NEEDING_A_SQUARE = ("quarter-turn", "diagonal", "all")


def soup_area(view: Rect, grid: Grid) -> Rect:
    """Return the area to fill: the bounded grid or else the view, cut to LARGEST_SIDE around the view's middle."""
    x, width = _span(view.x, view.width, grid.left, grid.width)
    y, height = _span(view.y, view.height, grid.top, grid.height)
    return Rect(x, y, width, height)


def soup(area: Rect, rule: ParsedRule = LIFE) -> Quadtree:
    """Return random live cells. WireWorld and rule files get every state, as state 1 may not lead to the others."""
    # numpy.random is large, and the page would have to download it.
    noise = np.frombuffer(random.randbytes(area.width * area.height), np.uint8)
    states = (noise < round(256 * _DENSITY)).view(np.uint8)
    if rule.traits.distinct_states:
        finer_noise = np.frombuffer(random.randbytes(2 * len(noise)), "<u2")
        states *= (finer_noise % (rule.states - 1) + 1).astype(np.uint8)
    return Quadtree.from_array(states.reshape(area.height, area.width), area.x, area.y)


def seeded_soup(area: Rect, percent: float, seed: str, symmetry: str, state: int) -> Quadtree:
    """Return a repeatable random fill. A symmetry that needs a square fills the largest centred square."""
    if symmetry in _NEEDING_A_SQUARE:
        side = min(area.width, area.height)
        area = Rect(area.x + (area.width - side) // 2, area.y + (area.height - side) // 2, side, side)
    if max(area.width, area.height) > LARGEST_SIDE:
        raise PatternError(
            "A random fill can be at most {limit} cells a side. Select a smaller area.",
            limit=f"{LARGEST_SIDE:,}",
        )
    count = area.width * area.height
    # Cells that the symmetry maps onto each other share one random number.
    places = np.arange(count).reshape(area.height, area.width)
    for move in SYMMETRIES[symmetry]:
        places = np.minimum(places, move(places))
    noise = np.frombuffer(random.Random(seed).randbytes(2 * count), "<u2")
    live = noise[places] < percent / 100 * 2**16
    return Quadtree.from_array(live.view(np.uint8) * state, area.x, area.y)


def _span(view_start: int, view_length: int, grid_start: int, grid_length: int) -> tuple[int, int]:
    length = min(grid_length or view_length, LARGEST_SIDE)
    start = view_start + (view_length - length) // 2
    if grid_length:
        start = max(grid_start, min(start, grid_start + grid_length - length))
    return start, length
