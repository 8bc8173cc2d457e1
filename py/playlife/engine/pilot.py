"""Chooses between tiles and HashLife, from the time that each is seen to take."""

from contextlib import suppress
from typing import cast

from playlife.compiler import clock
from playlife.engine.algorithm import Algorithm, Holder
from playlife.engine.handover import Handover
from playlife.engine.hashlife.hashlife import HashLife
from playlife.engine.tiles.tiles import REACH, Tiles
from playlife.engine.trial import FEW, Trial
from playlife.errors import MemoryBudgetError, PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Work, finish
from playlife.rules.circuits import circuits_for, planes_for
from playlife.snapshot import Snapshot

SHORT_JOB = 0.015
"""Seconds of tiles' work below which changing cannot pay."""

THINNING = 0.95
"""The first trial waits while each doubling of the time leaves less than this part of the population."""

LEAF_SECONDS = 1e-8
"""Roughly what tiles spend on a busy leaf in a generation, until that has been measured."""

_VAST = 2**80  # Figures are capped before they become floats.
_TILE_BYTES_A_LEAF = 1024  # For each plane.

# A pattern with this many leaves, which recur this often, starts on HashLife.
_MANY_LEAVES = 2**15
_REPEATS = 8

_LEAST_PACE = 1e-7
_GLANCE = 0.4  # The share of a slice that is enough to show the pace.
_WAIT_A_LOSS = 8  # Tiles run for this many times what a trial lost before the next.
_TIMED_LEAVES = 400_000  # For each second of a trial. Timing tiles on so many takes a few hundredths of it.
_WAKEFUL_GENERATIONS = 2  # New tiles are all awake for so long.


class Pilot:
    """`fixed` is "tiles" or "hashlife" to use only that one."""

    def __init__(self, pattern: Snapshot, budget: int, fixed: str | None) -> None:
        if fixed not in (None, "tiles", "hashlife"):
            raise PatternError("The algorithm is “tiles” or “hashlife”, not “{name}”.", name=fixed)
        self._rule, self._budget = pattern.rule, budget
        circuits = circuits_for(self._rule.transition)
        if self._rule.grid.kind or len(circuits) != 1:
            if fixed == "hashlife":
                raise PatternError("HashLife cannot run {rule}.", rule=str(self._rule))
            fixed = "tiles"
        if circuits and max(self._rule.grid.width, self._rule.grid.height) > REACH:
            raise PatternError("A side of the grid is over the limit of {limit} cells.", limit=f"{REACH:,}")
        self._fixed, self._settled = fixed, fixed is not None
        cells = pattern.cells
        # Tiles fit if each leaf can have one of its own, and neighbours.
        self._most_leaves = budget // (_TILE_BYTES_A_LEAF * planes_for(self._rule.states))
        self._population = max(min(cells.population, _VAST), 1)
        self._thinning, self._hashlife_ran = True, False
        cost = max((circuit.cost for circuit in circuits), default=1)
        self._pace = cost * min(cells.placed_leaves + 1, _VAST) * LEAF_SECONDS
        """Seconds a generation on tiles."""
        self._tile_seconds = self._step_seconds = self._next_trial = 0.0
        self._trial = Trial(self._pace, 0)
        self._chore: Work[None] | None = None
        """Timing or changing, during which the algorithm stands still. It may be dropped at any point."""
        self._first_generation, self._untouched = pattern.generation, True
        """Until the cells have been edited or seen to advance."""
        self.algorithm: Holder
        try:
            self.algorithm = self._started(cells, pattern.generation)
        except PatternError:
            # A board that ran to the limits may not fit when laid out afresh. It must still open.
            from playlife.engine import parked

            self.algorithm = parked.Parked(cells, pattern.generation)

    def advance(self, limit: int) -> int:
        """Do a slice of work, and give the generations finished."""
        if not hasattr(self.algorithm, "advance"):
            # Parked. Either an edit has made room, or this raises the reason.
            self.algorithm = self._started(self.algorithm.cells(), self.algorithm.generation)
        if self._settled or not isinstance(self.algorithm, Tiles | HashLife):
            return cast(Algorithm, self.algorithm).advance(limit)
        if self._chore:
            chore, self._chore = self._chore, None
            if next(chore, False) is None:
                self._chore = chore
            return 0
        start, untouched, self._untouched = clock(), self._untouched, False
        try:
            if isinstance(self.algorithm, Tiles) and not self._tile_seconds:
                done, seconds = _glance(self.algorithm, limit)  # HashLife may finish in a few milliseconds.
            else:
                done, seconds = self.algorithm.advance(limit), clock() - start
        except MemoryBudgetError:
            self._chore = self._settling_on_the_other(self.algorithm)
            return 0
        remaining = min(limit - done, _VAST)
        if isinstance(self.algorithm, HashLife):
            # A browser makes machine code at a kernel's first call, which can take as long as a whole trial.
            self._trial.record(seconds if self._hashlife_ran else 0, min(done, _VAST))
            self._hashlife_ran = True
            if self._trial.wants_pace(remaining, min(self.algorithm.unfinished, _VAST)):
                self._chore = _if_it_fits(self._judging(self.algorithm, remaining))
        elif self._wants_trial(self.algorithm, seconds, done, remaining):
            sure = not untouched or done > 4 * _WAKEFUL_GENERATIONS
            self._trial = Trial(self._pace, self._tile_seconds, sure)
            if untouched and self._start_over(self.algorithm):
                return 0
            self._chore = _if_it_fits(self._to_hashlife(self.algorithm))
        elif not done:
            self._untouched = untouched
        return done

    def drop_plans(self) -> None:
        """For whatever changes the cells other than by `advance`, or has done with them."""
        self._untouched, self._chore = False, None

    def flip(self, cells: Quadtree) -> None:
        self.drop_plans()
        if not self._settled and isinstance(self.algorithm, Tiles) and not self.algorithm.reaches(cells):
            finish(self._to_hashlife(self.algorithm))
        self.algorithm.flip(cells)

    def _started(self, cells: Quadtree, generation: int) -> Algorithm:
        if self._rule.needs.ranged:
            from playlife.engine.ranged.ranged import Ranged

            return Ranged(cells, self._rule, generation, self._budget)
        start = cells, self._rule, generation, self._budget
        if self._fixed:
            return Tiles(*start) if self._fixed == "tiles" else HashLife(*start)
        box = cells.bounds or Rect(0, 0, 0, 0)
        repetitive = cells.placed_leaves > max(_MANY_LEAVES, _REPEATS * len(cells.nodes.leaves))
        vast = cells.placed_leaves > self._most_leaves or max(box.width, box.height) > REACH // 4
        with suppress(MemoryBudgetError):
            return HashLife(*start) if repetitive or vast else Tiles(*start)
        return Tiles(*start) if repetitive or vast else HashLife(*start)

    def _wants_trial(self, tiles: Tiles, seconds: float, done: int, remaining: int) -> bool:
        self._tile_seconds += seconds
        self._step_seconds += seconds
        if not done or not self._step_seconds:  # Browsers round their clocks.
            return False
        # Believing good news at once and bad news slowly keeps a stall from passing for the pace.
        self._pace = min(self._step_seconds / min(done, _VAST), 2 * self._pace + _LEAST_PACE)
        self._step_seconds = 0
        if self._tile_seconds < self._next_trial or remaining < FEW or remaining * self._pace <= SHORT_JOB:
            return False
        self._next_trial = 2 * self._tile_seconds
        return not self._still_thinning(tiles)

    def _still_thinning(self, tiles: Tiles) -> bool:
        """A fresh soup is HashLife's worst case, and its first pace overstates what the rest will cost tiles."""
        if self._thinning:
            before, self._population = self._population, max(tiles.population(), 1)
            self._thinning = self._population < THINNING * before
        return self._thinning

    def _judging(self, hashlife: HashLife, remaining: int) -> Work[None]:
        """Tiles are timed on a copy, so that HashLife forgets nothing unless it has really lost."""
        leaves = hashlife.handover(min(self._most_leaves, int(self._trial.seconds * _TIMED_LEAVES)))
        if leaves is None:
            return
        self._pace = yield from _timing(
            Tiles.taking_over(leaves, self._rule, 0, self._budget - hashlife.nbytes)
        )
        self._trial.record_pace(self._pace)
        if self._trial.is_lost(remaining, min(hashlife.unfinished, _VAST)):
            self._next_trial = self._tile_seconds + _WAIT_A_LOSS * self._trial.loss
            yield from self._to_tiles(leaves)

    def _settling_on_the_other(self, full: Tiles | HashLife) -> Work[None]:
        if isinstance(full, Tiles):
            yield from self._to_hashlife(full)
        elif leaves := full.handover(min(self._most_leaves, full.population())):
            yield from self._to_tiles(leaves)
        else:
            raise MemoryBudgetError.over(self._budget)
        self._settled = True

    def _start_over(self, tiles: Tiles) -> bool:
        """Taking back the tiles' first slice keeps a job of 2**n generations to long steps."""
        if tiles.first_leaves:
            with suppress(MemoryBudgetError):
                start = tiles.first_leaves, self._rule, self._first_generation, self._budget
                self.algorithm = finish(HashLife.taking_over(*start))
        return isinstance(self.algorithm, HashLife)

    def _to_hashlife(self, tiles: Tiles) -> Work[None]:
        self.algorithm = yield from HashLife.taking_over(
            tiles.handover(), self._rule, tiles.generation, self._budget
        )

    def _to_tiles(self, leaves: Handover) -> Work[None]:
        self.algorithm = yield from Tiles.taking_over(
            leaves, self._rule, self.algorithm.generation, self._budget
        )


def _if_it_fits(change: Work[None]) -> Work[None]:
    with suppress(MemoryBudgetError):
        yield from change


def _glance(tiles: Tiles, limit: int) -> tuple[int, float]:
    """A short slice: its generations, and its seconds without those that any call takes."""
    start = clock()
    tiles.advance(0)
    called = clock()
    done = tiles.advance(limit, _GLANCE)
    seconds = clock() - called
    return done, max(seconds - (called - start), seconds / 2)


def _timing(making: Work[Tiles]) -> Work[float]:
    """The seconds that some tiles take for a generation."""
    tiles = yield from making
    while tiles.generation < _WAKEFUL_GENERATIONS:
        tiles.advance(_WAKEFUL_GENERATIONS - tiles.generation)
        yield
    seconds, done = 0.0, 0
    while not (done and seconds):
        more, taken = _glance(tiles, REACH)
        seconds, done = seconds + taken, done + more
        yield
    return seconds / done
