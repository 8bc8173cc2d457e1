"""A rule as clauses over a cell's 3×3 square and its next state."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from playlife.engine import Simulation
from playlife.errors import MEMORY_BUDGET, PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.rules import ParsedRule
from playlife.rules.neighbourhood import CASES
from playlife.snapshot import Snapshot

_SQUARE = 9
_EITHER = 2  # In a partial case, beside 0 for dead and 1 for alive.
_SIGNS = np.array([1, -1, 0], np.int32)  # A clause holds when a cell differs from its partial case.
_PROBE_SPACING = 4
_MOST_UNKNOWN = 10_000
_BYTES_A_CLAUSE = 110  # In the solver, as measured in the page.


def most_unknown(rule: ParsedRule) -> int:
    """How many cells a search may decide, over all its generations. It refuses a rule that has no clauses."""
    return min(_MOST_UNKNOWN, MEMORY_BUDGET // (len(clauses_of(rule)) * _BYTES_A_CLAUSE))


@lru_cache(maxsize=8)
def clauses_of(rule: ParsedRule) -> NDArray[np.int32]:
    """A row a clause. Its columns are the square in reading order, and then the centre's next state.

    1 asks for a live cell, -1 for a dead one, and 0 leaves the cell out. Each clause is as short as it can be.
    """
    lives = _table(rule).reshape((2,) * _SQUARE)
    rows = [
        [*_SIGNS[case], outcome]
        for outcome, cases in ((1, lives), (-1, ~lives))
        for case in _widest_partial_cases(cases)
    ]
    return np.array(rows, np.int32)


def _widest_partial_cases(cases: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The prime implicants: partial cases all of whose completions are among these, with no cell to spare."""
    within = cases
    for axis in range(_SQUARE):
        within = np.concatenate([within, within.all(axis, keepdims=True)], axis)
    widest = within.copy()
    for axis in range(_SQUARE):
        along = np.moveaxis(widest, axis, 0)
        along[:_EITHER] &= ~np.moveaxis(within, axis, 0)[_EITHER]
    return np.argwhere(widest)


def _table(rule: ParsedRule) -> NDArray[np.bool_]:
    transition, traits = rule.transition, rule.traits
    if rule.states != 2 or traits.reach != 1 or traits.lattice == "triangles":
        raise PatternError(
            "This search needs a rule of two states and range 1, on squares or hexagons. {rule} is not one.",
            rule=rule,
        )
    if transition.two_state:
        table = np.array([transition.two_state.table >> case & 1 for case in CASES], bool)
    else:
        table = _observed(ParsedRule(transition))
    if table[0] or traits.phases > 1:
        raise PatternError("This search needs empty space to stay empty, but {rule} has B0.", rule=rule)
    return table


def _observed(rule: ParsedRule) -> NDArray[np.bool_]:
    """The table of a rule that keeps none, such as a rule file's: the engine runs every case, side by side."""
    squares = np.zeros((len(CASES), _PROBE_SPACING, 3), np.uint8)
    squares[:, :3] = (np.array(CASES)[:, None] >> np.arange(_SQUARE)[::-1] & 1).reshape(-1, 3, 3)
    universe = Simulation(Snapshot(Quadtree.from_array(squares.reshape(-1, 3)), rule))
    universe.advance(1)
    centres = universe.snapshot().cells.to_array(Rect(1, 1, 1, len(CASES) * _PROBE_SPACING))
    return centres[::_PROBE_SPACING, 0].astype(bool)
