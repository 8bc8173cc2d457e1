"""Stepping a board of bytes by working out only the cells that an active cell can change."""

from typing import Any, NamedTuple

from playlife.compiler import kernel
from playlife.compiler.language import Bytes, Ints, lowest_bit
from playlife.engine.diagram_kernels import Lookup, next_states

# The board's counters. ACTIVE is the length of its list, STEPS counts finished generations, and SETTLED is 1 once a
# generation has changed nothing.
ACTIVE, STEPS, POPULATION, SETTLED, COUNTERS = range(5)

BORDER = 2
"""No active cell is stepped this near the edge, so that its neighbours and theirs are all on the board."""


class Board(NamedTuple):
    """A rectangle of cells, a byte each, with a list of the places of those that are `active`.

    A cell is active if `masks` has any bit for its state. Bit i says that it can change the cell `shifts[i]` places
    before it. `changes` is room for one generation's changes, as pairs of a place and a state.
    """

    cells: Bytes
    width: int
    height: int
    active: Ints
    masks: Ints
    shifts: Ints
    changes: Ints
    counters: Ints
    lookup: Lookup


@kernel
def safe_generations(board: Board, count: int) -> int:
    """How long the active cells must take to reach the border, at a cell a generation."""
    least = board.width
    for index in range(count):
        y = board.active[index] // board.width
        x = board.active[index] - y * board.width
        least = min(least, x + 1, y + 1, board.width - x, board.height - y)
    return least - BORDER


@kernel
def list_changes(board: Board, order: Any, count: int) -> int:
    """Fill `changes`, and return its length. A change may be listed more than once."""
    length, offsets = 0, tuple(cell % 3 + cell // 3 * board.width for cell in order)
    for index in range(count):
        source = board.active[index]
        mask = board.masks[board.cells[source]]
        while mask:
            place = source - board.shifts[lowest_bit(mask)]
            mask &= mask - 1
            (state,) = next_states(board.lookup, (board.cells[place - board.width - 1 :],), offsets)
            board.changes[length], board.changes[length + 1] = place, state
            length += 2 * (state != board.cells[place])
    return length


@kernel
def step(board: Board, order: Any, populations: Ints, generations: int, work: int, most: int) -> int:
    """Run, and record the population after each generation. Returns the generations done.

    Stops after visiting `work` active cells, at the border, when nothing changes, or if over `most` are active.
    """
    count, population, done, safe, spent = board.counters[ACTIVE], board.counters[POPULATION], 0, 0, 0
    while done < generations and spent < work and count <= most:
        if not safe:
            safe = safe_generations(board, count)
            if safe <= 0:
                break
        length, listed = list_changes(board, order, count), count
        if not length:
            board.counters[SETTLED] = 1
            break
        for index in range(0, length, 2):
            place, state = board.changes[index], board.changes[index + 1]
            before = board.cells[place]
            board.cells[place], board.active[listed] = state, place
            listed += (board.masks[before] == 0) & (board.masks[state] != 0)
            population += (state != 0) - (before != 0)
        spent, count = spent + count, 0
        for index in range(listed):
            board.active[count] = board.active[index]
            count += board.masks[board.cells[board.active[index]]] != 0
        populations[done] = population
        done, safe = done + 1, safe - 1
    board.counters[ACTIVE], board.counters[POPULATION] = count, population
    board.counters[STEPS] += done
    return done
