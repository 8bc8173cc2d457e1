"""The patches: squares of a byte a cell, which exist only where cells are, or are within reach.

Each keeps the even and the odd generation, and a box round the cells of each.
"""

from typing import NamedTuple

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Bytes, Ints, Long, Longs, narrow, shift_right, unrolled

# A box is these four words. It is empty unless left < right.
LEFT, TOP, RIGHT, BOTTOM = range(4)
BOX = 4
_FAR = 2**30

# A patch's header, whose first two boxes are round the cells of each parity.
FORMER = 8  # The box of two generations ago.
SEEN = 12  # The box round the cells that are within the patch's reach, gathered before each generation.
RESTLESS = 16  # For how many more generations it is treated as changed, and so must be stepped.
AWAKE = 17  # Whether anything within its reach is restless.
NEXT = 18  # In its bucket.
HEADER = 20

# The counters.
SIDE_BITS = 0
BUCKET_BITS = 1
CAPACITY = 2
USED = 3
PARITY = 4
STEPS = 5  # Finished steps.
WORK = 6
STAGE = 7
CURSOR = 8  # How far through `order` the stage is.
STIRRING = 9  # Whether any patch is awake in this generation.
COUNTERS = 10

# The stages of a generation.
WAKING, STEPPING, WITHIN_A_PATCH = range(3)

# `edges` is the box of the grid, and then the period of each axis if it is a torus.
PERIOD = 4

_MIX_X, _MIX_Y = 0x9E3779B1, 0x85EBCA77


class Patches(NamedTuple):
    """`order` lists the patches in use, and then the spare ones, whose cells are all zero. -1 ends a bucket."""

    cells: Bytes
    headers: Ints
    places: Longs
    order: Ints
    buckets: Ints
    counters: Ints
    edges: Longs


@kernel
def side_of(patches: Patches) -> int:
    return 1 << (patches.counters[SIDE_BITS] & 31)


@kernel
def header_of(patches: Patches, patch: int) -> Ints:
    return patches.headers[patch * HEADER :]


@kernel
def box_of(patches: Patches, patch: int, parity: int) -> Ints:
    return patches.headers[patch * HEADER + BOX * parity :]


@kernel
def cells_of(patches: Patches, patch: int, parity: int) -> Bytes:
    return patches.cells[2 * patch + parity << (2 * patches.counters[SIDE_BITS] & 31) :]


@kernel
def corner_of(patches: Patches, patch: int) -> tuple[Long, Long]:
    return patches.places[2 * patch], patches.places[2 * patch + 1]


@kernel
def sides(box: Ints) -> tuple[int, int, int, int]:
    return box[LEFT], box[TOP], box[RIGHT], box[BOTTOM]


@kernel
def is_empty(box: Ints) -> bool:
    return box[LEFT] >= box[RIGHT]


@kernel
def make_empty(box: Ints) -> None:
    box[LEFT], box[TOP], box[RIGHT], box[BOTTOM] = _FAR, _FAR, -_FAR, -_FAR


@kernel
def include(box: Ints, left: int, top: int, right: int, bottom: int) -> None:
    box[LEFT], box[TOP] = min(box[LEFT], left), min(box[TOP], top)
    box[RIGHT], box[BOTTOM] = max(box[RIGHT], right), max(box[BOTTOM], bottom)


@kernel
def stretch(patches: Patches, axis: int, at: Long, most: int) -> tuple[Long, int, int]:
    """Along one axis: where the patch under a position begins, how far in that is, and how much follows in it."""
    period, side = patches.edges[PERIOD + axis], side_of(patches)
    if period:
        if at < 0 or at >= period:
            at %= period
        most = narrow(min(period - at, most))
    offset = narrow(at) & side - 1
    return at - offset, offset, min(most, side - offset)


@kernel
def _bucket(patches: Patches, x: Long, y: Long) -> Ints:
    bits = patches.counters[SIDE_BITS] & 63
    mixed = narrow(x >> bits ^ x >> 40) * _MIX_X + narrow(y >> bits ^ y >> 40) * _MIX_Y
    return patches.buckets[shift_right(mixed, 32 - patches.counters[BUCKET_BITS]) :]


@kernel
def find(patches: Patches, x: Long, y: Long) -> int:
    """The patch whose corner that is, or -1."""
    patch = _bucket(patches, x, y)[0]
    while patch >= 0 and (patches.places[2 * patch] != x or patches.places[2 * patch + 1] != y):
        patch = header_of(patches, patch)[NEXT]
    return patch


@kernel
def _link(patches: Patches, patch: int) -> None:
    x, y = corner_of(patches, patch)
    bucket = _bucket(patches, x, y)
    header_of(patches, patch)[NEXT], bucket[0] = bucket[0], patch


@subroutine
def _add(patches: Patches, x: Long, y: Long) -> int:
    counters = patches.counters
    if counters[USED] == counters[CAPACITY]:
        return -1
    patch = patches.order[counters[USED]]
    counters[USED] += 1
    patches.places[2 * patch], patches.places[2 * patch + 1] = x, y
    header = header_of(patches, patch)
    for box in unrolled(0, RESTLESS, BOX):
        make_empty(header[box:])
    header[RESTLESS], header[AWAKE] = 0, 0
    _link(patches, patch)
    return patch


@kernel
def find_or_add(patches: Patches, x: Long, y: Long) -> int:
    """-1 if it is new and none is spare."""
    patch = find(patches, x, y)
    return patch if patch >= 0 else _add(patches, x, y)


@subroutine
def release(patches: Patches, index: int) -> None:
    """Make an empty patch spare. The last in `order` takes its place."""
    patch = patches.order[index]
    x, y = corner_of(patches, patch)
    following, bucket = header_of(patches, patch)[NEXT], _bucket(patches, x, y)
    if bucket[0] == patch:
        bucket[0] = following
    else:
        before = bucket[0]
        while header_of(patches, before)[NEXT] != patch:
            before = header_of(patches, before)[NEXT]
        header_of(patches, before)[NEXT] = following
    last = patches.counters[USED] - 1
    patches.order[index], patches.order[last] = patches.order[last], patch
    patches.counters[USED] = last


@kernel
def link_all(patches: Patches) -> None:
    for index in range(patches.counters[USED]):
        _link(patches, patches.order[index])
