"""Runs a soup on the engine's strips, two generations at a time. All the strips in use lie below FIRST_FREE."""

from playlife.compiler import kernel
from playlife.compiler.language import Ints, load, shuffle, splat, unrolled, widen
from playlife.compiler.language import store as store_lanes
from playlife.engine.tiles.step_kernels import step
from playlife.engine.tiles.store_kernels import (
    CURSOR,
    FIRST_FREE,
    LENGTH,
    PARITY,
    TILE,
    WORK,
    TileStore,
    bucket_of,
    set_free,
    tile_at,
    tile_words,
)
from playlife.engine.tiles.strip_kernels import OWN_COLUMNS, cells_across, stepped_rows, wide_rows
from playlife.engine.tiles.strip_leaf_kernels import flip_strip_leaf, strip_population
from playlife.rules.gates import Bits, Circuit

# The leaf at the soup's corner. It puts the soup near the middle of a strip.
SOUP_X, SOUP_Y = 0, 2

_LOW_HALVES, _HIGH_HALVES = unrolled(0, 16, 2), unrolled(1, 16, 2)


@kernel
def run_soup(store: TileStore, circuit: Circuit, generations: int) -> None:
    """Run an even number of generations, or until strips run short. An isotropic rule is its own transpose."""
    store.counters[WORK] = 0x7FFFFFFF
    step(store, (circuit,), 2, generations)


@kernel
def previous_rows(store: TileStore, circuit: Circuit, strip: int, first: int) -> Bits:
    """Four rows as they were one generation ago, which is worked out from the generation before that."""
    across = cells_across(store, strip, 1 - store.counters[PARITY])
    upper, lower = wide_rows(across, first - 2, 0), wide_rows(across, first - 2, 4)
    return splat(OWN_COLUMNS) & stepped_rows(circuit, upper, lower, 2)


@kernel
def load_soup(store: TileStore, rows: Ints) -> None:
    """Clear the strips and load a soup. Freeing the last strip first keeps the free ones in order."""
    counters = store.counters
    for used in range(counters[FIRST_FREE] - 1, 0, -1):
        store.buckets[bucket_of(store, store.places[2 * used], store.places[2 * used + 1])] = 0
        for word in range(0, tile_words(store.planes, store.walks, store.strips), 4):
            store_lanes(tile_at(store, used), word, splat(0))
        set_free(store, used)
    counters[LENGTH], counters[LENGTH + 1], counters[PARITY], counters[CURSOR] = 0, 0, 0, 0
    for top in range(0, TILE, 16):
        for x, halves in enumerate((_LOW_HALVES, _HIGH_HALVES)):
            for row in (0, 8):
                leaf_rows = shuffle(load(rows[top:], row), load(rows[top:], row + 4), halves)
                store_lanes(store.scratch, row // 2, leaf_rows)
            flip_strip_leaf(store, widen(SOUP_X + x), widen(SOUP_Y + top // 16), store.scratch)


@kernel
def population(store: TileStore) -> int:
    total = 0
    for strip in range(1, store.counters[FIRST_FREE]):
        total += strip_population(store, strip)
    return total
