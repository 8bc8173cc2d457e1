"""Stepping boards that are packed as bits, four boards at a time.

A board is cut into *strips* of 32 columns, so that a strip's row is one word in each bit plane. A *group* is four
boards, one in each lane of a vector. Its words are indexed [copy, strip, row, plane, lane].

- Copies 0 and 1 take turns to hold the present generation. Copy 2, if there is one, holds the start.
- After the last strip comes an empty one, which is what lies beyond a dead edge.
- Row 0 and the row after the board's last hold what lies beyond the top and the bottom.
"""

from typing import Any, NamedTuple

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Ints,
    Lanes,
    any_bit,
    choose,
    equal_lanes,
    load,
    popcount_bytes,
    splat,
    store,
    sum_byte_pairs,
    sum_short_pairs,
    unrolled,
)
from playlife.rules.gates import Circuit, Planes

LANES, STRIP = 4, 32
ROWS_AT_ONCE = 4
"""The most rows in one turn of the loop. A strip has spare rows, since the last turn can run past the board."""
NOTHING, POPULATIONS, PERIODS = range(3)
"""What `run` can note after each generation."""


class Layout(NamedTuple):
    """The size of the boards, and of their parts in words."""

    strips: int
    height: int
    last_bit: int
    """Where the board's last column is in the last strip."""
    wrap: bool
    strip_words: int
    group_words: int


@kernel
def summary(circuit: Circuit, strips: tuple[Ints, ...], shifts: tuple[int, ...], word: int) -> Planes:
    """A row of the middle strip of three. The shifts bring in the nearest column of the strips on either side."""
    planes = unrolled(circuit.planes)
    west, centre, east = tuple(tuple(load(strip[word:], LANES * p) for p in planes) for strip in strips)
    lefts = tuple(centre[p] << 1 | west[p] >> (shifts[0] & 31) for p in planes)
    rights = tuple(centre[p] >> 1 | east[p] << (shifts[1] & 31) for p in planes)
    return circuit.summarise(lefts, centre, rights)


@kernel
def fill_margins(cells: Ints, layout: Layout, planes: Any) -> None:
    pitch, kept = LANES * planes, splat(choose(layout.wrap, -1, 0))
    last = layout.height * pitch
    for word in unrolled(0, LANES * planes, LANES):
        store(cells, word, load(cells, last + word) & kept)
        store(cells, last + pitch + word, load(cells, pitch + word) & kept)


@subroutine
def step(source: Ints, target: Ints, layout: Layout, circuit: Circuit, ragged: Any) -> None:
    """One generation of a group. `ragged` says that the last strip has fewer than 32 columns."""
    pitch, last, words = LANES * circuit.planes, layout.strips - 1, layout.strip_words
    rows_at_once = ROWS_AT_ONCE if circuit.cost == 1 else 1
    for strip in range(layout.strips):
        fill_margins(source[strip * words :], layout, circuit.planes)
    for strip in range(layout.strips):
        west = choose(strip > 0, strip - 1, choose(layout.wrap, last, layout.strips))
        east = choose(strip < last, strip + 1, choose(layout.wrap, 0, layout.strips))
        strips = source[west * words :], source[strip * words :], source[east * words :]
        west_bit = choose(strip > 0, 31, layout.last_bit) if ragged else 31
        own_bit = choose(strip < last, 31, layout.last_bit) if ragged else 31
        shifts, inside, cells = (west_bit, own_bit), splat((2 << own_bit) - 1), target[strip * words :]
        above, row = summary(circuit, strips, shifts, 0), summary(circuit, strips, shifts, pitch)
        for word in range(0, layout.height * pitch, rows_at_once * pitch):
            here = tuple(each[word:] for each in strips)
            for offset in unrolled(pitch, (rows_at_once + 1) * pitch, pitch):
                below = summary(circuit, here, shifts, offset + pitch)
                for plane, bits in enumerate(circuit.combine(above, row, below)):
                    store(cells[word:], offset + LANES * plane, bits & inside if ragged else bits)
                above, row = row, below


@kernel
def population(cells: Ints, layout: Layout, planes: Any) -> Lanes:
    total = splat(0)
    for strip in range(layout.strips):
        for y in range(1, layout.height + 1):
            row = cells[strip * layout.strip_words + y * LANES * planes :]
            occupied = load(row, 0)
            for plane in unrolled(1, planes):
                occupied |= load(row, LANES * plane)
            total += sum_short_pairs(sum_byte_pairs(popcount_bytes(occupied)))
    return total


@kernel
def differences(cells: Ints, others: Ints, layout: Layout, planes: Any) -> Lanes:
    found = splat(0)
    for strip in range(layout.strips):
        first = strip * layout.strip_words + LANES * planes
        for word in range(first, first + layout.height * LANES * planes, LANES):
            found |= load(cells, word) ^ load(others, word)
    return found


@kernel
def run(
    words: Ints,
    notes: Ints,
    layout: Layout,
    circuits: tuple[Circuit, ...],
    ragged: Any,
    noted: Any,
    groups: int,
    first_copy: int,
    first_phase: int,
    count: int,
) -> None:
    """Run every group for `count` generations.

    Populations go in `notes[generation, board]`. For periods, `notes[board]` gets the generations that this call ran
    before the board matched copy 2, unless it is set already. A group stops when all its boards have matched.
    """
    copy_words, planes = (layout.strips + 1) * layout.strip_words, circuits[0].planes
    for group in range(groups):
        copies = words[group * layout.group_words :]
        for done in range(count):
            now = (first_copy + done) & 1
            source, target = copies[now * copy_words :], copies[(1 - now) * copy_words :]
            if noted == PERIODS and not any_bit(equal_lanes(load(notes, LANES * group), splat(0))):
                break
            if len(circuits) > 1 and (first_phase + done) & 1:
                step(source, target, layout, circuits[-1], ragged)
            else:
                step(source, target, layout, circuits[0], ragged)
            if noted == POPULATIONS:
                store(notes, LANES * (done * groups + group), population(target, layout, planes))
            # If the background alternates, a board can repeat only after an even number of generations.
            if noted == PERIODS and (len(circuits) == 1 or now == 1):
                known = load(notes, LANES * group)
                unmatched = known | differences(target, copies[2 * copy_words :], layout, planes)
                store(notes, LANES * group, known | equal_lanes(unmatched, splat(0)) & splat(done + 1))
