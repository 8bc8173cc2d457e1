"""Counting and drawing straight from HashLife's tree."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Ints, Long, Longs, narrow, popcount, unrolled, widen
from playlife.engine.canvas_kernels import Canvas, density, draw_leaf, live_bits, sample_at
from playlife.engine.hashlife.forest_kernels import Forest, leaf_at, node_at
from playlife.quadtree.nodes import LEAF_BITS

COUNTLESS = 2**60
"""A count that would pass this is stored as this plus the square's density, so that adding four cannot overflow."""


@kernel
def density_of(count: Long, level: int) -> int:
    return narrow(count - COUNTLESS) if count >= COUNTLESS else density(count, level)


@subroutine
def population(forest: Forest, counts: Longs, square: int, level: int) -> Long:
    """`counts` remembers each node's, with 0 for not yet known."""
    total, densities = widen(0), 3
    if square <= 0:
        for word in unrolled(8):
            total += popcount(live_bits(leaf_at(forest, square), forest.planes, word))
        return total
    if not counts[square]:
        for quarter in range(4):
            count = population(forest, counts, node_at(forest, square)[quarter], level - 1)
            total, densities = total + count, densities + density_of(count, level - 1)
        counts[square] = total if total < COUNTLESS else widen(densities >> 2) + COUNTLESS
    return counts[square]


@subroutine
def list_leaves(
    forest: Forest, places: Longs, ids: Ints, most: int, count: int, square: int, level: int, x: Long, y: Long
) -> int:
    """Add a square's leaves to the `count` listed so far. Gives the new count, or more than `most` if they overflow."""
    if not square or count > most:
        return count
    if level == LEAF_BITS:
        places[2 * count], places[2 * count + 1], ids[count] = x, y, -square
        return count + 1
    half = widen(1) << level - LEAF_BITS - 1
    for quarter in range(4):
        part, left, top = (
            node_at(forest, square)[quarter],
            x + (quarter & 1) * half,
            y + (quarter >> 1) * half,
        )
        count = list_leaves(forest, places, ids, most, count, part, level - 1, left, top)
    return count


@kernel
def shade(forest: Forest, counts: Longs, canvas: Canvas, square: int, level: int, x: int, y: int) -> None:
    count = counts[max(square, 0)] or population(forest, counts, square, level)
    sample_at(canvas, x, y)[0] = density_of(count, canvas.shrink)


@subroutine
def draw(forest: Forest, counts: Longs, canvas: Canvas, square: int, level: int, x: int, y: int) -> None:
    """Draw a square that is not empty and touches the canvas, with its corner at sample (x, y)."""
    if level <= canvas.shrink:
        shade(forest, counts, canvas, square, level, x, y)
    elif level == LEAF_BITS:
        draw_leaf(canvas, leaf_at(forest, square), forest.planes, x, y)
    else:
        half = 1 << level - 1 - canvas.shrink
        for quarter in unrolled(4):
            part, left, top = (
                node_at(forest, square)[quarter],
                x + quarter % 2 * half,
                y + quarter // 2 * half,
            )
            if part and half == 1:
                shade(forest, counts, canvas, part, level - 1, left, top)
            elif part and -half < left < canvas.width and -half < top < canvas.height:
                draw(forest, counts, canvas, part, level - 1, left, top)
