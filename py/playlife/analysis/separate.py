"""Splits a periodic cluster into the smallest parts that would behave the same on their own."""

from collections import Counter
from collections.abc import Iterator

from playlife.analysis.cycles import Cycle
from playlife.analysis.shapes import Cell

_AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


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


def parts_of(cycle: Cycle, table: int) -> list[frozenset[Cell]]:
    """Return the first phase of each independent part, found by union-find. `table` is the rule's transitions."""
    parents = {(time, *cell): (time, *cell) for time, phase in enumerate(cycle.phases) for cell in phase}

    def root(key: tuple[int, int, int]) -> tuple[int, int, int]:
        while parents[key] != key:
            parents[key] = parents[parents[key]]
            key = parents[key]
        return key

    def around(time: int, x: int, y: int) -> Iterator[tuple[int, tuple[int, int, int]]]:
        """The bit and the key of each live cell in the 3×3 square."""
        keys = ((256 >> place, (time, x + dx, y + dy)) for place, (dx, dy) in enumerate(_AROUND))
        return ((bit, key) for bit, key in keys if key in parents)

    # A cell belongs with those that it touches, and with those that it came from.
    for time, x, y in list(parents):
        earlier = (time - 1, x, y) if time else (cycle.period - 1, x + cycle.dx, y + cycle.dy)
        for _, key in (*around(time, x, y), *around(*earlier)):
            parents[root(key)] = root((time, x, y))
    # If a part on its own would cause a birth in an empty cell, it needs the neighbour that prevents it.
    empties = {(time, x + dx, y + dy) for time, x, y in parents for dx, dy in _AROUND}.difference(parents)
    contested = sorted(cell for cell in empties if len({root(key) for _, key in around(*cell)}) > 1)
    while True:
        needs = []
        for cell in contested:
            cases = Counter[tuple[int, int, int]]()
            for bit, key in around(*cell):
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
    parts: dict[tuple[int, int, int], set[Cell]] = {}
    for x, y in sorted(cycle.phases[0]):
        parts.setdefault(root((0, x, y)), set()).add((x, y))
    return [frozenset(part) for part in parts.values()]
