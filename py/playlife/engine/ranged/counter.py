"""A Larger than Life rule as the tables that kernels count with."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playlife.compiler import empty, zeros
from playlife.engine.ranged import layout
from playlife.engine.ranged.layout import BLOCK, VECTOR, Counter
from playlife.engine.ranged.taps import OVERHANG, counting_for
from playlife.errors import MemoryBudgetError
from playlife.rules.larger import LargerThanLife, Spans, spans_of

_WORD = 4  # Bytes.
_DECIDING_COST = 6  # In taps.


def counter_for(rule: LargerThanLife, side: int, first_points_up: bool, budget: int) -> Counter:
    """Build the tables and working arrays that step patches of that side."""
    shape, (directions, taps) = rule.shape, counting_for(rule.shape)
    # Empty space has to add nothing to a count, so every state weighs what it does more than state 0.
    weights = [weight - shape.state_weights[0] for weight in shape.state_weights]
    extremes = np.array([shape.weights * min(weights), shape.weights * max(weights)])
    gains = extremes.max(axis=0)
    least, most = int(extremes.min(axis=0).sum()), int(gains.sum())
    # There is no instruction that multiplies bytes.
    sizes = (2, 4) if any(len(each.scaled) for each in taps) else (1, 2, 4)
    size = next(size for size in sizes if most + 1 - least < 256**size)

    def shifted(spans: Spans, surplus: int) -> Spans:
        shift = surplus - shape.empty_count
        return spans_of(((first + shift, last + shift) for first, last in spans), least, most)

    phases = [(shifted(birth, 0), shifted(survival, shape.surplus)) for birth, survival in rule.phases]
    # Kernels assume that a list has a first span, so an empty list gets an impossible count.
    lists = [each or ((most + 1, most + 1),) for each in (*phases[0], *phases[-1])]
    spans = [(first, last - first) for each in lists for first, last in each]
    tap_rows = np.concatenate([rows for each in taps for rows in each])
    tap_rows[:, 2] = _filling_words(tap_rows[:, 2], size)
    weighty = [(state, weight) for state, weight in enumerate(weights) if weight]
    fewest_for_birth = min(birth[0][0] for birth in lists[::2])

    stride = (side + 2 * shape.reach + VECTOR) * size
    start = OVERHANG * stride + -OVERHANG * stride % VECTOR
    sums_bytes = start + stride * (side + 2 * shape.range) + BLOCK
    if sums_bytes > budget:
        raise MemoryBudgetError.over(budget)
    sums = empty(sums_bytes, np.uint8)
    sums[:start] = 0  # What lies before the window, where running sums begin.
    figures = zeros(layout.FIGURES, np.int32)
    runs: dict[int, list[int]] = {
        layout.REACH: [shape.reach, shape.range],
        layout.SPREAD: [_spread(gains.sum(axis), fewest_for_birth) for axis in (0, 1)],
        layout.LAST_STATE: [rule.states - 1],
        layout.DIRECTIONS: [len(directions)],
        layout.WEIGHTY_STATES: [len(weighty)],
        layout.FIRST_POINTS_UP: [first_points_up],
        layout.SUMS_START: [start],
        layout.TAP_COST: [size * (len(tap_rows) + len(spans)) // 2 + _DECIDING_COST],
        layout.TAP_ROWS: _bounds([len(rows) for each in taps for rows in each]),
        layout.SPAN_ROWS: _bounds([len(each) for each in lists]),
    }
    for place, values in runs.items():
        figures[place : place + len(values)] = values
    fields: dict[str, Any] = {
        "figures": figures,
        "directions": _table(directions),
        "taps": _table(tap_rows),
        "spans": _table(_filling_words(spans, size)),
        "weights": _table(_filling_words(weighty, 1)),
        "ramp": _table([-1] * (VECTOR // _WORD) + [0] * (VECTOR // _WORD)).view(np.uint8),
        "progress": zeros(layout.PROGRESS, np.int32),
        "sums": sums,
        "offsets": zeros(len(tap_rows), np.int32),
        "subtotals": zeros(side * size + BLOCK, np.uint8),
        "upward_subtotals": zeros(side * size + BLOCK, np.uint8),
        "inside": zeros(side, np.uint8),
        "columns": zeros(side, np.uint8),
    }
    return Counter(**fields, size=size, triangular=len(taps) > 1, weighs_states=bool(shape.state_digits))


def _spread(gains: NDArray[Any], fewest_for_birth: int) -> int:
    """How far beyond all the cells one can be born, from the most that each row or column adds to a count."""
    reach = len(gains) // 2
    enough = (np.cumsum(way[:reach]) >= fewest_for_birth for way in (gains, gains[::-1]))
    return max(int(each.sum()) for each in enough)


def _bounds(lengths: Sequence[int]) -> list[int]:
    """For each two runs of rows in turn: where the first begins, where the second does, and where that ends."""
    ends = np.cumsum([0, *lengths]).tolist()
    return [end for first in range(0, len(lengths), 2) for end in ends[first : first + 3]]


def _filling_words(numbers: ArrayLike, size: int) -> NDArray[np.int32]:
    """Each number in every lane of a word."""
    lanes = np.ravel(numbers).astype(np.int64).astype(f"<u{size}")
    return lanes.repeat(_WORD // size).view(np.int32)


def _table(numbers: ArrayLike) -> NDArray[np.int32]:
    table = zeros(np.size(numbers), np.int32)
    table[:] = np.ravel(numbers)
    return table
