"""Queues the tiles that a change can affect. Under a diagram, it marks the individual cells too."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Ints,
    Lanes,
    lane,
    load,
    lowest_bit,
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
    QUEUED,
    SE,
    SW,
    TILE,
    E,
    N,
    S,
    TileStore,
    W,
    beside,
    due_cells,
    obtain,
    tile_at,
)


@kernel
def changed_cells(store: TileStore) -> Ints:
    """Under a diagram, the mask of a tile's cells that have changed, which `wake` reads."""
    return store.scratch[store.planes * TILE :]


@kernel
def forget_changes(store: TileStore) -> None:
    for word in unrolled(0, TILE * store.walks, 4):
        store_lanes(changed_cells(store), word, splat(0))


@kernel
def add_to(mask: Ints, vector: int, cells: Lanes) -> None:
    store_lanes(mask, 4 * vector, load(mask, 4 * vector) | cells)


@subroutine
def make_due(store: TileStore, tile: int, parity: int, sides: int) -> None:
    """Mark each of `changed_cells` and its neighbours, in this tile and in those on the given sides."""
    changed, none = tuple(load(changed_cells(store), 4 * vector) for vector in unrolled(8)), splat(0)
    rows = (shuffle(none, changed[7], (3, 4, 5, 6)), *changed, shuffle(changed[0], none, (1, 2, 3, 4)))
    links = tile_at(store, tile)[LINKS:]
    # Tile 0 takes the marks meant for sides that see nothing, which saves branches.
    nw, n, ne, w, e, sw, s, se = tuple(
        due_cells(store, links[side] * (sides >> side & 1), parity) for side in (NW, N, NE, W, E, SW, S, SE)
    )
    own = due_cells(store, tile, parity)
    for vector in unrolled(8):
        tall = rows[vector] | rows[vector + 1] | rows[vector + 2]
        add_to(own, vector, tall | tall << 1 | tall >> 1)
        add_to(w, vector, tall << 31)
        add_to(e, vector, tall >> 31)
    for west, middle, east, word, bits in (
        (nw, n, ne, TILE - 1, lane(changed[0], 0)),
        (sw, s, se, 0, lane(changed[7], 3)),
    ):
        west[word] |= bits << 31
        middle[word] |= bits | bits << 1 | bits >> 1
        east[word] |= bits >> 31 & 1


@subroutine
def make_neighbours(store: TileStore, tile: int, sides: int) -> None:
    for side in range(8):
        if sides >> side & 1:
            obtain(store, *beside(store, store.places[2 * tile], store.places[2 * tile + 1], side))


@kernel
def enqueue(store: TileStore, tile: int, parity: int, length: int) -> int:
    """Queue a tile unless it is queued, with no branch to mispredict. Returns the queue's new length."""
    flag = tile_at(store, tile)[QUEUED + parity :]
    store.queues[2 * length + parity] = tile
    was_queued = flag[0]
    flag[0] = 1
    return length + 1 - was_queued


@kernel
def wake(store: TileStore, tile: int, parity: int, sides: int) -> None:
    """Queue a tile whose cells of that parity changed, and its neighbours on the given sides."""
    header = tile_at(store, tile)
    if sides & header[MISSING]:
        make_neighbours(store, tile, sides & header[MISSING])
    length = enqueue(store, tile, parity, store.counters[LENGTH + parity])
    remaining = sides
    while remaining:
        length = enqueue(store, header[LINKS + lowest_bit(remaining)], parity, length)
        remaining &= remaining - 1
    store.counters[LENGTH + parity] = length
    if store.walks:
        make_due(store, tile, parity, sides)


@kernel
def sides_touched(top: int, columns: int, bottom: int) -> int:
    """The sides that see a change, from the changed bits of the top row, of any row and of the bottom row."""
    north = (top & 1) << NW | (top != 0) << N | shift_right(top, 31) << NE
    south = (bottom & 1) << SW | (bottom != 0) << S | shift_right(bottom, 31) << SE
    return north | (columns & 1) << W | shift_right(columns, 31) << E | south
