"""Putting cells into strips and reading them back. A leaf of 16×16 cells lies in one strip, or in two side by side."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    ZIP16,
    Ints,
    Lanes,
    Long,
    any_bit,
    load,
    lowest_bit,
    narrow,
    popcount_bytes,
    shuffle,
    splat,
    unrolled,
)
from playlife.compiler.language import store as store_lanes
from playlife.engine.tiles.store_kernels import (
    LEAF_ROWS,
    LINKS,
    PARITY,
    POPULATION,
    STRIDE,
    STRIP_HEIGHT,
    STRIP_WIDTH,
    VISITED,
    E,
    TileStore,
    W,
    cells_of,
    find,
    obtain,
    sum_of_bytes,
    tile_at,
)
from playlife.engine.tiles.strip_kernels import (
    MARGIN_BITS,
    OWN_COLUMNS,
    no_changes,
    pass_on,
    wake_vectors,
    with_change,
)

_LEAVES_DOWN = STRIP_HEIGHT // 16
_LOW_HALVES = unrolled(0, 16, 2)


@kernel
def _flip_rows(store: TileStore, strip: int, first_vector: int, flips: tuple[Lanes, ...]) -> None:
    parity, changes = store.counters[PARITY], no_changes()
    cells = cells_of(store, strip, parity)[4 * first_vector :]
    for index, flipped in enumerate(flips):
        store_lanes(cells, 4 * index, load(cells, 4 * index) ^ flipped)
        changes = with_change(changes, flipped, splat(1 << index << first_vector))
    written = (1 << len(flips)) - 1 << first_vector
    pass_on(store, strip, parity, changes, written)
    if store.counters[STRIDE] == 1:
        # An edited generation did not come from the rule, so it cannot be reused two generations on.
        wake_vectors(store, strip, 1 - parity, written)


@subroutine
def flip_strip_leaf(store: TileStore, x: Long, y: Long, leaf: Ints) -> None:
    """Flip the cells that are set in the leaf at (x, y), counted in leaves."""
    rows = tuple(shuffle(load(leaf, part // 2 * 4), splat(0), ZIP16[part % 2]) for part in unrolled(4))
    column, first_vector = narrow(16 * x % STRIP_WIDTH) + MARGIN_BITS, 1 + 4 * narrow(y % _LEAVES_DOWN)
    for east in range(2):
        up, down = column * (1 - east) & 31, (STRIP_WIDTH + MARGIN_BITS - column) * east & 31
        flips = tuple(each >> down << (up + MARGIN_BITS * east & 31) & splat(OWN_COLUMNS) for each in rows)
        if any_bit(flips[0] | flips[1] | flips[2] | flips[3]):
            strip = obtain(store, 16 * x // STRIP_WIDTH + east, y // _LEAVES_DOWN)
            _flip_rows(store, strip, first_vector & 31, flips)


@kernel
def split_strip(store: TileStore, strip: int, leaves: Ints) -> int:
    """Write out the leaves that overlap a strip, except any that starts in another strip. See `split`."""
    links, parity, filled = tile_at(store, strip)[LINKS:], store.counters[PARITY], 0
    overhang = narrow(store.places[2 * strip]) * STRIP_WIDTH & 15
    for column in range((overhang != 0) & (links[W] != 0), overhang + STRIP_WIDTH + 15 >> 4):
        west, east, start = strip, links[E], 16 * column - overhang
        if start < 0:
            west, east, start = 0, strip, start + STRIP_WIDTH
        visited = tile_at(store, west)[VISITED] | tile_at(store, east)[VISITED]
        for row in range(_LEAVES_DOWN):
            if visited >> 4 * row + 1 & 15:
                left, right = tuple(cells_of(store, each, parity)[16 * row + 4 :] for each in (west, east))
                rows = tuple(
                    load(left, word) >> (MARGIN_BITS + start & 31)
                    | load(right, word) >> MARGIN_BITS << (STRIP_WIDTH - start & 31)
                    for word in unrolled(0, 16, 4)
                )
                upper, lower = shuffle(rows[0], rows[1], _LOW_HALVES), shuffle(rows[2], rows[3], _LOW_HALVES)
                index = column * LEAF_ROWS + row & 31
                store_lanes(leaves[8 * index :], 0, upper)
                store_lanes(leaves[8 * index :], 4, lower)
                filled |= any_bit(upper | lower) << index
    return filled


@kernel
def cells_within(store: TileStore, strip: int, vectors: int, columns: int) -> int:
    """The population of the given vectors and columns. The columns are bits of a word, margins included."""
    cells, counts = cells_of(store, strip, store.counters[PARITY]), splat(0)
    remaining = vectors & tile_at(store, strip)[VISITED]
    while remaining:
        counts += popcount_bytes(load(cells, 4 * lowest_bit(remaining)) & splat(columns))
        remaining &= remaining - 1
    return sum_of_bytes(counts)


@kernel
def strip_population(store: TileStore, strip: int) -> int:
    header, parity = tile_at(store, strip), store.counters[PARITY]
    if header[POPULATION + parity] < 0:
        header[POPULATION + parity] = cells_within(store, strip, -1, -1)
    return header[POPULATION + parity]


@kernel
def strip_state(store: TileStore, x: Long, y: Long) -> int:
    cells = cells_of(store, find(store, x // STRIP_WIDTH, y // STRIP_HEIGHT), store.counters[PARITY])
    return cells[4 + narrow(y % STRIP_HEIGHT)] >> MARGIN_BITS + narrow(x % STRIP_WIDTH) & 1
