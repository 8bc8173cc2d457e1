"""Counting and drawing straight from HashLife's tree."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Long, Longs, popcount, unrolled, widen
from playlife.engine.canvas_kernels import Canvas, density, draw_leaf, live_bits, sample_at
from playlife.engine.forest_kernels import Forest, leaf_at, node_at
from playlife.quadtree.nodes import LEAF_BITS

COUNTLESS = 2**60
"""Counts stop here, so that adding four cannot overflow."""


@subroutine
def population(forest: Forest, counts: Longs, square: int) -> Long:
    """`counts` remembers each node's, with 0 for not yet known."""
    total = widen(0)
    if square <= 0:
        for word in unrolled(8):
            total += popcount(live_bits(leaf_at(forest, square), forest.planes, word))
        return total
    if not counts[square]:
        for quarter in range(4):
            total += population(forest, counts, node_at(forest, square)[quarter])
        counts[square] = min(total, COUNTLESS)
    return counts[square]


@kernel
def shade(forest: Forest, counts: Longs, canvas: Canvas, square: int, x: int, y: int) -> None:
    known = counts[max(square, 0)]
    sample_at(canvas, x, y)[0] = density(known or population(forest, counts, square), canvas.shrink)


@subroutine
def draw(forest: Forest, counts: Longs, canvas: Canvas, square: int, level: int, x: int, y: int) -> None:
    """Draw a square that is not empty and touches the canvas, with its corner at sample (x, y)."""
    if level <= canvas.shrink:
        shade(forest, counts, canvas, square, x, y)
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
                shade(forest, counts, canvas, part, left, top)
            elif part and -half < left < canvas.width and -half < top < canvas.height:
                draw(forest, counts, canvas, part, level - 1, left, top)
