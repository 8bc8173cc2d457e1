"""Stepping strips: one or two generations a visit, and only the rows that can change.

A *strip* is a tall tile, with a word for each row and four rows to a vector. It uses only the middle 28 bits of a word,
so that two columns of each neighbour fit beside them. Its first and last vectors are copies from the strips above and
below. In place of a flag, a queued strip has a bit for each vector that is *due* to be stepped.

The *stride* is the generations in a step. A strip's two sets of cells are the present and one stride before. With
either stride, a vector is due if it is near a cell that differs from two generations before.

The circuit is given columns where it expects rows, which saves shuffles. So it must be that of the transposed rule.
"""

from typing import Any

from playlife.compiler import kernel
from playlife.compiler.language import (
    Ints,
    Lanes,
    equal_lanes,
    lane,
    load,
    lowest_bit,
    popcount,
    shift_right,
    shuffle,
    splat,
    unrolled,
)
from playlife.compiler.language import store as store_lanes
from playlife.engine.tiles.store_kernels import (
    LENGTH,
    LINKS,
    MISSING,
    NE,
    NW,
    POPULATION,
    QUEUED,
    SE,
    STRIP_HEIGHT,
    STRIP_WIDTH,
    SW,
    VISITED,
    WORK,
    E,
    N,
    S,
    TileStore,
    W,
    cells_of,
    tile_at,
)
from playlife.engine.tiles.wake_kernels import make_neighbours
from playlife.rules.gates import Bits, Circuit

MARGIN_BITS = 2
OWN_COLUMNS = (1 << STRIP_WIDTH) - 1 << MARGIN_BITS
_LAST = STRIP_HEIGHT // 4  # A strip's own vectors are 1 to _LAST.
_OWN_VECTORS = (1 << _LAST) - 1 << 1
_SELF = -1  # In place of a side.
_VECTORS_A_TILE_OF_WORK = 6

Across = tuple[Ints, ...]
"""The cells of a strip's western neighbour, its own, and its eastern neighbour's."""

Changes = tuple[Lanes, Lanes, Lanes]
"""The changes that those three strips see. Bit v of lane i stands for row i of vector v."""


@kernel
def cells_across(store: TileStore, strip: int, parity: int) -> Across:
    links = tile_at(store, strip)[LINKS:]
    return tuple(cells_of(store, each, parity) for each in (links[W], strip, links[E]))


@kernel
def wide_rows(across: Across, start: int, offset: Any) -> Lanes:
    """Four rows from word `start + offset` on, with two columns of each neighbour."""
    west, own, east = tuple(load(cells[start:], offset) for cells in across)
    return west >> STRIP_WIDTH | own | east << STRIP_WIDTH


@kernel
def _from_row(upper: Lanes, lower: Lanes, row: Any) -> Lanes:
    """Four of these eight rows."""
    return (upper, lower)[row // 4] if row % 4 == 0 else shuffle(upper, lower, unrolled(row, row + 4))


@kernel
def stepped_rows(circuit: Circuit, upper: Lanes, lower: Lanes, row: Any) -> Bits:
    """The next generation of four of these eight rows."""
    above, middle, below = tuple((_from_row(upper, lower, row + down),) for down in (-1, 0, 1))
    column = circuit.summarise(above, middle, below)
    west, east = tuple(bits + bits for bits in column), tuple(bits >> 1 for bits in column)
    return circuit.combine(west, column, east)[0]


@kernel
def no_changes() -> Changes:
    return splat(0), splat(0), splat(0)


@kernel
def with_change(changes: Changes, flipped: Lanes, vector_bit: Lanes) -> Changes:
    """Add the cells that flipped in one vector."""
    seen = flipped << STRIP_WIDTH, flipped, flipped >> STRIP_WIDTH
    west, own, east = tuple(changes[i] | vector_bit & ~equal_lanes(seen[i], splat(0)) for i in unrolled(3))
    return west, own, east


@kernel
def _vectors_near(changes: Lanes) -> int:
    """The vectors that have a row within two of a change."""
    pairs = changes | shuffle(changes, changes, (1, 0, 3, 2))
    upper, lower = lane(pairs, 0), lane(pairs, 2)
    return shift_right(upper, 1) | upper | lower | lower << 1


@kernel
def _enqueue(store: TileStore, strip: int, parity: int, vectors: int, length: int) -> int:
    """Queue a strip if it has now become due, with no branch to mispredict. Returns the queue's new length."""
    due = tile_at(store, strip)[QUEUED + parity :]
    store.queues[2 * length + parity] = strip
    before = due[0]
    due[0] = before | vectors
    return length + ((before == 0) & (vectors != 0))


@kernel
def _make_due(store: TileStore, strip: int, parity: int, sides: Any, due: tuple[int, ...]) -> None:
    """Make vectors due in the strips on the given sides."""
    header, needed = tile_at(store, strip), 0
    for index, side in enumerate(sides):
        if side != _SELF:
            needed |= (due[index] != 0) << side
    if needed & header[MISSING]:
        make_neighbours(store, strip, needed & header[MISSING])
    length = store.counters[LENGTH + parity]
    for index, side in enumerate(sides):
        length = _enqueue(store, strip if side == _SELF else header[LINKS + side], parity, due[index], length)
    store.counters[LENGTH + parity] = length


@kernel
def wake_vectors(store: TileStore, strip: int, parity: int, vectors: int) -> None:
    store.counters[LENGTH + parity] = _enqueue(store, strip, parity, vectors, store.counters[LENGTH + parity])


@kernel
def pass_on(store: TileStore, strip: int, parity: int, changes: Changes, written: int) -> None:
    """After vectors are written, update their copies, and make the vectors near the changes due."""
    header, near = tile_at(store, strip), tuple(_vectors_near(each) for each in changes)
    header[VISITED] |= written
    header[POPULATION + parity] = -1
    _make_due(store, strip, parity, (W, _SELF, E), tuple(each & _OWN_VECTORS for each in near))
    for sides, mine, beyond in (((NW, N, NE), 1, 0), ((SW, S, SE), _LAST, _LAST + 1)):
        if written >> mine & 1:
            due = tuple((each >> beyond & 1) << _LAST + 1 - mine for each in near)
            _make_due(store, strip, parity, sides, due)
            if not header[LINKS + sides[1]]:
                make_neighbours(store, strip, 1 << sides[1])
            rows = load(cells_of(store, strip, parity), 4 * mine)
            store_lanes(cells_of(store, header[LINKS + sides[1]], parity), 4 * (_LAST + 1 - beyond), rows)


@kernel
def step_strip(store: TileStore, circuit: Circuit, strip: int, parity: int, due: int, stride: Any) -> None:
    across, target = cells_across(store, strip, parity), cells_of(store, strip, 1 - parity)
    changes, remaining = no_changes(), due
    while remaining:
        # Take the first run of due vectors. Adding its lowest bit carries to the bit after its end.
        # `word` stays one vector behind the one being stepped, since a load's constant offset cannot be negative.
        lowest = remaining & -remaining
        word, stop = 4 * lowest_bit(remaining) - 4, 4 * lowest_bit(remaining + lowest) - 4
        remaining &= remaining + lowest
        before, rows, vector_bit = wide_rows(across, word, 0), wide_rows(across, word, 4), splat(lowest)
        if stride == 2:
            before = stepped_rows(circuit, before, rows, 1)
        while True:
            after = wide_rows(across, word, 8)
            if stride == 2:
                # The generation between is worked out one row further down.
                between = stepped_rows(circuit, rows, after, 1)
                cells, old = stepped_rows(circuit, before, between, 3), load(across[1][word:], 4)
                before = between
            else:
                cells = stepped_rows(circuit, _from_row(before, rows, 3), _from_row(rows, after, 3), 1)
                old, before = load(target[word:], 4), rows
            cells &= splat(OWN_COLUMNS)
            store_lanes(target[word:], 4, cells)
            changes = with_change(changes, cells ^ old, vector_bit)
            rows, vector_bit, word = after, vector_bit + vector_bit, word + 4
            if word == stop:
                break
    store.counters[WORK] -= popcount(due) // _VECTORS_A_TILE_OF_WORK
    pass_on(store, strip, 1 - parity, changes, due)
