"""The stepper for every rule that has gates. `packed_kernels.py` describes how the boards are packed."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from playlife.arrays import packed_kernels as kernels
from playlife.arrays.packed_kernels import LANES, NOTHING, PERIODS, POPULATIONS, ROWS_AT_ONCE, STRIP, Layout
from playlife.arrays.stepper import Cells, Numbers, Stepper, slices
from playlife.compiler import zeros
from playlife.rules.transition import Transition

WORDS_A_CALL = 2**21
"""How many words of Life a kernel steps before Python can hear Ctrl-C: a few milliseconds' worth."""
_MOST_GENERATIONS_A_CALL = 4096


class PackedBoards:
    """A batch of boards as bits, in the kernels' memory."""

    def __init__(self, cells: Cells, planes: int, copies: int) -> None:
        self.count, self.height, self.width = cells.shape
        self.groups, self.strips = -(-self.count // LANES), -(-self.width // STRIP)
        rows = self.height + ROWS_AT_ONCE + 1
        self.words = zeros((self.groups, copies, self.strips + 1, rows, planes, LANES), np.uint32)
        self._planes = planes
        if self.width % STRIP:
            widened = np.zeros((self.count, self.height, self.strips * STRIP), np.uint8)
            widened[:, :, : self.width] = cells
            cells = widened
        for plane in range(planes):
            bits = np.packbits(cells & 1 << plane if planes > 1 else cells, bitorder="little")
            words = bits.view(np.uint32).reshape(self.count, self.height, self.strips)
            for lane, view in self._lanes(0, plane):
                view[:] = words[lane::LANES]

    def layout(self, wrap: bool) -> Layout:
        strip_words, group_words = self.words[0, 0, 0].size, self.words[0].size
        return Layout(self.strips, self.height, (self.width - 1) % STRIP, wrap, strip_words, group_words)

    def cells(self, copy: int) -> Cells:
        cells = self._plane(copy, 0)
        for plane in range(1, self._planes):
            cells |= self._plane(copy, plane) * np.uint8(1 << plane)
        return cells[:, :, : self.width]

    def _plane(self, copy: int, plane: int) -> Cells:
        words = np.empty((self.count, self.height, self.strips), np.uint32)
        for lane, view in self._lanes(copy, plane):
            words[lane::LANES] = view
        return np.unpackbits(words.view(np.uint8), bitorder="little").reshape(self.count, self.height, -1)

    def _lanes(self, copy: int, plane: int) -> Iterator[tuple[int, NDArray[np.uint32]]]:
        """Each lane that is in use, and a view of its boards' words, indexed [group, y, strip]."""
        for lane in range(min(self.count, LANES)):
            groups = len(range(lane, self.count, LANES))
            yield lane, self.words[:groups, copy, :-1, 1 : self.height + 1, plane, lane].swapaxes(1, 2)


class PackedStepper(Stepper):
    """Runs a rule's circuit on 128 cells at a time."""

    def __init__(self, transition: Transition, wrap: bool) -> None:
        super().__init__(transition, wrap)
        self._circuits = transition.circuits()
        self._planes = self._circuits[0].planes

    def step(self, cells: Cells, generation: int) -> Cells:
        return self.advance(cells, generation, 1)

    def advance(self, cells: Cells, generation: int, count: int) -> Cells:
        boards = PackedBoards(cells, self._planes, copies=2)
        for done, length in slices(count, self._slice(boards)):
            self._run(boards, boards.words, NOTHING, generation, done, length)  # It takes no notes.
        return boards.cells(count % 2)

    def count_populations(self, cells: Cells, populations: Numbers) -> None:
        boards, count = PackedBoards(cells, self._planes, copies=2), populations.shape[1]
        notes = zeros((min(count, self._slice(boards)), boards.groups * LANES), np.uint32)
        for done, length in slices(count, self._slice(boards)):
            self._run(boards, notes, POPULATIONS, 0, done, length)
            populations[:, done : done + length] = notes[:length, : boards.count].T

    def find_periods(self, cells: Cells, generation: int, count: int) -> tuple[Numbers, Cells]:
        boards = PackedBoards(cells, self._planes, copies=3)
        boards.words[:, 2] = boards.words[:, 0]
        notes, periods = zeros(boards.groups * LANES, np.uint32), np.zeros(boards.count, np.int64)
        for done, length in slices(count, self._slice(boards)):
            self._run(boards, notes, PERIODS, generation, done, length)
            matches = notes[: boards.count].astype(np.int64)
            periods = np.where((periods == 0) & (matches > 0), done + matches, periods)
            if periods.all():
                break
        return periods, boards.cells(count % 2)

    def _slice(self, boards: PackedBoards) -> int:
        """How many generations to run in one call."""
        work = boards.groups * LANES * boards.strips * boards.height * self._circuits[0].cost
        return max(1, min(WORDS_A_CALL // work, _MOST_GENERATIONS_A_CALL))

    def _run(
        self, boards: PackedBoards, notes: NDArray[np.uint32], noted: int, start: int, done: int, count: int
    ) -> None:
        """Run `count` more generations of boards that were packed at generation `start` and have run `done`."""
        layout, ragged = boards.layout(self.wrap), boards.width % STRIP != 0
        copy, phase = done % 2, (start + done) % 2
        kernels.run(
            boards.words, notes, layout, self._circuits, ragged, noted, boards.groups, copy, phase, count
        )
