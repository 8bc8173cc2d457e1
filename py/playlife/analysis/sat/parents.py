"""Searches for predecessors: cells that become exactly a given pattern.

Two searches alternate. One goes back a generation at a time with backtracking, which is quick but proves
nothing. The other solves all the generations at once, and can prove that there is no answer.
"""

import random
from dataclasses import replace
from itertools import count

from playlife.analysis.sat.cells import Cell, cells_in, grown, history, live_cells, tree_of
from playlife.analysis.sat.clauses import most_unknown
from playlife.analysis.sat.solver import ALIVE, Layer, Solver
from playlife.engine.seams import extent
from playlife.errors import PatternError
from playlife.limits import MOST_GENERATIONS
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Work
from playlife.snapshot import Snapshot

_MARGIN = 2  # The search box grows by this many cells on each side per generation.
_LONGEST_PERIOD = 30
_PARENTS_TRIED = 2  # Parents tried at each generation before backtracking.
# Solver budgets, in conflicts.
_FIRST_PATIENCE = 4000
_TRIMMING_PATIENCE = 100


class PastSearch:
    """Searches for cells that become `target` after `generations`. Call `run` for the answer."""

    def __init__(self, target: Snapshot, generations: int) -> None:
        if not 1 <= generations <= MOST_GENERATIONS:
            raise PatternError("A search goes back 1 to {limit} generations.", limit=MOST_GENERATIONS)
        self._target, self._generations = target, generations
        self._check_size()
        self._random = random.Random(0)
        self.gone_back = 0
        self.earliest: Snapshot | None = None
        """The best result so far, which becomes the target after `gone_back` generations."""

    def box(self, generations: int) -> Rect:
        """Return the box searched for the cells `generations` ago. It may reach across a grid's joined edges."""
        x, y, width, height = self._target.cells.bounds or Rect(0, 0, 0, 0)
        margin = _MARGIN * (generations + 1)
        return Rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin)

    def run(self) -> Work[Snapshot | None]:
        """Return a predecessor, or None if the box has none."""
        if (yield from self._rewind()):
            return self.earliest
        alive, whole = live_cells(self._target.cells), None
        for turn in count():
            patience = _FIRST_PATIENCE * (turn + 1)
            if self._generations > 1 and (yield from self._go_back(alive, 1, patience)):
                break
            whole = whole or (yield from self._encode(alive, range(1, self._generations + 1)))
            solver, earliest = whole
            answer = yield from solver.solve(patience=patience)
            if answer is False:
                return None
            if answer:
                yield from self._keep(tree_of(solver.alive_in(earliest)), self._generations)
                break
        return self.earliest

    def _rewind(self) -> Work[bool]:
        """If the pattern repeats, take an earlier phase as its predecessor, with no search."""
        cells, *later = yield from history(self._target, _LONGEST_PERIOD)
        box, bounded = cells.bounds or Rect(0, 0, 0, 0), self._target.rule.grid.kind
        for period, phase in enumerate(later, 1):
            there = phase.bounds or box
            dx, dy = (0, 0) if bounded else (there.x - box.x, there.y - box.y)
            if phase == cells.moved(dx, dy):
                laps, age = divmod(-self._generations, period)
                yield from self._keep([cells, *later][age].moved(laps * dx, laps * dy), self._generations)
                return True
        return False

    def _go_back(self, alive: set[Cell], generation: int, patience: int) -> Work[bool]:
        solver, layer = yield from self._encode(alive, range(generation, generation + 1))
        last = generation == self._generations
        for _ in range(_PARENTS_TRIED):
            if not (yield from solver.solve(patience=patience)):
                break
            parent = solver.alive_in(layer) if last else (yield from self._trimmed(solver, layer))
            yield from self._keep(tree_of(parent), generation)
            if last or (yield from self._go_back(parent, generation + 1, patience)):
                return True
            solver.forbid(layer, parent)
        return False

    def _trimmed(self, solver: Solver, layer: Layer) -> Work[set[Cell]]:
        """Remove unneeded cells from the solver's answer, since a small parent is likelier to have a parent itself."""
        alive, spared = solver.alive_in(layer), list[int]()
        for cell in sorted(layer, key=self._outermost_first):
            if cell in alive:
                if not (yield from solver.solve([*spared, -layer[cell]], _TRIMMING_PATIENCE)):
                    continue
                alive = solver.alive_in(layer)
            spared.append(-layer[cell])
        return alive

    def _outermost_first(self, cell: Cell) -> tuple[int, float]:
        """A sort key that puts outer cells first. Ties are random, so that each try gives a different parent."""
        (x, y), box = cell, self.box(0)
        return min(x - box.x, box.right - 1 - x, y - box.y, box.bottom - 1 - y), self._random.random()

    def _encode(self, alive: set[Cell], generations: range) -> Work[tuple[Solver, Layer]]:
        """Encode these generations before `alive`. Returns the solver and the earliest generation's variables."""
        solver, after = Solver(self._target.rule), dict.fromkeys(alive, ALIVE)
        for generation in generations:
            before = solver.unknown(self._cells_of(generation))
            yield from solver.require_step(before, after)
            after = before
        return solver, after

    def _cells_of(self, generation: int) -> set[Cell]:
        grid, box = self._target.rule.grid, self.box(generation)
        if not grid.kind:
            return cells_in(box)
        cells = cells_in(self._target.cells.bounds or box)
        for _ in range(_MARGIN * (generation + 1)):
            cells = grown(cells, grid)
        return cells

    def _keep(self, cells: Quadtree, generations: int) -> Work[None]:
        if generations <= self.gone_back:
            return
        found = Snapshot(cells, self._target.rule)
        if (yield from history(found, generations))[-1] != self._target.cells:
            raise RuntimeError("The engine disagrees with the solver's answer.")
        self.earliest = replace(found, generation=max(0, self._target.generation - generations))
        self.gone_back = generations

    def _check_size(self) -> None:
        unknown, limit = 0, most_unknown(self._target.rule)
        for generation in range(1, self._generations + 1):
            box = self.box(generation)
            grid = extent(self._target.rule.grid, box)
            unknown += min(box.width, grid.width) * min(box.height, grid.height)
        if unknown > limit:
            raise PatternError(
                "This search is too large: it has {count} cells to decide, and the limit is {limit}. "
                "Use a smaller pattern, or fewer generations.",
                count=f"{unknown:,}",
                limit=f"{limit:,}",
            )
