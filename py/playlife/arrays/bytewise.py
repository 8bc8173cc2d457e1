"""Steppers that keep a byte for each cell: for tiny jobs, and for the rules that have no gates."""

from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import NDArray

from playlife.arrays.diagram_kernels import walk
from playlife.arrays.stepper import Cells, Stepper
from playlife.compiler import empty
from playlife.rules.gates import phases_of
from playlife.rules.neighbourhood import CASES
from playlife.rules.transition import Transition

if TYPE_CHECKING:
    from playlife.rules.larger import LargerThanLife, Spans


def with_margin(cells: Cells, wrap: bool, across: int = 1, down: int = 1) -> Cells:
    """The boards, with what their cells see beyond each edge. On small boards np.pad is ten times slower."""
    count, height, width = cells.shape
    if wrap and (across > width or down > height):
        return np.pad(cells, ((0, 0), (down, down), (across, across)), "wrap")
    padded = np.zeros((count, height + 2 * down, width + 2 * across), np.uint8)
    padded[:, down:-down, across:-across] = cells
    if wrap:
        padded[:, down:-down, :across] = cells[:, :, -across:]
        padded[:, down:-down, -across:] = cells[:, :, :across]
        padded[:, :down] = padded[:, height : height + down]
        padded[:, -down:] = padded[:, down : 2 * down]
    return padded


class TableStepper(Stepper):
    """Looks up each 3×3 square in a two-state rule's table. A tiny job is done before a kernel could be called."""

    def __init__(self, transition: Transition, wrap: bool) -> None:
        super().__init__(transition, wrap)
        assert transition.two_state
        tables = phases_of(transition.two_state.table)
        self._tables = [np.array([table >> case & 1 for case in CASES], np.uint8) for table in tables]
        self._two, self._eight = np.array(2, np.uint16), np.array(8, np.uint16)  # Quicker than plain numbers.

    def step(self, cells: Cells, generation: int) -> Cells:
        padded = with_margin(cells, self.wrap)
        # NumPy is quickest on one long row. The margins' results are left out at the end.
        flat, pitch = padded.ravel().astype(np.uint16), padded.shape[2]
        threes = (flat[:-2] * self._two + flat[1:-1]) * self._two + flat[2:]
        cases = (threes[: -2 * pitch] * self._eight + threes[pitch:-pitch]) * self._eight
        states = self._tables[generation % self.phases].take(cases + threes[2 * pitch :])
        return np.ndarray(cells.shape, np.uint8, states, 0, padded.strides)


class DiagramStepper(Stepper):
    """Follows a rule's decision diagram for each cell."""

    def __init__(self, transition: Transition, wrap: bool) -> None:
        super().__init__(transition, wrap)
        assert transition.diagram_walk
        self._order = transition.diagram_walk.order
        words = np.frombuffer(transition.nodes, "<i4")
        self._nodes = empty(len(words), np.int32)
        self._nodes[:] = words

    def step(self, cells: Cells, generation: int) -> Cells:
        padded = with_margin(cells, self.wrap)
        shared = empty((2, *padded.shape), np.uint8)
        shared[0] = padded
        pitch = padded.shape[2]
        walk(self._nodes, self._order, shared[0], shared[1], pitch, padded.size - 2 * pitch - 2)
        return shared[1, :, :-2, :-2]


class RangedStepper(Stepper):
    """Larger than Life. A count is a few terms of a summed-area table: one for each corner of the neighbourhood."""

    def __init__(self, transition: Transition, wrap: bool) -> None:
        super().__init__(transition, wrap)
        rule = cast("LargerThanLife", transition)
        self._shape, self._lists = rule.shape, rule.phases
        self._state_weights = np.zeros(rule.states, np.int32)
        self._state_weights[: len(rule.shape.state_weights)] = rule.shape.state_weights
        self._decayed = np.array([0, *range(2, rule.states), 0], np.uint8)
        self._corners, self._upside_down = _corners(rule.shape.weights), _corners(rule.shape.weights[::-1])

    def step(self, cells: Cells, generation: int) -> Cells:
        counts, (birth, survival) = self._counts(cells), self._lists[generation % self.phases]
        result = self._decayed.take(cells)
        result[(cells == 0) & _is_within(counts, birth) | (cells == 1) & _is_within(counts, survival)] = 1
        return result

    def _counts(self, cells: Cells) -> NDArray[np.int32]:
        shape, (count, height, width) = self._shape, cells.shape
        padded = with_margin(cells, self.wrap, shape.reach, shape.range)
        # The sums may overflow, but their differences are still right.
        sums = np.zeros((count, padded.shape[1] + 1, padded.shape[2] + 1), np.int32)
        sums[:, 1:, 1:] = self._state_weights.take(padded).cumsum(1, np.int32).cumsum(2, np.int32)

        def counted(corners: list[tuple[int, int, int]]) -> NDArray[np.int32]:
            counts: NDArray[np.int32] = -shape.surplus * self._state_weights.take(cells)
            for x, y, weight in corners:
                counts += weight * sums[:, y : y + height, x : x + width]
            return counts

        if shape.lattice != "triangles":
            return counted(self._corners)
        points_up = np.indices((height, width)).sum(axis=0) % 2 == 1
        return np.where(points_up, counted(self._upside_down), counted(self._corners))


def _corners(weights: NDArray[np.int16]) -> list[tuple[int, int, int]]:
    """The x, y and weight of each term that a neighbourhood takes from a summed-area table."""
    changes = np.diff(np.diff(np.pad(weights.astype(np.int32), 1), axis=0), axis=1)
    return [(x, y, int(changes[y, x])) for y, x in np.argwhere(changes).tolist()]


def _is_within(counts: NDArray[np.int32], spans: "Spans") -> NDArray[np.bool_]:
    within = np.zeros(counts.shape, bool)
    for first, last in spans:
        within |= (counts >= first) & (counts <= last)
    return within
