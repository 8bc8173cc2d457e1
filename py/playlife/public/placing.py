"""Puts arrays and other cells into a pattern, and checks that they suit its rule and its grid."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playlife.engine.seams import extent
from playlife.errors import PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.rules import Grid, ParsedRule
from playlife.snapshot import Snapshot


def from_array(array: ArrayLike, rule: ParsedRule) -> Snapshot:
    """The array starts at (0, 0), or is centred if a bounded grid has no room for it there."""
    states = _checked_states(array, rule)
    x, y = _move_into(rule.grid, Rect(0, 0, *states.shape[::-1]))
    return (
        with_cells(Snapshot(rule=rule), Quadtree.from_array(states, x, y))
        if states.size
        else Snapshot(rule=rule)
    )


def with_array(pattern: Snapshot, array: ArrayLike, x: int, y: int) -> Snapshot:
    """The pattern with the array in place of the cells under it."""
    states = _checked_states(array, pattern.rule)
    if not states.size:
        return pattern
    cells = Quadtree.from_array(states, x, y)
    if pattern.cells.population:
        cells = pattern.cells.without(Rect(x, y, *states.shape[::-1])).combined(cells, "or")
    return replace(pattern, cells=cells)


def with_rule(pattern: Snapshot, rule: ParsedRule) -> Snapshot:
    """The cells stay where they are, or are centred if a bounded grid has no room for them there."""
    if pattern.cells.highest_state >= rule.states:
        raise _no_state(rule, pattern.cells.highest_state)
    box = pattern.cells.bounds
    dx, dy = _move_into(rule.grid, box) if box else (0, 0)
    return shifted(replace(pattern, rule=rule), dx, dy)


def shifted(pattern: Snapshot, dx: int, dy: int) -> Snapshot:
    x, y = pattern.anchor
    return with_cells(pattern, pattern.cells.moved(dx, dy), (x + dx, y + dy))


def with_cells(pattern: Snapshot, cells: Quadtree, anchor: tuple[int, int] | None = None) -> Snapshot:
    box = cells.bounds if pattern.rule.grid.kind else None
    if box and extent(pattern.rule.grid, box).overlap(box) != box:
        raise PatternError("The pattern does not fit the grid of {rule}.", rule=str(pattern.rule))
    return pattern.with_cells(cells, anchor=anchor)


def _move_into(grid: Grid, box: Rect) -> tuple[int, int]:
    """No move if the box lies within the grid. Otherwise, the move that centres it on each bounded axis."""
    if extent(grid, box).overlap(box) == box:
        return 0, 0
    return -(box.width // 2) - box.x if grid.width else 0, -(box.height // 2) - box.y if grid.height else 0


def _checked_states(array: ArrayLike, rule: ParsedRule) -> NDArray[np.uint8]:
    try:
        states = np.asarray(array)
    except ValueError:
        raise PatternError("The rows of cells must all have the same length.") from None
    if states.ndim != 2:
        raise PatternError("An array of cells has 2 dimensions, not {count}.", count=states.ndim)
    if states.dtype.kind not in "biuf":
        raise PatternError("An array of cells holds numbers, not {kind}.", kind=states.dtype.name)
    check_states(states, rule)
    return states.astype(np.uint8, copy=False)


def check_states(states: NDArray[Any], rule: ParsedRule) -> None:
    known = (states >= 0) & (states < rule.states) & (states == np.floor(states))
    if not known.all():
        raise _no_state(rule, states[~known][0].item())


def _no_state(rule: ParsedRule, state: float) -> PatternError:
    return PatternError("The rule {rule} has no state {state}.", rule=str(rule), state=state)
