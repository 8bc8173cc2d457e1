"""The futures of *blocks*, which are squares of four leaves. They are worked out cell by cell."""

from typing import Any

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import ZIP16, Ints, any_bit, load, shuffle, splat, unrolled
from playlife.compiler.language import store as store_lanes
from playlife.engine.hashlife.pool_kernels import transposed
from playlife.engine.hashlife.small_block_kernels import small_block_future
from playlife.engine.hashlife.store_kernels import (
    WORK,
    NodeStore,
    keys_of,
    leaf_at,
    leaf_words,
    node_at,
    set_key,
    spare_of,
)
from playlife.quadtree.nodes import LEAF, LEAF_BITS
from playlife.rules.gates import Circuit, MostlyPlain, Planes
from playlife.rules.summaries import carried_parts

# Blocks of large leaves go four at a time, one in each lane. `spare_of` holds their 32 rows, with a vector for each
# plane of a row.


def row_words(planes: int) -> int:
    return 4 * planes


@kernel
def lay_out(store: NodeStore, nodes: Ints, last: int) -> None:
    """Lay out the first four blocks. The one at `last` stands in for any after it."""
    blocks = tuple(node_at(store, nodes[min(lane, last)]) for lane in unrolled(4))
    down = row_words(store.planes)
    for half in range(2):
        sides = tuple(tuple(leaf_at(store, block[2 * half + side]) for side in (0, 1)) for block in blocks)
        for vector in range(2 * store.planes):  # Eight rows of one plane.
            pairs = tuple((load(west, 4 * vector), load(east, 4 * vector)) for west, east in sides)
            rows = spare_of(store)[(LEAF * half + 8 * (vector & 1)) * down + 4 * (vector >> 1) :]
            for part, picks in enumerate(ZIP16):
                for row, cells in enumerate(transposed(*tuple(shuffle(*pair, picks) for pair in pairs))):
                    store_lanes(rows, (4 * part + row) * down, cells)


@kernel
def planes_of(store: NodeStore, rows: Ints, row: Any, planes: Any) -> Planes:
    return tuple(load(rows, row * row_words(store.planes) + 4 * plane) for plane in unrolled(planes))


@kernel
def summary(store: NodeStore, circuit: Circuit, rows: Ints, row: Any) -> Planes:
    cells = planes_of(store, rows, row, circuit.planes)
    return circuit.summarise(tuple(bits << 1 for bits in cells), cells, tuple(bits >> 1 for bits in cells))


@kernel
def kept(carried: Any, summaries: tuple[Planes, Planes]) -> tuple[Planes, ...]:
    """What the next two rows need of the last two summaries. A loop that carried the rest would work it out too."""
    return tuple(tuple(summaries[at][part] for part in carried[at]) for at in unrolled(2))


@kernel
def restored(parts: Any, values: Planes, like: Planes) -> Planes:
    """A summary from the parts that were kept. The others are not read, so they may be anything."""
    return tuple(values[parts.index(part)] if parts.count(part) else each for part, each in enumerate(like))


@kernel
def run_rows(store: NodeStore, circuit: Circuit, generations: int) -> None:
    """Step the rows in place. Each generation leaves out one more at the top and at the bottom."""
    carried, down = carried_parts(circuit), row_words(store.planes)
    for remaining in range(generations - 1, -1, -1):
        rows = spare_of(store)[(7 - remaining) * down :]
        earlier = kept(carried, (summary(store, circuit, rows, 0), summary(store, circuit, rows, 1)))
        for _ in range(8 + remaining):
            third, fourth = summary(store, circuit, rows, 2), summary(store, circuit, rows, 3)
            first, second = tuple(restored(carried[at], earlier[at], third) for at in unrolled(2))
            for row, three in ((1, (first, second, third)), (2, (second, third, fourth))):
                for plane, cells in enumerate(circuit.combine(*three)):
                    store_lanes(rows, row * down + 4 * plane, cells)
            earlier, rows = kept(carried, (third, fourth)), rows[2 * down :]


@kernel
def is_plain(store: NodeStore, circuit: MostlyPlain) -> bool:
    found = splat(0)
    for row in range(2 * LEAF):
        found |= circuit.unusual(
            planes_of(store, spare_of(store)[row * row_words(store.planes) :], 0, store.planes)
        )
    return not any_bit(found)


@kernel
def set_middles(store: NodeStore, first: int) -> None:
    """Make the middle 16×16 cells of the four blocks into keys, from number `first` on."""
    words, down = leaf_words(store.planes, LEAF_BITS), row_words(store.planes)
    for vector in range(2 * store.planes):
        rows = spare_of(store)[(8 + 8 * (vector & 1)) * down + 4 * (vector >> 1) :]
        pairs = tuple(
            load(rows, row * down) >> 8 & splat(0xFFFF)
            | load(rows, (row + 1) * down) << 8 & splat(0xFFFF0000)
            for row in unrolled(0, 8, 2)
        )
        keys = keys_of(store)[first * words + 4 * vector :]
        for block, cells in enumerate(transposed(*pairs)):
            store_lanes(keys, block * words, cells)


@subroutine
def block_futures(store: NodeStore, circuit: Circuit, nodes: Ints, count: int, generations: int) -> None:
    """Put the middle of each block, that many generations on, in `keys_of(store)`."""
    if store.leaf_level != LEAF_BITS:
        store.counters[WORK] -= count
        for index in range(count):
            set_key(store, index, (small_block_future(store, circuit, nodes[index], generations),))
    else:
        store.counters[WORK] -= count * circuit.cost
        for first in range(0, count, 4):
            lay_out(store, nodes[first:], count - 1 - first)
            if isinstance(circuit, MostlyPlain) and is_plain(store, circuit):
                run_rows(store, circuit.plain, generations)
            else:
                run_rows(store, circuit, generations)
            set_middles(store, first)
