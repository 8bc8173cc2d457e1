"""Stepping the tiles that are awake, 128 cells an instruction."""

from typing import Any

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Ints,
    Lanes,
    any_bit,
    lane,
    lane_signs,
    load,
    shuffle,
    splat,
    unrolled,
)
from playlife.compiler.language import store as store_lanes
from playlife.engine.rule_kernels import next_state
from playlife.engine.tiles.edit_kernels import inside, mirror
from playlife.engine.tiles.store_kernels import (
    COLUMNS,
    CURSOR,
    EDGE,
    INNER,
    KIND,
    LENGTH,
    LINKS,
    PARITY,
    QUEUED,
    RESERVE,
    ROWS,
    SPARE,
    STEPS,
    TILE,
    WORK,
    TileStore,
    cells_of,
    sides_touched,
    tile_at,
    wake,
)
from playlife.rules.gates import Circuit, Planes

_TILES_A_CALL = 256
_LAST_VECTOR = TILE - 4  # Its first word.

Column = tuple[Ints, Ints, Ints]
"""The cells of three tiles, from north to south."""


@kernel
def rows_of(column: Column, start: int, vector: Any) -> Lanes:
    """Vector -1 to 8 of a tile. The first and the last borrow a row from the tiles above and below."""
    north, middle, south = column
    if vector < 0:
        return shuffle(load(north, start + _LAST_VECTOR), load(middle, start + _LAST_VECTOR), (3, 4, 5, 6))
    if vector > 7:
        return shuffle(load(middle, start), load(south, start), (1, 2, 3, 4))
    return load(middle, start + 4 * vector)


@kernel
def summary(circuit: Circuit, columns: tuple[Column, ...], vector: Any) -> Planes:
    planes = unrolled(circuit.planes)
    west, centre, east = tuple(tuple(rows_of(c, p * TILE, vector) for p in planes) for c in columns)
    lefts = tuple(centre[p] << 1 | west[p] >> 31 for p in planes)
    rights = tuple(centre[p] >> 1 | east[p] << 31 for p in planes)
    return circuit.summarise(lefts, centre, rights)


@kernel
def inside_grid(header: Ints, vector: int) -> Lanes:
    return inside(header[COLUMNS], header[ROWS], vector)


@kernel
def step_tile(store: TileStore, circuit: Circuit, tile: int, parity: int, at_edge: Any) -> None:
    header = tile_at(store, tile)
    nw, n, ne, w, e, sw, s, se = tuple(cells_of(store, header[LINKS + side], parity) for side in unrolled(8))
    columns = (nw, w, sw), (n, cells_of(store, tile, parity), s), (ne, e, se)
    target = cells_of(store, tile, 1 - parity)
    above, row = summary(circuit, columns, -1), summary(circuit, columns, 0)
    changes, first, last = splat(0), splat(0), splat(0)
    for vector in unrolled(8):
        below = summary(circuit, columns, vector + 1)
        for plane, cells in enumerate(next_state(circuit, store.lookup, above, row, below)):
            word = plane * TILE + 4 * vector
            old = load(target, word)
            flipped = (old ^ cells) & inside_grid(header, vector) if at_edge else old ^ cells
            store_lanes(target, word, old ^ flipped if at_edge else cells)
            if at_edge:
                store_lanes(store.scratch, word, flipped)
            changes |= flipped
            if vector == 0:
                first |= flipped
            if vector == 7:
                last |= flipped
        above, row = row, below
    if any_bit(changes):
        outer_columns = (lane_signs(changes << 31) != 0) | (lane_signs(changes) != 0) << 31
        wake(store, tile, 1 - parity, sides_touched(lane(first, 0), outer_columns, lane(last, 3)))
        if at_edge:
            mirror(store, tile, 1 - parity)


@subroutine
def step_edge_tile(store: TileStore, circuit: Circuit, tile: int, parity: int) -> None:
    step_tile(store, circuit, tile, parity, True)


@subroutine
def step_queue(store: TileStore, circuit: Circuit, parity: int, start: int, stop: int) -> int:
    """Step part of a queue. Gives how far it got before tiles ran short."""
    for index in range(start, stop):
        if store.counters[SPARE] < RESERVE:
            return index
        tile = store.queues[2 * index + parity]
        header = tile_at(store, tile)
        header[QUEUED + parity] = 0
        if header[KIND] == INNER:
            step_tile(store, circuit, tile, parity, False)
        elif header[KIND] == EDGE:
            step_edge_tile(store, circuit, tile, parity)
    return stop


@kernel
def step(store: TileStore, circuits: tuple[Circuit, ...], generations: int) -> int:
    """Run until `counters[WORK]` tiles are stepped, tiles run short or all sleep. Gives the generations done."""
    counters = store.counters
    done = 0
    while done < generations and counters[WORK] > 0 and counters[LENGTH] | counters[LENGTH + 1]:
        parity, start = counters[PARITY], counters[CURSOR]
        # Short calls let a browser swap in optimised code early: it cannot in the middle of one.
        stop = min(counters[LENGTH + parity], start + _TILES_A_CALL)
        if len(circuits) > 1 and parity:
            counters[CURSOR] = step_queue(store, circuits[-1], parity, start, stop)
        else:
            counters[CURSOR] = step_queue(store, circuits[0], parity, start, stop)
        counters[WORK] -= stop - start
        if counters[CURSOR] < stop:
            break
        if stop == counters[LENGTH + parity]:
            counters[LENGTH + parity], counters[CURSOR], counters[PARITY] = 0, 0, 1 - parity
            counters[STEPS] += 1
            done += 1
    return done
