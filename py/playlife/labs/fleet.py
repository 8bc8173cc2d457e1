"""A picture flown by spaceships: one lightweight spaceship for each dot, all heading west in step."""

import numpy as np
from numpy.typing import ArrayLike

from playlife.errors import PatternError
from playlife.formats.links.fleets import ships
from playlife.public.pattern import Pattern
from playlife.snapshot import Snapshot

__all__ = ["fleet"]


def fleet(bitmap: ArrayLike, name: str = "") -> Pattern:
    """A B3/S23 pattern that moves two cells west every four generations. `bitmap` is indexed [y, x].

    >>> fleet([[1, 0, 1]]).population  # two ships of nine cells
    18
    """
    dots = np.asarray(bitmap)
    if dots.ndim != 2 or not ((dots == 0) | (dots == 1)).all():
        raise PatternError("A fleet is made from rows of 0 and 1.")
    return Pattern(Snapshot(ships(dots.astype(np.uint8)), name=name))
