"""Compiles a `permute` table of few states, by working out every multiset of neighbours at once.

A multiset says how many neighbours there are of each class. The cost depends on the number of classes and not on
how the table's lines overlap, so it is known beforehand.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from playlife.rules.diagrams import MAX_BRANCHES, folded

_LINES_A_WORD = 64
_SORTING_COST = 3  # For each branch of one state.
_FOLDING_COST = 12  # For each multiset of every state.
_BRANCHES_A_UNIT = 4  # In whole-array operations.


def multiset_cost(centres: NDArray[np.bool], classes: int, neighbours: int) -> float:
    """What `by_multiset` would cost, in the units of `CostBudget`."""
    multisets = math.comb(classes + neighbours - 1, neighbours - 1)
    states, branches = len(centres), multisets * classes
    if states * branches > MAX_BRANCHES:
        return math.inf
    words = sum(-(-lines // _LINES_A_WORD) for lines in centres.sum(axis=1).tolist())
    matching = words * (branches // _BRANCHES_A_UNIT + _LINES_A_WORD * classes * neighbours)
    return float(
        matching
        + branches * _SORTING_COST
        + states * (multisets * _FOLDING_COST + branches // _BRANCHES_A_UNIT)
    )


def by_multiset(
    centres: NDArray[np.bool],
    fits: Sequence[NDArray[np.bool]],
    outputs: NDArray[np.int32],
    class_of: list[int],
) -> bytes:
    """`centres[state, line]` and `fits[place][class, line]` say what each line allows."""
    states, steps = len(centres), multiset_steps(len(fits[0]), len(fits))
    targets = [_outcomes(np.flatnonzero(allowed), fits, outputs, steps) for allowed in centres]
    # Each state of the centre leads to multisets of its own.
    each_state = np.arange(states, dtype=np.int32)
    drafts = [
        (step + each_state[:, None, None] * _multisets_after(step)).reshape(-1, step.shape[1])
        for step in steps
    ]
    return folded(
        [each_state[None], *drafts], np.concatenate(targets), [range(states), *[class_of] * len(fits)]
    )


def multiset_steps(classes: int, neighbours: int) -> list[NDArray[np.int32]]:
    """For each number of neighbours seen, `[multiset, class]` is the multiset after one more."""
    # A multiset is its classes in order, a byte each, so that it sorts as one number.
    multisets, steps = np.zeros((1, 8), np.uint8), []
    for seen in range(neighbours):
        grown = multisets.repeat(classes, axis=0)
        grown[:, seen] = np.tile(np.arange(classes), len(multisets))
        grown[:, : seen + 1].sort(axis=1)
        distinct, places = np.unique(grown.view(np.uint64).ravel(), return_inverse=True)
        multisets = distinct.view(np.uint8).reshape(-1, 8)
        steps.append(places.astype(np.int32).reshape(-1, classes))
    return steps


def _multisets_after(step: NDArray[np.int32]) -> int:
    return int(step.max()) + 1


def _outcomes(
    lines: NDArray[np.intp],
    fits: Sequence[NDArray[np.bool]],
    outputs: NDArray[np.int32],
    steps: list[NDArray[np.int32]],
) -> NDArray[np.int32]:
    """For each full multiset, the output of the first of these lines that it matches."""
    outcomes = np.zeros(_multisets_after(steps[-1]), np.int32)
    for start in reversed(range(0, len(lines), _LINES_A_WORD)):
        some = lines[start : start + _LINES_A_WORD]
        bits = np.uint64(1) << np.arange(len(some), dtype=np.uint64)
        # A multiset fills a line's first places if one neighbour fills the last of them, and the rest the others.
        matching = bits.sum(keepdims=True)
        for place, step in zip(fits, steps, strict=True):
            before, matching = matching, np.zeros(_multisets_after(step), np.uint64)
            for allowed, afters in zip(place[:, some], step.T, strict=True):
                matching[afters] |= before & bits[allowed].sum()
        found = matching[matching != 0]
        outcomes[matching != 0] = outputs[some][np.bitwise_count(found ^ (found - np.uint64(1))) - 1]
    return outcomes
