"""Kernels that run soups one after another, each until it has settled and its objects can be counted."""

from typing import NamedTuple

from playlife.analysis.soups.cluster_kernels import Ash
from playlife.analysis.soups.shape_kernels import MEETING, NEW, SETTLED, UNDECIDED, Shapes, examine
from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Ints,
    lane,
    load,
    popcount_bytes,
    splat,
    sum_byte_pairs,
    sum_short_pairs,
    unrolled,
    widen,
)
from playlife.compiler.language import store as store_lanes
from playlife.engine.tiles.step_kernels import step
from playlife.engine.tiles.store_kernels import (
    CURSOR,
    FIRST_FREE,
    HEADER,
    LENGTH,
    PARITY,
    RESERVE,
    SPARE,
    TILE,
    WORK,
    TileStore,
    bucket_of,
    cells_of,
    obtain,
    set_free,
    tile_at,
    word_of,
)
from playlife.engine.tiles.wake_kernels import wake
from playlife.rules.gates import Circuit

INTERVAL = 12
"""Generations from one count of the population to the next. Nearly all ash repeats in this time."""
MOST_SAMPLES = 4000
MOST_POPULATION = 20_000
LAGS = 16
"""A period is looked for up to so many samples."""

# The fields of `state`. SOUP is the soup's index in the batch. SAMPLE is its latest population sample, or -1
# before it starts. STEADY_FROM is the sample from which its population repeats, DUE the sample at which to
# examine it next, and RETRIES the number of examinations that were undecided.
SOUP, SAMPLE, STEADY_FROM, DUE, RETRIES, STATE_WORDS = range(6)

# Why the kernel has stopped, besides a NEW shape.
FINISHED, UNPROVED, EXPLODED, CUT_OFF = range(-4, 0)

_ALL_SIDES = 0xFF
_MOST_RETRIES = 8
_ENDLESS_WORK = 2**30


class Batch(NamedTuple):
    """The soups of one kernel call, and the progress through them."""

    soups: Ints
    """32 rows for each."""
    lifespans: Ints
    state: Ints
    populations: Ints
    repeats: Ints
    """For each lag, how many samples in a row have equalled the one that long before."""


@kernel
def load_soup(store: TileStore, rows: Ints) -> None:
    """Clear the tiles and load a soup. Freeing the last tile first keeps all tiles in use below FIRST_FREE."""
    counters = store.counters
    for used in range(counters[FIRST_FREE] - 1, 0, -1):
        store.buckets[bucket_of(store, store.places[2 * used], store.places[2 * used + 1])] = 0
        for word in unrolled(0, HEADER + 2 * TILE, 4):
            store_lanes(tile_at(store, used), word, splat(0))
        set_free(store, used)
    counters[LENGTH], counters[LENGTH + 1], counters[CURSOR], counters[PARITY] = 0, 0, 0, 0
    tile = obtain(store, widen(0), widen(0))
    for row in range(TILE):
        cells_of(store, tile, 0)[word_of(row)] = rows[row]
    for parity in range(2):
        wake(store, tile, parity, _ALL_SIDES)


@kernel
def population(store: TileStore) -> int:
    sums = splat(0)
    for tile in range(1, store.counters[FIRST_FREE]):
        cells, counts = cells_of(store, tile, 0), splat(0)
        for word in unrolled(0, TILE, 4):
            counts += popcount_bytes(load(cells, word))
        sums += sum_short_pairs(sum_byte_pairs(counts))
    return lane(sums, 0) + lane(sums, 1) + lane(sums, 2) + lane(sums, 3)


@subroutine
def take_sample(store: TileStore, circuits: tuple[Circuit, ...], batch: Batch) -> bool:
    """Run for INTERVAL generations and record the population. Returns whether it now seems periodic."""
    store.counters[WORK] = _ENDLESS_WORK
    if step(store, circuits, INTERVAL) < INTERVAL and store.counters[SPARE] >= RESERVE:
        store.counters[PARITY] = 0  # Every tile is stable, so the rest of the interval changes nothing.
    sample = batch.state[SAMPLE] + 1
    batch.state[SAMPLE], batch.populations[sample] = sample, population(store)
    steady_from = sample
    for lag in range(1, min(sample, LAGS) + 1):
        same = batch.populations[sample] == batch.populations[sample - lag]
        batch.repeats[lag] = (batch.repeats[lag] + 1) * same
        if batch.repeats[lag] > 2 * lag:
            steady_from = min(steady_from, sample - batch.repeats[lag] - lag + 1)
    batch.state[STEADY_FROM] = steady_from
    return steady_from < sample


@kernel
def settle(store: TileStore, circuits: tuple[Circuit, ...], ash: Ash, shapes: Shapes, batch: Batch) -> int:
    """Continue the current soup. Returns SETTLED, or another reason to stop."""
    state = batch.state
    while state[SAMPLE] < MOST_SAMPLES and store.counters[SPARE] >= RESERVE:
        if state[STEADY_FROM] < state[SAMPLE] and state[DUE] <= state[SAMPLE]:
            verdict = examine(store, ash, shapes, state[SOUP])
            if verdict == SETTLED or verdict >= NEW:
                return verdict
            # A spaceship may take long to arrive, so wait longer between examinations.
            wait = (state[SAMPLE] - state[STEADY_FROM]) // 4 if verdict == MEETING else 0
            state[DUE] = state[SAMPLE] + 1 + wait
            state[RETRIES] += verdict == UNDECIDED
            if state[RETRIES] == _MOST_RETRIES:
                state[RETRIES] = 0
                return UNPROVED
        if batch.populations[state[SAMPLE]] > MOST_POPULATION:
            return EXPLODED
        if not take_sample(store, circuits, batch):
            state[RETRIES], state[DUE] = 0, 0
    return CUT_OFF


@kernel
def search(
    store: TileStore, circuits: tuple[Circuit, ...], ash: Ash, shapes: Shapes, batch: Batch, count: int
) -> int:
    """Run and count soups until the batch is finished or one needs Python. Returns the reason for stopping."""
    state = batch.state
    while state[SOUP] < count:
        if state[SAMPLE] < 0:
            load_soup(store, batch.soups[state[SOUP] * TILE :])
            state[SAMPLE], state[STEADY_FROM], state[DUE], state[RETRIES] = 0, 0, 0, 0
            batch.populations[0] = population(store)
            for lag in range(LAGS + 1):
                batch.repeats[lag] = 0
        outcome = settle(store, circuits, ash, shapes, batch)
        if outcome != SETTLED:
            return outcome
        batch.lifespans[state[SOUP]] = state[STEADY_FROM] * INTERVAL
        state[SOUP], state[SAMPLE] = state[SOUP] + 1, -1
    return FINISHED
