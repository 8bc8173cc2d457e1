"""The second half of a patch's step: tap the running sums, look the counts up, and write the new cells."""

from typing import Any

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Bytes,
    Ints,
    Lanes,
    any_bit,
    byte_signs,
    constant_lanes,
    equal_bytes,
    load,
    lowest_bit,
    shuffle,
    splat,
    store,
    unrolled,
)
from playlife.engine.ranged.lanes import ADD, AT_MOST, MULTIPLY, NARROW, SUBTRACT
from playlife.engine.ranged.layout import (
    BLOCK,
    CHANGED,
    EACH_BYTE,
    FIRST_LIVE_ROW,
    FIRST_POINTS_UP,
    LAST_LIVE_ROW,
    LAST_STATE,
    REGION,
    ROW,
    SPAN_ROWS,
    STRIDE,
    TAP_COST,
    TAP_ROWS,
    VECTOR,
    Counter,
)
from playlife.engine.ranged.store_kernels import (
    LEFT,
    PARITY,
    RIGHT,
    WORK,
    Patches,
    cells_of,
    include,
    side_of,
    sides,
)
from playlife.engine.ranged.taps import FIRST_PAIRS


@kernel
def _figure(counter: Counter, index: Any) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The offsets of a figure's first taps, and the rows of its other pairs, its scaled taps and its end."""
    paired, scaled, end = tuple(counter.figures[TAP_ROWS + 3 * index + word] for word in unrolled(3))
    firsts = tuple(counter.offsets[paired + row] for row in unrolled(2 * FIRST_PAIRS))
    return firsts, (paired + 2 * FIRST_PAIRS, scaled, end)


@kernel
def _with_pair(counts: tuple[Lanes, ...], plus: Bytes, minus: Bytes, size: Any) -> tuple[Lanes, ...]:
    return tuple(
        ADD[size](count, SUBTRACT[size](load(plus, VECTOR * part), load(minus, VECTOR * part)))
        for part, count in enumerate(counts)
    )


@kernel
def _tap_row(counter: Counter, sums: Bytes, length: int, rows: tuple[int, ...], subtotals: Bytes) -> None:
    """Add up all but the first taps for a row of cells. Several vectors share the look-up of each tap."""
    size, offsets = counter.size, counter.offsets
    paired, scaled, end = rows
    for index in range(0, length if paired < end else 0, BLOCK):
        here, counts = sums[index:], tuple(splat(0) for _ in unrolled(BLOCK // VECTOR))
        for row in range(paired, scaled, 2):
            counts = _with_pair(counts, here[offsets[row] :], here[offsets[row + 1] :], size)
        if size > 1:
            for row in range(scaled, end):
                tapped, factor = here[offsets[row] :], splat(counter.taps[3 * row + 2])
                counts = tuple(
                    ADD[size](count, MULTIPLY[size](load(tapped, VECTOR * part), factor))
                    for part, count in enumerate(counts)
                )
        for part, count in enumerate(counts):
            store(subtotals[index:], VECTOR * part, count)


@kernel
def _counts(sums: Bytes, subtotals: Bytes, firsts: tuple[int, ...], size: Any) -> tuple[Lanes, ...]:
    counts = tuple(load(subtotals, VECTOR * part) for part in unrolled(size))
    for pair in unrolled(FIRST_PAIRS):
        counts = _with_pair(counts, sums[firsts[2 * pair] :], sums[firsts[2 * pair + 1] :], size)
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
    """Go on with the current patch until the work is spent. Returns whether it is finished."""
    figures, progress, parity = counter.figures, counter.progress, patches.counters[PARITY]
    left, top, right, bottom = sides(progress[REGION:])
    side, stride, width, y = side_of(patches), progress[STRIDE], right - left, progress[ROW]
    row_cost = width // VECTOR * figures[TAP_COST]
    stop = min(bottom, y + 1 + max(patches.counters[WORK], 0) // row_cost)
    patches.counters[WORK] -= (stop - y) * row_cost
    lists = figures[SPAN_ROWS + 3 * parity :]
    births, survivals = _list(counter, lists[0], lists[1]), _list(counter, lists[1], lists[2])
    size, (firsts, others) = counter.size, _figure(counter, 0)
    upward_firsts, upward_others = _figure(counter, counter.triangular)
    present, following = cells_of(patches, patch, parity), cells_of(patches, patch, 1 - parity)
    ones, last_state, changes = splat(EACH_BYTE), splat(figures[LAST_STATE] * EACH_BYTE), splat(0)
    while y < stop:
        old, new, live = present[y * side + left :], following[y * side + left :], splat(0)
        line = counter.sums[(y - top) * stride :]
        _tap_row(counter, line, width * size, others, counter.subtotals)
        if counter.triangular:
            _tap_row(counter, line, width * size, upward_others, counter.upward_subtotals)
        for x in range(0, width, VECTOR):
            sums = line[x * size :]
            counts = _counts(sums, counter.subtotals[x * size :], firsts, size)
            if counter.triangular:
                a, b, c, d = _odd_lanes(size)
                up = constant_lanes(a, b, c, d) ^ splat(0 - (left + y + figures[FIRST_POINTS_UP] & 1))
                upward = _counts(sums, counter.upward_subtotals[x * size :], upward_firsts, size)
                counts = tuple(counts[part] & ~up | upward[part] & up for part in unrolled(size))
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
    """Widen a box to take in the cells that stepping the current patch has made."""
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
