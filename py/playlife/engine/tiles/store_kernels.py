"""The tile store: finding and making tiles of 32×32 cells.

A tile keeps two generations, the even and the odd. It is stepped only if it or a neighbour's border differs from
two generations before, so still lifes and blinkers cost nothing. Each generation is `planes` runs of 32 words,
one a row, ordered so that vector i holds rows i, 8+i, 16+i and 24+i: the rows above are then vector i-1.

Under a two-state rule on the endless plane, the tiles are the *strips* of `strip_kernels.py`, which step faster.
"""

from typing import Any, NamedTuple

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Ints,
    Lanes,
    Long,
    Longs,
    any_bit,
    lane,
    load,
    narrow,
    shift_right,
    splat,
    sum_byte_pairs,
    sum_short_pairs,
)
from playlife.engine.diagram_kernels import Lookup

TILE_BITS = 5
TILE = 1 << TILE_BITS

STRIP_WIDTH, STRIP_HEIGHT = 28, 112
_STRIP_WORDS = (
    128  # More than the rows need. With tiles of exactly 1 KiB, the headers would compete for cache lines.
)

LEAF_ROWS = 8
"""The leaves that overlap a tile or a strip are numbered down each column, this many to a column."""

# The words of a tile's header.
QUEUED = 0  # Two flags, for the even and the odd generation.
KIND = 2
MISSING = 3  # A bit for each neighbour that does not exist.
COLUMNS = 4  # A bit for each column that lies inside the grid.
ROWS = 5  # Likewise for each row.
CHAIN = 6  # The next tile in its bucket, or the next free one.
ON_SEAMS = 7  # A bit for each seam that copies cells of the tile.
LINKS = 8  # Its eight neighbours.
HEADER = 16

# A strip has no edges or seams, so it has other uses for those words. `obtain` starts them at -1, -1 and 0.
POPULATION = COLUMNS  # Two populations, each -1 until it is counted.
VISITED = ON_SEAMS  # A bit for each vector that has ever been written. The others are empty.

# The kinds of tile.
FREE, INNER, EDGE, OUTSIDE = range(4)

# Neighbours in reading order, so that the opposite of d is 7 - d.
NW, N, NE, W, E, SW, S, SE = range(8)

# The counters.
LENGTH = 0  # Two lengths, of the even and the odd queue.
CURSOR = 2  # How much of the queue an unfinished generation has stepped.
PARITY = 3
CAPACITY = 4
BUCKET_BITS = 5
FIRST_FREE = 6
SPARE = 7
SEAMS = 8
WORK = 9  # How many more tiles this slice may step.
STEPS = 10  # Finished generations.
STRIDE = 11  # The generations in a step: 1, or for strips 1 or 2.
COUNTERS = 12

# The words of `grid`: the grid's edges, the tiles after which links wrap on each axis (or 0), and then the seams.
LEFT, TOP, RIGHT, BOTTOM, WRAP_X, WRAP_Y, GRID_WORDS = range(7)

# The words of a seam: the edges of its source, as for the grid, and then its two mappings of three words each.
ACROSS = 4
DOWN = 7
SEAM_WORDS = 10

RESERVE = 128
"""More tiles than one step or edit of a tile can create, on any grid."""


class TileStore(NamedTuple):
    """The tiles, as kernels see them. Tile 0 stands for every missing tile: it is empty, and never queued."""

    tiles: Ints
    queues: Ints
    counters: Ints
    places: Longs
    buckets: Ints
    grid: Longs
    scratch: Ints
    lookup: Lookup
    planes: Any
    walks: Any
    """Whether the rule is a diagram. Each tile then ends with two masks, of the cells that are due to be stepped."""
    strips: Any
    """Whether the tiles are strips."""


def generation_words(planes: int, strips: bool) -> int:
    return _STRIP_WORDS if strips else TILE * planes


def tile_words(planes: int, walks: bool, strips: bool) -> int:
    return HEADER + 2 * (generation_words(planes, strips) + TILE * walks)


def tile_size(strips: bool) -> tuple[int, int]:
    return (STRIP_WIDTH, STRIP_HEIGHT) if strips else (TILE, TILE)


@kernel
def tile_at(store: TileStore, tile: int) -> Ints:
    return store.tiles[tile * tile_words(store.planes, store.walks, store.strips) :]


@kernel
def cells_of(store: TileStore, tile: int, parity: int) -> Ints:
    cells = store.tiles[HEADER + parity * generation_words(store.planes, store.strips) :]
    return cells[tile * tile_words(store.planes, store.walks, store.strips) :]


@kernel
def due_cells(store: TileStore, tile: int, parity: int) -> Ints:
    return tile_at(store, tile)[HEADER + (2 * store.planes + parity) * TILE :]


@kernel
def word_of(row: int) -> int:
    return (row & 7) << 2 | row >> 3


@kernel
def bucket_of(store: TileStore, x: Long, y: Long) -> int:
    mixed = narrow((x * 0x2545F4914F6CDD1D + y * 0x9E3779B97F4A7C15) >> 32)
    return shift_right(mixed, 32 - store.counters[BUCKET_BITS])


@kernel
def find(store: TileStore, x: Long, y: Long) -> int:
    tile = store.buckets[bucket_of(store, x, y)]
    while tile and (store.places[2 * tile] != x or store.places[2 * tile + 1] != y):
        tile = tile_at(store, tile)[CHAIN]
    return tile


@kernel
def enlist(store: TileStore, tile: int) -> None:
    bucket = bucket_of(store, store.places[2 * tile], store.places[2 * tile + 1])
    tile_at(store, tile)[CHAIN] = store.buckets[bucket]
    store.buckets[bucket] = tile


@kernel
def wrapped(place: Long, period: Long) -> Long:
    return (place + period + (period >> 1)) % period - (period >> 1) if period else place


@kernel
def beside(store: TileStore, x: Long, y: Long, side: int) -> tuple[Long, Long]:
    place = side + (side >= E)
    return wrapped(x + (place % 3 - 1), store.grid[WRAP_X]), wrapped(y + (place // 3 - 1), store.grid[WRAP_Y])


@kernel
def bits_between(start: Long, stop: Long) -> int:
    """The bits of a word from `start` up to `stop`, either of which may lie outside it."""
    first, last = min(max(start, 0), TILE), min(max(stop, 0), TILE)
    return narrow((1 << last) - 1 & -(1 << first))


@subroutine
def obtain(store: TileStore, x: Long, y: Long) -> int:
    """The tile at a place, made if need be."""
    found = find(store, x, y)
    if found:
        return found
    tile = store.counters[FIRST_FREE]
    header = tile_at(store, tile)
    store.counters[FIRST_FREE] = header[CHAIN]
    store.counters[SPARE] -= 1
    store.places[2 * tile], store.places[2 * tile + 1] = x, y
    enlist(store, tile)
    left, top = store.grid[LEFT] - (x << TILE_BITS), store.grid[TOP] - (y << TILE_BITS)
    right, bottom = store.grid[RIGHT] - (x << TILE_BITS), store.grid[BOTTOM] - (y << TILE_BITS)
    header[COLUMNS], header[ROWS] = bits_between(left, right), bits_between(top, bottom)
    if left < 0 and top < 0 and right > TILE and bottom > TILE:
        header[KIND] = INNER
    else:
        header[KIND] = EDGE if header[COLUMNS] and header[ROWS] else OUTSIDE
    header[MISSING], header[ON_SEAMS] = 0, 0
    for index in range(store.counters[SEAMS]):
        seam = store.grid[GRID_WORDS + index * SEAM_WORDS :]
        across = seam[LEFT] >> TILE_BITS <= x <= seam[RIGHT] - 1 >> TILE_BITS
        down = seam[TOP] >> TILE_BITS <= y <= seam[BOTTOM] - 1 >> TILE_BITS
        header[ON_SEAMS] |= (across & down) << index
    for side in range(8):
        neighbour = find(store, *beside(store, x, y, side))
        header[LINKS + side] = neighbour
        if neighbour:
            tile_at(store, neighbour)[LINKS + 7 - side] = tile
            tile_at(store, neighbour)[MISSING] &= ~(1 << 7 - side)
        else:
            header[MISSING] |= 1 << side
    return tile


@kernel
def union_of(words: Ints, count: int) -> Lanes:
    union = splat(0)
    for index in range(0, count, 4):
        union |= load(words, index)
    return union


@kernel
def sum_of_bytes(counts: Lanes) -> int:
    sums = sum_short_pairs(sum_byte_pairs(counts))
    return lane(sums, 0) + lane(sums, 1) + lane(sums, 2) + lane(sums, 3)


@kernel
def _columns_used(store: TileStore, tile: int) -> Lanes:
    """The columns that have cells in either of a tile's generations."""
    return union_of(tile_at(store, tile)[HEADER:], 2 * generation_words(store.planes, store.strips))


@kernel
def _is_unused(store: TileStore, tile: int) -> bool:
    header = tile_at(store, tile)
    if header[QUEUED] | header[QUEUED + 1] or any_bit(_columns_used(store, tile)):
        return False
    if not store.strips:
        return True
    # Cells beside a strip may reach into it in the generations that a stride of 2 passes over.
    west, east = _columns_used(store, header[LINKS + W]), _columns_used(store, header[LINKS + E])
    return not any_bit(west >> STRIP_WIDTH | east << STRIP_WIDTH)


@kernel
def set_free(store: TileStore, tile: int) -> None:
    tile_at(store, tile)[CHAIN] = store.counters[FIRST_FREE]
    store.counters[FIRST_FREE] = tile
    store.counters[SPARE] += 1


@kernel
def reclaim(store: TileStore, start: int, stop: int) -> None:
    """Free the tiles in a range that are empty and asleep."""
    for tile in range(stop - 1, start - 1, -1):
        header = tile_at(store, tile)
        if header[KIND] == FREE or not _is_unused(store, tile):
            continue
        for side in range(8):
            neighbour = tile_at(store, header[LINKS + side])
            neighbour[LINKS + 7 - side] = 0
            neighbour[MISSING] |= 1 << 7 - side
        link = store.buckets[bucket_of(store, store.places[2 * tile], store.places[2 * tile + 1]) :]
        while link[0] != tile:
            link = tile_at(store, link[0])[CHAIN:]
        link[0], header[KIND] = header[CHAIN], FREE
        set_free(store, tile)


@kernel
def enlist_all(store: TileStore, start: int, stop: int) -> None:
    """Index a range of tiles in a new store: put each in its hash bucket, or on the free list."""
    for tile in range(stop - 1, start - 1, -1):
        if tile_at(store, tile)[KIND] == FREE:
            set_free(store, tile)
        else:
            enlist(store, tile)
