"""Turning a board of bytes back into leaves."""

from playlife.compiler import kernel
from playlife.compiler.language import (
    Bytes,
    Ints,
    Longs,
    Shorts,
    any_bit,
    byte_signs,
    equal_bytes,
    load,
    popcount,
    splat,
)
from playlife.quadtree.nodes import LEAF


@kernel
def list_leaves(
    cells: Bytes,
    width: int,
    columns: int,
    rows: int,
    planes: int,
    places: Longs,
    leaves: Shorts,
    counts: Ints,
) -> int:
    """Write the place, planes and population of each leaf that has cells. Returns how many leaves there are."""
    count = 0
    for row in range(rows):
        for column in range(columns):
            corner, union = cells[(row * width + column) * LEAF :], splat(0)
            for y in range(LEAF):
                union |= load(corner, y * width)
            if any_bit(union):
                places[2 * count], places[2 * count + 1], counts[count] = column, row, LEAF * LEAF
                for y in range(LEAF):
                    states = load(corner, y * width)
                    counts[count] -= popcount(byte_signs(equal_bytes(states, splat(0))))
                    for plane in range(planes):
                        leaves[(count * planes + plane) * LEAF + y] = byte_signs(states << (7 - plane & 7))
                count += 1
    return count
