"""A picture flown by spaceships: one lightweight spaceship for each dot, all heading west in step."""

import numpy as np
from numpy.typing import ArrayLike

from playlife.errors import PatternError
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree

# The ship fills 5×4 cells in every phase. With two empty cells between ships no cell touches two of them.
_BERTH = (
    ".O..O..",
    "O......",
    "O...O..",
    "OOOO...",
    ".......",
    ".......",
)


def fleet(bitmap: ArrayLike, name: str = "") -> Pattern:
    """A B3/S23 pattern that moves two cells west every four generations. `bitmap` is indexed [y, x]."""
    dots = np.asarray(bitmap)
    if dots.ndim != 2 or not ((dots == 0) | (dots == 1)).all():
        raise PatternError("A fleet is made from rows of 0 and 1.")
    berth = np.array([[cell == "O" for cell in row] for row in _BERTH], np.uint8)
    return Pattern(Quadtree.from_array(np.kron(dots.astype(np.uint8), berth)), name=name)
