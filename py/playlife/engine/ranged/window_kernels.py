"""The first half of a patch's step: gather the cells within reach into a window, and take its running sums."""

from typing import Any

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Bytes,
    Lanes,
    Long,
    equal_bytes,
    load,
    narrow,
    shuffle,
    splat,
    store,
    unrolled,
)
from playlife.engine.ranged.lanes import ADD, WIDEN_HIGH, WIDEN_LOW
from playlife.engine.ranged.layout import (
    BLOCK,
    CHANGED,
    DIRECTIONS,
    EACH_BYTE,
    FIRST_LIVE_ROW,
    LAST_LIVE_ROW,
    REACH,
    REGION,
    ROW,
    SPREAD,
    STRIDE,
    SUMS_START,
    TAP_ROWS,
    VECTOR,
    WEIGHTY_STATES,
    Counter,
)
from playlife.engine.ranged.store_kernels import (
    BOTTOM,
    BOX,
    LEFT,
    PARITY,
    RIGHT,
    SEEN,
    TOP,
    WORK,
    Patches,
    box_of,
    cells_of,
    corner_of,
    find,
    header_of,
    include,
    side_of,
    stretch,
)


@kernel
def _first(counter: Counter, count: int) -> Lanes:
    """A mask of the first so many cells of a vector."""
    return load(counter.ramp, VECTOR - max(min(count, VECTOR), 0))


@kernel
def _weighed(counter: Counter, states: Lanes) -> tuple[Lanes, ...]:
    """What 16 cells add to a count, in lanes of its size."""
    if counter.weighs_states:
        weights = splat(0)
        for row in range(0, 2 * counter.figures[WEIGHTY_STATES], 2):
            weights |= equal_bytes(states, splat(counter.weights[row])) & splat(counter.weights[row + 1])
    else:
        weights = equal_bytes(states, splat(EACH_BYTE)) & splat(EACH_BYTE)
    if counter.size == 1:
        return (weights,)
    low, high = WIDEN_LOW[1](weights), WIDEN_HIGH[1](weights)
    if counter.size == 2:
        return low, high
    return WIDEN_LOW[2](low), WIDEN_HIGH[2](low), WIDEN_LOW[2](high), WIDEN_HIGH[2](high)


@kernel
def _lay(counter: Counter, window: Bytes, cells: Bytes, side: int, width: int, height: int) -> None:
    stride = counter.progress[STRIDE]
    for x in range(0, width, VECTOR):
        column, wanted = window[x * counter.size :], _first(counter, width - x)
        for y in range(height):
            target = column[y * stride :]
            for part, weights in enumerate(_weighed(counter, load(cells, y * side + x) & wanted)):
                store(target, VECTOR * part, load(target, VECTOR * part) | weights)


@kernel
def _gather(patches: Patches, counter: Counter, left: Long, top: Long, width: int, height: int) -> int:
    """Fill the window with the weights of a rectangle of cells. Returns the first row that may have any."""
    window, stride = counter.sums[counter.figures[SUMS_START] :], counter.progress[STRIDE]
    parity, side = patches.counters[PARITY], side_of(patches)
    for index in range(0, stride * height, BLOCK):
        for part in unrolled(BLOCK // VECTOR):
            store(window[index:], VECTOR * part, splat(0))
    y, first_row = 0, height
    while y < height:
        patch_y, down, rows = stretch(patches, 1, top + y, height - y)
        x = 0
        while x < width:
            patch_x, across, columns = stretch(patches, 0, left + x, width - x)
            patch = find(patches, patch_x, patch_y)
            if patch >= 0:
                box = box_of(patches, patch, parity)
                west, east = max(box[LEFT], across), min(box[RIGHT], across + columns)
                north, south = max(box[TOP], down), min(box[BOTTOM], down + rows)
                if west < east and north < south:
                    corner = window[(y + north - down) * stride + (x + west - across) * counter.size :]
                    cells = cells_of(patches, patch, parity)[north * side + west :]
                    _lay(counter, corner, cells, side, east - west, south - north)
                    first_row = min(first_row, y + north - down)
            x += columns
        y += rows
    return first_row


@kernel
def _sum_across(window: Bytes, above: Bytes, length: int, size: Any, step: Any, and_down: Any) -> None:
    """Running sums over every `step` bytes. They run on from each row into the next, which does no harm."""
    zero, before = splat(0), splat(0)
    for index in range(0, length, VECTOR):
        run = load(window, index)
        for distance in (1, 2, 4, 8):
            if distance >= step:
                run = ADD[size](run, shuffle(zero, run, unrolled(VECTOR - distance, 2 * VECTOR - distance)))
        sums = ADD[size](run, before)
        store(window, index, ADD[size](sums, load(above, index)) if and_down else sums)
        before = ADD[size](before, shuffle(run, run, unrolled(VECTOR - step, VECTOR) * (VECTOR // step)))


@kernel
def _sum_up(counter: Counter, first_row: int, height: int) -> None:
    size, stride, directions = counter.size, counter.progress[STRIDE], counter.directions
    start, length = counter.figures[SUMS_START] + first_row * stride, (height - first_row) * stride
    window, word, end = counter.sums[start:], 0, 2 * counter.figures[DIRECTIONS]
    while word < end:
        dx, dy = directions[word], directions[word + 1]
        word += 2
        if dy:
            earlier = counter.sums[start - dy * stride - dx * size :]
            for index in range(0, length, VECTOR):
                store(window, index, ADD[size](load(window, index), load(earlier, index)))
        elif dx == 2:
            _sum_across(window, window, length, size, 2 * size, False)
        elif word < end and directions[word] == 0:  # Across and then down, the usual case, share a pass.
            _sum_across(window, counter.sums[start - stride :], length, size, size, True)
            word += 2
        else:
            _sum_across(window, window, length, size, size, False)


@kernel
def _limit(patches: Patches, edge: int, corner: Long) -> int:
    """An edge of the grid, as a row or column of a patch."""
    return narrow(max(min(patches.edges[edge] - corner, side_of(patches)), 0))


@subroutine
def begin_patch(patches: Patches, counter: Counter, patch: int) -> bool:
    """Prepare to step the part of a patch that had cells or may get them. Returns False if there is none."""
    figures, progress, side = counter.figures, counter.progress, side_of(patches)
    seen, region = header_of(patches, patch)[SEEN:], progress[REGION:]
    x, y = corner_of(patches, patch)
    for word in unrolled(BOX):
        region[word] = box_of(patches, patch, 1 - patches.counters[PARITY])[word]
    spread_x, spread_y = figures[SPREAD], figures[SPREAD + 1]
    left, right = max(seen[LEFT] - spread_x, 0), min(seen[RIGHT] + spread_x, side)
    top, bottom = max(seen[TOP] - spread_y, 0), min(seen[BOTTOM] + spread_y, side)
    if left < right and top < bottom:
        include(region, left, top, right, bottom)
    grid_left, grid_right = _limit(patches, LEFT, x), _limit(patches, RIGHT, x)
    left, right = max(region[LEFT], grid_left), min(region[RIGHT], grid_right)
    top, bottom = max(region[TOP], _limit(patches, TOP, y)), min(region[BOTTOM], _limit(patches, BOTTOM, y))
    progress[CHANGED], progress[FIRST_LIVE_ROW], progress[LAST_LIVE_ROW] = 0, side, 0
    if left >= right or top >= bottom:
        return False
    width = right - left + VECTOR - 1 & -VECTOR
    left = min(left, side - width)
    region[LEFT], region[TOP], region[RIGHT], region[BOTTOM] = left, top, left + width, bottom
    progress[ROW] = top
    for column in range(0, width, VECTOR):
        at = left + column
        store(counter.inside, column, _first(counter, grid_right - at) & ~_first(counter, grid_left - at))
        store(counter.columns, column, splat(0))

    reach_x, reach_y = figures[REACH], figures[REACH + 1]
    across, down = width + 2 * reach_x, bottom - top + 2 * reach_y
    stride = (across + VECTOR - 1 & -VECTOR) * counter.size
    progress[STRIDE] = stride
    first_row = _gather(patches, counter, x + (left - reach_x), y + (top - reach_y), across, down)
    _sum_up(counter, first_row, down)
    for row in range(figures[TAP_ROWS + (5 if counter.triangular else 2)]):
        dx, dy = counter.taps[3 * row] + reach_x, counter.taps[3 * row + 1] + reach_y
        counter.offsets[row] = figures[SUMS_START] + dy * stride + dx * counter.size
    patches.counters[WORK] -= stride // VECTOR * down * (2 + figures[DIRECTIONS])
    return True
