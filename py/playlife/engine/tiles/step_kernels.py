"""Stepping the tiles that are awake, 128 cells an instruction."""

from typing import Any

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    any_bit,
    load,
    splat,
    unrolled,
)
from playlife.compiler.language import store as store_lanes
from playlife.engine.tiles.edit_kernels import mirror, restart_generation
from playlife.engine.tiles.plain_kernels import is_plain
from playlife.engine.tiles.row_kernels import columns_round, inside_grid, sides_seeing, summary
from playlife.engine.tiles.store_kernels import (
    CAPACITY,
    CURSOR,
    EDGE,
    FREE,
    INNER,
    KIND,
    LENGTH,
    PARITY,
    QUEUED,
    RESERVE,
    SPARE,
    STEPS,
    STRIDE,
    TILE,
    VISITED,
    WORK,
    TileStore,
    cells_of,
    tile_at,
)
from playlife.engine.tiles.strip_kernels import step_strip, wake_vectors
from playlife.engine.tiles.wake_kernels import wake
from playlife.engine.tiles.walk_kernels import walk_tile
from playlife.rules.gates import Circuit, MostlyPlain

_TILES_A_CALL = 256


@kernel
def step_tile(store: TileStore, circuit: Circuit, tile: int, parity: int, at_edge: Any) -> None:
    header = tile_at(store, tile)
    columns = columns_round(store, tile, parity)
    target = cells_of(store, tile, 1 - parity)
    above, row = summary(circuit, columns, -1), summary(circuit, columns, 0)
    changes, first, last = splat(0), splat(0), splat(0)
    for vector in unrolled(8):
        below = summary(circuit, columns, vector + 1)
        for plane, cells in enumerate(circuit.combine(above, row, below)):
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
        wake(store, tile, 1 - parity, sides_seeing(first, changes, last))
        if at_edge:
            mirror(store, tile, 1 - parity)


@kernel
def step_inner_tile(store: TileStore, circuit: Circuit, tile: int, parity: int) -> None:
    if isinstance(circuit, MostlyPlain) and is_plain(store, circuit, tile, parity):
        step_tile(store, circuit.plain, tile, parity, False)
    else:
        step_tile(store, circuit, tile, parity, False)


@subroutine
def step_edge_tile(store: TileStore, circuit: Circuit, tile: int, parity: int) -> None:
    step_tile(store, circuit, tile, parity, True)


@subroutine
def step_queue(store: TileStore, circuit: Circuit, stride: Any, parity: int, start: int, stop: int) -> int:
    """Step part of a queue. Returns how far it got before tiles ran short."""
    for index in range(start, stop):
        if store.counters[SPARE] < RESERVE:
            return index
        tile = store.queues[2 * index + parity]
        header = tile_at(store, tile)
        due, header[QUEUED + parity] = header[QUEUED + parity], 0
        if store.strips:
            step_strip(store, circuit, tile, parity, due, stride)
        elif store.walks:
            walk_tile(store, circuit, tile, parity)
        elif header[KIND] == INNER:
            step_inner_tile(store, circuit, tile, parity)
        elif header[KIND] == EDGE:
            step_edge_tile(store, circuit, tile, parity)
    return stop


@kernel
def change_stride(store: TileStore, stride: int) -> None:
    """The strips' earlier generation is then of no use, so wake all of them until it is replaced."""
    restart_generation(store)
    parity = store.counters[PARITY]
    for strip in range(1, store.counters[CAPACITY]):
        header = tile_at(store, strip)
        if header[KIND] != FREE:
            wake_vectors(store, strip, parity, header[VISITED])
            if stride == 1:
                wake_vectors(store, strip, 1 - parity, header[QUEUED + parity])
    store.counters[STRIDE] = stride


@kernel
def step(store: TileStore, circuits: tuple[Circuit, ...], stride: Any, generations: int) -> int:
    """Run until `counters[WORK]` tiles are stepped, tiles run short or all sleep. Returns the generations done."""
    counters = store.counters
    if store.strips and counters[STRIDE] != stride:
        change_stride(store, stride)
    done = 0
    while done + stride <= generations and counters[WORK] > 0 and counters[LENGTH] | counters[LENGTH + 1]:
        parity, start = counters[PARITY], counters[CURSOR]
        # Short calls let a browser swap in optimised code early: it cannot in the middle of one.
        stop = min(counters[LENGTH + parity], start + _TILES_A_CALL)
        if len(circuits) > 1 and parity:
            counters[CURSOR] = step_queue(store, circuits[-1], stride, parity, start, stop)
        else:
            counters[CURSOR] = step_queue(store, circuits[0], stride, parity, start, stop)
        counters[WORK] -= stop - start
        if counters[CURSOR] < stop:
            break
        if stop == counters[LENGTH + parity]:
            counters[LENGTH + parity], counters[CURSOR], counters[PARITY] = 0, 0, 1 - parity
            counters[STEPS] += stride
            done += stride
    return done
