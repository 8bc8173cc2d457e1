"""Kernels that group the cells of this generation and the previous one into clusters.

Two separate clusters of period 1 or 2 can never interact.
"""

from typing import NamedTuple

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Bytes, Ints, any_bit, lowest_bit, narrow
from playlife.engine.tiles.store_kernels import (
    FIRST_FREE,
    HEADER,
    PARITY,
    TILE,
    TILE_BITS,
    TileStore,
    cells_of,
    tile_at,
    union_of,
    word_of,
)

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
def list_cells(store: TileStore, ash: Ash) -> int:
    """List the cells in `ash.cells`. Returns their number, or MOST_CELLS if they do not all fit."""
    count, parity = 0, store.counters[PARITY]
    for tile in range(1, store.counters[FIRST_FREE]):
        if not any_bit(union_of(tile_at(store, tile)[HEADER:], 2 * TILE)):
            continue
        left, top = (
            narrow(store.places[2 * tile]) << TILE_BITS,
            narrow(store.places[2 * tile + 1]) << TILE_BITS,
        )
        for row in range(TILE):
            now = cells_of(store, tile, parity)[word_of(row)]
            before = cells_of(store, tile, 1 - parity)[word_of(row)]
            remaining = now | before
            while remaining and count < MOST_CELLS:
                column = lowest_bit(remaining) & TILE - 1
                remaining &= remaining - 1
                count += 1
                cell = cell_at(ash, count)
                cell[X], cell[Y], cell[FAMILY] = left + column, top + row, 0
                cell[AGES] = (now >> column & 1) * NOW + (before >> column & 1) * BEFORE
    return count


@kernel
def take_neighbours(ash: Ash, x: int, y: int, gap: int, taken: int) -> int:
    """Append the unclaimed cells within `gap` of (x, y) to `order`. Returns its new length."""
    for row in range(y - gap >> 2, (y + gap >> 2) + 1):
        for column in range(x - gap >> 2, (x + gap >> 2) + 1):
            index = ash.buckets[bucket_of(column, row)]
            while index:
                cell = cell_at(ash, index)
                if not cell[TAKEN] and -gap <= cell[X] - x <= gap and -gap <= cell[Y] - y <= gap:
                    cell[TAKEN], ash.order[taken] = 1, index
                    taken += 1
                index = cell[NEXT]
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
        first[TAKEN], ash.order[taken] = 1, index
        taken += 1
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
    for index in range(1, count + 1):
        cell = cell_at(ash, index)
        ash.buckets[bucket_of(cell[X] >> 2, cell[Y] >> 2)] = 0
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
