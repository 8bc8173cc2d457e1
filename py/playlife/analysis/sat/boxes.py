"""Still lifes, oscillators and spaceships that fit in a box."""

import math
from collections.abc import Iterable

from playlife.analysis.sat.cells import Cell, cells_in, history, live_cells, tree_of
from playlife.analysis.sat.clauses import most_unknown
from playlife.analysis.sat.solver import Layer, Solver
from playlife.engine.seams import extent
from playlife.errors import PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Work
from playlife.rules import ParsedRule
from playlife.snapshot import Snapshot

Shape = tuple[Cell, ...]


class BoxSearch:
    """Searches a box for patterns with exactly this period and displacement. Every phase stays in the box.

    The `kept` cells are alive in every answer.
    """

    def __init__(
        self, box: Rect, period: int, displacement: Cell, rule: ParsedRule, kept: Quadtree | None = None
    ) -> None:
        _check_question(box, period, rule)
        self._box, self._period, self._displacement, self._rule = box, period, displacement, rule
        self._kept = live_cells(kept) if kept else set()
        self._solver = Solver(rule)
        self._first: Layer | None = None
        self._seen: set[Shape] = set()

    def another(self) -> Work[Snapshot | None]:
        """Find the next answer, or None. Rotations, reflections, shifts and phases of earlier ones are skipped."""
        if self._first is None:
            self._first = yield from self._encode()
        while (yield from self._solver.solve()):
            alive = self._solver.alive_in(self._first)
            found = Snapshot(tree_of(alive), self._rule)
            phases = yield from history(found, self._period)
            self._verify(phases)
            self._solver.forbid(self._first, alive)
            if _shape(alive) not in self._seen:
                self._seen.update(_shape(live_cells(phase)) for phase in phases)
                return found
        return None

    def _encode(self) -> Work[Layer]:
        solver, box, (dx, dy) = self._solver, self._box, self._displacement
        first = solver.unknown(cell for cell in cells_in(box) if box.holds(cell[0] + dx, cell[1] + dy))
        between = [solver.unknown(cells_in(box)) for _ in range(self._period - 1)]
        phases = [first, *between, _shifted(first, dx, dy)]
        for phase in range(self._period):
            yield from solver.require_step(phases[phase], phases[phase + 1])
        for laps in self._shorter_laps():
            solver.require_difference(phases[self._period // laps], _shifted(first, dx // laps, dy // laps))
        for cell in self._kept:
            solver.require_any([first[cell]] if cell in first else [])
        # Require it to touch the top and left edges, so that shifted copies are not found.
        if not self._kept:
            literals = [(cell, literal) for phase in phases for cell, literal in phase.items()]
            solver.require_any(literal for (x, _), literal in literals if x == box.x)
            solver.require_any(literal for (_, y), literal in literals if y == box.y)
        return first

    def _shorter_laps(self) -> list[int]:
        """Return each number of times that a pattern with a shorter period could repeat within this period."""
        common = math.gcd(self._period, *self._displacement)
        return [laps for laps in range(2, common + 1) if common % laps == 0]

    def _verify(self, phases: list[Quadtree]) -> None:
        first, (dx, dy) = phases[0], self._displacement
        repeats = phases[-1] == first.moved(dx, dy)
        sooner = any(
            phases[self._period // laps] == first.moved(dx // laps, dy // laps)
            for laps in self._shorter_laps()
        )
        inside = all(phase.cropped(self._box) == phase for phase in phases)
        if sooner or not (repeats and inside and first.population):
            raise RuntimeError("The engine disagrees with the solver's answer.")


def _check_question(box: Rect, period: int, rule: ParsedRule) -> None:
    if min(box.width, box.height, period) < 1:
        raise PatternError("The width, the height and the period must each be 1 or more.")
    if box.width * box.height * period > (limit := most_unknown(rule)):
        raise PatternError(
            "This search is too large: width × height × period may be {limit} at most.",
            limit=f"{limit:,}",
        )
    around = Rect(box.x - 1, box.y - 1, box.width + 2, box.height + 2)
    if extent(rule.grid, around).overlap(around) != around:
        raise PatternError("The box must lie inside the grid of {rule}, a cell from its edges.", rule=rule)


def _shifted(layer: Layer, dx: int, dy: int) -> Layer:
    return {(x + dx, y + dy): literal for (x, y), literal in layer.items()}


def _shape(cells: set[Cell]) -> Shape:
    """Return a canonical form, which is equal for shifted, rotated and reflected cells."""
    mirrored = [[(x * across, y * down) for x, y in cells] for across in (1, -1) for down in (1, -1)]
    transposed = [[(y, x) for x, y in image] for image in mirrored]
    return min(map(_from_first_cell, mirrored + transposed))


def _from_first_cell(cells: Iterable[Cell]) -> Shape:
    ordered = sorted(cells)
    left, top = ordered[0]
    return tuple((x - left, y - top) for x, y in ordered)
