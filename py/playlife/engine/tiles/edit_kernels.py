"""Changing cells in the tile store, and keeping the ghost cells around a bounded grid in step with them.

A joined edge is a ring of ghost cells just outside the grid, each a copy of a cell inside. When a cell flips,
its ghosts flip, so a quiet edge costs nothing and every shape of grid is the same few lines.
"""

from playlife.compiler import kernel
from playlife.compiler.language import (
    Ints,
    Lanes,
    Long,
    Longs,
    constant_lanes,
    equal_lanes,
    lane_signs,
    load,
    lowest_bit,
    narrow,
    splat,
    unrolled,
    widen,
)
from playlife.compiler.language import store as store_lanes
from playlife.engine.tiles.store_kernels import (
    ACROSS,
    BOTTOM,
    CURSOR,
    DOWN,
    EDGE,
    GRID_WORDS,
    KIND,
    LEFT,
    ON_SEAMS,
    PARITY,
    QUEUED,
    RESERVE,
    RIGHT,
    SEAM_WORDS,
    SPARE,
    TILE,
    TILE_BITS,
    TOP,
    VISITED,
    TileStore,
    bits_between,
    cells_of,
    find,
    obtain,
    tile_at,
    word_of,
)
from playlife.engine.tiles.strip_leaf_kernels import flip_strip_leaf
from playlife.engine.tiles.wake_kernels import changed_cells, forget_changes, sides_touched, wake


@kernel
def inside(columns: int, rows: int, vector: int) -> Lanes:
    """The cells of one of a tile's vectors that lie in the given columns and rows."""
    lanes = constant_lanes(1, 1 << 8, 1 << 16, 1 << 24)
    return equal_lanes(splat(rows) >> vector & lanes, lanes) & splat(columns)


@kernel
def flip_ghosts(store: TileStore, left: Long, top: Long, parity: int, seam: Longs, plane: int) -> None:
    """Flip the ghosts of those changed cells of a tile that lie along one seam."""
    columns = bits_between(seam[LEFT] - left, seam[RIGHT] - left)
    rows = bits_between(seam[TOP] - top, seam[BOTTOM] - top)
    changes, unchanged = store.scratch[plane * TILE :], 0
    for vector in unrolled(8):
        unchanged |= (
            lane_signs(equal_lanes(load(changes, 4 * vector) & inside(columns, rows, vector), splat(0)))
            << 4 * vector
        )
    words, changed, row = ~unchanged, 0, 0
    # The tile that ghosts are being flipped in, and the bits flipped in its first row, in any row and in its last.
    target, target_x, target_y = 0, widen(0), widen(0)
    first, every, last = 0, 0, 0
    while words | changed:
        if not changed:
            word = lowest_bit(words)
            words &= words - 1
            changed = changes[word] & columns
            row = (word & 3) << 3 | word >> 2  # The inverse of `word_of`.
        x, y = left + lowest_bit(changed), top + row
        changed &= changed - 1
        ghost_x = seam[ACROSS] * x + seam[ACROSS + 1] * y + seam[ACROSS + 2]
        ghost_y = seam[DOWN] * x + seam[DOWN + 1] * y + seam[DOWN + 2]
        if (ghost_x >> TILE_BITS ^ target_x | ghost_y >> TILE_BITS ^ target_y) or not target:
            if target:
                wake(store, target, parity, sides_touched(first, every, last))
            target_x, target_y = ghost_x >> TILE_BITS, ghost_y >> TILE_BITS
            first, every, last = 0, 0, 0
            forget_changes(store)
            target = find(store, target_x, target_y) or obtain(store, target_x, target_y)
        bit, line = 1 << (narrow(ghost_x) & TILE - 1), narrow(ghost_y) & TILE - 1
        cells_of(store, target, parity)[plane * TILE + word_of(line)] ^= bit
        if store.walks:
            changed_cells(store)[word_of(line)] |= bit
        first |= bit & -(line == 0)
        every |= bit
        last |= bit & -(line == TILE - 1)
    if target:
        wake(store, target, parity, sides_touched(first, every, last))


@kernel
def mirror(store: TileStore, tile: int, parity: int) -> None:
    """Pass the changes of an edge tile, left in `scratch`, on to their ghosts."""
    left, top = store.places[2 * tile] << TILE_BITS, store.places[2 * tile + 1] << TILE_BITS
    remaining = tile_at(store, tile)[ON_SEAMS]
    while remaining:
        seam = store.grid[GRID_WORDS + lowest_bit(remaining) * SEAM_WORDS :]
        remaining &= remaining - 1
        for plane in range(store.planes):
            flip_ghosts(store, left, top, parity, seam, plane)


@kernel
def restart_generation(store: TileStore) -> None:
    """Tiles already stepped in an unfinished generation must see an edit too. Stepping twice does no harm."""
    parity = store.counters[PARITY]
    for index in range(store.counters[CURSOR]):
        header = tile_at(store, store.queues[2 * index + parity])
        header[QUEUED + parity] = header[VISITED] if store.strips else 1
    store.counters[CURSOR] = 0


@kernel
def flip_leaf(store: TileStore, x: Long, y: Long, leaf: Ints) -> None:
    """Flip the cells that are set in the leaf at (x, y), counted in leaves."""
    tile, parity = obtain(store, x >> 1, y >> 1), store.counters[PARITY]
    cells = cells_of(store, tile, parity)
    first_column, first_row = (narrow(x) & 1) << 4, (narrow(y) & 1) << 4
    for word in range(0, TILE * (store.planes + store.walks), 4):
        store_lanes(store.scratch, word, splat(0))
    top, columns, bottom = 0, 0, 0
    for plane in range(store.planes):
        for line in unrolled(16):
            flipped = (leaf[plane * 8 + line // 2] >> line % 2 * 16 & 0xFFFF) << first_column
            word = plane * TILE + word_of(line) + (first_row >> 3)
            store.scratch[word] = flipped
            cells[word] ^= flipped
            columns |= flipped
            if store.walks:
                changed_cells(store)[word - plane * TILE] |= flipped
        top |= store.scratch[plane * TILE]
        bottom |= store.scratch[plane * TILE + TILE - 1]
    wake(store, tile, parity, sides_touched(top, columns, bottom))
    # An edited generation did not come from the rule, so it cannot be reused two generations on.
    wake(store, tile, 1 - parity, 0)
    if tile_at(store, tile)[KIND] == EDGE:
        mirror(store, tile, parity)


@kernel
def flip_leaves(store: TileStore, places: Longs, ids: Ints, leaves: Ints, start: int, stop: int) -> int:
    """Flip the cells set in leaves of 16×16. Returns how far it got before tiles ran short."""
    restart_generation(store)
    flip = flip_strip_leaf if store.strips else flip_leaf
    for index in range(start, stop):
        if store.counters[SPARE] < RESERVE:
            return index
        flip(store, places[2 * index], places[2 * index + 1], leaves[ids[index] * 8 * store.planes :])
    return stop
