"""The slow, plain twin for every family of rule and every grid: a dictionary of states, and each definition."""

import naive_annotated
import naive_larger
from playlife.rules.larger import LargerThanLife
from playlife.rules.multistate import WIREWORLD, Annotated, Diagram, Generations


def read_at(grid, x, y):
    """The cell that a position reads, by the table in docs/rules.md. None beyond a plane's edge."""
    width, height, x, y = grid.width, grid.height, x - grid.left, y - grid.top
    past_side, past_end = width and not 0 <= x < width, height and not 0 <= y < height
    if grid.kind == "P" and (past_side or past_end):
        return None
    if grid.kind in ("C", "S") and past_side and past_end:
        x, y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
    elif grid.kind == "S":
        x, y = (
            (0 if y < 0 else width - 1, x)
            if past_end
            else (y, 0 if x < 0 else width - 1)
            if past_side
            else (x, y)
        )
    elif past_end and (grid.kind == "C" or grid.axis == 0):
        x = x + (grid.shift if y > 0 else -grid.shift) if grid.kind == "T" else width - 1 - grid.shift - x
    elif past_side and (grid.kind == "C" or grid.axis == 1):
        y = y + (grid.shift if x > 0 else -grid.shift) if grid.kind == "T" else height - 1 - grid.shift - y
    return (x % width if width else x) + grid.left, (y % height if height else y) + grid.top


def decayed(state, lives, states):
    return 1 if lives and state < 2 else state and (state + 1) % states


def next_state(transition, square, generation):
    """`square` is the states round a cell, in reading order."""
    own = square[len(square) // 2]
    if isinstance(transition, Diagram):
        words, node = memoryview(transition.nodes).cast("i"), 256 * len(transition.order)
        for index, place in enumerate(transition.order):
            node = words[node + words[256 * index + square[place]]]
        return node
    if transition == WIREWORLD:
        return 1 if own == 3 and square.count(1) in (1, 2) else (0, 2, 3, 3)[own]
    if isinstance(transition, Annotated):
        return naive_annotated.next_state(transition, square)
    case = int("".join("01"[state == 1] for state in square), 2)
    if isinstance(transition, Generations):
        return decayed(own, transition.base.table >> case & 1, transition.states)
    # With B0, cells are stored as their difference from the background.
    table = transition.table
    before, after = ((table & 1) & (table >> 511 | at % 2) for at in (generation, generation + 1))
    return (table >> (case ^ 511 * before) & 1) ^ after


def step(cells, rule, generation):
    if isinstance(rule.transition, LargerThanLife):
        return naive_larger.step(cells, rule, generation)
    around = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
    near = {read_at(rule.grid, x + dx, y + dy) for x, y in cells for dx, dy in around} - {None}
    states = {
        (x, y): next_state(
            rule.transition,
            [cells.get(read_at(rule.grid, x + dx, y + dy), 0) for dx, dy in around],
            generation,
        )
        for x, y in near
    }
    return {cell: state for cell, state in states.items() if state}
