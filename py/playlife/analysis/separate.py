"""Splits a periodic cluster into the smallest parts that would behave the same on their own."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from playlife.analysis.clusters import Numbers
from playlife.analysis.cycles import Cycle
from playlife.analysis.shapes import Cell

_AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
_MANY_CELLS = 5000  # With more cells than this in all the phases together, arrays are much faster.
_MARGIN = 2


def islands(cells: frozenset[Cell]) -> list[list[Cell]]:
    """Groups of cells that touch by a side or a corner."""
    left, found = set(cells), []
    while left:
        island = [left.pop()]
        for x, y in island:
            near = left.intersection((x + dx, y + dy) for dx, dy in _AROUND)
            left -= near
            island += near
        found.append(island)
    return found


def stepped(cells: set[Cell], table: int) -> set[Cell]:
    cases = Counter[Cell]()
    for x, y in cells:
        for place, (dx, dy) in enumerate(_AROUND):
            cases[x - dx, y - dy] += 256 >> place
    return {cell for cell, case in cases.items() if table >> case & 1}


class _Links(NamedTuple):
    """Which cells of a cycle belong together because they touch, or one came from another."""

    parents: dict[Any, Any]
    """A union-find forest, whose keys stand for live cells."""
    first_phase: dict[Cell, Any]
    """The key of each cell in the first phase."""
    contested: list[list[tuple[int, Any]]]
    """For each empty cell between two groups, the bit and the key of each live cell in its 3×3 square."""


def _root(parents: dict[Any, Any], key: Any) -> Any:
    while parents[key] != key:
        parents[key] = parents[parents[key]]
        key = parents[key]
    return key


def _links_cell_by_cell(cycle: Cycle) -> _Links:
    parents = {(time, *cell): (time, *cell) for time, phase in enumerate(cycle.phases) for cell in phase}
    root = partial(_root, parents)

    def around(time: int, x: int, y: int) -> Iterator[tuple[int, tuple[int, int, int]]]:
        keys = ((256 >> place, (time, x + dx, y + dy)) for place, (dx, dy) in enumerate(_AROUND))
        return ((bit, key) for bit, key in keys if key in parents)

    for time, x, y in list(parents):
        earlier = (time - 1, x, y) if time else (cycle.period - 1, x + cycle.dx, y + cycle.dy)
        for _, key in (*around(time, x, y), *around(*earlier)):
            parents[root(key)] = root((time, x, y))
    empties = {(time, x + dx, y + dy) for time, x, y in parents for dx, dy in _AROUND}.difference(parents)
    contested = sorted(cell for cell in empties if len({root(key) for _, key in around(*cell)}) > 1)
    return _Links(
        parents, {cell: (0, *cell) for cell in cycle.phases[0]}, [list(around(*cell)) for cell in contested]
    )


def _links_phase_by_phase(cycle: Cycle) -> _Links:
    """The same with arrays. Every cell descends from the first phase, so it takes the number of a cell there."""
    left, right, top, bottom = cycle.box
    height = bottom - top + 1 + 2 * _MARGIN
    grid = np.zeros((right - left + 1 + 2 * _MARGIN) * height, np.int32)  # Each live cell's number, or 0.
    around = np.array([[dx * height + dy] for dx, dy in _AROUND])
    two_away = np.setdiff1d(around + around.T, around)[:, None]
    first = sorted(cycle.phases[0])
    groups, squares = np.arange(len(first) + 1), dict[tuple[int, ...], None]()

    def places_of(cells: Collection[Cell]) -> Numbers:
        numbers = np.fromiter(chain.from_iterable(cells), np.int64, 2 * len(cells))
        return ((numbers[::2] - left + _MARGIN) * height + numbers[1::2] - top + _MARGIN).astype(np.intp)

    def link(own: Numbers, others: Numbers) -> None:
        differ = (others != own) & (others != 0)
        pairs = np.broadcast_to(own, others.shape)[differ], others[differ]
        for one, other in set(zip(*(groups[side].tolist() for side in pairs), strict=True)):
            groups[groups == groups[other]] = groups[one]

    places, numbers = places_of(first), groups[1:].copy()
    for time in range(1, cycle.period + 1):
        grid[places] = numbers
        link(numbers, grid[places + around])
        grid[places] = numbers = groups[numbers]
        if (groups[1:] == groups[1]).all():
            break
        near = grid[places + two_away]
        between = np.unique(places[((near != numbers) & (near != 0)).any(axis=0)] + around)
        squares.update(dict.fromkeys(map(tuple, grid[between[grid[between] == 0] + around].T.tolist())))
        last = time == cycle.period
        later = places_of([(x + cycle.dx, y + cycle.dy) for x, y in first] if last else cycle.phases[time])
        earlier = grid[later + around]
        numbers = groups[1:].copy() if last else earlier.max(axis=0)
        link(numbers, earlier)
        grid[places], places = 0, later
    return _Links(
        dict(enumerate(groups.tolist())),
        {cell: number for number, cell in enumerate(first, 1)},
        [[(256 >> place, key) for place, key in enumerate(square) if key] for square in squares],
    )


def parts_of(cycle: Cycle, table: int) -> list[frozenset[Cell]]:
    """Return the first phase of each independent part, found by union-find. `table` is the rule's transitions."""
    is_large = sum(map(len, cycle.phases)) > _MANY_CELLS
    parents, first_phase, contested = (_links_phase_by_phase if is_large else _links_cell_by_cell)(cycle)
    root = partial(_root, parents)
    # If a part on its own would cause a birth in an empty cell, it needs the neighbour that prevents it.
    while True:
        needs = []
        for square in contested:
            cases = Counter[Any]()
            for bit, key in square:
                cases[root(key)] += bit
            needs += [
                (len(cases), part, cases)
                for part, case in cases.items()
                if cases.keys() - {part} and table >> case & 1
            ]
        if not needs:
            break
        # Make the forced joins first, and only then choose among several possible neighbours.
        for _, part, cases in [need for need in needs if need[0] == 2] or needs[:1]:
            helper = max(cases.keys() - {part}, key=lambda other: (cases[other].bit_count(), other))
            parents[root(helper)] = root(part)
    parts: dict[Any, set[Cell]] = {}
    for cell in sorted(first_phase):
        parts.setdefault(root(first_phase[cell]), set()).add(cell)
    return [frozenset(part) for part in parts.values()]
