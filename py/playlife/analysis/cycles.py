"""Tests whether a small object repeats, by running it alone as the bits of one Python integer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playlife.analysis.clusters import Numbers
from playlife.analysis.cycle_kernels import Limits, comes_back
from playlife.analysis.shapes import Box, Cell, apgcode_of_cells, box_of
from playlife.compiler import zeros
from playlife.engine.bitmaps import next_bits, program_of
from playlife.quadtree.bitmap import places_in
from playlife.rules.gates import Circuit

LONGEST_PERIOD = 1024
_EFFORT = 2 * 10**7  # The budget in bits × generations, so large objects run for less long.
_ALWAYS = 120  # Every object may run for at least this many generations.
_ROOM = 40  # How many cells an object may grow beyond its starting size.
# After this many bits × generations, or 16 generations, a kernel is quicker to rule out a cycle.
_EFFORT_IN_PYTHON = 2**17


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
        code = apgcode_of_cells(self.phases, self.moves)
        return f"edge_{code}" if self.confined else code

    @cached_property
    def box(self) -> Box:
        """The box of the cells that one period touches."""
        return box_of(frozenset().union(*self.phases))

    def at(self, generation: int) -> frozenset[Cell]:
        laps, phase = divmod(generation, self.period)
        dx, dy = laps * self.dx, laps * self.dy
        return frozenset((x + dx, y + dy) for x, y in self.phases[phase]) if dx or dy else self.phases[phase]


def cycle_of(cells: frozenset[Cell], circuit: Circuit) -> Cycle | None:
    """Return the cells' cycle, or None if they do not repeat."""
    ys, xs = np.array(sorted((y, x) for x, y in cells), np.int64).T
    return cycle_at(xs, ys, circuit)


def cycle_at(xs: Numbers, ys: Numbers, circuit: Circuit) -> Cycle | None:
    """The same for cells in reading order. Their rows are laid end to end in one integer."""
    left, right, top, bottom, first_x = map(int, (xs.min(), xs.max(), ys[0], ys[-1], xs[0]))
    stride = 2 * (right - left + _ROOM)
    most_bits, most_cells = stride * (bottom - top + _ROOM), 3 * len(xs) + 100

    def laid_out(row_bits: int) -> bytes:
        places = (ys * row_bits + xs - (top * row_bits + first_x)).astype(np.intp)
        bits = np.zeros(places[-1] + 1, bool)
        bits[places] = True
        return np.packbits(bits, bitorder="little").tobytes()

    def kernel_sees_cycle() -> bool:
        pitch = -(-stride // 32)
        most_words = pitch * (bottom - top + _ROOM + 1)
        limits = Limits(pitch, most_words + 6 * pitch + 32, most_words, most_cells, generations)
        boards, data = zeros(3 * limits.size, np.int32), laid_out(32 * pitch)
        boards.data.cast("B")[: len(data)] = data
        return comes_back(boards, circuit, limits, len(xs))

    board = start = int.from_bytes(laid_out(stride), "little")
    generations = min(LONGEST_PERIOD, max(_EFFORT // start.bit_length(), _ALWAYS))
    ask_kernel_at = min(2 + _EFFORT_IN_PYTHON // start.bit_length(), 16)
    offsets, offset, program = {start: 0}, 0, program_of(circuit)
    for generation in range(generations):
        if generation == ask_kernel_at and not kernel_sees_cycle():
            return None
        board = next_bits(program, board << stride + 1, stride)
        if not board:
            return None
        empty = (board & -board).bit_length() - 1
        board, offset = board >> empty, offset + empty - stride - 1
        if board in offsets or board.bit_length() > most_bits or board.bit_count() > most_cells:
            break
        offsets[board] = offset
    if board != start:
        return None
    first_column = (left + right - stride) // 2  # Rows are cut as far as possible from the cells.

    def unfolded(bits: int, shift: int) -> frozenset[Cell]:
        rows, columns = np.divmod(places_in(bits) + (shift + first_x - first_column), stride)
        return frozenset(zip((columns + first_column).tolist(), (rows + top).tolist(), strict=True))

    dy, dx = divmod(offset + stride // 2, stride)
    cycle = Cycle(tuple(unfolded(*each) for each in offsets.items()), dx - stride // 2, dy)
    # An object that reached the end of a row has wrapped into the next, so its result is invalid.
    return cycle if cycle.box[1] - cycle.box[0] < stride - 8 else None
