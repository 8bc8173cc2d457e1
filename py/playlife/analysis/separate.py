"""Splits a periodic cluster into the smallest parts that would behave the same on their own."""

from collections import Counter
from collections.abc import Collection
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from playlife.analysis.clusters import Numbers, labels
from playlife.analysis.cycles import Cycle
from playlife.analysis.shapes import SQUARE, Cell

_TWO_AWAY = [(dx, dy) for dy in range(-2, 3) for dx in range(-2, 3) if (dx, dy) not in SQUARE]
_MARGIN = 2


def islands(cells: frozenset[Cell]) -> list[list[Cell]]:
    """Groups of cells that touch by a side or a corner."""
    left, found = set(cells), []
    while left:
        island = [left.pop()]
        for x, y in island:
            near = left.intersection([(x + dx, y + dy) for dx, dy in SQUARE])
            left -= near
            island += near
        found.append(island)
    return found


def stepped(cells: set[Cell], table: int) -> set[Cell]:
    cases = Counter[Cell]()
    for x, y in cells:
        for place, (dx, dy) in enumerate(SQUARE):
            cases[x - dx, y - dy] += 256 >> place
    return {cell for cell, case in cases.items() if table >> case & 1}


class _Links(NamedTuple):
    """Which cells of a cycle belong together because they touch, or one came from another."""

    parents: list[int]
    """A union-find forest over the numbers of the first phase's cells. Every later cell descends from one of them."""
    contested: list[list[tuple[int, int]]]
    """For each empty cell between two groups, the bit and the number of each live cell in its 3×3 square."""


def _root(parents: list[int], number: int) -> int:
    while parents[number] != number:
        parents[number] = parents[parents[number]]
        number = parents[number]
    return number


def _links(cycle: Cycle, first: list[Cell]) -> _Links:
    """Follow the cells through a period. Those of the `first` phase are numbered from 1, in that order."""
    left, right, top, bottom = cycle.box
    # The last step leads to the first phase again, which has moved if this is a spaceship.
    left, right = left + min(cycle.dx, 0) - _MARGIN, right + max(cycle.dx, 0) + _MARGIN
    top, bottom = top + min(cycle.dy, 0) - _MARGIN, bottom + max(cycle.dy, 0) + _MARGIN
    height = bottom - top + 1
    grid = np.zeros((right - left + 1) * height, np.int32)  # Each live cell's number, or 0.
    around, two_away = (np.array([[dx * height + dy] for dx, dy in ring]) for ring in (SQUARE, _TWO_AWAY))
    groups, squares = np.arange(len(first) + 1), dict[tuple[int, ...], None]()

    def places_of(cells: Collection[Cell]) -> Numbers:
        numbers = np.fromiter(chain.from_iterable(cells), np.int64, 2 * len(cells))
        return (numbers[::2] * height + numbers[1::2] - (left * height + top)).astype(np.intp)

    def link(own: Numbers, others: Numbers) -> None:
        rows, columns = np.nonzero((others != own) & (others != 0))
        if len(rows):
            groups[:] = labels(len(groups), groups[own[columns]], groups[others[rows, columns]])[groups]

    places, numbers = places_of(first), groups[1:].copy()
    for time in range(1, cycle.period + 1):
        grid[places] = numbers
        link(numbers, grid[places + around])
        grid[places] = numbers = groups[numbers]
        if (groups[1:] == groups[1]).all():
            break
        near = grid[places + two_away]
        if len(beside_another := places[((near != numbers) & (near != 0)).any(axis=0)]):
            between = np.unique(beside_another + around)
            squares.update(dict.fromkeys(map(tuple, grid[between[grid[between] == 0] + around].T.tolist())))
        last = time == cycle.period
        later = places_of([(x + cycle.dx, y + cycle.dy) for x, y in first] if last else cycle.phases[time])
        earlier = grid[later + around]
        numbers = groups[1:].copy() if last else earlier.max(axis=0)
        link(numbers, earlier)
        grid[places], places = 0, later
    contested = [[(256 >> place, number) for place, number in enumerate(each) if number] for each in squares]
    return _Links(groups.tolist(), contested)


def parts_of(cycle: Cycle, table: int) -> list[frozenset[Cell]]:
    """Return the first phase of each independent part, found by union-find. `table` is the rule's transitions."""
    if len(islands(cycle.phases[0])) == 1:  # Every cell of a later phase descends from this island.
        return [cycle.phases[0]]
    first = sorted(cycle.phases[0])
    parents, contested = _links(cycle, first)
    root = partial(_root, parents)
    # If a part on its own would cause a birth in an empty cell, it needs the neighbour that prevents it.
    while True:
        needs = []
        for square in contested:
            cases = Counter[int]()
            for bit, number in square:
                cases[root(number)] += bit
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
    parts: dict[int, list[Cell]] = {}
    for number, cell in enumerate(first, 1):
        parts.setdefault(root(number), []).append(cell)
    return [frozenset(part) for part in parts.values()]
