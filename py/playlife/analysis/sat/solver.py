"""States constraints on generations of cells as a formula for the SAT solver."""

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

import numpy as np

from playlife.analysis.sat.cells import SQUARE, Cell, grown
from playlife.analysis.sat.clauses import FALSE, TRUE, encoding_of
from playlife.quadtree.slices import Work
from playlife.rules import ParsedRule

Layer = dict[Cell, int]
"""One generation: the literal that says whether each cell is alive. Cells that it lacks are dead."""

ALIVE, DEAD = TRUE, FALSE
"""The literals of cells that are known."""

_CLAUSES_A_SLICE = 16_000


class Solver:
    """A SAT problem about generations of cells under one rule. Add constraints, then call `solve`."""

    def __init__(self, rule: ParsedRule) -> None:
        from playlife.analysis.sat.formula import Formula  # Z3 is large, so it loads only for a search.

        self._grid, self._encoding = rule.grid, encoding_of(rule)
        self._formula = Formula()
        self._sorted_rows: dict[tuple[int, ...], list[int]] = {}

    def unknown(self, cells: Iterable[Cell]) -> Layer:
        return {cell: self._formula.variable() for cell in sorted(cells)}

    def require_any(self, literals: Iterable[int]) -> None:
        self._formula.add([literals])

    def require_step(self, before: Layer, after: Layer) -> Work[None]:
        """Require that the rule turns `before` into exactly `after`, with no other live cells."""
        cells = sorted(grown(before, self._grid) | after.keys())
        at_once = _CLAUSES_A_SLICE // len(self._encoding.clauses)
        for first in range(0, len(cells), at_once):
            rows = [[*self._square(before, cell), after.get(cell, DEAD)] for cell in cells[first:][:at_once]]
            literals = np.array(rows, np.int32)
            for signs in self._encoding.clauses:
                clauses = (literals * signs)[:, signs != 0]
                self._formula.add(clauses[(clauses != TRUE).all(axis=1)].tolist())
            self._formula.load()
            yield 0

    def require_difference(self, first: Layer, second: Layer) -> None:
        differs = self.unknown(first.keys() | second.keys())
        for cell, here in differs.items():
            one, other = first.get(cell, DEAD), second.get(cell, DEAD)
            self._formula.add([[-here, one, other], [-here, -one, -other]])
        self.require_any(differs.values())

    def forbid(self, layer: Layer, alive: Collection[Cell]) -> None:
        """Exclude the solution in which exactly these cells of the layer are alive."""
        self.require_any(-literal if cell in alive else literal for cell, literal in layer.items())

    def solve(self, assumed: Sequence[int] = (), patience: float = math.inf) -> Work[bool | None]:
        """Return whether the constraints can be satisfied, or None if undecided after `patience` conflicts."""
        return self._formula.solve(assumed, patience)

    def alive_in(self, layer: Layer) -> set[Cell]:
        """Return the layer's live cells in the solution. Call this after `solve` has returned True."""
        true = self._formula.true_variables()
        return {cell for cell, literal in layer.items() if literal in true}

    def _square(self, layer: Layer, centre: Cell) -> list[int]:
        """Return the literals of a cell's 3×3 square, in the order that the rule's clauses expect."""
        cells = (self._grid.seen_at(centre[0] + dx, centre[1] + dy) for dx, dy in SQUARE)
        square = [layer.get(cell, DEAD) if cell else DEAD for cell in cells]
        if self._encoding.sorts_rows:
            square[:3], square[6:] = self._sorted(square[:3]), self._sorted(square[6:])
        return square

    def _sorted(self, row: list[int]) -> list[int]:
        """Return literals that say whether at least one, two and three of the row's cells are alive."""
        cells = tuple(literal for literal in row if literal != DEAD)
        if len(cells) > 1 and cells not in self._sorted_rows:
            self._sorted_rows[cells] = [self._at_least(count, cells) for count in range(1, len(cells) + 1)]
        return [*self._sorted_rows.get(cells, cells), DEAD, DEAD, DEAD][:3]

    def _at_least(self, count: int, cells: tuple[int, ...]) -> int:
        enough = self._formula.variable()
        self._formula.add([enough, *(-cell for cell in some)] for some in combinations(cells, count))
        self._formula.add([-enough, *some] for some in combinations(cells, len(cells) - count + 1))
        return enough
