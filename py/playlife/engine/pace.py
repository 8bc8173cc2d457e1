"""Measures the *pace*: the seconds that a stepper takes for one generation.

A *stepper* is an algorithm that runs every generation. It is tiles, or under a rule table a list of active cells.
"""

import math
from typing import TYPE_CHECKING

from playlife.compiler import clock
from playlife.engine.algorithm import Algorithm
from playlife.engine.leaf_list import LeafList
from playlife.engine.tiles.tiles import REACH, Tiles
from playlife.engine.trial import capped
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import Work
from playlife.rules import ParsedRule

if TYPE_CHECKING:
    from playlife.engine.active.active_cells import ActiveCells

LEAF_SECONDS = 1e-8
"""A guess at what tiles spend on a busy leaf in a generation."""

_SHORT_SLICE = 0.4  # The share of a slice that is enough to measure the pace.
_WARM_UP_GENERATIONS = 2  # New tiles are all awake for this long, and so are slower than they will be.
_FEW_ACTIVE = 8  # A list this short is faster than tiles, so they need not be timed.


def guessed_pace(cells: Quadtree, rule: ParsedRule) -> float:
    cost = max((circuit.cost for circuit in rule.transition.circuits()), default=1)
    return cost * capped(cells.placed_leaves + 1) * LEAF_SECONDS


def timed_slice(algorithm: Algorithm, limit: int) -> tuple[int, float]:
    """Run a slice. Return its generations and its seconds."""
    start = clock()
    return algorithm.advance(limit), clock() - start


def timed_short_slice(stepper: Algorithm, limit: int) -> tuple[int, float]:
    """The same for a short slice, whose seconds leave out the fixed cost of calling a kernel."""
    start = clock()
    stepper.advance(0)
    called = clock()
    done = stepper.advance(limit, _SHORT_SLICE)
    seconds = clock() - called
    return done, max(seconds - (called - start), seconds / 2)


def is_table(rule: ParsedRule) -> bool:
    """Whether tiles would look up each cell in the rule's diagram, for want of gates."""
    return rule.transition.circuits() == (rule.transition.diagram_walk,)


def listing_active(
    leaves: LeafList, rule: ParsedRule, generation: int, budget: int
) -> Work["ActiveCells | None"]:
    """A list of active cells for these cells, or None if they do not suit one."""
    try:
        from playlife.engine.active.active_cells import ActiveCells
    except ImportError:  # The page fetches it on demand, and may be offline.
        return None
    return (yield from ActiveCells.taking_over(leaves, rule, generation, budget))


def measuring_pace(leaves: LeafList, rule: ParsedRule, budget: int) -> Work[tuple[float, bool]]:
    """Run these cells on temporary steppers. Return the faster one's pace, and whether that is the list."""
    list_pace = math.inf
    if is_table(rule) and (listed := (yield from listing_active(leaves, rule, 0, budget))):
        list_pace = yield from _timing(listed)
        if listed.active <= _FEW_ACTIVE and not listed.outgrown:
            return list_pace, True
        del listed
    tiles = yield from Tiles.taking_over(leaves, rule, 0, budget)
    while tiles.generation < _WARM_UP_GENERATIONS:
        tiles.advance(_WARM_UP_GENERATIONS - tiles.generation)
        yield
    tile_pace = yield from _timing(tiles)
    return min(list_pace, tile_pace), list_pace < tile_pace


def _timing(stepper: Algorithm) -> Work[float]:
    """The seconds that a generation takes."""
    seconds, done = 0.0, 0
    while not (done and seconds):
        if stepper.outgrown:
            return math.inf
        more, taken = timed_short_slice(stepper, REACH)
        seconds, done = seconds + taken, done + more
        yield
    return seconds / done
