"""Kernels that run soups one after another, each until it has settled and its objects can be counted."""

from typing import NamedTuple

from playlife.analysis.soups.cluster_kernels import Ash
from playlife.analysis.soups.shape_kernels import MEETING, NEW, SETTLED, UNDECIDED, Shapes, examine
from playlife.analysis.soups.strip_kernels import load_soup, population, run_soup
from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Ints
from playlife.engine.tiles.store_kernels import RESERVE, SPARE, TILE, TileStore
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

_MOST_RETRIES = 8


class Batch(NamedTuple):
    """The soups of one kernel call, and the progress through them."""

    soups: Ints
    """32 rows for each."""
    lifespans: Ints
    state: Ints
    populations: Ints
    repeats: Ints
    """For each lag, how many samples in a row have equalled the one that long before."""


@subroutine
def take_sample(store: TileStore, circuit: Circuit, batch: Batch) -> bool:
    """Run for INTERVAL generations and record the population. Returns whether it now seems periodic."""
    run_soup(store, circuit, INTERVAL)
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
def settle(store: TileStore, circuit: Circuit, ash: Ash, shapes: Shapes, batch: Batch) -> int:
    """Continue the current soup. Returns SETTLED, or another reason to stop."""
    state = batch.state
    while state[SAMPLE] < MOST_SAMPLES and store.counters[SPARE] >= RESERVE:
        if state[STEADY_FROM] < state[SAMPLE] and state[DUE] <= state[SAMPLE]:
            verdict = examine(store, circuit, ash, shapes, state[SOUP])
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
        if not take_sample(store, circuit, batch):
            state[RETRIES], state[DUE] = 0, 0
    return CUT_OFF


@kernel
def search(store: TileStore, circuit: Circuit, ash: Ash, shapes: Shapes, batch: Batch, count: int) -> int:
    """Run and count soups until the batch is finished or one needs Python. Returns the reason for stopping."""
    state = batch.state
    while state[SOUP] < count:
        if state[SAMPLE] < 0:
            load_soup(store, batch.soups[state[SOUP] * TILE :])
            state[SAMPLE], state[STEADY_FROM], state[DUE], state[RETRIES] = 0, 0, 0, 0
            batch.populations[0] = population(store)
            for lag in range(LAGS + 1):
                batch.repeats[lag] = 0
        outcome = settle(store, circuit, ash, shapes, batch)
        if outcome != SETTLED:
            return outcome
        batch.lifespans[state[SOUP]] = state[STEADY_FROM] * INTERVAL
        state[SOUP], state[SAMPLE] = state[SOUP] + 1, -1
    return FINISHED
