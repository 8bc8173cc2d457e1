"""Reading, drawing and editing the cells of patches. A square is 16×16 states, the size of a leaf."""

from playlife.compiler import kernel
from playlife.compiler.language import (
    Bytes,
    Ints,
    Long,
    Longs,
    any_bit,
    byte_signs,
    copy,
    equal_bytes,
    load,
    lowest_bit,
    narrow,
    popcount,
    splat,
    store,
    widen,
)
from playlife.engine.canvas_kernels import Canvas, density, sample_at
from playlife.engine.ranged.store_kernels import (
    CURSOR,
    PARITY,
    RESTLESS,
    STAGE,
    USED,
    WAKING,
    WITHIN_A_PATCH,
    Patches,
    box_of,
    cells_of,
    corner_of,
    find,
    find_or_add,
    header_of,
    include,
    side_of,
    sides,
)
from playlife.quadtree.nodes import LEAF

_EDITED = 2  # Neither the edited generation nor the next can be inferred from the one two before it.


@kernel
def _present(patches: Patches, index: int) -> tuple[Bytes, Ints, Long, Long]:
    """The cells, the box and the corner of a patch in use."""
    patch, parity = patches.order[index], patches.counters[PARITY]
    x, y = corner_of(patches, patch)
    return cells_of(patches, patch, parity), box_of(patches, patch, parity), x, y


@kernel
def _live_bits(cells: Bytes, start: int) -> int:
    return byte_signs(~equal_bytes(load(cells, start), splat(0)))


@kernel
def population(patches: Patches) -> int:
    total, side = 0, side_of(patches)
    for index in range(patches.counters[USED]):
        cells, box, _, _ = _present(patches, index)
        left, top, right, bottom = sides(box)
        for y in range(top, bottom):
            for x in range(left & -LEAF, right, LEAF):
                total += popcount(_live_bits(cells, y * side + x))
    return total


@kernel
def list_squares(patches: Patches, places: Longs, squares: Bytes, room: int) -> int:
    """Return how many squares have cells, and list as many as there is room for. Places count squares."""
    count, side = 0, side_of(patches)
    for index in range(patches.counters[USED]):
        cells, box, corner_x, corner_y = _present(patches, index)
        left, top, right, bottom = sides(box)
        for y in range(top & -LEAF, bottom, LEAF):
            for x in range(left & -LEAF, right, LEAF):
                square, live = cells[y * side + x :], splat(0)
                for row in range(LEAF):
                    live |= load(square, row * side)
                if any_bit(live):
                    if count < room:
                        places[2 * count], places[2 * count + 1] = (
                            (corner_x + x) // LEAF,
                            (corner_y + y) // LEAF,
                        )
                        for row in range(LEAF):
                            store(squares, (count * LEAF + row) * LEAF, load(square, row * side))
                    count += 1
    return count


@kernel
def read_states(patches: Patches, points: Longs, states: Ints, count: int) -> None:
    side = side_of(patches)
    for index in range(count):
        x, y = points[2 * index], points[2 * index + 1]
        across, down = narrow(x) & side - 1, narrow(y) & side - 1
        patch = find(patches, x - across, y - down)
        if patch >= 0:
            states[index] = cells_of(patches, patch, patches.counters[PARITY])[down * side + across]


@kernel
def _home(patches: Patches, places: Longs, index: int) -> tuple[int, int, int]:
    """The patch for a square, or -1 if none is spare, and where in it the square lies."""
    x, y = places[2 * index] * LEAF, places[2 * index + 1] * LEAF
    across, down = narrow(x) & side_of(patches) - 1, narrow(y) & side_of(patches) - 1
    return find_or_add(patches, x - across, y - down), across, down


@kernel
def _restart(patches: Patches) -> None:
    """Abandon the generation in progress. If it has overwritten the one before, no patch may be skipped."""
    counters, side = patches.counters, side_of(patches)
    if counters[STAGE] == WITHIN_A_PATCH:
        include(box_of(patches, patches.order[counters[CURSOR]], 1 - counters[PARITY]), 0, 0, side, side)
    if counters[STAGE] != WAKING:
        for index in range(counters[USED]):
            header_of(patches, patches.order[index])[RESTLESS] = _EDITED
    counters[STAGE], counters[CURSOR] = WAKING, 0


@kernel
def flip_squares(patches: Patches, places: Longs, ids: Ints, squares: Bytes, count: int) -> bool:
    """Combine `squares[ids[i]]` with the cells at `places[i]` by exclusive or: all, or none if patches run short."""
    side, parity = side_of(patches), patches.counters[PARITY]
    for index in range(count):
        if _home(patches, places, index)[0] < 0:
            return False
    _restart(patches)
    for index in range(count):
        patch, x, y = _home(patches, places, index)
        square, cells = squares[ids[index] * LEAF * LEAF :], cells_of(patches, patch, parity)[y * side + x :]
        header_of(patches, patch)[RESTLESS] = _EDITED
        for row in range(LEAF):
            store(cells, row * side, load(cells, row * side) ^ load(square, row * LEAF))
            flipped = _live_bits(square, row * LEAF)
            while flipped:
                column = x + lowest_bit(flipped)
                include(box_of(patches, patch, parity), column, y + row, column + 1, y + row + 1)
                flipped &= flipped - 1
    return True


@kernel
def _in_view(box: Ints, canvas: Canvas, x: Long, y: Long) -> tuple[int, int, int, int]:
    """The part of a box that a canvas shows, if the patch's corner is so many cells from the canvas's."""
    left, top, right, bottom = sides(box)
    width, height = widen(canvas.width) << canvas.shrink, widen(canvas.height) << canvas.shrink
    if x + right <= 0 or y + bottom <= 0 or x + left >= width or y + top >= height:
        return 0, 0, 0, 0
    return (
        narrow(max(0 - x, left)),
        narrow(max(0 - y, top)),
        narrow(min(width - x, right)),
        narrow(min(height - y, bottom)),
    )


@kernel
def draw_states(patches: Patches, canvas: Canvas, dx: Long, dy: Long) -> None:
    """The origin is (dx, dy) cells from the canvas's corner."""
    for index in range(patches.counters[USED]):
        cells, box, x, y = _present(patches, index)
        left, top, right, bottom = _in_view(box, canvas, x + dx, y + dy)
        for row in range(top, bottom):
            target = sample_at(canvas, narrow(x + dx) + left, narrow(y + dy) + row)
            copy(target, cells[row * side_of(patches) + left :], right - left)


@kernel
def draw_densities(patches: Patches, canvas: Canvas, dx: Long, dy: Long, totals: Ints) -> None:
    """`totals` has a zero for each sample, and is left so."""
    shrink = canvas.shrink & 63
    for index in range(patches.counters[USED]):
        cells, box, x, y = _present(patches, index)
        left, top, right, bottom = _in_view(box, canvas, x + dx, y + dy)
        for row in range(top, bottom):
            line = totals[narrow(y + dy + row >> shrink) * canvas.width :]
            for start in range(left, right, LEAF):
                live = _live_bits(cells, row * side_of(patches) + start) & (1 << min(right - start, LEAF)) - 1
                while live:
                    line[narrow(x + dx + start + lowest_bit(live) >> shrink)] += 1
                    live &= live - 1
    for row in range(canvas.height):
        line, samples = totals[row * canvas.width :], sample_at(canvas, 0, row)
        for column in range(canvas.width):
            if line[column]:
                samples[column], line[column] = density(widen(line[column]), shrink), 0
