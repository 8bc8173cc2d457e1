"""The `Quadtree` class: building, measuring, moving, cropping and combining cells."""

import operator
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playlife.errors import MAX_LISTED_CELLS, PatternError
from playlife.quadtree import measure, operations
from playlife.quadtree.bitmap import SIDE, STRIDE, Bitmap, bits_of, trimmed
from playlife.quadtree.nodes import (
    EMPTY,
    LEAF,
    LEAF_BITS,
    Integers,
    Leaves,
    Nodes,
    assemble,
    group,
    integer_type,
    mirrored,
    occupied,
    pack,
    scatter,
    transposed,
    unpack,
)
from playlife.quadtree.rect import Rect
from playlife.quadtree.slices import finish

_DENSE_AREA_A_CELL = 32  # Listed cells at least this close together are quicker to draw in an array.


class Quadtree:
    """An immutable set of cells with their states. Equal squares are stored once, so repetition costs little.

    (x, y) is the top-left corner of the root. A small two-state pattern may be held as a `Bitmap` instead, whose
    corner is then (x, y). Its nodes are built only if they are asked for.
    """

    bitmap: Bitmap | None = None

    def __init__(self, content: Nodes | Bitmap, x: int = 0, y: int = 0) -> None:
        self.x, self.y = x, y
        if isinstance(content, Bitmap):
            self.bitmap = content
        else:
            self.nodes = content

    @classmethod
    def empty(cls) -> "Quadtree":
        return cls(EMPTY)

    @classmethod
    def from_bits(cls, bits: int, x: int, y: int) -> "Quadtree":
        """From rows of STRIDE bits that start at (x, y). The cells must fit a bitmap."""
        if not bits:
            return cls.empty()
        bitmap, left, top = trimmed(bits)
        return cls(bitmap, x + left, y + top)

    @classmethod
    def from_array(cls, states: ArrayLike, x: int = 0, y: int = 0) -> "Quadtree":
        """The cells of a two-dimensional array of states whose first element lies at (x, y)."""
        given = np.asarray(states, np.uint8)
        if max(given.shape) <= SIDE and given.max(initial=0) == 1:
            return cls.from_bits(bits_of(given), x, y)
        down, across = (-(-size // LEAF) for size in given.shape)
        padded = np.zeros((down * LEAF, across * LEAF), np.uint8)
        padded[: given.shape[0], : given.shape[1]] = given
        squares = padded.reshape(down, LEAF, across, LEAF).swapaxes(1, 2).reshape(-1, LEAF, LEAF)
        ys, xs = np.indices((down, across), np.int64).reshape(2, -1)
        return cls(assemble(xs, ys, pack(squares)), x, y)

    @classmethod
    def from_cells(cls, cells: ArrayLike) -> "Quadtree":
        """From rows (x, y) or (x, y, state), in any order. Of two rows for one cell, the later counts."""
        rows = _integer_rows(cells)
        if not len(rows):
            return cls.empty()
        x, y = int(rows[:, 0].min()), int(rows[:, 1].min())
        xs, ys = rows[:, 0] - x, rows[:, 1] - y
        states = rows[:, 2] if rows.shape[1] > 2 else 1
        width, height = int(xs.max()) + 1, int(ys.max()) + 1
        if width * height <= _DENSE_AREA_A_CELL * len(rows):
            dense = np.zeros((height, width), np.uint8)
            dense[ys.astype(np.intp), xs.astype(np.intp)] = states
            return cls.from_array(dense, x, y)
        columns, lines, places = group(xs >> LEAF_BITS, ys >> LEAF_BITS)
        squares = np.zeros((len(columns), LEAF, LEAF), np.uint8)
        squares[places, (ys % LEAF).astype(np.intp), (xs % LEAF).astype(np.intp)] = states
        return cls(assemble(columns, lines, pack(squares)), x, y)

    @classmethod
    def filled(cls, rect: Rect, state: int = 1) -> "Quadtree":
        if not state:
            return cls.empty()
        leaves, levels = operations.solid(rect._replace(x=0, y=0), depth_for(max(rect.width, rect.height)))
        bits = np.array([[state >> plane & 1] for plane in range(state.bit_length())], np.uint16)
        return cls(Nodes(leaves * bits, levels), rect.x, rect.y)

    @cached_property
    def nodes(self) -> Nodes:
        assert self.bitmap
        return self.bitmap.nodes

    @property
    def small(self) -> "Quadtree | None":
        """The same cells as a bitmap. None if they are too far apart, have a state above 1, or there are none."""
        return self if self.bitmap else self._as_bitmap

    @property
    def population(self) -> int:
        return self.bitmap.bits.bit_count() if self.bitmap else self._population

    @property
    def bounds(self) -> Rect | None:
        return Rect(self.x, self.y, self.bitmap.width, self.bitmap.height) if self.bitmap else self._bounds

    @cached_property
    def _as_bitmap(self) -> "Quadtree | None":
        box = self.bounds if measure.least_span(self.nodes) <= SIDE else None
        if not box or max(box.width, box.height) > SIDE or self.highest_state > 1:
            return None
        rows, drawn = self.cells(), np.zeros((box.height, box.width), np.uint8)
        drawn[(rows[:, 1] - box.y).astype(np.intp), (rows[:, 0] - box.x).astype(np.intp)] = 1
        return Quadtree(Bitmap(bits_of(drawn), box.width, box.height), box.x, box.y)

    @cached_property
    def _population(self) -> int:
        return measure.population(self.nodes)

    @cached_property
    def _bounds(self) -> Rect | None:
        box = measure.bounds(self.nodes)
        return box and Rect(self.x + box.x, self.y + box.y, box.width, box.height)

    @cached_property
    def placed_leaves(self) -> int:
        """How many squares of 16×16 hold a cell."""
        counts = np.ones(len(self.nodes.leaves), np.uint16)
        counts[0] = 0
        return measure.total(self.nodes, counts)

    @cached_property
    def highest_state(self) -> int:
        return 1 if self.bitmap else measure.highest_state(self.nodes)

    @property
    def nbytes(self) -> int:
        return self.nodes.nbytes

    def cells(self) -> Integers:
        """A row (x, y, state) for each cell that is not zero, sorted by y, then x."""
        if self.bitmap:
            down, across = np.nonzero(self.bitmap.to_array())
            rows = np.ones((len(down), 3), integer_type(max(abs(self.x), abs(self.y)) + STRIDE))
            rows[:, 0], rows[:, 1] = across, down
            rows[:, 0] += self.x
            rows[:, 1] += self.y
            return rows
        if self.population > MAX_LISTED_CELLS:
            raise PatternError(
                "The pattern has {count} cells, over the limit of {limit} cells listed one by one.",
                count=f"{self.population:,}",
                limit=f"{MAX_LISTED_CELLS:,}",
            )
        columns, lines, ids = scatter(self.nodes)
        squares = unpack(self.nodes.leaves)[ids]
        leaf, down, across = np.nonzero(squares)
        kind = integer_type(max(abs(self.x), abs(self.y)) + self.nodes.side)
        xs = columns.astype(kind)[leaf] * LEAF + across + self.x
        ys = lines.astype(kind)[leaf] * LEAF + down + self.y
        # Quadtree order already runs from left to right within any one row.
        return np.stack([xs, ys, squares[leaf, down, across]], axis=1)[np.argsort(ys, kind="stable")]

    def to_array(self, rect: Rect) -> NDArray[np.uint8]:
        """The states inside a rectangle, indexed [y, x]."""
        if self.bitmap and rect == self.bounds:
            return self.bitmap.to_array()
        if self.bitmap:
            states = np.zeros((rect.height, rect.width), np.uint8)
            if seen := rect.overlap(Rect(self.x, self.y, self.bitmap.width, self.bitmap.height)):
                states[_slices(seen, rect.x, rect.y)] = self.bitmap.to_array()[_slices(seen, self.x, self.y)]
            return states
        part = self.cropped(rect).framed(rect.x, rect.y, depth_for(max(rect.width, rect.height))).nodes
        columns, lines, ids = scatter(part)
        down, across = -(-rect.height // LEAF), -(-rect.width // LEAF)
        squares = np.zeros((down, LEAF, across, LEAF), np.uint8)
        squares[lines, :, columns] = unpack(part.leaves)[ids]
        return squares.reshape(down * LEAF, across * LEAF)[: rect.height, : rect.width]

    def moved(self, dx: int, dy: int) -> "Quadtree":
        return Quadtree(self.bitmap or self.nodes, self.x + dx, self.y + dy)

    def bits_from(self, x: int, y: int) -> int:
        """A bitmap's cells in rows of STRIDE bits that start at (x, y), which is above and left of them."""
        assert self.bitmap
        return self.bitmap.bits << (self.y - y) * STRIDE + self.x - x

    def framed(self, x: int, y: int, depth: int) -> "Quadtree":
        """The cells that lie in the square of side 16 << depth at (x, y), with that square as the root."""
        if self.bitmap:
            left, top, side = self.x - x, self.y - y, LEAF << depth
            if 0 <= left <= side - self.bitmap.width and 0 <= top <= side - self.bitmap.height:
                return Quadtree(operations.deepened(self.bitmap.nodes_at(left, top), depth), x, y)
        return Quadtree(finish(operations.windowing(self.nodes, x - self.x, y - self.y, depth)), x, y)

    def cropped(self, rect: Rect) -> "Quadtree":
        """The cells inside a rectangle."""
        if self.bounds is None or self.bounds.overlap(rect) == self.bounds:
            return self
        return self._masked(rect, lambda cells, mask: cells & occupied(mask))

    def without(self, rect: Rect) -> "Quadtree":
        """The cells outside a rectangle."""
        return self._masked(rect, lambda cells, mask: cells & ~occupied(mask))

    def flipped(self, axis: str) -> "Quadtree":
        """The mirror image in which x becomes -1 - x, or y becomes -1 - y."""
        if bitmap := self.bitmap:
            x, y = (-self.x - bitmap.width, self.y) if axis == "x" else (self.x, -self.y - bitmap.height)
            return Quadtree(bitmap.flipped(axis), x, y)
        if axis == "x":
            return Quadtree(
                operations.rearranged(self.nodes, [1, 0, 3, 2], mirrored), -self.x - self.nodes.side, self.y
            )
        nodes = operations.rearranged(self.nodes, [2, 3, 0, 1], lambda leaves: leaves[:, :, ::-1])
        return Quadtree(nodes, self.x, -self.y - self.nodes.side)

    def transposed(self) -> "Quadtree":
        """With x and y exchanged."""
        if self.bitmap:
            return Quadtree(self.bitmap.transposed(), self.y, self.x)
        return Quadtree(operations.rearranged(self.nodes, [0, 2, 1, 3], transposed), self.y, self.x)

    def turned(self, quarters: int) -> "Quadtree":
        """Turned clockwise about the origin."""
        if quarters % 4 and (bitmap := self.bitmap):
            x, y = -self.x - bitmap.width, -self.y - bitmap.height
            corner = ((y, self.x), (x, y), (self.y, x))[quarters % 4 - 1]
            return Quadtree(bitmap.turned(quarters), *corner)
        if quarters % 2:
            return self.transposed().flipped("x" if quarters % 4 == 1 else "y")
        return self.flipped("x").flipped("y") if quarters % 4 else self

    def combined(self, other: "Quadtree", mode: str) -> "Quadtree":
        """With other cells laid on top. In mode "or" they win; in "xor" two equal states cancel."""

        def lay(below: Leaves, above: Leaves) -> Leaves:
            cancelled = ~occupied(below ^ above) if mode == "xor" else np.uint16(0)
            return (below & ~occupied(above) | above) & ~cancelled

        if mode not in ("or", "xor"):
            raise ValueError(f"Unknown mode {mode!r}.")
        if not (self.bitmap or self.nodes.root):
            return other
        on_bits = operator.xor if mode == "xor" else operator.or_
        return self.merged_bits(other, on_bits) or self.merged(other, lay)

    def merged_bits(self, other: "Quadtree", merge: Callable[[int, int], int]) -> "Quadtree | None":
        """Like `merged`, by a function on the bits of both. None unless they are bitmaps that fit in one."""
        mine, theirs = self.bitmap, other.bitmap
        if not (mine and theirs):
            return None
        x, y = min(self.x, other.x), min(self.y, other.y)
        width = max(self.x + mine.width, other.x + theirs.width) - x
        height = max(self.y + mine.height, other.y + theirs.height) - y
        if width > SIDE or height > SIDE:
            return None
        bits = merge(self.bits_from(x, y), other.bits_from(x, y))
        if merge is operator.or_:  # A union has no margin to trim.
            return Quadtree(Bitmap(bits, width, height), x, y)
        return Quadtree.from_bits(bits, x, y)

    def aligned(self, x: int, y: int, step: int, cover: Rect | None = None) -> "Quadtree":
        """The same cells in a root that holds `cover` too, a multiple of `step` away from (x, y)."""
        box = self.bounds or cover or Rect(x, y, 1, 1)
        box = box.union(cover or box)
        root = Rect(self.x, self.y, self.nodes.side, self.nodes.side)
        if (self.x - x) % step == 0 == (self.y - y) % step and root.overlap(box) == box:
            return self
        left, top = box.x - (box.x - x) % step, box.y - (box.y - y) % step
        return self.framed(left, top, depth_for(max(box.right - left, box.bottom - top)))

    def merged(self, other: "Quadtree", merge: operations.Merge) -> "Quadtree":
        """Merge with other cells, by a function on the bit planes of both."""
        base = self.aligned(self.x, self.y, 2 * LEAF, other.bounds)
        layer = other.framed(base.x, base.y, len(base.nodes.levels))
        return Quadtree(operations.merged(base.nodes, layer.nodes, merge), base.x, base.y)

    def _masked(self, rect: Rect, merge: operations.Merge) -> "Quadtree":
        mask = operations.solid(rect._replace(x=rect.x - self.x, y=rect.y - self.y), len(self.nodes.levels))
        return Quadtree(operations.merged(self.nodes, mask, merge), self.x, self.y)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Quadtree):
            return NotImplemented
        if self.bitmap and other.bitmap:
            return (self.x, self.y, self.bitmap.bits) == (other.x, other.y, other.bitmap.bits)
        if self.nodes is other.nodes and (self.x, self.y) == (other.x, other.y):
            return True
        if (self.population, self.bounds) != (other.population, other.bounds):
            return False
        return not self.merged(other, np.bitwise_xor).nodes.root

    def __hash__(self) -> int:
        return hash((self.population, self.bounds))

    def __repr__(self) -> str:
        return f"<Quadtree of {self.population} cells in {self.bounds}>"


def depth_for(side: int) -> int:
    """The fewest levels that cover `side` cells."""
    return max((side - 1).bit_length() - LEAF_BITS, 1)


def _slices(part: Rect, x: int, y: int) -> tuple[slice, slice]:
    """Where a rectangle lies in an array that starts at (x, y)."""
    return slice(part.y - y, part.bottom - y), slice(part.x - x, part.right - x)


def _integer_rows(cells: Any) -> Integers:
    # NumPy would turn a list with integers past 2**63 into floats.
    rows = cells if isinstance(cells, np.ndarray) else np.array(cells, dtype=object)
    largest = max(int(rows.max(initial=0)), -int(rows.min(initial=0)))
    return rows.astype(integer_type(2 * largest), copy=False)
