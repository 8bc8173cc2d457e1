"""Changing cells in the tile store, and keeping the ghost cells around a bounded grid in step with them.

A joined edge is a ring of ghost cells just outside the grid, each a copy of a cell inside. When a cell flips,
its ghosts flip, so a quiet edge costs nothing and every shape of grid is the same few lines.
"""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Ints, Longs, lowest_bit, narrow, widen
from playlife.engine.tile_store_kernels import (
    CURSOR,
    EDGE,
    KIND,
    PARITY,
    QUEUED,
    RESERVE,
    SEAMS,
    SPARE,
    TILE,
    TILE_BITS,
    Store,
    bits_between,
    cells_of,
    obtain,
    sides_touched,
    tile_at,
    wake,
    word_of,
)

GRID_WORDS, SEAM_WORDS = 4, 10


@subroutine
def flip_ghosts(store: Store, tile: int, parity: int, seam: Longs, columns: int, rows: int) -> None:
    """Flip the ghosts of those changed cells (in `scratch`) that lie in the given columns and rows."""
    left, top = store.places[2 * tile] << TILE_BITS, store.places[2 * tile + 1] << TILE_BITS
    target, target_x, target_y, sides = 0, widen(0), widen(0), 0
    for plane in range(store.planes):
        remaining = rows
        while remaining:
            row = lowest_bit(remaining)
            remaining &= remaining - 1
            changed = store.scratch[plane * TILE + word_of(row)] & columns
            while changed:
                x, y = left + lowest_bit(changed), top + row
                changed &= changed - 1
                ghost_x, ghost_y = seam[4] * x + seam[5] * y + seam[6], seam[7] * x + seam[8] * y + seam[9]
                if not target or ghost_x >> TILE_BITS != target_x or ghost_y >> TILE_BITS != target_y:
                    if target:
                        wake(store, target, parity, sides)
                    target_x, target_y, sides = ghost_x >> TILE_BITS, ghost_y >> TILE_BITS, 0
                    target = obtain(store, target_x, target_y)
                bit, line = 1 << narrow(ghost_x), narrow(ghost_y) & TILE - 1
                cells_of(store, target, parity)[plane * TILE + word_of(line)] ^= bit
                sides |= sides_touched(bit & -(line == 0), bit, bit & -(line == TILE - 1))
    if target:
        wake(store, target, parity, sides)


@kernel
def mirror(store: Store, tile: int, parity: int) -> None:
    """Pass the changes of an edge tile, left in `scratch`, on to their ghosts."""
    left, top = store.places[2 * tile] << TILE_BITS, store.places[2 * tile + 1] << TILE_BITS
    for index in range(store.counters[SEAMS]):
        seam = store.grid[GRID_WORDS + index * SEAM_WORDS :]
        if seam[0] < left + TILE and seam[2] > left and seam[1] < top + TILE and seam[3] > top:
            columns, rows = (
                bits_between(seam[0] - left, seam[2] - left),
                bits_between(seam[1] - top, seam[3] - top),
            )
            flip_ghosts(store, tile, parity, seam, columns, rows)


@kernel
def restart_generation(store: Store) -> None:
    """Tiles already stepped in an unfinished generation must see an edit too. Stepping twice does no harm."""
    parity = store.counters[PARITY]
    for index in range(store.counters[CURSOR]):
        tile_at(store, store.queues[2 * index + parity])[QUEUED + parity] = 1
    store.counters[CURSOR] = 0


@kernel
def flip_leaves(store: Store, places: Longs, ids: Ints, leaves: Ints, start: int, stop: int) -> int:
    """Flip the cells set in leaves of 16×16. Gives how far it got before tiles ran short."""
    restart_generation(store)
    parity = store.counters[PARITY]
    for index in range(start, stop):
        if store.counters[SPARE] < RESERVE:
            return index
        x, y = places[2 * index], places[2 * index + 1]
        tile = obtain(store, x >> 1, y >> 1)
        cells, leaf = cells_of(store, tile, parity), leaves[ids[index] * 8 * store.planes :]
        first_column, first_row = (narrow(x) & 1) << 4, (narrow(y) & 1) << 4
        top, columns, bottom = 0, 0, 0
        for plane in range(store.planes):
            for row in range(TILE):
                line = row - first_row
                flipped = 0
                if 0 <= line < 16:
                    flipped = (leaf[plane * 8 + (line >> 1)] >> (line << 4) & 0xFFFF) << first_column
                store.scratch[plane * TILE + word_of(row)] = flipped
                cells[plane * TILE + word_of(row)] ^= flipped
                columns |= flipped
            top |= store.scratch[plane * TILE]
            bottom |= store.scratch[plane * TILE + TILE - 1]
        wake(store, tile, parity, sides_touched(top, columns, bottom))
        # An edited generation did not come from the rule, so it cannot be reused two generations on.
        wake(store, tile, 1 - parity, 0)
        if tile_at(store, tile)[KIND] == EDGE:
            mirror(store, tile, parity)
    return stop
