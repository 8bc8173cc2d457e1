"""Stepping a tile by a rule's diagram, for only the cells whose neighbourhood differs from two generations before.

The diagram needs a byte a cell. Bit b of every byte in a vector's planes makes one vector of states, so a cell's
neighbours lie one such vector to either side, and one row of them above and below.
"""

from typing import Any

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Bytes,
    Ints,
    Lanes,
    any_bit,
    equal_lanes,
    lane_signs,
    load,
    lowest_bit,
    popcount,
    splat,
    unrolled,
)
from playlife.compiler.language import store as store_lanes
from playlife.engine.diagram_kernels import next_states, offsets_of
from playlife.engine.tiles.edit_kernels import mirror
from playlife.engine.tiles.row_kernels import Column, columns_round, inside_grid, rows_of, sides_seeing
from playlife.engine.tiles.store_kernels import (
    EDGE,
    KIND,
    TILE,
    WORK,
    TileStore,
    cells_of,
    due_cells,
    tile_at,
)
from playlife.engine.tiles.wake_kernels import changed_cells, forget_changes, wake
from playlife.rules.circuits import DiagramWalk
from playlife.rules.gates import Planes

_LOWEST_BITS = 0x01010101  # Of each byte.
_ACROSS = 16
_DOWN = 10 * _ACROSS  # Eight bits, and one more at each end.
_RESULTS = 10 * _DOWN  # Likewise eight vectors. Each result lies this far after its north-west neighbour.
_CELLS_A_TILE_OF_WORK = 6
_ABREAST = 4

WALK_WORDS = TILE + TILE * TILE + _ABREAST
"""What a walk needs of the store's scratch, after the planes: a mask, and a list of cells."""


@kernel
def moved_bit(bytes_: Lanes, source: int, target: int) -> Lanes:
    """One bit of each byte, in another place."""
    shifted = bytes_ >> source - target if source > target else bytes_ << target - source
    return shifted & splat(_LOWEST_BITS << target)


@kernel
def planes_across(
    walk: DiagramWalk, columns: tuple[Column, ...], start: int, vector: Any
) -> tuple[Planes, ...]:
    return tuple(tuple(rows_of(c, start + p * TILE, vector) for p in unrolled(walk.planes)) for c in columns)


@kernel
def lay_out(store: TileStore, walk: DiagramWalk, columns: tuple[Column, ...], vector: int) -> None:
    """Write the states of vector -1 to 8 to `scratch`."""
    planes, line = unrolled(walk.planes), store.lookup.scratch[(vector + 1) * _DOWN :]
    if vector < 0:
        west, centre, east = planes_across(walk, columns, 0, -1)
    elif vector > 7:
        west, centre, east = planes_across(walk, columns, 0, 8)
    else:
        west, centre, east = planes_across(walk, columns, 4 * vector, 0)
    lefts = tuple(centre[p] << 1 | west[p] >> 31 for p in planes)
    rights = tuple(centre[p] >> 1 | east[p] << 31 for p in planes)
    for bit in unrolled(-1, 9):
        states = splat(0)
        for plane, bits in enumerate(lefts if bit < 0 else rights if bit > 7 else centre):
            states |= moved_bit(bits, min(max(bit, 0), 7), plane)
        store_lanes(line, (bit + 1) * _ACROSS, states)


@kernel
def list_corners(cells: Ints, filled: int, corners: Ints) -> int:
    """List where the north-west neighbour of each cell in a mask lies, and return their count.

    `filled` has a bit for each word that has any cells.
    """
    words, count = filled, 0
    while words:
        word = lowest_bit(words)
        words &= words - 1
        bits, start, listed = cells[word], (word >> 2) * _DOWN + (word & 3) * 4, corners[count:]
        count += popcount(bits)
        while bits:  # Several at a time, with fewer branches to mispredict. Any too many are overwritten.
            for index in unrolled(_ABREAST):
                column = lowest_bit(bits)
                listed[index] = start + (column & 7) * _ACROSS + (column >> 3)
                bits &= bits - 1
            listed = listed[_ABREAST:]
    return count


@kernel
def follow_diagram(store: TileStore, walk: DiagramWalk, cells: Ints, filled: int) -> None:
    listed = changed_cells(store)[TILE:]
    count = list_corners(cells, filled, listed)
    store_lanes(listed, count, splat(0))  # Working out a cell that is not due does no harm.
    for index in range(0, count, _ABREAST):
        corners = tuple(store.lookup.scratch[listed[index:][cell] :] for cell in unrolled(_ABREAST))
        for cell, state in enumerate(
            next_states(store.lookup, corners, offsets_of(walk.order, _ACROSS, _DOWN))
        ):
            corners[cell][_RESULTS] = state
    store.counters[WORK] -= count // _CELLS_A_TILE_OF_WORK


@kernel
def write_back(store: TileStore, results: Bytes, due: Lanes, target: Ints, flips: Ints) -> Lanes:
    """Put the results of one vector in its planes. Returns the cells that changed."""
    states, changed = tuple(load(results, bit * _ACROSS) for bit in unrolled(8)), splat(0)
    for plane in unrolled(store.planes):
        bits = splat(0)
        for bit in unrolled(8):
            bits |= moved_bit(states[bit], plane, bit)
        old = load(target, plane * TILE)
        flipped = (old ^ bits) & due
        store_lanes(target, plane * TILE, old ^ flipped)
        store_lanes(flips, plane * TILE, flipped)
        changed |= flipped
    return changed


@subroutine
def walk_tile(store: TileStore, walk: DiagramWalk, tile: int, parity: int) -> None:
    header, due, mask = (
        tile_at(store, tile),
        due_cells(store, tile, parity),
        changed_cells(store),
    )
    filled, vectors = 0, 0
    for vector in unrolled(8):
        cells = load(due, 4 * vector) & inside_grid(header, vector)
        store_lanes(due, 4 * vector, cells)
        lanes = lane_signs(equal_lanes(cells, splat(0))) ^ 15
        filled |= lanes << 4 * vector
        vectors |= (lanes != 0) << vector
    columns, remaining = columns_round(store, tile, parity), vectors | vectors << 1 | vectors << 2
    while remaining:
        lay_out(store, walk, columns, lowest_bit(remaining) - 1)
        remaining &= remaining - 1
    follow_diagram(store, walk, due, filled)
    if header[KIND] == EDGE:
        for word in range(0, TILE * store.planes, 4):
            store_lanes(store.scratch, word, splat(0))
    forget_changes(store)
    target, every, remaining = cells_of(store, tile, 1 - parity), splat(0), vectors
    while remaining:
        word = 4 * lowest_bit(remaining)
        remaining &= remaining - 1
        results = store.lookup.scratch[_RESULTS + word * (_DOWN // 4) :]
        changed = write_back(store, results, load(due, word), target[word:], store.scratch[word:])
        store_lanes(due, word, splat(0))
        store_lanes(mask, word, changed)
        every |= changed
    store.counters[WORK] -= store.planes
    if any_bit(every):
        wake(store, tile, 1 - parity, sides_seeing(load(mask, 0), every, load(mask, TILE - 4)))
        if header[KIND] == EDGE:
            mirror(store, tile, 1 - parity)
