"""Steps a soup two generations at a time, and only in the rows that can change.

A soup lives in a tile store whose tiles are tall *strips*, with a word for each row and four rows to a vector.
A strip uses only the middle 28 bits of a word, so that two columns of each neighbour fit beside them. Its first and
last vectors are copies from the strips above and below. Its two sets of cells hold the latest even generation and
the even one before. In place of a flag, a queued strip has a bit for each vector that is *due* to be stepped.
"""

from typing import Any

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Ints,
    Lanes,
    equal_lanes,
    lane,
    load,
    lowest_bit,
    popcount_bytes,
    shift_right,
    shuffle,
    splat,
    sum_byte_pairs,
    sum_short_pairs,
    unrolled,
    widen,
)
from playlife.compiler.language import store as store_lanes
from playlife.engine.tiles.store_kernels import (
    COLUMNS,
    FIRST_FREE,
    HEADER,
    LENGTH,
    LINKS,
    MISSING,
    NE,
    NW,
    ON_SEAMS,
    PARITY,
    QUEUED,
    RESERVE,
    SE,
    SPARE,
    SW,
    TILE,
    E,
    N,
    S,
    TileStore,
    W,
    bucket_of,
    cells_of,
    obtain,
    set_free,
    tile_at,
)
from playlife.engine.tiles.wake_kernels import make_neighbours
from playlife.rules.gates import Bits, Circuit, Planes, parts_used

PLANES = 4
"""A strip takes the room of a tile with this many planes."""

_LAST = PLANES * TILE // 4 - 2  # A strip's own vectors are 1 to _LAST.
_OWN_VECTORS = (1 << _LAST) - 1 << 1
STRIP_WIDTH, STRIP_HEIGHT = 28, 4 * _LAST
OWN_COLUMNS = (1 << STRIP_WIDTH) - 1 << 2
_SELF = -1  # In place of a side.
_SOUP_TOP = 48  # The row that puts a soup in the middle of a strip.

# Strips have no edges or seams, so these words of the header are free.
_POPULATION = COLUMNS  # Or -1 if it must be counted again.
VISITED = ON_SEAMS  # A bit for each vector that has ever been due. The others are empty.

Across = tuple[Ints, Ints, Ints]
"""The cells of a strip's western neighbour, its own, and its eastern neighbour's."""

Changes = tuple[Lanes, Lanes, Lanes]
"""The changes that those three strips see. Bit v of lane i stands for row i of vector v."""


@kernel
def _across(store: TileStore, strip: int, parity: int) -> Across:
    links = tile_at(store, strip)[LINKS:]
    return (
        cells_of(store, links[W], parity),
        cells_of(store, strip, parity),
        cells_of(store, links[E], parity),
    )


@kernel
def _rows(across: Across, first: int) -> Lanes:
    """Four rows, with two columns of each neighbour."""
    west, own, east = across
    return load(west, first) >> STRIP_WIDTH | load(own, first) | load(east, first) << STRIP_WIDTH


@kernel
def _summary(circuit: Circuit, rows: Lanes) -> Planes:
    return circuit.summarise((rows + rows,), (rows,), (rows >> 1,))


@kernel
def _kept(circuit: Circuit, rows: Lanes) -> Planes:
    """The parts of a summary that the circuit reads. A loop that carried the others would still work them out."""
    summary = _summary(circuit, rows)
    return tuple(summary[part] for part in parts_used(circuit))


@kernel
def _stepped(circuit: Circuit, earlier: Planes, rows: Lanes) -> Bits:
    """The next generation of the four rows that start one above `rows`, given what is kept of the four before."""
    below, used = _summary(circuit, rows), parts_used(circuit)
    # A part that the circuit does not read may be anything.
    above, middle = tuple(
        tuple(
            shuffle(earlier[used.index(part)], each, picks) if used.count(part) else each
            for part, each in enumerate(below)
        )
        for picks in ((2, 3, 4, 5), (3, 4, 5, 6))
    )
    return circuit.combine(above, middle, below)[0]


@kernel
def _with_change(changes: Changes, flipped: Lanes, bit: Lanes) -> Changes:
    seen = flipped << STRIP_WIDTH, flipped, flipped >> STRIP_WIDTH
    west, own, east = tuple(changes[i] | bit & ~equal_lanes(seen[i], splat(0)) for i in unrolled(3))
    return west, own, east


@kernel
def _vectors_near(changes: Lanes) -> int:
    """The vectors that have a row within two of a change."""
    pairs = changes | shuffle(changes, changes, (1, 0, 3, 2))
    upper, lower = lane(pairs, 0), lane(pairs, 2)
    return shift_right(upper, 1) | upper | lower | lower << 1


@kernel
def _make_due(store: TileStore, strip: int, parity: int, vectors: int, length: int) -> int:
    """Queue a strip if it has now become due, with no branch to mispredict. Returns the queue's new length."""
    due = tile_at(store, strip)[QUEUED + parity :]
    store.queues[2 * length + parity] = strip
    before = due[0]
    due[0] = before | vectors
    return length + ((before == 0) & (vectors != 0))


@kernel
def _wake_three(store: TileStore, strip: int, parity: int, sides: Any, due: tuple[int, ...]) -> None:
    """Make vectors due in the strips on the given sides."""
    header, needed = tile_at(store, strip), 0
    for index, side in enumerate(sides):
        if side != _SELF:
            needed |= (due[index] != 0) << side
    if needed & header[MISSING]:
        make_neighbours(store, strip, needed & header[MISSING])
    length = store.counters[LENGTH + parity]
    for index, side in enumerate(sides):
        length = _make_due(
            store, strip if side == _SELF else header[LINKS + side], parity, due[index], length
        )
    store.counters[LENGTH + parity] = length


@kernel
def _wake(store: TileStore, strip: int, parity: int, changes: Changes, stepped: int) -> None:
    """Make the vectors near a strip's changes due, and update the copies of its vectors that were `stepped`."""
    header, near = tile_at(store, strip), tuple(_vectors_near(each) for each in changes)
    _wake_three(store, strip, parity, (W, _SELF, E), tuple(each & _OWN_VECTORS for each in near))
    for sides, mine, beyond in (((NW, N, NE), 1, 0), ((SW, S, SE), _LAST, _LAST + 1)):
        if stepped >> mine & 1:
            due = tuple((each >> beyond & 1) << _LAST + 1 - mine for each in near)
            _wake_three(store, strip, parity, sides, due)
            if not header[LINKS + sides[1]]:
                make_neighbours(store, strip, 1 << sides[1])
            rows = load(cells_of(store, strip, parity), 4 * mine)
            store_lanes(cells_of(store, header[LINKS + sides[1]], parity), 4 * (_LAST + 1 - beyond), rows)


@kernel
def _step_strip(store: TileStore, circuit: Circuit, strip: int, parity: int) -> None:
    header, across = tile_at(store, strip), _across(store, strip, parity)
    due, target = header[QUEUED + parity], cells_of(store, strip, 1 - parity)
    header[QUEUED + parity], header[_POPULATION] = 0, -1
    header[VISITED] |= due
    # The odd generation goes to `scratch`, three rows lower than its true place. A run needs one more vector of it.
    earlier, remaining = tuple(splat(0) for _ in parts_used(circuit)), due | due << 1
    while remaining:
        first = 4 * lowest_bit(remaining)
        remaining &= remaining - 1
        rows = _rows(across, first - 2)
        store_lanes(store.scratch, first, _stepped(circuit, earlier, rows))
        earlier = _kept(circuit, rows)
    changes, remaining = (splat(0), splat(0), splat(0)), due
    while remaining:
        # Take the first run of due vectors. Adding its lowest bit carries to the bit after its end.
        lowest = remaining & -remaining
        start, stop = 4 * lowest_bit(remaining), 4 * lowest_bit(remaining + lowest)
        remaining &= remaining + lowest
        earlier, bit = _kept(circuit, load(store.scratch, start)), splat(lowest)
        for word in range(start, stop, 4):
            rows = load(store.scratch[4:], word)
            cells = _stepped(circuit, earlier, rows) & splat(OWN_COLUMNS)
            earlier = _kept(circuit, rows)
            store_lanes(target, word, cells)
            changes = _with_change(changes, cells ^ load(across[1], word), bit)
            bit += bit
    _wake(store, strip, 1 - parity, changes, due)


@subroutine
def run_soup(store: TileStore, circuit: Circuit, generations: int) -> None:
    """Run an even number of generations, or until strips run short."""
    counters = store.counters
    for _ in range(0, generations, 2):
        parity = counters[PARITY]
        for index in range(counters[LENGTH + parity]):
            if counters[SPARE] < RESERVE:
                return
            _step_strip(store, circuit, store.queues[2 * index + parity], parity)
        counters[LENGTH + parity], counters[PARITY] = 0, 1 - parity


@kernel
def previous_rows(store: TileStore, circuit: Circuit, strip: int, first: int) -> Bits:
    """Four rows as they were one generation ago, which is worked out from the generation before that."""
    across = _across(store, strip, 1 - store.counters[PARITY])
    earlier = _kept(circuit, _rows(across, first - 3))
    return splat(OWN_COLUMNS) & _stepped(circuit, earlier, _rows(across, first + 1))


@kernel
def load_soup(store: TileStore, rows: Ints) -> None:
    """Clear the strips and load a soup. Freeing the last strip first keeps all those in use below FIRST_FREE."""
    counters = store.counters
    for used in range(counters[FIRST_FREE] - 1, 0, -1):
        store.buckets[bucket_of(store, store.places[2 * used], store.places[2 * used + 1])] = 0
        for word in range(0, HEADER + 2 * PLANES * TILE, 4):
            store_lanes(tile_at(store, used), word, splat(0))
        set_free(store, used)
    counters[LENGTH], counters[LENGTH + 1], counters[PARITY] = 0, 0, 0
    for x in range(-1, 2):
        strip, changes = obtain(store, widen(x), widen(0)), (splat(0), splat(0), splat(0))
        for first in range(_SOUP_TOP, _SOUP_TOP + TILE, 4):
            whole = load(rows, first - _SOUP_TOP)
            cells = (whole << STRIP_WIDTH if x < 0 else whole >> STRIP_WIDTH if x else whole) & splat(
                OWN_COLUMNS
            )
            store_lanes(cells_of(store, strip, 0), first, cells)
            changes = _with_change(changes, cells, splat(1 << first // 4))
        tile_at(store, strip)[VISITED] = _vectors_near(changes[1])
        _wake(store, strip, 0, changes, 0)


@kernel
def population(store: TileStore) -> int:
    total = 0
    for strip in range(1, store.counters[FIRST_FREE]):
        header, cells = tile_at(store, strip), cells_of(store, strip, store.counters[PARITY])
        if header[_POPULATION] < 0:
            counts, remaining = splat(0), header[VISITED]
            while remaining:
                counts += popcount_bytes(load(cells, 4 * lowest_bit(remaining)))
                remaining &= remaining - 1
            sums = sum_short_pairs(sum_byte_pairs(counts))
            header[_POPULATION] = lane(sums, 0) + lane(sums, 1) + lane(sums, 2) + lane(sums, 3)
        total += header[_POPULATION]
    return total
