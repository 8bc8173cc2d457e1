"""Runs cells whose rows are laid end to end in one string of bits, to see whether they come back."""

from typing import NamedTuple

from playlife.compiler import kernel
from playlife.compiler.language import (
    Ints,
    copy,
    lane,
    load,
    lowest_bit,
    popcount_bytes,
    shift_right,
    splat,
    store,
    sum_byte_pairs,
    sum_short_pairs,
)
from playlife.rules.gates import Circuit, Planes


class Limits(NamedTuple):
    """The layout of the boards, and when to give up."""

    pitch: int
    """The words in a row."""
    size: int
    """The words in a board: at least `most_words`, six rows, and 32 more."""
    most_words: int
    most_cells: int
    generations: int


@kernel
def _summary(circuit: Circuit, words: Ints) -> Planes:
    """Summarise the four words after the first."""
    cells = load(words, 1)
    west, east = cells << 1 | load(words, 0) >> 31, cells >> 1 | load(words, 2) << 31
    return circuit.summarise((west,), (cells,), (east,))


@kernel
def _step(circuit: Circuit, old: Ints, new: Ints, pitch: int, length: int) -> int:
    """Write `length` words, for the cells of `old` from word `pitch + 1` on. Returns their population."""
    counts = splat(0)
    for at in range(0, length, 4):
        above, row, below = tuple(_summary(circuit, old[at + down * pitch :]) for down in (0, 1, 2))
        (cells,) = circuit.combine(above, row, below)
        store(new, at, cells)
        counts += sum_short_pairs(sum_byte_pairs(popcount_bytes(cells)))
    for at in range(length, length + 2 * pitch + 12, 4):
        store(new, at, splat(0))
    return lane(counts, 0) + lane(counts, 1) + lane(counts, 2) + lane(counts, 3)


@kernel
def _is_shifted(start: Ints, cells: Ints, length: int) -> bool:
    shift, differences = lowest_bit(cells[0]) & 31, 0
    for at in range(length):
        differences |= (shift_right(cells[at], shift) | cells[at + 1] << 1 << 31 - shift) ^ start[at]
    return differences == 0


@kernel
def comes_back(boards: Ints, circuit: Circuit, limits: Limits, cells: int) -> bool:
    """Whether the start recurs, in any place, within the limits.

    There are three boards: the start, which has `cells` cells and begins with one, and two that are empty.
    """
    pitch, size, most_words, most_cells, generations = limits
    length, margin = most_words, 2 * pitch + 2
    here = size + margin
    copy(boards[here:], boards, length)
    for done in range(generations):
        there = size * (2 - (done & 1)) + margin
        length += margin
        population = _step(circuit, boards[here - margin :], boards[there:], pitch, length)
        if not 0 < population <= most_cells:
            return False
        while not boards[there + length - 1]:
            length -= 1
        while not boards[there]:
            there, length = there + 1, length - 1
        here = there
        if length > most_words:
            return False
        if population == cells and _is_shifted(boards, boards[here:], length):
            return True
    return False
