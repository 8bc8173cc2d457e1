"""Kernels that turn large RLE data into a quadtree, in one pass per level and without sorting.

Squares are numbered in the order in which they are met, one band of rows after another. `slots` holds the
latest square of each column. It is never cleared: a number lower than the band's first is known to be stale.
"""

from typing import Annotated, NamedTuple

from playlife.compiler import kernel
from playlife.compiler.language import Bytes, Ints, Shorts, shift_right, unrolled
from playlife.errors import MAX_LISTED_CELLS
from playlife.formats.standard.tags import LETTERS, ROW
from playlife.quadtree.nodes import LEAF, LEAF_BITS

REACH = 2**24
"""The largest count or coordinate. It sets the size of `slots`."""

_ROW = ROW & 0xFFFF  # Shorts are unsigned.
_ZERO, _FIRST_LETTER, _FIRST_PREFIX, _LAST_PREFIX = b"0Apy"
_MIX = 0x2545F491

Constant = Annotated[int, "compiled in"]


class Places(NamedTuple):
    """The position of each square, measured in squares. Square 0 is the empty one and has no position."""

    xs: Ints
    ys: Ints
    slots: Ints


@kernel
def scan(
    chars: Bytes,
    size: int,
    meanings: Shorts,
    states: int,
    left: int,
    y: int,
    places: Places,
    leaves: Shorts,
    capacity: int,
    planes: Constant,
) -> int:
    """Decode RLE items into leaves. Returns the number of leaves, or 0 on bad data or at a limit.

    `chars` must have a spare byte after its end.
    """
    index, count = 0, 0
    x, population = left, 0
    used, stale = 1, 0
    while index < size:
        char = chars[index]
        index += 1
        if char >= _ZERO and char <= _ZERO + 9:
            count = count * 10 + char - _ZERO
            if count > REACH:
                return 0
            continue
        state, length = meanings[char], max(count, 1)
        count = 0
        if char >= _FIRST_PREFIX and char <= _LAST_PREFIX:
            letter = chars[index] - _FIRST_LETTER
            if letter >= 0 and letter < LETTERS:
                state = (char - _FIRST_PREFIX + 1) * LETTERS + letter + 1
                index += 1
                if state >= states:
                    return 0
        if state == _ROW:
            if (y + length) >> LEAF_BITS != y >> LEAF_BITS:
                stale = used - 1
            x, y = left, y + length
            if y > REACH:
                return 0
            continue
        end = x + length
        if state >= states or end > REACH:
            return 0
        if state:
            population += length
            if population > MAX_LISTED_CELLS:
                return 0
            while x < end:
                column = x >> LEAF_BITS
                leaf = places.slots[column]
                if leaf <= stale:
                    if used == capacity:
                        return 0
                    leaf = used
                    used += 1
                    places.slots[column], places.xs[leaf], places.ys[leaf] = leaf, column, y >> LEAF_BITS
                    for word in range(planes * LEAF):
                        leaves[leaf * planes * LEAF + word] = 0
                width = min(end, (column + 1) << LEAF_BITS) - x
                bits = ((1 << width) - 1) << (x & LEAF - 1)
                for plane in unrolled(planes):
                    row = (leaf * planes + plane) * LEAF + (y & LEAF - 1)
                    leaves[row] = leaves[row] | bits * (state >> plane & 1)
                x += width
        x = end
    return used


@kernel
def deduplicate(rows: Ints, count: int, table: Ints, table_bits: int, ids: Ints, words: Constant) -> int:
    """Move the distinct rows to the front and return their number. `ids` gets each row's new index."""
    for each in range(1, count):
        mixed = 0
        for word in unrolled(words):
            mixed = (mixed ^ shift_right(mixed, 15) ^ rows[each * words + word]) * _MIX
        ids[each] = (mixed ^ shift_right(mixed, 15)) * _MIX
    # A table entry is a row's index with the rest of its hash above it, so most mismatches need no row fetch.
    kept, mask = 1, (1 << table_bits) - 1
    for row in range(1, count):
        bucket, mark = shift_right(ids[row], 32 - table_bits), ids[row] << table_bits
        while table[bucket]:
            if table[bucket] & ~mask == mark:
                other, difference = table[bucket] & mask, 0
                for part in unrolled(words):
                    difference |= rows[other * words + part] ^ rows[row * words + part]
                if difference == 0:
                    break
            bucket = (bucket + 1) & mask
        if table[bucket] == 0:
            for moved in unrolled(words):
                rows[kept * words + moved] = rows[row * words + moved]
            table[bucket] = mark | kept
            kept += 1
        ids[row] = table[bucket] & mask
    return kept


@kernel
def gather(places: Places, ids: Ints, count: int, parents: Ints) -> int:
    """Group squares into their parents, and overwrite `places` with the parents'. Returns how many there are."""
    used, stale, band = 1, 0, -1
    for square in range(1, count):
        x, y = places.xs[square], places.ys[square]
        if y >> 1 != band:
            band, stale = y >> 1, used - 1
        parent = places.slots[x >> 1]
        if parent <= stale:
            parent = used
            used += 1
            places.slots[x >> 1], places.xs[parent], places.ys[parent] = parent, x >> 1, band
        parents[parent * 4 + (y & 1) * 2 + (x & 1)] = ids[square]
    return used
