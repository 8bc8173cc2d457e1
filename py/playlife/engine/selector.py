"""Chooses between HashLife and a *stepper*, which runs every generation, by timing them.

1. A huge or very repetitive pattern starts on HashLife, and any other on tiles.
2. On a stepper, a `TrialSchedule` decides when the job is long enough to try HashLife.
3. On HashLife, a `HashLifeTrial` decides whether it has fallen too far behind. If so, the faster stepper takes over,
   and HashLife's cache is kept for the next trial.
4. If tiles or HashLife run out of memory, the other takes over for good.

`pace.py` times the steppers, and `trial.py` holds the two decisions.
"""

from contextlib import suppress

from playlife.engine import pace
from playlife.engine.algorithm import Algorithm
from playlife.engine.hashlife.hashlife import ROUND_GENERATIONS, HashLife
from playlife.engine.leaf_list import LeafList
from playlife.engine.tiles.tiles import REACH, Tiles
from playlife.engine.trial import HashLifeTrial, TrialSchedule, capped
from playlife.errors import MemoryBudgetError, PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Stepper, Work, finish
from playlife.rules import ParsedRule
from playlife.rules.circuits import planes_for
from playlife.snapshot import Snapshot

_TILE_BYTES_A_LEAF = 1024  # For each plane. This allows every leaf a tile of its own, and its neighbours.

# A pattern starts on HashLife if it has this many leaves, and each occurs this often on average.
_MANY_LEAVES = 2**12
_MANY_REPEATS = 8

# If leaves occur this often, the pattern is no soup. So a long job goes straight to HashLife.
_SOME_REPEATS = 1.5

# Steppers are timed on at most this many leaves for each second that the trial has run.
_TIMED_LEAVES = 250_000

_CACHE_SHARE = 4  # HashLife's cache is kept between trials if it takes at most 1/4 of the budget.


class AlgorithmSelector:
    """Holds the algorithm that a simulation runs on, and replaces it when another would be faster.

    Pass "tiles" or "hashlife" as `fixed` to use only that one.
    """

    algorithm: Algorithm

    def __init__(self, pattern: Snapshot, budget: int, fixed: str | None) -> None:
        cells, self._rule, self._budget = pattern.cells, pattern.rule, budget
        self._fixed = _required_algorithm(pattern.rule, fixed)
        self._may_switch = self._fixed is None
        self._most_tile_leaves = budget // (_TILE_BYTES_A_LEAF * planes_for(self._rule.states))
        self._first_generation = pattern.generation
        repeats = cells.placed_leaves > _SOME_REPEATS * len(cells.nodes.leaves)
        self._schedule = TrialSchedule(pace.guessed_pace(cells, self._rule), cells.population, repeats)
        self._trial = HashLifeTrial(self._schedule.pace, 0, pace_is_known=False)
        self._hashlife: HashLife | None = None
        """The algorithm, or else the HashLife that lost the last trial, whose futures are still true."""
        self._hashlife_has_run = False
        self._pending: Stepper[None] | None = None
        """A timing or a switch in progress. The cells do not advance meanwhile, and it is safe to cancel."""
        try:
            self._start(cells, pattern.generation)
        except PatternError:
            # A board that was saved at the memory limit may not fit when it is loaded. It must still open.
            from playlife.engine import static_cells

            self.algorithm = static_cells.StaticCells(cells, pattern.generation)

    def advance(self, limit: int) -> int:
        """Do a slice of work, and return the generations finished."""
        if not self.algorithm.can_advance:
            # An edit may have made room. If not, this raises the reason.
            self._start(self.algorithm.cells(), self.algorithm.generation)
        if not self._may_switch:
            return self.algorithm.advance(limit)
        if pending := self._pending:
            self._pending = None  # So an error or an interrupt cancels it.
            if pending.step():
                self._pending = pending
        elif self._hashlife and self.algorithm.leaps:
            return self._advance_hashlife(self._hashlife, limit)
        elif self.algorithm.outgrown:
            self._pending = Stepper(self._to_tiles(self.algorithm.leaf_list()))
        else:
            return self._advance_stepper(limit)
        return 0

    def cancel_pending(self) -> None:
        """Call this before changing the cells other than by `advance`, and before discarding the selector."""
        self._pending = None

    def flip(self, cells: Quadtree) -> None:
        """Edit the cells, on another algorithm if this one cannot."""
        self.cancel_pending()
        if not self.algorithm.takes_edits:
            finish(self._to_tiles(self.algorithm.leaf_list()))
        if self._may_switch and not self.algorithm.reaches(cells):
            finish(self._to_hashlife())
        self.algorithm.flip(cells)

    def _start(self, cells: Quadtree, generation: int) -> None:
        """Put the cells on the first algorithm that has room for them."""
        if self._rule.traits.ranged:
            from playlife.engine.ranged.ranged import Ranged

            self.algorithm = Ranged(cells, self._rule, generation, self._budget)
            return
        box = cells.bounds or Rect(0, 0, 0, 0)
        repetitive = cells.placed_leaves > max(_MANY_LEAVES, _MANY_REPEATS * len(cells.nodes.leaves))
        huge = cells.placed_leaves > self._most_tile_leaves or max(box.width, box.height) > REACH // 4
        on_hashlife = self._fixed == "hashlife" if self._fixed else repetitive or huge
        if not self._fixed:
            with suppress(MemoryBudgetError):
                return self._start_on(on_hashlife, cells, generation)
            on_hashlife = not on_hashlife
        self._start_on(on_hashlife, cells, generation)

    def _start_on(self, hashlife: bool, cells: Quadtree, generation: int) -> None:
        if hashlife:
            self._hashlife = self.algorithm = HashLife(cells, self._rule, generation, self._budget)
        else:
            self.algorithm = Tiles(cells, self._rule, generation, self._budget)

    def _advance_stepper(self, limit: int) -> int:
        """Run a slice on the stepper. If a trial is due, stop at a round generation and start it there."""
        stepper, schedule = self.algorithm, self._schedule
        until_round = (self._first_generation - stepper.generation) % ROUND_GENERATIONS
        if schedule.trial_is_due and not until_round:
            schedule.trial_is_due = False
            if schedule.is_long(capped(limit)):
                self._start_trial()
                return 0
        # The first slice is short, since HashLife may do the whole job in a few milliseconds.
        timed = pace.timed_slice if schedule.tile_seconds else pace.timed_short_slice
        try:
            done, seconds = timed(stepper, min(until_round, limit) if schedule.trial_is_due else limit)
        except MemoryBudgetError:
            if self._hashlife:  # Give its memory to the tiles.
                self._hashlife, self._pending = None, Stepper(self._to_tiles(stepper.leaf_list()))
            else:
                self._pending = Stepper(self._for_good(self._to_hashlife()))
            return 0
        schedule.record(stepper, seconds, done, capped(limit - done))
        return done

    def _start_trial(self) -> None:
        schedule = self._schedule
        # The first trial is also the first chance to time a list of active cells.
        list_is_untimed = pace.is_table(self._rule) and not self._hashlife_has_run
        pace_is_known = schedule.tile_seconds > 0 and not list_is_untimed
        self._trial = HashLifeTrial(schedule.pace, schedule.tile_seconds, pace_is_known)
        self._pending = Stepper(_if_it_fits(self._to_hashlife()))

    def _advance_hashlife(self, hashlife: HashLife, limit: int) -> int:
        """Run a slice on HashLife, and compare it with the steppers if the trial asks for that."""
        try:
            done, seconds = pace.timed_slice(hashlife, limit)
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
        """Measure the pace on a copy of the cells, and switch to the faster stepper if HashLife has lost."""
        leaves = hashlife.leaves_if_few(min(self._most_tile_leaves, int(self._trial.seconds * _TIMED_LEAVES)))
        if leaves is None:
            return
        seconds, list_wins = yield from pace.measuring_pace(
            leaves, self._rule, self._budget - hashlife.nbytes
        )
        self._schedule.pace = seconds
        self._trial.record_pace(seconds)
        if not self._trial.is_lost(remaining, capped(hashlife.unfinished)):
            return
        self._schedule.back_off(self._trial.loss)
        keeps_cache = hashlife.nbytes <= self._budget // _CACHE_SHARE
        start = leaves, self._rule, hashlife.generation, self._budget - keeps_cache * hashlife.nbytes
        listed = (yield from pace.listing_active(*start)) if list_wins else None
        self.algorithm = listed or (yield from Tiles.taking_over(*start))
        self._hashlife = hashlife if keeps_cache else None

    def _for_good(self, switch: Work[None]) -> Work[None]:
        """Make a switch, and never switch back."""
        yield from switch
        self._may_switch = False

    def _evacuating(self, hashlife: HashLife) -> Work[None]:
        """Move to tiles because HashLife is out of memory, or raise if tiles have no room either."""
        leaves = hashlife.leaves_if_few(min(self._most_tile_leaves, hashlife.population()))
        if leaves is None:
            raise MemoryBudgetError.over(self._budget)
        self.algorithm = yield from Tiles.taking_over(leaves, self._rule, hashlife.generation, self._budget)
        self._hashlife = None

    def _to_hashlife(self) -> Work[None]:
        # Until the switch is whole, only this holds the cache. So an interrupt or an error drops it.
        hashlife, self._hashlife = self._hashlife, None
        hashlife = hashlife or HashLife(Quadtree.empty(), self._rule, self._first_generation, self._budget)
        yield from hashlife.starting_over(self.algorithm.leaf_list(), self.algorithm.generation)
        self._hashlife = self.algorithm = hashlife

    def _to_tiles(self, leaves: LeafList) -> Work[None]:
        budget = self._budget - (self._hashlife.nbytes if self._hashlife else 0)
        self.algorithm = yield from Tiles.taking_over(leaves, self._rule, self.algorithm.generation, budget)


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
