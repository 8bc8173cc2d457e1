"""Works out which kind of automaton a typed rule table describes."""

from contextlib import suppress
from itertools import product

from playlife.errors import PatternError
from playlife.labs.chaos import Space, Table
from playlife.labs.chaos.tables import MAX_RADIUS, MAX_STATES, from_digits

_SHAPES = ((1, False), (2, False), (2, True))  # Dimensions, and diagonals.


def space_for(digits: str, present: Space) -> Space:
    """The current rule space if the table fits it, or else the one that its length and highest digit imply."""
    entries = from_digits(digits)
    fitting = []
    for states, radius, shape in product(range(2, MAX_STATES + 1), range(1, MAX_RADIUS + 1), _SHAPES):
        with suppress(PatternError):
            fitting.append(Table(Space(states, radius, *shape), entries).space)
    if not fitting or (len(entries) == present.entries and entries.max() < present.states):
        return present
    fewest = [space for space in fitting if space.states == fitting[0].states]
    return min(fewest, key=lambda space: space.dimensions != present.dimensions)
