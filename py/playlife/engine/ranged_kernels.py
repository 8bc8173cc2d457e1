"""Larger than Life, on a byte a cell. A neighbourhood is a stack of rectangles, each summed with four look-ups."""

from typing import NamedTuple

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    ZIP8,
    ZIP16,
    Bytes,
    Ints,
    Lanes,
    any_bit,
    copy,
    equal_bytes,
    load,
    shuffle,
    splat,
    store,
    unrolled,
)

# The counters. A box is four of them, and a pair of limits two.
BOX = 0  # Round the cells.
GRID = 4
FOUND = 8  # The box round the cells made so far in an unfinished generation.
WIDTH = 12
HEIGHT = 13
SIDE = 14
ROW = 15  # The next row to step, or 0 between generations.
WORK = 16
WRAPS = 17
REACH = 18
STATES = 19
RECTANGLES = 20
SURVIVAL = 21
BIRTH = 23
STEPS = 25  # For the odometer.
COUNTERS = 26

LEFT, TOP, RIGHT, BOTTOM = range(4)
EACH_BYTE = 0x01010101
"""Multiplying by it puts a number in every byte of a word."""

SLACK = 18
"""Columns and rows beyond twice the reach that stay free: the last vector of a row runs over."""


class Field(NamedTuple):
    """`cells` is two boards, of which SIDE names the present one. `sums` counts the 1s above and left of a cell.

    `rectangles` has the left, top, right and bottom of each part of the neighbourhood.
    """

    cells: Bytes
    sums: Ints
    rectangles: Ints
    counters: Ints


@kernel
def board(field: Field, side: int) -> Bytes:
    return field.cells[side * field.counters[WIDTH] * field.counters[HEIGHT] :]


@kernel
def region(field: Field) -> tuple[int, int, int, int]:
    """Where the next generation may have cells."""
    box, grid, reach = field.counters[BOX:], field.counters[GRID:], field.counters[REACH]
    if field.counters[WRAPS]:
        return grid[LEFT], grid[TOP], grid[RIGHT], grid[BOTTOM]
    left, top = max(box[LEFT] - reach, grid[LEFT]), max(box[TOP] - reach, grid[TOP])
    return left, top, min(box[RIGHT] + reach, grid[RIGHT]), min(box[BOTTOM] + reach, grid[BOTTOM])


@subroutine
def wrap(field: Field) -> None:
    """Copy each edge of a torus to just beyond the opposite one."""
    cells, width, reach = board(field, field.counters[SIDE]), field.counters[WIDTH], field.counters[REACH]
    left, top, right, bottom = region(field)
    for y in range(top, bottom):
        row = cells[y * width :]
        copy(row[left - reach :], row[right - reach :], reach)
        copy(row[right:], row[left:], reach)
    copy(cells[(top - reach) * width :], cells[(bottom - reach) * width :], reach * width)
    copy(cells[bottom * width :], cells[top * width :], reach * width)


@subroutine
def sum_row(field: Field, y: int, left: int, right: int) -> None:
    width, zero, before = field.counters[WIDTH], splat(0), splat(0)
    cells, above = board(field, field.counters[SIDE])[y * width :], field.sums[y * width :]
    sums = above[width:]
    sums[left] = 0
    for x in range(left, right, 16):
        run = equal_bytes(load(cells, x), splat(EACH_BYTE)) & splat(EACH_BYTE)
        for distance in (1, 2, 4, 8):
            run += shuffle(zero, run, unrolled(16 - distance, 32 - distance))
        parts = tuple(
            shuffle(shuffle(run, zero, ZIP8[i // 2]), zero, ZIP16[i % 2]) + before for i in unrolled(4)
        )
        for part in unrolled(4):
            store(sums, x + 1 + 4 * part, parts[part] + load(above, x + 1 + 4 * part))
        before = shuffle(parts[3], parts[3], (3, 3, 3, 3))


@kernel
def within(counts: tuple[Lanes, ...], limits: Ints) -> Lanes:
    """A byte for each of 16 counts: 255 if it lies between the two limits."""
    outside = tuple((count - splat(limits[0]) | splat(limits[1]) - count) >> 31 for count in counts)
    low, high = outside[0] | outside[1] << 8, outside[2] | outside[3] << 8
    by_lane = low | high << 16
    return equal_bytes(shuffle(by_lane, by_lane, tuple(i % 4 * 4 + i // 4 for i in unrolled(16))), splat(0))


@subroutine
def step_row(field: Field, y: int, left: int, right: int) -> None:
    counters, width, ones = field.counters, field.counters[WIDTH], splat(EACH_BYTE)
    old, new = board(field, counters[SIDE])[y * width :], board(field, 1 - counters[SIDE])[y * width :]
    last_state = splat((counters[STATES] - 1) * EACH_BYTE)
    first, last = right, left
    for x in range(left, right, 16):
        counts = tuple(splat(0) for _ in unrolled(4))
        for index in range(0, 4 * counters[RECTANGLES], 4):
            box = field.rectangles[index:]
            north, south = field.sums[(y + box[TOP]) * width :], field.sums[(y + box[BOTTOM]) * width :]
            nw, ne, sw, se = (
                north[x + box[LEFT] :],
                north[x + box[RIGHT] :],
                south[x + box[LEFT] :],
                south[x + box[RIGHT] :],
            )
            counts = tuple(
                counts[i] + load(se, 4 * i) - load(sw, 4 * i) - load(ne, 4 * i) + load(nw, 4 * i)
                for i in unrolled(4)
            )
        states = load(old, x)
        dead = equal_bytes(states, splat(0))
        born = dead & within(counts, counters[BIRTH:])
        lives = born | equal_bytes(states, ones) & within(counts, counters[SURVIVAL:])
        ageing = ~(dead | lives | equal_bytes(states, last_state))
        result = (states & ageing) + (ones & (ageing | lives))
        store(new, x, result)
        if any_bit(result):
            first, last = min(first, x), min(x + 16, right)
    store(new, right, splat(0))
    while first < last and not new[first]:
        first += 1
    while first < last and not new[last - 1]:
        last -= 1
    if first < last:
        found = counters[FOUND:]
        found[LEFT], found[RIGHT] = min(found[LEFT], first), max(found[RIGHT], last)
        found[TOP], found[BOTTOM] = min(found[TOP], y), y + 1


@kernel
def has_margin(field: Field) -> bool:
    left, top, right, bottom = region(field)
    reach = field.counters[REACH]
    return (
        min(left, top) > reach
        and right + reach + 2 * SLACK <= field.counters[WIDTH]
        and bottom + reach < field.counters[HEIGHT]
    )


@subroutine
def begin(field: Field) -> None:
    counters = field.counters
    left, top, right, bottom = region(field)
    reach = counters[REACH]
    if counters[WRAPS]:
        wrap(field)
    for x in range(left - reach, right + reach + SLACK, 4):
        store(field.sums, (top - reach) * counters[WIDTH] + x, splat(0))
    for y in range(top - reach, bottom + reach):
        sum_row(field, y, left - reach, right + reach)
    found = counters[FOUND:]
    found[LEFT], found[TOP], found[RIGHT], found[BOTTOM] = right, bottom, left, top
    counters[ROW] = top


@subroutine
def finish(field: Field) -> None:
    """Empty the old board, and make the new one the present."""
    counters, cells = field.counters, board(field, field.counters[SIDE])
    for y in range(counters[BOX + TOP], counters[BOX + BOTTOM]):
        for x in range(counters[BOX + LEFT], counters[BOX + RIGHT], 16):
            store(cells, y * counters[WIDTH] + x, splat(0))
    copy(counters[BOX:], counters[FOUND:], 4)
    counters[SIDE], counters[ROW] = 1 - counters[SIDE], 0
    counters[STEPS] += 1


@kernel
def step(field: Field, generations: int) -> int:
    """Run until the work is spent, the cells die or they near the field's edge. Gives the generations done."""
    counters, done = field.counters, 0
    while (
        done < generations
        and counters[WORK] > 0
        and counters[BOX + LEFT] < counters[BOX + RIGHT]
        and has_margin(field)
    ):
        if not counters[ROW]:
            begin(field)
        left, _, right, bottom = region(field)
        step_row(field, counters[ROW], left, right)
        counters[WORK] -= (right - left + 16) * (counters[RECTANGLES] + 2)
        counters[ROW] += 1
        if counters[ROW] == bottom:
            finish(field)
            done += 1
    return done
