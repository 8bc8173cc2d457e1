"""The future of a square of four small leaves, under a rule's diagram.

Following a diagram is slow, and few distinct squares of 4×4 cells occur. So a *memo* keeps the next generation of the
middle 2×2 cells of the latest square with each hash. It starts as zeros, which is true of the empty square.
"""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    ZIP16,
    Bytes,
    Lanes,
    any_bit,
    load,
    shift_right,
    shuffle,
    unrolled,
)
from playlife.compiler.language import store as store_lanes
from playlife.engine.diagram_kernels import SCRATCH_BYTES, Lookup, next_states, offsets_of
from playlife.engine.hashlife.pool_kernels import hash_of
from playlife.engine.hashlife.store_kernels import NodeStore, leaf_at, quarters
from playlife.rules.circuits import DiagramWalk

_MEMO_BITS = 14
_ENTRY_BYTES = 32  # The square's 16 cells, and then the 4 of its future.
MEMO_BYTES = _ENTRY_BYTES << _MEMO_BITS
"""The memo follows the usual bytes of `lookup.scratch`."""

_MIDDLE = (5, 6, 9, 10) * 4


@subroutine
def follow_diagram(lookup: Lookup, walk: DiagramWalk, entry: Bytes) -> None:
    corners = tuple(entry[place:] for place in (0, 1, 4, 5))
    for place, state in enumerate(next_states(lookup, corners, offsets_of(walk.order, 1, 4))):
        entry[16 + place] = state


@kernel
def next_middle(store: NodeStore, walk: DiagramWalk, square: Lanes) -> Lanes:
    """The first four bytes are the square's middle cells, a generation later."""
    place = shift_right(hash_of(store.leaves, (square,)), 32 - _MEMO_BITS)
    entry = store.lookup.scratch[SCRATCH_BYTES + place * _ENTRY_BYTES :]
    if any_bit(load(entry, 0) ^ square):
        store_lanes(entry, 0, square)
        follow_diagram(store.lookup, walk, entry)
    return load(entry, 16)


@kernel
def joined(middles: tuple[Lanes, ...]) -> Lanes:
    """The square that four middles make."""
    nw, ne, sw, se = middles
    return shuffle(shuffle(nw, ne, ZIP16[0]), shuffle(sw, se, ZIP16[0]), (0, 2))


@kernel
def small_block_future(store: NodeStore, walk: DiagramWalk, node: int, generations: int) -> Lanes:
    """The middle of 8×8 cells, one or two generations on."""
    nw, ne, sw, se = tuple(load(leaf_at(store, leaf), 0) for leaf in quarters(store, node))
    north, south = (nw, nw >> 16 | ne << 16, ne), (sw, sw >> 16 | se << 16, se)
    between = tuple(shuffle(north[x], south[x], (1, 2)) for x in unrolled(3))
    nine = tuple(next_middle(store, walk, square) for square in (*north, *between, *south))
    four = tuple(joined(nine[first : first + 2] + nine[first + 3 : first + 5]) for first in (0, 1, 3, 4))
    if generations == 1:
        return joined(tuple(shuffle(square, square, _MIDDLE) for square in four))
    return joined(tuple(next_middle(store, walk, square) for square in four))
