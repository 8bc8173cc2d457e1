"""Counting and drawing straight from HashLife's tree."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Ints,
    Long,
    Longs,
    byte_signs,
    equal_bytes,
    load,
    narrow,
    popcount,
    splat,
    unrolled,
    widen,
)
from playlife.engine.canvas_kernels import Canvas, density, draw_leaf, live_bits, sample_at
from playlife.engine.hashlife.edit_kernels import write_planes
from playlife.engine.hashlife.store_kernels import POPULATION, NodeStore, leaf_at, node_at
from playlife.quadtree.nodes import LEAF_BITS

COUNTLESS = 2**60
"""A count that would pass this is stored as this plus the square's density, so that adding four cannot overflow."""


@kernel
def density_of(count: Long, level: int) -> int:
    return narrow(count - COUNTLESS) if count >= COUNTLESS else density(count, level)


@kernel
def leaf_population(store: NodeStore, leaf: Ints) -> Long:
    if store.leaf_level != LEAF_BITS:
        return 16 - popcount(byte_signs(equal_bytes(load(leaf, 0), splat(0))))
    total = 0
    for word in unrolled(8):
        total += popcount(live_bits(leaf, store.planes, word))
    return total


@subroutine
def population(store: NodeStore, counts: Longs, square: int, level: int) -> Long:
    """Count live cells. Each node caches its count: 0 if it is unknown, and -1 if it is large and in `counts`."""
    if square <= 0:
        return leaf_population(store, leaf_at(store, square))
    words = node_at(store, square)
    if not words[POPULATION]:
        total, densities = widen(0), 3
        for quarter in range(4):
            count = population(store, counts, words[quarter], level - 1)
            total, densities = total + count, densities + density_of(count, level - 1)
        if total >> 31:
            counts[square] = total if total < COUNTLESS else widen(densities >> 2) + COUNTLESS
        words[POPULATION] = -1 if total >> 31 else narrow(total)
    return counts[square] if words[POPULATION] < 0 else words[POPULATION]


@subroutine
def list_leaves(
    store: NodeStore,
    places: Longs,
    ids: Ints,
    most: int,
    count: int,
    square: int,
    level: int,
    x: Long,
    y: Long,
) -> int:
    """Append a square's leaves to the `count` listed. Returns the new count, or more than `most` on overflow."""
    if not square or count > most:
        return count
    if level == LEAF_BITS:
        places[2 * count], places[2 * count + 1], ids[count] = x, y, max(square, -square)
        return count + 1
    half = widen(1) << level - LEAF_BITS - 1
    for quarter in range(4):
        part, left, top = (
            node_at(store, square)[quarter],
            x + (quarter & 1) * half,
            y + (quarter >> 1) * half,
        )
        count = list_leaves(store, places, ids, most, count, part, level - 1, left, top)
    return count


@kernel
def shade(store: NodeStore, counts: Longs, canvas: Canvas, square: int, level: int, x: int, y: int) -> None:
    known = node_at(store, max(square, 0))[POPULATION]
    count = widen(known) if known > 0 else population(store, counts, square, level)
    sample_at(canvas, x, y)[0] = density_of(count, canvas.shrink)


@subroutine
def draw(
    store: NodeStore, counts: Longs, planes: Ints, canvas: Canvas, square: int, level: int, x: int, y: int
) -> None:
    """Draw a square that is not empty and touches the canvas, with its corner at sample (x, y).

    `planes` has room for 16×16 cells.
    """
    if level <= canvas.shrink:
        shade(store, counts, canvas, square, level, x, y)
    elif level == LEAF_BITS == store.leaf_level:
        draw_leaf(canvas, leaf_at(store, square), store.planes, x, y)
    elif level == LEAF_BITS:
        write_planes(store, square, planes)
        draw_leaf(canvas, planes, store.planes, x, y)
    else:
        half = 1 << level - 1 - canvas.shrink
        for quarter in unrolled(4):
            part, left, top = (
                node_at(store, square)[quarter],
                x + quarter % 2 * half,
                y + quarter // 2 * half,
            )
            if part and half == 1:
                shade(store, counts, canvas, part, level - 1, left, top)
            elif part and -half < left < canvas.width and -half < top < canvas.height:
                draw(store, counts, planes, canvas, part, level - 1, left, top)
