"""Encodes a rule as SAT clauses over a cell's 3×3 neighbourhood and its next state."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.engine import Simulation
from playlife.errors import MEMORY_BUDGET, PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.rules import ParsedRule
from playlife.rules.neighbourhood import CASES
from playlife.snapshot import Snapshot

TRUE, FALSE = 1, -1
"""The literals whose values are known."""

_SQUARE = 9
_EITHER = 2  # Marks a cell of an implicant that may be dead (0) or alive (1).
_SIGNS = np.array([1, -1, 0], np.int32)  # A clause is the negation of an implicant.
_PROBE_SPACING = 4
_MOST_UNKNOWN = 10_000
# The solver's memory in the page. A cell with few clauses still needs room for its sorted rows and for learning.
_BYTES_A_CLAUSE = 400
_LEAST_BYTES_A_CELL = 36_300


class Encoding(NamedTuple):
    """The clauses that the solver is given for each cell, laid out as in `clauses_of`."""

    clauses: NDArray[np.int32]
    sorts_rows: bool
    """Whether they apply to the square with its top and bottom rows each sorted, live cells first."""


def most_unknown(rule: ParsedRule) -> int:
    """Return the most unknown cells that a search may have. Raises an error for a rule that cannot be encoded."""
    bytes_a_cell = max(_LEAST_BYTES_A_CELL, len(encoding_of(rule).clauses) * _BYTES_A_CLAUSE)
    return min(_MOST_UNKNOWN, MEMORY_BUDGET // bytes_a_cell)


@lru_cache(maxsize=8)
def encoding_of(rule: ParsedRule) -> Encoding:
    """If the rule only counts the live cells of the top and bottom rows, keep just the clauses that sorted rows
    need. Life then has a fifth as many.
    """
    clauses, lives = clauses_of(rule), _table(rule).reshape((2,) * _SQUARE)
    if any((lives != lives.swapaxes(cell, cell + 1)).any() for cell in (0, 1, 6, 7)):
        return Encoding(clauses, sorts_rows=False)
    top, bottom = ((np.diff(row) >= 0).all(axis=1) for row in (clauses[:, :3], clauses[:, 6:9]))
    return Encoding(clauses[top & bottom], sorts_rows=True)


@lru_cache(maxsize=8)
def clauses_of(rule: ParsedRule) -> NDArray[np.int32]:
    """Return the rule's clauses, one to a row. The columns are the 3×3 cells in reading order, then the next
    state.

    1 is a positive literal, -1 a negative one, and 0 leaves the cell out.
    """
    lives = _table(rule).reshape((2,) * _SQUARE)
    rows = [
        [*_SIGNS[case], outcome]
        for outcome, cases in ((1, lives), (-1, ~lives))
        for case in _widest_partial_cases(cases)
    ]
    return np.array(rows, np.int32)


def _widest_partial_cases(cases: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Return the prime implicants of a Boolean function of nine cells."""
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
    """Build the transition table of a rule that has none, such as a rule file, by running all 512 cases."""
    squares = np.zeros((len(CASES), _PROBE_SPACING, 3), np.uint8)
    squares[:, :3] = (np.array(CASES)[:, None] >> np.arange(_SQUARE)[::-1] & 1).reshape(-1, 3, 3)
    universe = Simulation(Snapshot(Quadtree.from_array(squares.reshape(-1, 3)), rule))
    universe.advance(1)
    centres = universe.snapshot().cells.to_array(Rect(1, 1, 1, len(CASES) * _PROBE_SPACING))
    return centres[::_PROBE_SPACING, 0].astype(bool)
