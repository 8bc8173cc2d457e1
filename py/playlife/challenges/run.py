"""One run of an answer, within bounds on generations and cells. The goals ask it what happens."""

from playlife.analysis.fate import watch
from playlife.analysis.fate_result import Fate
from playlife.analysis.objects import Piece
from playlife.analysis.settling import are_objects
from playlife.analysis.trajectory import Trajectory
from playlife.challenges.cells import Cells, cells_of, tree_of
from playlife.challenges.model import MOST_WORK, Terms
from playlife.challenges.verdict import Unsolved
from playlife.engine import Simulation
from playlife.engine.bitmaps import advanced
from playlife.errors import sentence
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Work
from playlife.snapshot import Snapshot

MOST_POPULATION = 20_000
_LOOK = 32  # How far around an empty region to look for cells that could reach it.
GROWING = ("gun", "puffer", "rake")


class Run(Trajectory):
    """A trajectory that gives up, as undecided, when it passes the challenge's bounds."""

    def __init__(self, terms: Terms, cells: Cells) -> None:
        super().__init__(Snapshot(tree_of(cells), terms.rule), terms.generations)
        self._terms, self._cells = terms, cells
        self._fate: Fate | None = None
        self._work_left = 2 * MOST_WORK // len(terms.cases)
        self._proved_at = 0

    def extend(self, target: int) -> int:
        first = self.now + 1
        work = super().extend(target)
        for generation, population in enumerate(self.populations[first:], first):
            self._work_left -= population
            if population > MOST_POPULATION or self._work_left < 0:
                raise Unsolved(
                    sentence("Undecided: by generation {generation} it has grown too large to judge."),
                    generation,
                    undecided=True,
                )
        return work

    def cells_at(self, generation: int) -> Work[Quadtree]:
        if generation > 2 * self.limit:
            raise self.undecided()
        if generation <= 16:  # Most small challenges end here, with no engine to start.
            near = advanced(self.start, generation)
            if near.generation == generation:
                return near.cells
        while self.now < generation:
            self.extend(generation)
            yield self.progress
        return (yield from self.at(generation)).cells

    def fate(self) -> Work[Fate]:
        """What it does for ever, proved by a repeat."""
        if not self._fate:
            # The analysis looks at set generations from 0, so it needs a trajectory that has not run yet.
            fresh = Run(self._terms, self._cells)
            fresh._work_left = self._work_left
            self._fate = (yield from watch(fresh, 0)) if self.populations[0] else Fate("dies", generation=0)
            self._proved_at = fresh.now
        if self._fate.kind in ("unknown", "grows"):
            raise self.undecided()
        return self._fate

    def since(self) -> Work[int]:
        """The generation from which it repeats, or a later one if it grows."""
        fate = yield from self.fate()
        return self._proved_at if fate.kind in GROWING else fate.generation or 0

    def objects(self) -> Work[list[Piece]]:
        """The objects that it leaves. It must not be growing."""
        fate = yield from self.fate()
        if fate.kind == "dies":
            return []
        pieces = yield from self.pieces(self._proved_at, 4 * MOST_POPULATION)
        if not are_objects(pieces):
            raise self.undecided()
        return pieces

    def horizon(self, region: Rect) -> Work[tuple[int, int]]:
        """A generation from which the region only repeats, since every spaceship has passed it, and its period."""
        fate, since = (yield from self.fate()), (yield from self.since())
        period = fate.period or 1
        if (yield from self.cells_at(since)) == (yield from self.cells_at(since + period)):
            return since, period
        if self.rule.grid.kind or fate.kind in ("puffer", "rake"):
            raise self.undecided()
        pieces = yield from self.pieces(self._proved_at, 4 * MOST_POPULATION)
        if not pieces or not (fate.kind == "gun" or are_objects(pieces)):
            raise self.undecided()
        last = max(_time_to_pass(piece, region) for piece in pieces)
        return (self._proved_at + last if last or fate.kind == "gun" else self._proved_at), period

    def undecided(self) -> Unsolved:
        return Unsolved(
            sentence("Undecided: by generation {generation}, no repeat proves what it does for ever."),
            self.limit,
            undecided=True,
        )


class Window:
    """Shows one region of a run in each generation, from a given one on."""

    def __init__(self, cells: Quadtree, run: Run, region: Rect) -> None:
        self._simulation = Simulation(Snapshot(cells, run.rule))
        self._region, self._bounded = region, bool(run.rule.grid.kind)
        self._shown = self._clear_for = 0

    def next(self) -> Cells:
        """The live cells in the region now. The next call gives the next generation's."""
        cells: Cells = frozenset()
        if self._clear_for:
            self._clear_for -= 1
        else:
            self._simulation.advance(self._shown - self._simulation.generation)
            board = self._simulation.snapshot().cells
            if not (cells := cells_of(board.cropped(self._region))) and not self._bounded:
                self._clear_for = _gap(board, self._region)
        self._shown += 1
        return cells


def _gap(board: Quadtree, region: Rect) -> int:
    """For how many more generations an empty region must stay empty. Life spreads by at most one cell in each."""
    around = Rect(region.x - _LOOK, region.y - _LOOK, region.width + 2 * _LOOK, region.height + 2 * _LOOK)
    near = cells_of(board.cropped(around))
    gaps = (max(region.x - x - 1, x - region.right, region.y - y - 1, y - region.bottom) for x, y in near)
    return min(gaps, default=_LOOK)


def _time_to_pass(piece: Piece, region: Rect) -> int:
    """In how many generations a spaceship will have left the region behind. It is 0 if it never comes near."""
    if not (cycle := piece.cycle) or not cycle.moves:
        return 0
    left, right, top, bottom = cycle.box
    enters, leaves = 0.0, float("inf")
    for step, low, high in (
        (cycle.dx, region.x - piece.x - right - 2, region.right - piece.x - left + 2),
        (cycle.dy, region.y - piece.y - bottom - 2, region.bottom - piece.y - top + 2),
    ):
        if step:
            first, last = sorted((low / step, high / step))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low <= 0 <= high:
            return 0
    return (int(leaves) + 2) * cycle.period if enters <= leaves else 0
