"""Chooses between HashLife and a *stepper*, which runs every generation, by timing them.

The stepper is tiles. Under a rule table it can also be a list of active cells.

1. A huge or very repetitive pattern starts on HashLife, and any other on tiles.
2. On a stepper, a `TrialSchedule` decides when the job is long enough to try HashLife.
3. On HashLife, a `HashLifeTrial` decides whether it has fallen too far behind. If so, the faster stepper takes over,
   and HashLife's cache is kept for the next trial.
4. If tiles or HashLife run out of memory, the other takes over for good.

Throughout, *pace* is the seconds that the stepper takes for one generation.
"""

import math
from contextlib import suppress
from typing import TYPE_CHECKING, cast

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

if TYPE_CHECKING:
    from playlife.engine.active.active_cells import ActiveCells

LEAF_SECONDS = 1e-8
"""A guess at what tiles spend on a busy leaf in a generation, used until the pace has been measured."""

_TILE_BYTES_A_LEAF = 1024  # For each plane. This allows every leaf a tile of its own, and its neighbours.

# A pattern starts on HashLife if it has this many leaves, and each occurs this often on average.
_MANY_LEAVES = 2**15
_REPEATS = 8

_SHORT_SLICE = 0.4  # The share of a slice that is enough to measure the pace.
_TIMED_LEAVES = 400_000  # Tiles are timed on at most this many leaves for each second that the trial has run.
_WARM_UP_GENERATIONS = 2  # New tiles are all awake for this long, and so are slower than they will be.

_FEW_ACTIVE = 8  # A list this short is faster than tiles, so they need not be timed.

_CACHE_SHARE = 4  # HashLife's cache is kept between trials if it takes at most 1/4 of the budget.
_ALIGNMENT_SHARE = 8  # A trial waits for a round generation for up to 1/8 of the generations run so far.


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
        self._cache: HashLife | None = None
        """The HashLife that lost the last trial. Its cells are out of date, but its futures are still true."""
        self._trial_at: int | None = None
        """The generation at which the next trial will start, once one is due."""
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
        if self.algorithm.outgrown:
            self._pending = Stepper(self._to_tiles(self._stepper.leaf_list()))
            return 0
        return self._advance_stepper(self._stepper, limit)

    def cancel_pending(self) -> None:
        """Call this before changing the cells other than by `advance`, and before discarding the selector."""
        self._at_start, self._pending = False, None

    def flip(self, cells: Quadtree) -> None:
        """Edit the cells. A list of active cells first hands over to tiles, and they to HashLife if the edit is far."""
        self.cancel_pending()
        if self._may_switch and not self.algorithm.reaches(Quadtree.empty()):
            finish(self._to_tiles(self._stepper.leaf_list()))
        if self._may_switch and not self.algorithm.reaches(cells):
            finish(self._to_hashlife())
        self.algorithm.flip(cells)

    @property
    def _stepper(self) -> "Tiles | ActiveCells":
        return cast("Tiles | ActiveCells", self.algorithm)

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

    def _advance_stepper(self, stepper: "Tiles | ActiveCells", limit: int) -> int:
        """Run a slice on the stepper, and start a trial of HashLife if one is due."""
        start, at_start, self._at_start = clock(), self._at_start, False
        most = limit if self._trial_at is None else min(max(self._trial_at - stepper.generation, 1), limit)
        try:
            if self._schedule.tile_seconds:
                done, seconds = stepper.advance(most), clock() - start
            else:  # Keep the first slice short, since HashLife may do the whole job in a few milliseconds.
                done, seconds = _timed_short_slice(stepper, most)
        except MemoryBudgetError:
            if self._cache:
                self._cache, self._pending = None, Stepper(self._to_tiles(stepper.leaf_list()))
            else:
                self._pending = Stepper(self._for_good(self._to_hashlife()))
            return 0
        remaining = capped(limit - done)
        if self._schedule.wants_trial(stepper, seconds, done, remaining):
            warmed_up = not at_start or done > 4 * _WARM_UP_GENERATIONS
            # Under a rule table the first trial is also the first chance to time a list of active cells.
            pace_is_known = warmed_up and (self._hashlife_has_run or not _is_table(self._rule))
            self._trial = HashLifeTrial(self._schedule.pace, self._schedule.tile_seconds, pace_is_known)
            if at_start and self._restart_on_hashlife(cast(Tiles, stepper)):
                return 0
            self._trial_at = self._round_generation()
        if self._trial_at is not None and stepper.generation >= self._trial_at:
            self._trial_at = None
            if self._schedule.is_long(remaining):
                self._pending = Stepper(_if_it_fits(self._to_hashlife()))
        elif not done:
            self._at_start = at_start
        return done

    def _round_generation(self) -> int:
        """The next generation that is a multiple of a large power of two, counting from the first.

        HashLife caches the squares of such generations only, so a trial that starts at one can reuse the cache.
        """
        elapsed = self.algorithm.generation - self._first_generation
        stride = 1 << (elapsed // (2 * _ALIGNMENT_SHARE)).bit_length()
        return self.algorithm.generation + -elapsed % stride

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
        """Measure the pace again, and switch to a stepper if HashLife has lost.

        Steppers are timed on a copy of the cells, so that HashLife can go on if it has not lost.
        """
        leaves = hashlife.leaf_list(min(self._most_tile_leaves, int(self._trial.seconds * _TIMED_LEAVES)))
        if leaves is None:
            return
        pace, list_is_faster = yield from _measuring_pace(leaves, self._rule, self._budget - hashlife.nbytes)
        self._schedule.pace = pace
        self._trial.record_pace(pace)
        if not self._trial.is_lost(remaining, capped(hashlife.unfinished)):
            return
        self._schedule.back_off(self._trial.loss)
        cache = hashlife if hashlife.nbytes <= self._budget // _CACHE_SHARE else None
        start = leaves, self._rule, hashlife.generation, self._budget - (cache.nbytes if cache else 0)
        listed = (yield from _listing_active(*start)) if list_is_faster else None
        self.algorithm = listed or (yield from Tiles.taking_over(*start))
        self._cache = cache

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

    def _to_hashlife(self) -> Work[None]:
        leaves, generation = self._stepper.leaf_list(), self.algorithm.generation
        cache, self._cache = self._cache, None
        if cache:
            yield from cache.starting_over(leaves, generation)
        self.algorithm = cache or (
            yield from HashLife.taking_over(leaves, self._rule, generation, self._budget)
        )

    def _to_tiles(self, leaves: LeafList) -> Work[None]:
        budget = self._budget - (self._cache.nbytes if self._cache else 0)
        self.algorithm = yield from Tiles.taking_over(leaves, self._rule, self.algorithm.generation, budget)


def _is_table(rule: ParsedRule) -> bool:
    """Whether tiles would look up each cell in the rule's diagram, for want of gates."""
    return rule.transition.circuits() == (rule.transition.diagram_walk,)


def _listing_active(
    leaves: LeafList, rule: ParsedRule, generation: int, budget: int
) -> Work["ActiveCells | None"]:
    """A list of active cells for these cells, or None if they do not suit one."""
    try:
        from playlife.engine.active.active_cells import ActiveCells
    except ImportError:  # The page fetches it on demand, and may be offline.
        return None
    return (yield from ActiveCells.taking_over(leaves, rule, generation, budget))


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


def _timed_short_slice(stepper: "Tiles | ActiveCells", limit: int) -> tuple[int, float]:
    """Run a short slice. Return its generations, and its seconds without the fixed cost of calling a kernel."""
    start = clock()
    stepper.advance(0)
    called = clock()
    done = stepper.advance(limit, _SHORT_SLICE)
    seconds = clock() - called
    return done, max(seconds - (called - start), seconds / 2)


def _measuring_pace(leaves: LeafList, rule: ParsedRule, budget: int) -> Work[tuple[float, bool]]:
    """Run these cells on temporary steppers. Return the faster one's pace, and whether that is the list."""
    list_pace = math.inf
    if _is_table(rule) and (listed := (yield from _listing_active(leaves, rule, 0, budget))):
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


def _timing(stepper: "Tiles | ActiveCells") -> Work[float]:
    """The seconds that a generation takes."""
    seconds, done = 0.0, 0
    while not (done and seconds):
        if stepper.outgrown:
            return math.inf
        more, taken = _timed_short_slice(stepper, REACH)
        seconds, done = seconds + taken, done + more
        yield
    return seconds / done
