"""Tests whether a small object repeats, by running it alone as the bits of one Python integer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playlife.analysis.shapes import Cell, apgcode, picture
from playlife.rules.gates import Circuit

LONGEST_PERIOD = 1024
_EFFORT = 2 * 10**7  # The budget in bits × generations, so large objects run for less long.
_ALWAYS = 120  # Every object may run for at least this many generations.
_ROOM = 40  # How many cells an object may grow beyond its starting size.


@dataclass(frozen=True, eq=False)
class Cycle:
    """A periodic object: its cells in each generation of a period, after which it has moved by (dx, dy)."""

    phases: tuple[frozenset[Cell], ...]
    dx: int
    dy: int
    confined: bool = False
    """Whether it repeats only because of an edge or a wall. Its code then starts with `edge_`."""

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def moves(self) -> bool:
        return bool(self.dx or self.dy)

    @cached_property
    def apgcode(self) -> str:
        code = apgcode([picture(phase) for phase in self.phases], self.moves)
        return f"edge_{code}" if self.confined else code

    @cached_property
    def box(self) -> tuple[int, int, int, int]:
        """The first and last column, and the first and last row, that one period touches."""
        xs, ys = zip(*frozenset().union(*self.phases), strict=True)
        return min(xs), max(xs), min(ys), max(ys)

    def at(self, generation: int) -> frozenset[Cell]:
        laps, phase = divmod(generation, self.period)
        dx, dy = laps * self.dx, laps * self.dy
        return frozenset((x + dx, y + dy) for x, y in self.phases[phase]) if dx or dy else self.phases[phase]


def cycle_of(cells: frozenset[Cell], circuit: Circuit) -> Cycle | None:
    """Return the cells' cycle, or None if they do not repeat. Rows are laid end to end in one integer."""
    xs, ys = zip(*cells, strict=True)
    stride = 2 * (max(xs) - min(xs) + _ROOM)
    longest = stride * (max(ys) - min(ys) + _ROOM)
    first_y, first_x = min((y, x) for x, y in cells)
    board = start = sum(1 << (y - first_y) * stride + x - first_x for x, y in cells)
    offsets, offset = {start: 0}, 0
    for _ in range(min(LONGEST_PERIOD, max(_EFFORT // start.bit_length(), _ALWAYS))):
        row = circuit.summarise((board << stride + 2,), (board << stride + 1,), (board << stride,))
        (board,) = circuit.combine(
            tuple(bits << stride for bits in row), row, tuple(bits >> stride for bits in row)
        )
        if not board:
            return None
        empty = (board & -board).bit_length() - 1
        board, offset = board >> empty, offset + empty - stride - 1
        if board in offsets or board.bit_length() > longest or board.bit_count() > 3 * len(cells) + 100:
            break
        offsets[board] = offset
    if board != start:
        return None
    left = (min(xs) + max(xs) - stride) // 2 - first_x

    def unfolded(bits: int, shift: int) -> frozenset[Cell]:
        packed = np.frombuffer(bits.to_bytes(bits.bit_length() // 8 + 1, "little"), np.uint8)
        rows, columns = np.divmod(
            np.flatnonzero(np.unpackbits(packed, bitorder="little")) + shift - left, stride
        )
        return frozenset(zip((columns + left + first_x).tolist(), (rows + first_y).tolist(), strict=True))

    dy, dx = divmod(offset + stride // 2, stride)
    cycle = Cycle(tuple(unfolded(*each) for each in offsets.items()), dx - stride // 2, dy)
    # An object that reached the end of a row has wrapped into the next, so its result is invalid.
    return cycle if cycle.box[1] - cycle.box[0] < stride - 8 else None
