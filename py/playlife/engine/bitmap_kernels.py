"""Steps a bitmap on a fixed board, each of whose rows is one vector."""

from typing import Any

from playlife.compiler import kernel
from playlife.compiler.language import (
    Ints,
    Lanes,
    any_bit,
    constant_lanes,
    load,
    shuffle,
    splat,
    store,
)
from playlife.quadtree.bitmap import SIDE
from playlife.rules.gates import Bits, Circuit, Planes
from playlife.rules.summaries import carried_parts

FIRST_ROW = 2
"""Cells stay within the SIDE rows from this one. The rows round them are only read."""
ROWS = SIDE + 2 * FIRST_ROW
_BOARD = 4 * ROWS  # In words.


@kernel
def _summary(circuit: Circuit, row: Lanes) -> Planes:
    west = row << 1 | shuffle(row, row, (3, 0, 1, 2)) >> 31
    east = row >> 1 | shuffle(row, row, (1, 2, 3, 0)) << 31
    return circuit.summarise((west,), (row,), (east,))


@kernel
def _kept(circuit: Circuit, summary: Planes) -> Planes:
    """The parts of a summary that the circuit reads. A loop that carried the others would still work them out."""
    return tuple(summary[part] for part in carried_parts(circuit)[1])


@kernel
def _stepped(circuit: Circuit, above: Planes, row: Planes, below: Planes) -> Bits:
    """The next generation of a row, from what is `_kept` of it and of the row above."""
    used = carried_parts(circuit)[1]
    upper, middle = tuple(
        tuple(kept[used.index(part)] if used.count(part) else each for part, each in enumerate(below))
        for kept in (above, row)
    )
    return circuit.combine(upper, middle, below)[0]


@kernel
def run(boards: Ints, circuit: Any, top: int, bottom: int, count: int) -> int:
    """Run the cells in rows `top` to `bottom`, and return the generations done: `count`, unless they near an edge.

    `boards` holds the even generations and then the odd ones.
    """
    for done in range(count):
        old, new = boards[(done & 1) * _BOARD :], boards[(~done & 1) * _BOARD :]
        alive, changed = splat(0), splat(0)
        above = _kept(circuit, _summary(circuit, splat(0)))
        middle = above
        for at in range(4 * top - 4, 4 * bottom + 8, 4):
            below = _summary(circuit, load(old, at + 4))
            row = _stepped(circuit, above, middle, below)
            above, middle = middle, _kept(circuit, below)
            alive, changed = alive | row, changed | row ^ load(new, at)
            store(new, at, row)
        if done and not any_bit(changed):
            return count  # The two boards now alternate for ever.
        if any_bit(load(new, 4 * top - 4)):
            top -= 1
        if any_bit(load(new, 4 * bottom + 4)):
            bottom += 1
        at_a_side = any_bit(alive & constant_lanes(3, 0, 0, 0xC0000000))
        if at_a_side or top == FIRST_ROW or bottom == FIRST_ROW + SIDE - 1:
            return done + 1
    return count
