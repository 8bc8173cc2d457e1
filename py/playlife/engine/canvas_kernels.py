"""Turning leaves of 16×16 cells into samples, for every algorithm's drawing."""

from typing import Any, NamedTuple

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Bytes,
    Ints,
    Long,
    constant_lanes,
    equal_bytes,
    narrow,
    popcount,
    shuffle,
    splat,
    store,
    unrolled,
)

MARGIN = 32
"""Spare samples on every side of a canvas, so that a leaf or a tile never has to be clipped."""


class Canvas(NamedTuple):
    """A sample covers 2**shrink cells a side. It is a state at shrink 0, and otherwise a density."""

    samples: Bytes
    width: int
    height: int
    shrink: int


@kernel
def sample_at(canvas: Canvas, x: int, y: int) -> Bytes:
    return canvas.samples[(y + MARGIN) * (canvas.width + 2 * MARGIN) + x + MARGIN :]


@kernel
def density(population: Long, shrink: int) -> int:
    """From 0 to 255, and at least 1 if any cell lives."""
    if shrink < 24:
        return narrow((population * 255 - 1 >> 2 * shrink) + 1)
    return narrow(min((population - 1 >> min(2 * shrink - 8, 63)) + 1, 255))


@kernel
def live_bits(leaf: Ints, planes: Any, word: int) -> int:
    """Two rows of a leaf."""
    bits = 0
    for plane in unrolled(planes):
        bits |= leaf[8 * plane + word]
    return bits


@kernel
def draw_states(corner: Bytes, stride: int, leaf: Ints, planes: Any) -> None:
    bits = constant_lanes(0x08040201, 0x80402010, 0x08040201, 0x80402010)
    for word in range(8):
        for half in unrolled(2):
            states = splat(0)
            for plane in unrolled(planes):
                rows = splat(leaf[8 * plane + word])
                spread = shuffle(rows, rows, (2 * half,) * 8 + (2 * half + 1,) * 8)
                states |= equal_bytes(spread & bits, bits) & splat(0x01010101 << plane)
            store(corner, (2 * word + half) * stride, states)


@kernel
def draw_densities(corner: Bytes, stride: int, leaf: Ints, planes: Any, shrink: Any) -> None:
    side = 1 << shrink
    for y in range(16 // side):
        words = tuple(live_bits(leaf, planes, y * (side // 2) + word) for word in unrolled(side // 2))
        line = corner[y * stride :]
        for x in unrolled(16 // side):
            population = 0
            for word in words:
                population += popcount(word & ((1 << side) - 1) * 0x10001 << x * side)
            line[x] = (population * 255 - 1 >> 2 * shrink) + 1


@subroutine
def draw_leaf(canvas: Canvas, leaf: Ints, planes: Any, x: int, y: int) -> None:
    """Draw at a shrink of 4 or less, with the leaf's corner at sample (x, y)."""
    corner, stride = sample_at(canvas, x, y), canvas.width + 2 * MARGIN
    if canvas.shrink == 0:
        draw_states(corner, stride, leaf, planes)
    for shrink in unrolled(1, 5):
        if canvas.shrink == shrink:
            draw_densities(corner, stride, leaf, planes, shrink)


@kernel
def draw_leaves(canvas: Canvas, leaves: Ints, planes: Any, xs: Ints, ys: Ints, count: int) -> None:
    for index in range(count):
        draw_leaf(canvas, leaves[index * 8 * planes :], planes, xs[index], ys[index])
