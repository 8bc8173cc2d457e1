"""Gosper's HashLife: remembers the future of every square it has seen, and so leaps through time."""

import numpy as np

from playlife.compiler import empty
from playlife.engine.algorithm import Algorithm
from playlife.engine.canvas_kernels import Canvas
from playlife.engine.generation_counter import GenerationCounter
from playlife.engine.hashlife import read_kernels as reading
from playlife.engine.hashlife.edit_kernels import (
    export_leaves,
    flipped,
    insert_leaves,
    insert_list,
    insert_nodes,
)
from playlife.engine.hashlife.leaf_rule import leaf_rule_of
from playlife.engine.hashlife.memory import NodeMemory
from playlife.engine.hashlife.step_kernels import LEAST_ROOT_LEVEL, step_root, widen_root
from playlife.engine.hashlife.store_kernels import LEVEL, MAX_LEVEL, ROOT, SMALL_LEAF_BITS, STEPS, TOP
from playlife.engine.leaf_list import LeafList
from playlife.errors import MAX_TREE_DEPTH, PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.nodes import LEAF, LEAF_BITS, Leaves, Level, Nodes, with_planes
from playlife.quadtree.slices import Work, finish
from playlife.rules import ParsedRule

SLICE = 12_000
"""Futures worked out in one call of the kernel: a millisecond or two for Life."""

INSERTED = 2**13
"""Leaves taken over from tiles in one slice."""

ROUND_GENERATIONS = LEAF // 2
"""A shorter step costs about as much as this one, and its results are seldom used again."""

_FIRST_STEP = 64
_FIRST_SHARE = 16  # A short job's first step is a sixteenth of it, so that its cost is known early.
_ORIGIN_SPACING = 2**MAX_TREE_DEPTH
_HIGHEST_LEVEL = MAX_LEVEL - 4  # A step widens the root by a few levels.
_LISTED_LEVEL = 60
_DRAWN_BITS = 16  # A square of up to 2**16 samples a side goes to the kernel whole.


class HashLife(Algorithm):
    """Runs repetitive patterns far into the future, by caching the result of every distinct square.

    The root is centred on an origin, which is (0, 0) unless the pattern lies extremely far from there.
    """

    leaps = True

    def __init__(self, start: Quadtree, rule: ParsedRule, generation: int, budget: int) -> None:
        self._circuit, lookup, self._planes, self._leaf_level = leaf_rule_of(rule)
        self._memory = NodeMemory(self._planes, self._leaf_level, lookup, budget)
        self._memory.counters[LEVEL] = LEAST_ROOT_LEVEL
        self._drawn_leaf = empty(8 * self._planes, np.int32)
        self._pending: Work[None] | None = None
        self._first_generation = self._started_at = generation
        self._generations = GenerationCounter(generation)
        self.unfinished = 0
        """The generations that the step in progress will add."""
        box = start.bounds or Rect(0, 0, 0, 0)
        self._x, self._y = (
            (at + _ORIGIN_SPACING // 2) // _ORIGIN_SPACING * _ORIGIN_SPACING for at in box[:2]
        )
        self.flip(start)

    def starting_over(self, leaves: LeafList, generation: int) -> Work[None]:
        """Replace the cells, and keep the futures that are cached. It cannot be used until this has finished."""
        counters = self._memory.counters
        counters[[ROOT, LEVEL, TOP]] = 0, LEAST_ROOT_LEVEL, 0
        self._x, self._y, self.unfinished = leaves.x, leaves.y, 0
        self._started_at = generation
        self._generations = GenerationCounter(generation, int(counters[STEPS]))
        yield from self._inserting(leaves)

    @property
    def generation(self) -> int:
        return self._generations.at(int(self._memory.counters[STEPS]))

    @property
    def nbytes(self) -> int:
        return self._memory.nbytes

    def advance(self, limit: int, share: float = 1) -> int:
        """Do a slice of work, and return the generations finished: `limit` at most, and often none."""
        if not self._memory.has_room() or self._pending:
            pending, self._pending = self._pending or self._memory.make_room(), None
            if next(pending, False) is None:
                self._pending = pending
            return 0
        exponent = self._step_exponent(limit)
        self._check_level(max(self._level, exponent))
        self.unfinished = step = 1 << exponent
        self._generations = self._generations.with_stride(int(self._memory.counters[STEPS]), step)
        store = self._memory.store._replace(planes=self._circuit.planes)
        if not step_root(store, self._circuit, exponent, int(SLICE * share), self._memory.batch):
            return 0
        self.unfinished = 0
        return step

    def population(self) -> int:
        count = reading.population(self._memory.store, self._memory.counts, self._root, self._level)
        return count if count < reading.COUNTLESS else self.cells().population

    def cells(self) -> Quadtree:
        if not self._root:
            return Quadtree.empty()
        nodes, leaves = self._memory.nodes, self._memory.leaves
        scratch = empty(max(nodes.used, leaves.used), np.int32)
        ids, levels = np.array([0, self._root], np.int32), []
        for _ in range(self._level - LEAF_BITS):
            children = np.abs(nodes.rows[ids, :4])
            ids = _distinct(children.ravel(), scratch)
            scratch[ids] = np.arange(len(ids))
            levels.append(scratch[children])
        tree = Nodes(self._leaves(ids).copy(), tuple(reversed(levels)))
        return Quadtree(tree, self._x - tree.side // 2, self._y - tree.side // 2)

    def leaves_if_few(self, most: int) -> LeafList | None:
        """The leaves one by one, unless there are more than `most` or they lie too far out for 64 bits."""
        if self._level > _LISTED_LEVEL:
            return None
        places, ids = empty((most + 1, 2), np.int64), empty(most + 1, np.int32)
        corner = -1 << self._level - LEAF_BITS - 1
        count = reading.list_leaves(
            self._memory.store, places, ids, most, 0, self._root, self._level, corner, corner
        )
        if count > most:
            return None
        leaves = self._leaves(ids[:count])
        ids[:count] = np.arange(count)
        return LeafList(self._x, self._y, places[:count], ids[:count], leaves)

    def states(self, points: list[tuple[int, int]]) -> list[int]:
        half = 1 << self._level - 1
        return [self._state(x - self._x + half, y - self._y + half) for x, y in points]

    def flip(self, cells: Quadtree) -> None:
        """Combine cells with those here by exclusive or."""
        if (box := cells.bounds) is None:
            return
        reach = max(self._x - box.x, self._y - box.y, box.right - self._x, box.bottom - self._y)
        level = max((reach - 1).bit_length() + 1, self._level)
        self._check_level(level)
        half = 1 << level - 1
        tree = cells.framed(self._x - half, self._y - half, level - LEAF_BITS).nodes
        squares = [sum(map(len, tree.levels)), len(tree.leaves)]
        if self._root:  # Each square that the flips touch may be made anew.
            squares = [count + level * cells.placed_leaves for count in squares]
        finish(self._making_room(*squares))
        store = self._memory.store
        while self._level < level:
            widen_root(store)
        ids = np.zeros(len(tree.leaves), np.int32)
        insert_leaves(store, with_planes(tree.leaves, self._planes).view(np.int32), ids, len(ids))
        for rows in tree.levels:
            children, ids = ids[rows], np.zeros(len(rows), np.int32)
            insert_nodes(store, children, ids, len(ids))
        self._flip_root(ids[-1])

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        shrink, view = canvas.shrink, Rect(left, top, canvas.width, canvas.height)
        store, counts = self._memory.store, self._memory.counts

        def descend(square: int, level: int, x: int, y: int) -> None:
            half = 1 << level - 1
            for quarter, part in enumerate(self._memory.nodes.rows[square, :4].tolist()):
                across, down = x + quarter % 2 * half, y + quarter // 2 * half
                side = max(half >> shrink, 1)
                if not (part and view.overlap(Rect(across >> shrink, down >> shrink, side, side))):
                    continue
                if side >> _DRAWN_BITS:
                    descend(part, level - 1, across, down)
                else:
                    corner = (across >> shrink) - left, (down >> shrink) - top
                    reading.draw(store, counts, self._drawn_leaf, canvas, part, level - 1, *corner)

        descend(self._root, self._level, self._x - (1 << self._level - 1), self._y - (1 << self._level - 1))

    @property
    def _root(self) -> int:
        return int(self._memory.counters[ROOT])

    @property
    def _level(self) -> int:
        return int(self._memory.counters[LEVEL])

    def _step_exponent(self, limit: int) -> int:
        """Steps double as time goes on, so that results appear early at little extra cost.

        While they grow, they end at round generations, counting from the first. So a run that starts over meets the
        squares that it has cached, and a job of 2**n generations needs no shorter steps at its end.
        """
        first = min(max(limit // _FIRST_SHARE, ROUND_GENERATIONS), _FIRST_STEP)
        step = max(2 * (self.generation - self._started_at), first)
        if step.bit_length() <= limit.bit_length():
            rounds = -((self._first_generation - self.generation) // ROUND_GENERATIONS)
            step = min(step, (rounds & -rounds) * ROUND_GENERATIONS or step)
        return min(step, limit).bit_length() - 1

    def _flip_root(self, flips: int) -> None:
        """Combine a square of the root's level with the root. An empty root needs no kernel to be loaded."""
        root = flipped(self._memory.store, self._root, flips, self._level) if self._root else flips
        self._memory.counters[ROOT] = root

    def _making_room(self, nodes: int, leaves: int) -> Work[None]:
        """Make room for that many nodes and that many squares of 16×16 cells."""
        small = 4 ** (LEAF_BITS - self._leaf_level)
        pending, self._pending = self._pending, None
        yield from pending or ()
        yield from self._memory.make_room(nodes + leaves * (small // 3), leaves * small)

    def _leaves(self, ids: Level) -> Leaves:
        leaves = empty((len(ids), self._planes, LEAF), np.uint16)
        export_leaves(self._memory.store, ids, leaves.view(np.int32), len(ids))
        return leaves

    def _inserting(self, start: LeafList) -> Work[None]:
        """Add the leaves to an empty root, some at a time."""
        reach = max(-int(start.places.min(initial=0)), int(start.places.max(initial=0)))
        level = self._memory.counters[LEVEL] = max(reach.bit_length() + 1 + LEAF_BITS, self._level)
        for first in range(0, len(start.ids), INSERTED):
            places = start.places[first : first + INSERTED] + (1 << level - LEAF_BITS - 1)
            ids = start.ids[first : first + INSERTED].copy()
            nodes = sum(min(len(ids), 4**depth) for depth in range(level - LEAF_BITS))
            yield from self._making_room(2 * nodes if self._root else nodes, len(ids))
            store = self._memory.store
            more = insert_list(store, places, ids, start.leaves.view(np.int32), 0, len(ids), level)
            self._flip_root(more)
            yield

    def _state(self, x: int, y: int) -> int:
        square = self._root if 0 <= min(x, y) <= max(x, y) < 1 << self._level else 0
        for bit in reversed(range(self._leaf_level, self._level)):
            square = int(self._memory.nodes.rows[square, (y >> bit & 1) * 2 + (x >> bit & 1)])
        leaf = self._memory.leaves.rows[-square]
        if self._leaf_level == SMALL_LEAF_BITS:
            return int(leaf.view(np.uint8)[y % 4 * 4 + x % 4])
        rows = leaf.view(np.uint16)[y % LEAF :: LEAF].tolist()
        return sum((row >> x % LEAF & 1) << plane for plane, row in enumerate(rows))

    @staticmethod
    def _check_level(level: int) -> None:
        if level > _HIGHEST_LEVEL:
            raise PatternError("The pattern spans over the limit of 2^{limit} cells.", limit=_HIGHEST_LEVEL)


def _distinct(ids: Level, scratch: Level) -> Level:
    """Zero, then each other number once. Unlike sorting, this takes linear time."""
    ids = ids[ids != 0]
    order = np.arange(len(ids), dtype=np.int32)
    scratch[ids] = order
    return np.concatenate([np.zeros(1, np.int32), ids[scratch[ids] == order]])
