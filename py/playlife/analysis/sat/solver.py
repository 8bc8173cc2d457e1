"""Wraps the CaDiCaL SAT solver, with constraints on cells and solving in short time slices.

This calls python-sat's extension directly. Its `Solver` class jumps out of C++ on Ctrl-C and leaves its
signal handler installed. Our slices are short, so Python's own handler responds quickly enough.
"""

import math
import time
import weakref
from collections.abc import Collection, Iterable, Sequence
from itertools import count

import numpy as np
import pysolvers

from playlife.analysis.sat.cells import SQUARE, Cell, grown
from playlife.analysis.sat.clauses import clauses_of
from playlife.quadtree.slices import Work
from playlife.rules import ParsedRule

Layer = dict[Cell, int]
"""One generation: the literal that says whether each cell is alive. Cells that it lacks are dead."""

ALIVE, DEAD = 1, -1
"""The literals of cells that are known."""

_SLICE_SECONDS = 0.05
_FEWEST_CONFLICTS = 20
_CELLS_A_SLICE = 1024
_ANSWERS = {1: True, -1: False}
# Trying dead cells first gives sparse answers. Simplifying a large formula cannot be sliced, and takes seconds.
_OPTIONS = {"phase": 0, "inprocessing": 0, "lucky": 0}


class Solver:
    """A SAT problem about generations of cells under one rule. Add constraints, then call `solve`."""

    def __init__(self, rule: ParsedRule) -> None:
        self._grid, self._rule_clauses = rule.grid, clauses_of(rule)
        self._cadical = pysolvers.cadical195_new()
        weakref.finalize(self, pysolvers.cadical195_del, self._cadical, None)
        for name, value in _OPTIONS.items():
            pysolvers.cadical195_set(self._cadical, name, value)
        self._variables = count(ALIVE + 1)
        self._conflicts_a_slice = _FEWEST_CONFLICTS
        self.require_any([ALIVE])

    def unknown(self, cells: Iterable[Cell]) -> Layer:
        return {cell: next(self._variables) for cell in sorted(cells)}

    def require_any(self, literals: Iterable[int]) -> None:
        pysolvers.cadical195_add_cl(self._cadical, list(literals) or [DEAD])

    def require_step(self, before: Layer, after: Layer) -> Work[None]:
        """Require that the rule turns `before` into exactly `after`, with no other live cells."""
        cells, seen_at = sorted(grown(before, self._grid) | after.keys()), self._grid.seen_at
        for first in range(0, len(cells), _CELLS_A_SLICE):
            rows = []
            for x, y in cells[first : first + _CELLS_A_SLICE]:
                square = (seen_at(x + dx, y + dy) for dx, dy in SQUARE)
                rows.append([before.get(cell, DEAD) if cell else DEAD for cell in square])
                rows[-1].append(after.get((x, y), DEAD))
            literals = np.array(rows, np.int32)
            for signs in self._rule_clauses:
                clauses = (literals * signs)[:, signs != 0]
                for clause in clauses[(clauses != ALIVE).all(axis=1)].tolist():
                    pysolvers.cadical195_add_cl(self._cadical, clause)
                yield 0

    def require_difference(self, first: Layer, second: Layer) -> None:
        differs = self.unknown(first.keys() | second.keys())
        for cell, here in differs.items():
            one, other = first.get(cell, DEAD), second.get(cell, DEAD)
            self.require_any([-here, one, other])
            self.require_any([-here, -one, -other])
        self.require_any(differs.values())

    def forbid(self, layer: Layer, alive: Collection[Cell]) -> None:
        """Exclude the solution in which exactly these cells of the layer are alive."""
        self.require_any(-literal if cell in alive else literal for cell, literal in layer.items())

    def solve(self, assumed: Sequence[int] = (), patience: float = math.inf) -> Work[bool | None]:
        """Return whether the constraints can be satisfied, or None if undecided after `patience` conflicts."""
        while patience > 0:
            conflicts, began = int(min(self._conflicts_a_slice, patience)), time.perf_counter()
            pysolvers.cadical195_cbudget(self._cadical, conflicts)
            answer = pysolvers.cadical195_solve_lim(self._cadical, assumed, 0)
            seconds = time.perf_counter() - began
            yield 0
            if answer in _ANSWERS:
                return _ANSWERS[answer]
            patience -= conflicts
            pace = 1.25 if seconds < _SLICE_SECONDS else 0.5
            self._conflicts_a_slice = max(_FEWEST_CONFLICTS, int(self._conflicts_a_slice * pace))
        return None

    def alive_in(self, layer: Layer) -> set[Cell]:
        """Return the layer's live cells in the solution. Call this after `solve` has returned True."""
        true = set(pysolvers.cadical195_model(self._cadical))
        return {cell for cell, literal in layer.items() if literal in true}
