"""Chooses between tiles and HashLife, from the time that each is seen to take.

The cost of tiles is steady and quickly known. HashLife starts slowly and may then be faster beyond measure, so it
is tried like a bet: it runs until it has fallen behind tiles by a small part of what the whole job would cost them.
"""

from contextlib import suppress
from typing import cast

from playlife.compiler import clock
from playlife.engine.algorithm import Algorithm, Holder
from playlife.engine.hashlife.hashlife import HashLife
from playlife.engine.tiles.tiles import REACH, Tiles
from playlife.errors import MemoryBudgetError, PatternError
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree, Rect
from playlife.rules.circuits import circuits_for, planes_for

STAKE = 0.07
"""The part of the tiles' expected time that a trial of HashLife may lose."""

PATIENCE = 1.0
"""Seconds that a trial may lose at most, unless tiles have already run for much longer."""

SHORT_JOB = 0.015
"""Seconds of tiles' work below which changing cannot pay."""

FEW = 32
"""Generations too few for HashLife to gain on."""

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


class Pilot:
    """`fixed` is "tiles" or "hashlife" to use only that one."""

    def __init__(self, pattern: Pattern, budget: int, fixed: str | None) -> None:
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
        self._thinning = True
        cost = max((circuit.cost for circuit in circuits), default=1)
        self._pace = cost * min(cells.placed_leaves + 1, _VAST) * LEAF_SECONDS
        """Seconds a generation on tiles."""
        self._tile_seconds = self._lost = self._step_seconds = self._next_trial = 0.0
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
        start = clock()
        try:
            # A short first slice gives the tiles' pace early: HashLife may finish in a few milliseconds.
            first = isinstance(self.algorithm, Tiles) and not self._tile_seconds
            done = self.algorithm.advance(min(limit, FEW) if first else limit)
        except MemoryBudgetError:
            if isinstance(self.algorithm, Tiles):
                self._to_hashlife(self.algorithm)
            elif not self._to_tiles(self.algorithm):
                raise
            self._settled = True
            return 0
        seconds, remaining = clock() - start, min(limit - done, _VAST)
        # A change that does not fit in memory is simply not made.
        with suppress(MemoryBudgetError):
            if isinstance(self.algorithm, HashLife):
                self._judge_hashlife(self.algorithm, seconds, done, remaining)
            else:
                self._judge_tiles(self.algorithm, seconds, done, remaining)
        return done

    def flip(self, cells: Quadtree) -> None:
        if not self._settled and isinstance(self.algorithm, Tiles) and not self.algorithm.reaches(cells):
            self._to_hashlife(self.algorithm)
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

    def _judge_tiles(self, tiles: Tiles, seconds: float, done: int, remaining: int) -> None:
        self._tile_seconds += seconds
        self._step_seconds += seconds
        if not done or not self._step_seconds:  # Browsers round their clocks.
            return
        # Believing good news at once and bad news slowly keeps a stall from passing for the pace.
        self._pace = min(self._step_seconds / min(done, _VAST), 2 * self._pace + _LEAST_PACE)
        self._step_seconds = 0
        if self._tile_seconds >= self._next_trial and remaining >= FEW and remaining * self._pace > SHORT_JOB:
            if self._still_thinning(tiles):
                self._next_trial = 2 * self._tile_seconds
            else:
                self._next_trial = 4 * self._tile_seconds
                self._to_hashlife(tiles)

    def _still_thinning(self, tiles: Tiles) -> bool:
        """A fresh soup is HashLife's worst case, and its first pace overstates what the rest will cost tiles."""
        if self._thinning:
            before, self._population = self._population, max(tiles.population(), 1)
            self._thinning = self._population < THINNING * before
        return self._thinning

    def _judge_hashlife(self, hashlife: HashLife, seconds: float, done: int, remaining: int) -> None:
        self._lost = max(self._lost + seconds - min(done, _VAST) * self._pace, 0)
        hoped = 0 if done else min(hashlife.step, _VAST) * self._pace
        stake = min(STAKE * remaining * self._pace, max(PATIENCE, self._tile_seconds / 4))
        if self._lost - hoped <= (stake if remaining >= FEW else PATIENCE):
            return
        # A pattern that has grown since the tiles were timed would cost them more now.
        population = max(min(hashlife.population(), _VAST), 1)
        growth, self._population = population / self._population, population
        self._next_trial, self._lost = self._tile_seconds + 8 * self._lost, 0
        if growth > 2 or not self._to_tiles(hashlife):
            self._pace *= max(growth, 2)

    def _to_hashlife(self, tiles: Tiles) -> None:
        self.algorithm = HashLife(tiles.handover(), self._rule, tiles.generation, self._budget)
        self._population, self._lost = max(tiles.population(), 1), 0

    def _to_tiles(self, hashlife: HashLife) -> bool:
        if leaves := hashlife.handover(min(self._most_leaves, hashlife.population())):
            self.algorithm = Tiles(leaves, self._rule, hashlife.generation, self._budget)
        return bool(leaves)
