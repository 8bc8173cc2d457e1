"""One patch's next generation: gather a window of cells, take running sums, tap them, and look up the lists."""

from typing import Any, NamedTuple

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Bytes,
    Ints,
    Lanes,
    Long,
    any_bit,
    byte_signs,
    constant_lanes,
    equal_bytes,
    load,
    lowest_bit,
    narrow,
    shuffle,
    splat,
    store,
    unrolled,
)
from playlife.engine.ranged.lanes import ADD, AT_MOST, MULTIPLY, NARROW, SUBTRACT, WIDEN_HIGH, WIDEN_LOW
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
    sides,
    stretch,
)
from playlife.engine.ranged.taps import FIRST_PAIRS

VECTOR = 16
"""Cells are handled so many at a time."""

EACH_BYTE = 0x01010101
"""Multiplying by it puts a number in every byte of a word."""

# The rule's figures. The first two are each a pair, for across and down.
REACH = 0
SPREAD = 2  # How far beyond the box round some cells one can be born.
LAST_STATE = 4
DIRECTIONS = 5
WEIGHTY_STATES = 6
FIRST_POINTS_UP = 7  # Whether the cell at the origin does.
SUMS_START = 8
TAP_COST = 9
TAP_ROWS = 10  # For each figure: where its taps begin, where the scaled ones do, and where they end.
SPAN_ROWS = 16  # For each parity: where its births begin, where its survivals do, and where they end.
FIGURES = 22

# The progress of the patch in hand.
REGION = 0  # The box that is being stepped.
STRIDE = 4  # Of the window, in bytes.
ROW = 5
CHANGED = 6
FIRST_LIVE_ROW = 7
LAST_LIVE_ROW = 8
PROGRESS = 9


class Counter(NamedTuple):
    """A rule's tables, and room to work. A count takes `size` bytes, and a factor or limit fills its word.

    `directions` has rows (dx, dy); `taps` (dx, dy, factor); `spans` (first, last - first); `weights` (state, weight).
    `ramp` is a vector of all ones, and one of zeros.
    """

    figures: Ints
    directions: Ints
    taps: Ints
    spans: Ints
    weights: Ints
    ramp: Bytes
    progress: Ints
    sums: Bytes
    offsets: Ints
    inside: Bytes
    columns: Bytes
    size: Any
    triangular: Any
    weighs_states: Any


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
        source, target, wanted = cells[x:], window[x * counter.size :], _first(counter, width - x)
        for _ in range(height):
            for part, weights in enumerate(_weighed(counter, load(source, 0) & wanted)):
                store(target, VECTOR * part, load(target, VECTOR * part) | weights)
            source, target = source[side:], target[stride:]


@kernel
def _gather(patches: Patches, counter: Counter, left: Long, top: Long, width: int, height: int) -> int:
    """Fill the window with the weights of a rectangle of cells. Gives the first row that may have any."""
    window, stride = counter.sums[counter.figures[SUMS_START] :], counter.progress[STRIDE]
    parity, side = patches.counters[PARITY], side_of(patches)
    for index in range(0, stride * height, 4 * VECTOR):
        for part in unrolled(4):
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
    """Make ready to step the part of it that may have cells next, or had them before. False if there is none."""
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


@kernel
def _figure(counter: Counter, index: Any) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The offsets of a figure's first taps, and the rows of its other pairs, its scaled taps and its end."""
    paired, scaled, end = tuple(counter.figures[TAP_ROWS + 3 * index + word] for word in unrolled(3))
    firsts = tuple(counter.offsets[paired + row] for row in unrolled(2 * FIRST_PAIRS))
    return firsts, (paired + 2 * FIRST_PAIRS, scaled, end)


@kernel
def _with_pair(counts: tuple[Lanes, ...], plus: Bytes, minus: Bytes, size: Any) -> tuple[Lanes, ...]:
    return tuple(
        ADD[size](counts[part], SUBTRACT[size](load(plus, VECTOR * part), load(minus, VECTOR * part)))
        for part in unrolled(size)
    )


@kernel
def _counts(counter: Counter, sums: Bytes, figure: tuple[tuple[int, ...], ...]) -> tuple[Lanes, ...]:
    size, offsets = counter.size, counter.offsets
    firsts, (paired, scaled, end) = figure
    counts = tuple(splat(0) for _ in unrolled(size))
    for pair in unrolled(FIRST_PAIRS):
        counts = _with_pair(counts, sums[firsts[2 * pair] :], sums[firsts[2 * pair + 1] :], size)
    for row in range(paired, scaled, 2):
        counts = _with_pair(counts, sums[offsets[row] :], sums[offsets[row + 1] :], size)
    if size > 1:
        for row in range(scaled, end):
            tapped, factor = sums[offsets[row] :], splat(counter.taps[3 * row + 2])
            counts = tuple(
                ADD[size](counts[part], MULTIPLY[size](load(tapped, VECTOR * part), factor))
                for part in unrolled(size)
            )
    return counts


@kernel
def _list(counter: Counter, start: int, end: int) -> tuple[Lanes, Lanes, int, int]:
    """The first of those spans, and the words of the others."""
    return splat(counter.spans[2 * start]), splat(counter.spans[2 * start + 1]), 2 * start + 2, 2 * end


@kernel
def _listed(counter: Counter, counts: tuple[Lanes, ...], spans: tuple[Lanes, Lanes, int, int]) -> Lanes:
    """A byte for each of 16 counts: all ones if it is in a list."""
    size, (lowest, extra, start, end) = counter.size, spans
    found = tuple(AT_MOST[size](SUBTRACT[size](count, lowest), extra) for count in counts)
    for word in range(start, end, 2):
        first, length = splat(counter.spans[word]), splat(counter.spans[word + 1])
        found = tuple(
            found[part] | AT_MOST[size](SUBTRACT[size](counts[part], first), length)
            for part in unrolled(size)
        )
    if size == 1:
        return found[0]
    if size == 2:
        return NARROW[2](found[0], found[1])
    return NARROW[2](NARROW[4](found[0], found[1]), NARROW[4](found[2], found[3]))


def _odd_lanes(size: int) -> tuple[int, ...]:
    """The words of a vector in which every second lane is all ones."""
    return {1: (0xFF00FF00,) * 4, 2: (0xFFFF0000,) * 4, 4: (0, 0xFFFFFFFF) * 2}[size]


@subroutine
def step_rows(patches: Patches, counter: Counter, patch: int) -> bool:
    """Go on with the patch in hand until the work is spent. Gives whether it is finished."""
    figures, progress, parity = counter.figures, counter.progress, patches.counters[PARITY]
    left, top, right, bottom = sides(progress[REGION:])
    side, stride, width, y = side_of(patches), progress[STRIDE], right - left, progress[ROW]
    row_cost = width // VECTOR * figures[TAP_COST]
    stop = min(bottom, y + 1 + max(patches.counters[WORK], 0) // row_cost)
    patches.counters[WORK] -= (stop - y) * row_cost
    lists = figures[SPAN_ROWS + 3 * parity :]
    births, survivals = _list(counter, lists[0], lists[1]), _list(counter, lists[1], lists[2])
    downward, upward = _figure(counter, 0), _figure(counter, counter.triangular)
    present, following = cells_of(patches, patch, parity), cells_of(patches, patch, 1 - parity)
    ones, last_state, changes = splat(EACH_BYTE), splat(figures[LAST_STATE] * EACH_BYTE), splat(0)
    while y < stop:
        old, new, live = present[y * side + left :], following[y * side + left :], splat(0)
        line = counter.sums[(y - top) * stride :]
        for x in range(0, width, VECTOR):
            sums = line[x * counter.size :]
            counts = _counts(counter, sums, downward)
            if counter.triangular:
                a, b, c, d = _odd_lanes(counter.size)
                up = constant_lanes(a, b, c, d) ^ splat(0 - (left + y + figures[FIRST_POINTS_UP] & 1))
                others = _counts(counter, sums, upward)
                counts = tuple(counts[part] & ~up | others[part] & up for part in unrolled(counter.size))
            states = load(old, x)
            dead = equal_bytes(states, splat(0))
            born = dead & _listed(counter, counts, births) & load(counter.inside, x)
            lives = born | equal_bytes(states, ones) & _listed(counter, counts, survivals)
            ageing = ~(dead | lives | equal_bytes(states, last_state))
            result = (states & ageing) + (ones & (ageing | lives))
            changes |= result ^ load(new, x)
            live |= result
            store(new, x, result)
            store(counter.columns, x, load(counter.columns, x) | result)
        if any_bit(live):
            progress[FIRST_LIVE_ROW], progress[LAST_LIVE_ROW] = min(progress[FIRST_LIVE_ROW], y), y
        y += 1
    progress[ROW] = y
    progress[CHANGED] |= any_bit(changes)
    return y == bottom


@kernel
def include_new_cells(counter: Counter, box: Ints) -> None:
    """Widen a box to take in the cells that stepping the patch in hand has made."""
    progress = counter.progress
    top, bottom, left = progress[FIRST_LIVE_ROW], progress[LAST_LIVE_ROW] + 1, progress[REGION + LEFT]
    if top >= bottom:
        return
    for x in range(0, progress[REGION + RIGHT] - left, VECTOR):
        dead = equal_bytes(load(counter.columns, x), splat(0))
        if any_bit(~dead):
            backwards = shuffle(dead, dead, unrolled(VECTOR - 1, -1, -1))
            before, after = lowest_bit(~byte_signs(dead)), lowest_bit(~byte_signs(backwards))
            include(box, left + x + before, top, left + x + VECTOR - after, bottom)
