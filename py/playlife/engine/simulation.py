"""A pattern that runs."""

import operator
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import zeros
from playlife.engine.canvas_kernels import MARGIN, Canvas
from playlife.engine.seams import extent
from playlife.engine.selector import AlgorithmSelector
from playlife.errors import MAX_TREE_DEPTH, MEMORY_BUDGET, PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.nodes import Integers
from playlife.quadtree.slices import Work
from playlife.rules import ParsedRule
from playlife.snapshot import Snapshot


class Simulation:
    """Runs a pattern forward, on whichever algorithm is faster. Cached values are tagged with their generation."""

    _origin: Snapshot | None
    """The pattern that the run started from, or None if cells have been painted since."""
    _selector: AlgorithmSelector
    _pattern: Snapshot
    _pattern_moment: tuple[int, int]
    """The generation and the number of edits at which `_pattern` was taken."""
    _counted: tuple[int, int] | None
    """The cached population, as (generation, population)."""

    def __init__(
        self, pattern: Snapshot, *, memory_budget: int = MEMORY_BUDGET, algorithm: str | None = None
    ) -> None:
        """The engine chooses its algorithm. Benchmarks and tests can fix it: "tiles" or "hashlife"."""
        self._budget, self._fixed = memory_budget, algorithm
        self._padded = self._samples = zeros((0, 0), np.uint8)
        self._edits = 0
        self._begun: tuple[tuple[int, int], Work[Snapshot]] | None = None
        self.restore(pattern)

    @property
    def generation(self) -> int:
        return self._selector.algorithm.generation

    @property
    def rule(self) -> str:
        return str(self._pattern.rule)

    @property
    def population(self) -> int:
        if self._counted is None or self._counted[0] != self.generation:
            self._counted = self.generation, self._selector.algorithm.population()
        return self._counted[1]

    @property
    def bounds(self) -> Rect | None:
        """The smallest (x, y, width, height) that holds every cell, or None if there are none."""
        return self.snapshot().cells.bounds

    def cells(self) -> Integers:
        """A row (x, y, state) for each cell that is not zero."""
        return self.snapshot().cells.cells()

    def advance(self, generations: int) -> None:
        self.advance_within(generations, float("inf"))

    def advance_within(self, generations: int, seconds: float) -> int:
        """Advance until the time is up, and return the generations done. Unfinished work is kept for the next call."""
        generations = operator.index(generations)
        if generations < 0:
            raise PatternError(
                "Cannot advance by {count} generations: time runs forwards.", count=generations
            )
        if generations >> MAX_TREE_DEPTH:
            raise PatternError("One run must be under 2^{limit} generations.", limit=MAX_TREE_DEPTH)
        deadline, done, self._begun = time.perf_counter() + seconds, 0, None
        while done < generations:
            done += self._selector.advance(generations - done)
            if time.perf_counter() >= deadline:
                break
        return done

    def trace(self, generations: int) -> list[int]:
        """Do one slice of work, of that many generations at most, and return the population after each."""
        algorithm = self._selector.algorithm
        if not algorithm.can_trace:
            return [self.population] if self.advance_within(min(generations, 1), 0) else []
        self._selector.cancel_pending()
        return algorithm.trace(generations)

    def snapshot(self) -> Snapshot:
        self.snapshot_within(float("inf"))
        return self._pattern

    def snapshot_within(self, seconds: float) -> bool:
        """Work on a snapshot until the time is up, and return whether it is ready. Unfinished work is kept."""
        if self._pattern_moment == self._moment:
            return True
        deadline, begun, self._begun = time.perf_counter() + seconds, self._begun, None
        work = begun[1] if begun and begun[0] == self._moment else self.snapshotting()
        for _ in work:
            if time.perf_counter() >= deadline:
                self._begun = self._moment, work
                return False
        return True

    def snapshotting(self) -> Work[Snapshot]:
        """Take a snapshot in slices. It shows the cells at the first slice, even if they change afterwards."""
        pattern, moment, algorithm = self._pattern, self._moment, self._selector.algorithm
        if self._pattern_moment == moment:
            return pattern
        cells = yield from algorithm.copying_cells()
        pattern = replace(pattern, cells=cells, generation=moment[0], dropped=0)
        if moment == self._moment:
            self._pattern = pattern
            self._pattern_moment = moment
        return pattern

    @property
    def _moment(self) -> tuple[int, int]:
        return self.generation, self._edits

    def restore(self, pattern: Snapshot) -> None:
        """Replace the cells, rule and generation. If it cannot be run, nothing changes."""
        box = pattern.cells.bounds
        if box and extent(pattern.rule.grid, box).overlap(box) != box:
            raise PatternError("The pattern does not fit the grid of {rule}.", rule=str(pattern.rule))
        if pattern.cells.highest_state >= pattern.rule.states:
            raise _no_state(pattern.rule, pattern.cells.highest_state)
        simplest = replace(
            pattern.rule, transition=pattern.rule.transition.simplest_for(pattern.cells.highest_state)
        )
        selector = AlgorithmSelector(replace(pattern, rule=simplest), self._budget, self._fixed)
        # Pending work refers back to its selector, and that cycle would keep the old memory allocated.
        if self._edits:
            self._selector.cancel_pending()
        self._edits, self._begun = self._edits + 1, None
        self._selector, self._pattern, self._counted = selector, pattern, None
        self._origin = pattern
        self._pattern_moment, self._running_states = self._moment, simplest.states

    def __reduce__(self) -> tuple[Callable[[Snapshot], "Simulation"], tuple[Snapshot]]:
        """A copy or a pickle holds the present pattern, and gets an engine of its own."""
        return self._maker(Simulation), (self.snapshot(),)

    def _maker(self, kind: type["Simulation"]) -> Callable[[Snapshot], "Simulation"]:
        return partial(kind, memory_budget=self._budget, algorithm=self._fixed)

    def state_at(self, x: int, y: int) -> int:
        return self._selector.algorithm.states([(x, y)])[0]

    def paint(self, points: Iterable[tuple[int, int]], state: int) -> None:
        """Set cells to a state. Those outside a bounded grid are left out."""
        rule = self._pattern.rule
        if not 0 <= state < rule.states:
            raise _no_state(rule, state)
        inside = [(x, y) for x, y in points if extent(rule.grid, Rect(x, y, 1, 1)).holds(x, y)]
        before = self._selector.algorithm.states(inside)
        flips = [(x, y, old ^ state) for (x, y), old in zip(inside, before, strict=True) if old != state]
        if flips and state >= self._running_states:
            now = self.snapshot()
            self.restore(replace(now, cells=now.cells.merged(Quadtree.from_cells(flips), np.bitwise_xor)))
        elif flips:
            self._edits, self._counted = self._edits + 1, None
            self._origin = None
            self._selector.flip(Quadtree.from_cells(flips))

    def sample(self, left: int, top: int, width: int, height: int, shrink: int) -> NDArray[np.uint8]:
        """A picture, valid until the next call. Each sample covers 2**shrink cells a side.

        `left` and `top` count samples. At shrink 0 a sample is a state; otherwise it is a density up to 255, and
        at least 1 where any cell lives.
        """
        if min(width, height, shrink) < 0:
            raise ValueError("A picture's size and shrink cannot be negative.")
        if self._samples.shape != (height, width):
            self._samples = zeros((height, width), np.uint8)
            self._padded = zeros((height + 2 * MARGIN, width + 2 * MARGIN), np.uint8)
        self._padded[:] = 0
        self._selector.algorithm.draw(Canvas._make((self._padded, width, height, shrink)), left, top)
        self._samples[:] = self._padded[MARGIN:-MARGIN, MARGIN:-MARGIN]
        return self._samples


def origin_of(universe: Simulation) -> Snapshot | None:
    """The earliest pattern known to lead to the present one."""
    return universe._origin


def _no_state(rule: ParsedRule, state: int) -> PatternError:
    return PatternError("The rule {rule} has no state {state}.", rule=str(rule), state=state)
