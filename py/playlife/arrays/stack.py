"""Checks what users pass, cuts it into batches, and chooses the stepper."""

import math
import operator
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playlife.arrays.bytewise import DiagramStepper, RangedStepper, TableStepper
from playlife.arrays.packed import PackedStepper
from playlife.arrays.packed_kernels import LANES, STRIP
from playlife.arrays.stepper import Cells, Stepper, slices
from playlife.errors import PatternError
from playlife.public.placing import check_states
from playlife.public.rule import parsed_rule
from playlife.rules import Grid, ParsedRule
from playlife.rules.transition import Transition
from playlife.text.excerpt import excerpt

BATCH_CELLS = 2**20
_GRID_KINDS = {"wrap": "T", "dead": "P"}
# NumPy looks up this many cells in the time that it takes to start on a generation, and to call a kernel.
_NUMPY_OVERHEAD, _KERNEL_OVERHEAD = 4_000, 30_000

_parsed_text = lru_cache(32)(parsed_rule)


class Stack:
    """Boards of one size, with the rule and the edges that they run under."""

    def __init__(self, boards: ArrayLike, rule: str, edges: str) -> None:
        # A Rule is not cached by its text, since two rule files can have the same name.
        self._rule = _parsed_text(rule) if type(rule) is str else parsed_rule(rule)
        if not isinstance(edges, str) or edges not in _GRID_KINDS:
            raise PatternError('edges must be "wrap" or "dead", not {value}.', value=excerpt(repr(edges)))
        self._wrap = edges == "wrap"
        array = _as_array(boards)
        self.shape = array.shape
        height, width = self.shape[-2:]
        self.boards = array.reshape(math.prod(self.shape[:-2]), height, width)
        """Indexed [board, y, x]. It may be the user's own array, so nothing writes to it."""
        if self._rule.grid.kind and self._rule.grid != Grid(_GRID_KINDS[edges], width, height):
            raise PatternError(
                'The grid of {rule} does not match boards of {width} × {height} with edges="{edges}".',
                rule=str(self._rule),
                width=width,
                height=height,
                edges=edges,
            )
        _check_states(self.boards, self._rule)

    def stepper(self, generations: int) -> Stepper:
        """The fastest stepper for runs of this length."""
        is_small = generations * (self.boards.size + _NUMPY_OVERHEAD) < _KERNEL_OVERHEAD
        return _stepper(self._rule.transition, self._wrap, is_small)

    def batches(self) -> Iterator[tuple[slice, Cells]]:
        """A few boards at a time, with their place in the stack, so that working memory stays small."""
        count, height, width = self.boards.shape
        margin = 2 * self._rule.traits.reach
        padded_cells = (height + margin) * max(width + margin, STRIP)
        size = LANES * max(1, BATCH_CELLS // (LANES * padded_cells))
        for first, length in slices(count if self.boards.size else 0, size):
            place = slice(first, first + length)
            yield place, self.boards[place].astype(np.uint8, copy=False)


def checked_generations(generations: int) -> int:
    generations = operator.index(generations)
    if generations < 0:
        raise PatternError("Cannot advance by {count} generations: time runs forwards.", count=generations)
    return generations


@lru_cache(16)
def _stepper(transition: Transition, wrap: bool, is_small: bool) -> Stepper:
    if transition.traits.ranged:
        return RangedStepper(transition, wrap)
    if transition.diagram_walk:
        return DiagramStepper(transition, wrap)
    if is_small and transition.two_state:
        return TableStepper(transition, wrap)
    return PackedStepper(transition, wrap)


def _as_array(boards: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(boards)
    except ValueError as error:
        if isinstance(error, PatternError):  # A pattern can refuse to become an array.
            raise
        raise PatternError("The boards must all have one shape, with rows of the same length.") from None
    if array.dtype.kind not in "biuf":
        raise PatternError("An array of cells holds numbers, not {kind}.", kind=array.dtype.name)
    if array.ndim < 2:
        raise PatternError(
            "Boards are indexed [..., y, x], so they need at least 2 dimensions, not {count}.",
            count=array.ndim,
        )
    return array


def _check_states(boards: NDArray[Any], rule: ParsedRule) -> None:
    kind = boards.dtype.kind
    if kind == "b" or not boards.size:
        return
    if kind != "f" and boards.max() < rule.states and (kind == "u" or boards.min() >= 0):
        return
    for first, length in slices(len(boards), max(1, BATCH_CELLS // boards[0].size)):
        check_states(boards[first : first + length], rule)
