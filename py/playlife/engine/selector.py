"""Chooses between tiles and HashLife by timing them.

1. A huge or very repetitive pattern starts on HashLife, and any other on tiles.
2. On tiles, a `TrialSchedule` decides when the job is long enough to try HashLife.
3. On HashLife, a `HashLifeTrial` decides whether it has fallen too far behind. If so, tiles take over again.
4. If either runs out of memory, the other takes over for good.

Throughout, *pace* is the seconds that tiles take for one generation.
"""

from contextlib import suppress
from typing import cast

from playlife.compiler import clock
from playlife.engine.algorithm import Algorithm
from playlife.engine.hashlife.hashlife import HashLife
from playlife.engine.leaf_list import LeafList
from playlife.engine.tiles.tiles import REACH, Tiles
from playlife.engine.trial import HashLifeTrial, TrialSchedule, capped
from playlife.errors import MemoryBudgetError, PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Stepper, Work, finish
from playlife.rules import ParsedRule
from playlife.rules.circuits import planes_for
from playlife.snapshot import Snapshot

LEAF_SECONDS = 1e-8
"""A guess at what tiles spend on a busy leaf in a generation, used until the pace has been measured."""

_TILE_BYTES_A_LEAF = 1024  # For each plane. This allows every leaf a tile of its own, and its neighbours.

# A pattern starts on HashLife if it has this many leaves, and each occurs this often on average.
_MANY_LEAVES = 2**15
_REPEATS = 8

_SHORT_SLICE = 0.4  # The share of a slice that is enough to measure the pace.
_TIMED_LEAVES = 400_000  # Tiles are timed on at most this many leaves for each second that the trial has run.
_WARM_UP_GENERATIONS = 2  # New tiles are all awake for this long, and so are slower than they will be.


class AlgorithmSelector:
    """Holds the algorithm that a simulation runs on, and replaces it when the other would be faster.

    Pass "tiles" or "hashlife" as `fixed` to use only that one.
    """

    algorithm: Algorithm

    def __init__(self, pattern: Snapshot, budget: int, fixed: str | None) -> None:
        cells, self._rule, self._budget = pattern.cells, pattern.rule, budget
        self._fixed = _required_algorithm(pattern.rule, fixed)
        self._may_switch = self._fixed is None
        self._most_tile_leaves = budget // (_TILE_BYTES_A_LEAF * planes_for(self._rule.states))
        cost = max((circuit.cost for circuit in self._rule.transition.circuits()), default=1)
        pace = cost * capped(cells.placed_leaves + 1) * LEAF_SECONDS
        self._schedule = TrialSchedule(pace, cells.population)
        self._trial = HashLifeTrial(pace, 0)
        self._hashlife_has_run = False
        self._pending: Stepper[None] | None = None
        """A timing or a switch in progress. The cells do not advance meanwhile, and it is safe to cancel."""
        self._first_generation = pattern.generation
        self._at_start = True
        """True until the cells have been edited, or an advance has been reported to the caller."""
        try:
            self.algorithm = self._first_algorithm(cells, pattern.generation)
        except PatternError:
            # A board that was saved at the memory limit may not fit when it is loaded. It must still open.
            from playlife.engine import static_cells

            self.algorithm = static_cells.StaticCells(cells, pattern.generation)

    def advance(self, limit: int) -> int:
        """Do a slice of work, and return the generations finished."""
        if not self.algorithm.can_advance:
            # An edit may have made room. If not, this raises the reason.
            self.algorithm = self._first_algorithm(self.algorithm.cells(), self.algorithm.generation)
        if not self._may_switch:
            return self.algorithm.advance(limit)
        if self._pending:
            pending, self._pending = self._pending, None  # So an error or an interrupt cancels it.
            if pending.step():
                self._pending = pending
            return 0
        if self.algorithm.leaps:
            return self._advance_hashlife(cast(HashLife, self.algorithm), limit)
        return self._advance_tiles(cast(Tiles, self.algorithm), limit)

    def cancel_pending(self) -> None:
        """Call this before changing the cells other than by `advance`, and before discarding the selector."""
        self._at_start, self._pending = False, None

    def flip(self, cells: Quadtree) -> None:
        """Edit the cells. If the edit is too far away for tiles, switch to HashLife first."""
        self.cancel_pending()
        if self._may_switch and not self.algorithm.reaches(cells):
            finish(self._to_hashlife(cast(Tiles, self.algorithm)))
        self.algorithm.flip(cells)

    def _first_algorithm(self, cells: Quadtree, generation: int) -> Algorithm:
        start = cells, self._rule, generation, self._budget
        if self._rule.traits.ranged:
            from playlife.engine.ranged.ranged import Ranged

            return Ranged(*start)
        if self._fixed:
            return Tiles(*start) if self._fixed == "tiles" else HashLife(*start)
        box = cells.bounds or Rect(0, 0, 0, 0)
        repetitive = cells.placed_leaves > max(_MANY_LEAVES, _REPEATS * len(cells.nodes.leaves))
        huge = cells.placed_leaves > self._most_tile_leaves or max(box.width, box.height) > REACH // 4
        preferred, other = (HashLife, Tiles) if repetitive or huge else (Tiles, HashLife)
        with suppress(MemoryBudgetError):
            return preferred(*start)
        return other(*start)

    def _advance_tiles(self, tiles: Tiles, limit: int) -> int:
        """Run a slice on tiles, and start a trial of HashLife if one is due."""
        start, at_start, self._at_start = clock(), self._at_start, False
        try:
            if self._schedule.tile_seconds:
                done, seconds = tiles.advance(limit), clock() - start
            else:  # Keep the first slice short, since HashLife may do the whole job in a few milliseconds.
                done, seconds = _timed_short_slice(tiles, limit)
        except MemoryBudgetError:
            self._pending = Stepper(self._for_good(self._to_hashlife(tiles)))
            return 0
        if self._schedule.wants_trial(tiles, seconds, done, capped(limit - done)):
            warmed_up = not at_start or done > 4 * _WARM_UP_GENERATIONS
            self._trial = HashLifeTrial(self._schedule.pace, self._schedule.tile_seconds, warmed_up)
            if at_start and self._restart_on_hashlife(tiles):
                return 0
            self._pending = Stepper(_if_it_fits(self._to_hashlife(tiles)))
        elif not done:
            self._at_start = at_start
        return done

    def _advance_hashlife(self, hashlife: HashLife, limit: int) -> int:
        """Run a slice on HashLife, and compare it with tiles if the trial asks for that."""
        start, self._at_start = clock(), False
        try:
            done, seconds = hashlife.advance(limit), clock() - start
        except MemoryBudgetError:
            self._pending = Stepper(self._for_good(self._evacuating(hashlife)))
            return 0
        # The first slice is not counted, because a browser spends it compiling the kernel to machine code.
        self._trial.record(seconds if self._hashlife_has_run else 0, capped(done))
        self._hashlife_has_run = True
        remaining = capped(limit - done)
        if self._trial.wants_pace(remaining, capped(hashlife.unfinished)):
            self._pending = Stepper(_if_it_fits(self._comparing(hashlife, remaining)))
        return done

    def _comparing(self, hashlife: HashLife, remaining: int) -> Work[None]:
        """Measure the pace again, and switch to tiles if HashLife has lost.

        Tiles are timed on a copy of the cells, so that HashLife keeps its cache if it has not lost.
        """
        leaves = hashlife.leaf_list(min(self._most_tile_leaves, int(self._trial.seconds * _TIMED_LEAVES)))
        if leaves is None:
            return
        self._schedule.pace = yield from _measuring_pace(leaves, self._rule, self._budget - hashlife.nbytes)
        self._trial.record_pace(self._schedule.pace)
        if self._trial.is_lost(remaining, capped(hashlife.unfinished)):
            self._schedule.back_off(self._trial.loss)
            yield from self._to_tiles(leaves)

    def _restart_on_hashlife(self, tiles: Tiles) -> bool:
        """Discard the tiles' first slice and start again on HashLife. Return whether that was possible.

        HashLife steps by powers of two, so it does 2**n generations in fewer steps than slightly less than that.
        """
        if tiles.first_leaves:
            with suppress(MemoryBudgetError):
                start = tiles.first_leaves, self._rule, self._first_generation, self._budget
                self.algorithm = finish(HashLife.taking_over(*start))
                return True
        return False

    def _for_good(self, switch: Work[None]) -> Work[None]:
        """Make a switch, and never switch back."""
        yield from switch
        self._may_switch = False

    def _evacuating(self, hashlife: HashLife) -> Work[None]:
        """Move to tiles because HashLife is out of memory, or raise if tiles have no room either."""
        leaves = hashlife.leaf_list(min(self._most_tile_leaves, hashlife.population()))
        if leaves is None:
            raise MemoryBudgetError.over(self._budget)
        yield from self._to_tiles(leaves)

    def _to_hashlife(self, tiles: Tiles) -> Work[None]:
        self.algorithm = yield from HashLife.taking_over(
            tiles.leaf_list(), self._rule, tiles.generation, self._budget
        )

    def _to_tiles(self, leaves: LeafList) -> Work[None]:
        self.algorithm = yield from Tiles.taking_over(
            leaves, self._rule, self.algorithm.generation, self._budget
        )


def _required_algorithm(rule: ParsedRule, asked: str | None) -> str | None:
    """The algorithm that the caller or the rule insists on, or None if either may be used."""
    if asked not in (None, "tiles", "hashlife"):
        raise PatternError("The algorithm is “tiles” or “hashlife”, not “{name}”.", name=asked)
    circuits = rule.transition.circuits()
    hashlife_can_run = not rule.grid.kind and len(circuits) == 1
    if asked == "hashlife" and not hashlife_can_run:
        raise PatternError("HashLife cannot run {rule}.", rule=str(rule))
    if circuits and max(rule.grid.width, rule.grid.height) > REACH:
        raise PatternError("A side of the grid is over the limit of {limit} cells.", limit=f"{REACH:,}")
    return asked if hashlife_can_run else "tiles"


def _if_it_fits(work: Work[None]) -> Work[None]:
    """Do optional work, and abandon it if memory runs out."""
    with suppress(MemoryBudgetError):
        yield from work


def _timed_short_slice(tiles: Tiles, limit: int) -> tuple[int, float]:
    """Run a short slice. Return its generations, and its seconds without the fixed cost of calling a kernel."""
    start = clock()
    tiles.advance(0)
    called = clock()
    done = tiles.advance(limit, _SHORT_SLICE)
    seconds = clock() - called
    return done, max(seconds - (called - start), seconds / 2)


def _measuring_pace(leaves: LeafList, rule: ParsedRule, budget: int) -> Work[float]:
    """Run these cells on temporary tiles, and return the seconds that a generation takes."""
    tiles = yield from Tiles.taking_over(leaves, rule, 0, budget)
    while tiles.generation < _WARM_UP_GENERATIONS:
        tiles.advance(_WARM_UP_GENERATIONS - tiles.generation)
        yield
    seconds, done = 0.0, 0
    while not (done and seconds):
        more, taken = _timed_short_slice(tiles, REACH)
        seconds, done = seconds + taken, done + more
        yield
    return seconds / done
