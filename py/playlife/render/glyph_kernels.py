"""The kernel that draws a glyph on each cell."""

from playlife.compiler import kernel
from playlife.compiler.language import Ints, copy
from playlife.render.pixel_kernels import Cells, Target


@kernel
def stamp(target: Target, cells: Cells, tiles: Ints, inset: int) -> None:
    """Copy each cell's tile onto it. `tiles` has one per state, which leaves `inset` pixels at the left and top."""
    states, side = cells.states, cells.size - inset
    top = 0 - cells.hidden_top
    while top < target.height:
        for column in range(cells.columns):
            left = column * cells.size - cells.hidden_left + inset
            start, end = max(left, 0), min(left + side, target.width)
            if states[column] != 0 and start < end:
                for y in range(max(top + inset, 0), min(top + cells.size, target.height)):
                    row = (states[column] * side + y - top - inset) * side
                    copy(target.pixels[y * target.stride + start :], tiles[row + start - left :], end - start)
        states = states[cells.columns :]
        top += cells.size
