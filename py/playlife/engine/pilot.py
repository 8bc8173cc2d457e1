"""Chooses between tiles and HashLife, from the time that each is seen to take.

The cost of tiles is steady and quickly known. HashLife starts slowly and may then be faster beyond measure, so it
is tried like a bet: it runs until it has fallen behind tiles by a small part of what the whole job would cost them.
"""

from contextlib import suppress
from time import perf_counter
from typing import Protocol

from playlife.engine.canvas_kernels import Canvas
from playlife.engine.hashlife import HashLife
from playlife.engine.tiles import REACH, Tiles
from playlife.errors import MemoryBudgetError, PatternError
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree

STAKE = 0.12
"""The part of the tiles' expected time that a trial of HashLife may lose."""

PATIENCE = 1.0
"""Seconds that a trial may lose at most, unless tiles have already run for much longer."""

SHORT_JOB = 0.015
"""Seconds of tiles' work below which changing cannot pay."""

LEAF_SECONDS = 1e-8
"""Roughly what tiles spend on a busy leaf in a generation, until that has been measured."""


class Algorithm(Protocol):
    def advance(self, limit: int) -> int: ...
    def population(self) -> int: ...
    def cells(self) -> Quadtree: ...
    def states(self, points: list[tuple[int, int]]) -> list[int]: ...
    def flip(self, cells: Quadtree) -> None: ...
    def draw(self, canvas: Canvas, left: int, top: int) -> None: ...


class Pilot:
    """`fixed` is "tiles" or "hashlife" to use only that one."""

    def __init__(self, pattern: Pattern, budget: int, fixed: str | None) -> None:
        if fixed not in (None, "tiles", "hashlife"):
            raise PatternError("The algorithm is “tiles” or “hashlife”, not “{name}”.", name=fixed)
        self._rule, self._budget = pattern.rule, budget
        if self._rule.grid.kind:
            if fixed == "hashlife":
                raise PatternError("HashLife cannot run {rule}.", rule=str(self._rule))
            fixed = "tiles"
        self._fixed = fixed
        cells = pattern.cells
        self._leaves = max(cells.placed_leaves, 1)
        self._pace = min(self._leaves, 2**60) * LEAF_SECONDS  # Seconds a generation on tiles.
        self._tile_seconds = self._lost = self._step_seconds = 0.0
        self._next_trial = 0.001
        repetitive = self._leaves > max(2**15, 8 * len(cells.nodes.leaves))
        self.algorithm: Algorithm
        if fixed == "hashlife" or (not fixed and (repetitive or not self._suits_tiles(cells))):
            self.algorithm = HashLife(cells, self._rule, budget)
        else:
            self.algorithm = Tiles(cells, self._rule, pattern.generation, budget)

    def advance(self, limit: int, generation: int) -> int:
        """Do a slice of work from that generation, and give the generations finished."""
        if self._fixed:
            return self.algorithm.advance(limit)
        start = perf_counter()
        try:
            done = self.algorithm.advance(limit)
        except MemoryBudgetError:
            if isinstance(self.algorithm, Tiles):
                self._to_hashlife()
            elif not self._to_tiles(generation):
                raise
            self._fixed = "whichever is left"
            return 0
        seconds, remaining = perf_counter() - start, min(limit - done, 2**80)
        # A change that does not fit in memory is simply not made.
        with suppress(MemoryBudgetError):
            if isinstance(self.algorithm, HashLife):
                self._judge_hashlife(self.algorithm.step, seconds, done, remaining, generation + done)
            else:
                self._judge_tiles(seconds, done, remaining)
        return done

    def flip(self, cells: Quadtree) -> None:
        if not self._fixed and isinstance(self.algorithm, Tiles) and not self.algorithm.reaches(cells):
            self._to_hashlife()
        self.algorithm.flip(cells)

    def _judge_tiles(self, seconds: float, done: int, remaining: int) -> None:
        self._tile_seconds += seconds
        self._step_seconds += seconds
        if not done:
            return
        # Believing good news at once and bad news slowly keeps a stall from passing for the pace.
        self._pace, self._step_seconds = min(self._step_seconds / min(done, 2**80), 2 * self._pace + 1e-7), 0
        if self._tile_seconds >= self._next_trial and remaining >= 64 and remaining * self._pace > SHORT_JOB:
            self._next_trial = 4 * self._tile_seconds
            self._to_hashlife()

    def _judge_hashlife(self, step: int, seconds: float, done: int, remaining: int, generation: int) -> None:
        self._lost = max(self._lost + seconds - min(done, 2**80) * self._pace, 0)
        hoped = 0 if done else min(step, 2**80) * self._pace
        stake = min(STAKE * remaining * self._pace, max(PATIENCE, self._tile_seconds / 4))
        if self._lost - hoped <= (stake if remaining >= 64 else PATIENCE):
            return
        # A pattern that has grown since the tiles were timed would cost them more now.
        cells = self.algorithm.cells()
        growth = min(cells.placed_leaves, 2**60) / min(self._leaves, 2**60)
        self._next_trial = self._tile_seconds + 8 * self._lost
        self._leaves, self._lost = max(cells.placed_leaves, 1), 0
        if growth > 2 or not self._to_tiles(generation, cells):
            self._pace *= max(growth, 2)

    def _to_hashlife(self) -> None:
        start, cells = perf_counter(), self.algorithm.cells()
        self.algorithm = HashLife(cells, self._rule, self._budget)
        self._leaves, self._lost = max(cells.placed_leaves, 1), perf_counter() - start

    def _to_tiles(self, generation: int, cells: Quadtree | None = None) -> bool:
        cells = cells or self.algorithm.cells()
        if suits := self._suits_tiles(cells):
            self.algorithm = Tiles(cells, self._rule, generation, self._budget)
        return suits

    def _suits_tiles(self, cells: Quadtree) -> bool:
        """Whether they would fit, at worst in a tile a leaf and its neighbours."""
        near = cells.bounds is None or max(cells.bounds[2:]) < REACH // 4
        return near and cells.placed_leaves * 1024 * (self._rule.states - 1).bit_length() < self._budget
