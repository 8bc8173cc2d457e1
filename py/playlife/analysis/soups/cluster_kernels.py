"""Kernels that group the cells of this generation and the previous one into clusters.

Two separate clusters of period 1 or 2 can never interact.
"""

from typing import NamedTuple

from playlife.analysis.soups.strip_kernels import previous_rows
from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Bytes,
    Ints,
    equal_lanes,
    lane_signs,
    load,
    lowest_bit,
    narrow,
    splat,
    unrolled,
)
from playlife.compiler.language import store as store_lanes
from playlife.engine.tiles.store_kernels import (
    FIRST_FREE,
    PARITY,
    STRIP_HEIGHT,
    STRIP_WIDTH,
    TILE,
    VISITED,
    TileStore,
    cells_of,
    tile_at,
)
from playlife.engine.tiles.strip_kernels import MARGIN_BITS
from playlife.rules.gates import Circuit

MOST_CELLS = 2**16
BUCKETS = 2**12
ROWS = 32
GAP = 2
"""Cells this close share a neighbour."""

# The fields of a cell's record. AGES has the bit NOW if it is alive, and BEFORE if it was a generation ago.
X, Y, AGES, NEXT, TAKEN, FAMILY, CELL_WORDS = range(7)
NOW, BEFORE = 1, 2

# The fields of a cluster's record: its box, where its cells end in `order`, and its shape's slot.
LEFT, TOP, WIDTH, HEIGHT, END, SLOT, CLUSTER_WORDS = range(7)


class Ash(NamedTuple):
    """Working arrays for examining what a soup has left (its ash). Cells and clusters are numbered from 1."""

    cells: Ints
    buckets: Ints
    """A spatial hash of 4×4 squares, holding the first cell of each bucket."""
    order: Ints
    """The cells, cluster by cluster."""
    clusters: Ints
    gaps: Bytes
    """For each family of cells, how close two must be to belong together."""
    rows: Ints
    """Room to draw a cluster's two generations."""
    rule: Bytes
    """The next state for each 3×3 neighbourhood."""


@kernel
def cell_at(ash: Ash, index: int) -> Ints:
    return ash.cells[index * CELL_WORDS :]


@kernel
def cluster_at(ash: Ash, number: int) -> Ints:
    return ash.clusters[number * CLUSTER_WORDS :]


@kernel
def span_of(ash: Ash, number: int) -> tuple[int, int]:
    """Where a cluster's cells start and end in `order`."""
    return cluster_at(ash, number - 1)[END], cluster_at(ash, number)[END]


@kernel
def bucket_of(column: int, row: int) -> int:
    return (column + 67 * row) & BUCKETS - 1


@kernel
def list_row(ash: Ash, listed: int, left: int, y: int, now: int, before: int) -> int:
    """Add a row's cells to the `listed` that are there already. Returns their new number."""
    count, remaining = listed, now | before
    while remaining and count < MOST_CELLS:
        column = lowest_bit(remaining) & TILE - 1
        remaining &= remaining - 1
        count += 1
        cell = cell_at(ash, count)
        cell[X], cell[Y], cell[FAMILY] = left + column, y, 0
        cell[AGES] = (now >> column & 1) * NOW + (before >> column & 1) * BEFORE
    return count


@kernel
def list_cells(store: TileStore, circuit: Circuit, ash: Ash) -> int:
    """List the cells in `ash.cells`. Returns their number, or MOST_CELLS if they do not all fit."""
    count = 0
    for strip in range(1, store.counters[FIRST_FREE]):
        left = narrow(store.places[2 * strip]) * STRIP_WIDTH - MARGIN_BITS
        top = narrow(store.places[2 * strip + 1]) * STRIP_HEIGHT - 4
        cells, vectors = cells_of(store, strip, store.counters[PARITY]), tile_at(store, strip)[VISITED]
        while vectors:
            first = 4 * lowest_bit(vectors)
            vectors &= vectors - 1
            before = previous_rows(store, circuit, strip, first)
            store_lanes(store.scratch, 0, before)
            rows = lane_signs(equal_lanes(load(cells, first) | before, splat(0))) ^ 15
            while rows:
                row = lowest_bit(rows)
                rows &= rows - 1
                count = list_row(ash, count, left, top + first + row, cells[first + row], store.scratch[row])
    return count


@kernel
def take_neighbours(ash: Ash, x: int, y: int, gap: int, taken: int) -> int:
    """Move the cells within `gap` of (x, y) from their buckets to `order`. Returns its new length."""
    # Any cell within GAP lies in one of these four squares.
    for down in unrolled(2):
        for across in unrolled(2):
            link = ash.buckets[bucket_of((x - GAP >> 2) + across, (y - GAP >> 2) + down) :]
            while link[0]:
                cell = cell_at(ash, link[0])
                if max(cell[X] - x, x - cell[X], cell[Y] - y, y - cell[Y]) <= gap:
                    cell[TAKEN], ash.order[taken], link[0] = 1, link[0], cell[NEXT]
                    taken += 1
                else:
                    link = cell[NEXT:]
    return taken


@subroutine
def find_clusters(ash: Ash, count: int) -> int:
    """Group the listed cells into clusters, and return the number of clusters."""
    for index in range(1, count + 1):
        cell = cell_at(ash, index)
        bucket = bucket_of(cell[X] >> 2, cell[Y] >> 2)
        cell[TAKEN], cell[NEXT], ash.buckets[bucket] = 0, ash.buckets[bucket], index
    found, taken, done = 0, 0, 0
    for index in range(1, count + 1):
        first = cell_at(ash, index)
        if first[TAKEN]:
            continue
        taken = take_neighbours(ash, first[X], first[Y], ash.gaps[first[FAMILY]], taken)
        left, top, right, bottom = first[X], first[Y], first[X], first[Y]
        while done < taken:
            cell = cell_at(ash, ash.order[done])
            left, right = min(left, cell[X]), max(right, cell[X])
            top, bottom = min(top, cell[Y]), max(bottom, cell[Y])
            taken = take_neighbours(ash, cell[X], cell[Y], ash.gaps[first[FAMILY]], taken)
            done += 1
        found += 1
        cluster = cluster_at(ash, found)
        cluster[LEFT], cluster[TOP], cluster[END] = left, top, taken
        cluster[WIDTH], cluster[HEIGHT] = right + 1 - left, bottom + 1 - top
    return found


@kernel
def alternates(ash: Ash, number: int) -> bool:
    """Whether the cluster has period 1 or 2. False if it is too large to test."""
    cluster, now, before = cluster_at(ash, number), ash.rows, ash.rows[ROWS:]
    width, height = cluster[WIDTH] + 2 * GAP, cluster[HEIGHT] + 2 * GAP
    if max(width, height) >= ROWS:
        return False
    for y in range(height):
        now[y], before[y] = 0, 0
    for at in range(*span_of(ash, number)):
        cell = cell_at(ash, ash.order[at])
        column, row = cell[X] - cluster[LEFT] + GAP & ROWS - 1, cell[Y] - cluster[TOP] + GAP
        now[row] |= (cell[AGES] & NOW) << column
        before[row] |= (cell[AGES] >> 1) << column
    for y in range(1, height - 1):
        above, middle, below, wanted = now[y - 1], now[y], now[y + 1], before[y] >> 1
        for _ in range(width - 2):
            # This reads the neighbourhood mirrored, which makes no difference in an isotropic rule.
            if ash.rule[(above & 7) << 6 | (middle & 7) << 3 | below & 7] != wanted & 1:
                return False
            above, middle, below, wanted = above >> 1, middle >> 1, below >> 1, wanted >> 1
    return True


@kernel
def make_families(ash: Ash, count: int) -> None:
    """Mark each cluster as a family. Those of period 1 or 2 are later split into islands, which recur more often."""
    ash.gaps[0] = GAP
    for number in range(1, find_clusters(ash, count) + 1):
        ash.gaps[number] = 1 if alternates(ash, number) else GAP
        for at in range(*span_of(ash, number)):
            cell_at(ash, ash.order[at])[FAMILY] = number
