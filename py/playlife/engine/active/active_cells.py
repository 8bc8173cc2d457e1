"""The algorithm for a rule table under which few cells change, such as a turmite's."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import empty, zeros
from playlife.engine.active.influence import influence_of
from playlife.engine.active.read_kernels import list_leaves
from playlife.engine.active.step_kernels import ACTIVE, COUNTERS, POPULATION, SETTLED, STEPS, Board, step
from playlife.engine.algorithm import Algorithm
from playlife.engine.canvas_kernels import MARGIN, Canvas, draw_leaves
from playlife.engine.generation_counter import GenerationCounter
from playlife.engine.leaf_list import LeafList
from playlife.engine.lookup import lookup_for
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import LEAF, LEAF_BITS, Leaves
from playlife.quadtree.slices import Work, finish
from playlife.rules import ParsedRule
from playlife.rules.circuits import planes_for

SLICE = 50_000
"""Active cells visited in one call of the kernel: a millisecond or two."""

MOST_ACTIVE = 512
"""With more active cells than this, tiles are faster."""

SPARE_LEAVES = 4
"""The empty leaves on each side of a new board, besides a quarter of the pattern's width or height."""

_MOST_CELLS = 2**25  # Reading the cells scans the whole board, which must take only a few milliseconds.
_BUDGET_SHARE = 16  # A board, a larger one and the leaves that pass between them must all fit with ease.
_LEAVES_A_SLICE = 512
_CLEARED_A_SLICE = 2**21


class _State(NamedTuple):
    """Everything that growth replaces. It is one value, so that an interrupt cannot leave half of it."""

    board: Any
    column: int
    row: int
    """The board's first leaf, counted from the origin."""
    generations: GenerationCounter


class ActiveCells(Algorithm):
    """Keeps a byte for each cell of a rectangle, and a list of the *active* ones, which can cause a change.

    It runs only on the endless plane.
    """

    takes_edits = False

    def __init__(self, state: _State, start: LeafList, rule: ParsedRule, budget: int) -> None:
        self._state, self._x, self._y, self._rule, self._budget = state, start.x, start.y, rule, budget
        self._order, self._planes = influence_of(rule.transition).order, planes_for(rule.states)
        self._populations = empty(SLICE, np.int32)
        self._pending: Work[None] | None = None

    @classmethod
    def taking_over(
        cls, leaves: LeafList, rule: ParsedRule, generation: int, budget: int
    ) -> Work["ActiveCells | None"]:
        """None if the cells are spread too widely, or too many of them are active."""
        state = yield from _laying_out(leaves, rule, generation, budget)
        return state and cls(state, leaves, rule, budget)

    @property
    def generation(self) -> int:
        return self._state.generations.at(int(self._counters[STEPS]))

    @property
    def active(self) -> int:
        return int(self._counters[ACTIVE])

    @property
    def asleep(self) -> bool:
        return bool(self._counters[SETTLED])

    def advance(self, limit: int, share: float = 1) -> int:
        """Do a slice of work, or that share of one, and return the generations finished."""
        if self._pending:
            pending, self._pending = self._pending, None
            if next(pending, False) is None:
                self._pending = pending
            return 0
        if self.asleep:
            later = GenerationCounter(self.generation + limit, int(self._counters[STEPS]))
            self._state = self._state._replace(generations=later)
            return limit
        # Count from the present generation, so that the kernel's count cannot wrap round.
        if self._state.generations.steps != self._counters[STEPS]:
            counter = self._state.generations.with_stride(int(self._counters[STEPS]), 1)
            self._state = self._state._replace(generations=counter)
        most = min(limit, len(self._populations))
        done = step(
            self._state.board, self._order, self._populations, most, int(SLICE * share) + 1, MOST_ACTIVE
        )
        if self.active > MOST_ACTIVE:
            self.outgrown = True
        elif limit and not (done or self.asleep):
            self._pending = self._growing()
        return done

    @property
    def can_trace(self) -> bool:
        return not (self.asleep or self.outgrown)

    def trace(self, limit: int) -> list[int]:
        return list(self._populations[: self.advance(limit)].tolist())

    def population(self) -> int:
        return int(self._counters[POPULATION])

    def cells(self) -> Quadtree:
        return finish(self.copying_cells())

    def copying_cells(self) -> Work[Quadtree]:
        return self.leaf_list().assembling()

    def leaf_list(self) -> LeafList:
        board, column, row, _ = self._state
        places, leaves, _ = self._leaves(0, 0, board.width // LEAF, board.height // LEAF)
        places += column, row
        return LeafList(self._x, self._y, places, _for_kernels(np.arange(len(places))), leaves)

    def states(self, points: list[tuple[int, int]]) -> list[int]:
        board, (left, top) = self._state.board, self._corner
        return [
            int(board.cells[y - top, x - left])
            if 0 <= x - left < board.width and 0 <= y - top < board.height
            else 0
            for x, y in points
        ]

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        board, (x, y), shrink = self._state.board, self._corner, canvas.shrink
        column, across = _in_view(x, board.width, shrink, left, canvas.width)
        row, down = _in_view(y, board.height, shrink, top, canvas.height)
        places, leaves, counts = self._leaves(column, row, len(across), len(down))
        if not len(places):
            return
        xs, ys = across[places[:, 0]], down[places[:, 1]]
        if shrink <= LEAF_BITS:
            draw_leaves(canvas, leaves.view(np.int32), self._planes, xs, ys, len(places))
            return
        seen, which = np.unique(ys * canvas.width + xs, return_inverse=True)
        densities = np.ceil(np.bincount(which, counts) * 255 / 4.0 ** min(shrink, 32))
        samples: Any = canvas.samples
        samples[seen // canvas.width + MARGIN, seen % canvas.width + MARGIN] = densities

    @property
    def _counters(self) -> Any:
        return self._state.board.counters

    @property
    def _corner(self) -> tuple[int, int]:
        return self._x + self._state.column * LEAF, self._y + self._state.row * LEAF

    def _leaves(
        self, column: int, row: int, columns: int, rows: int
    ) -> tuple[NDArray[np.int64], Leaves, NDArray[np.int32]]:
        """The leaves with cells in part of the board: their places in that part, planes and populations."""
        board, most = self._state.board, min(columns * rows, self.population())
        places, counts = empty((most, 2), np.int64), empty(most, np.int32)
        leaves = empty((most, self._planes, LEAF), np.uint16)
        part = board.cells.reshape(-1)[(row * board.width + column) * LEAF :]
        count = most and list_leaves(part, board.width, columns, rows, self._planes, places, leaves, counts)
        return places[:count], leaves[:count], counts[:count]

    def _growing(self) -> Work[None]:
        state = yield from _laying_out(self.leaf_list(), self._rule, self.generation, self._budget)
        self._state, self.outgrown = state or self._state, not state


def _laying_out(start: LeafList, rule: ParsedRule, generation: int, budget: int) -> Work[_State | None]:
    """Put leaves in the middle of a new board, and list its active cells."""
    if not len(start.ids):
        return None
    low, high = start.places.min(axis=0).tolist(), start.places.max(axis=0).tolist()
    spare = [(last - first) // 4 + SPARE_LEAVES for first, last in zip(low, high, strict=True)]
    column, row = low[0] - spare[0], low[1] - spare[1]
    # An odd width keeps the cells of a column from competing for one part of the processor's cache.
    width, height = (high[0] + spare[0] + 1 - column | 1) * LEAF, (high[1] + spare[1] + 1 - row) * LEAF
    if width * height > min(_MOST_CELLS, budget // _BUDGET_SHARE):
        return None
    influence = influence_of(rule.transition)
    if (quiet := (yield from influence.quiet_states())) is None:
        return None
    cells, counters = empty((height, width), np.uint8), zeros(COUNTERS, np.int32)
    for first in range(0, cells.size, _CLEARED_A_SLICE):
        cells.reshape(-1)[first : first + _CLEARED_A_SLICE] = 0
        yield
    (columns, rows), found = (start.places - (column, row)).astype(np.intp).T, []
    for first in range(0, len(rows), _LEAVES_A_SLICE):
        batch = slice(first, first + _LEAVES_A_SLICE)
        states = _as_bytes(start.leaves[start.ids[batch]])
        cells.reshape(-1, LEAF, width // LEAF, LEAF)[rows[batch], :, columns[batch]] = states
        counters[POPULATION] += np.count_nonzero(states)
        leaf, y, x = np.unravel_index(np.flatnonzero((~quiet).take(states)), states.shape)
        found.append((rows[batch][leaf] * LEAF + y) * width + columns[batch][leaf] * LEAF + x)
        if sum(map(len, found)) > MOST_ACTIVE:
            return None
        yield
    masks, places = (yield from influence.masks(quiet)), np.concatenate(found)
    room = 10 * MOST_ACTIVE + 1  # Each active cell can change nine cells, and make them all active.
    active, changes = empty(room, np.int32), empty(2 * room, np.int32)
    active[: len(places)], counters[ACTIVE] = places, len(places)
    shifts = [place % 3 - 1 + (place // 3 - 1) * width for place in influence.order]
    lists = active, _for_kernels(masks), _for_kernels(shifts), changes
    board = Board._make((cells, width, height, *lists, counters, lookup_for(rule)))
    return _State(board, column, row, GenerationCounter(generation))


def _for_kernels(numbers: Any) -> NDArray[np.int32]:
    array = empty(len(numbers), np.int32)
    array[:] = numbers
    return array


def _as_bytes(leaves: Leaves) -> NDArray[np.uint8]:
    bits = np.unpackbits(leaves.view(np.uint8), axis=-1, bitorder="little")
    states = np.zeros((len(leaves), LEAF, LEAF), np.uint8)
    for plane in range(leaves.shape[1]):
        states |= bits[:, plane].reshape(states.shape) * np.uint8(1 << plane)
    return states


def _in_view(start: int, length: int, shrink: int, first: int, count: int) -> tuple[int, NDArray[np.int32]]:
    """Along one axis of the board: the first leaf that touches `count` samples, and the sample of each that does."""
    low = max((first << shrink) - start >> LEAF_BITS, 0)
    high = min((first + count << shrink) - start + LEAF - 1 >> LEAF_BITS, length // LEAF)
    samples = [(start + leaf * LEAF >> shrink) - first for leaf in range(low, high)]
    return low if samples else 0, np.array(samples, np.int32)
