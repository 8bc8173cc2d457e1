"""Finding cycles and splitting them, each against a plain way of doing the same."""

import random
from itertools import product

import numpy as np
import pytest

from playlife import lexicon
from playlife.analysis import clusters, cycles, separate
from playlife.analysis.cycles import cycle_of
from playlife.analysis.shapes import apgcode, picture
from playlife.compiler import bounds_checked
from playlife.rules import LIFE

TABLE = LIFE.transition.two_state.table
(CIRCUIT,) = LIFE.transition.circuits()
AROUND = list(product((-1, 0, 1), repeat=2))


def cells_of(name):
    return frozenset((x, y) for x, y, _ in lexicon.get(name).pattern.cells().tolist())


def pairs(names, count):
    """Two objects side by side, at random distances."""
    rng, (first, second) = random.Random(str(names)), map(cells_of, names)
    width = max(x for x, _ in first) - min(x for x, _ in second)
    for _ in range(count):
        dx, dy = width + rng.randrange(1, 7), rng.randrange(-4, 5)
        yield first | {(x + dx, y + dy) for x, y in second}


def links_cell_by_cell(cycle, first):
    """The twin of `separate._links`. It numbers every cell of every phase, and links them one by one."""
    later = [(time, *cell) for time, phase in enumerate(cycle.phases) if time for cell in phase]
    numbers = {key: number for number, key in enumerate([(0, *cell) for cell in first] + later, 1)}
    parents = list(range(len(numbers) + 1))

    def around(time, x, y):
        keys = ((256 >> place, (time, x + dx, y + dy)) for place, (dy, dx) in enumerate(AROUND))
        return [(bit, numbers[key]) for bit, key in keys if key in numbers]

    for (time, x, y), own in numbers.items():
        earlier = (time - 1, x, y) if time else (cycle.period - 1, x + cycle.dx, y + cycle.dy)
        for _, other in around(time, x, y) + around(*earlier):
            parents[separate._root(parents, other)] = separate._root(parents, own)
    empties = {(time, x + dx, y + dy) for time, x, y in numbers for dx, dy in AROUND}.difference(numbers)
    return parents, [around(*cell) for cell in sorted(empties)]


@pytest.mark.parametrize(
    "names",
    [
        ("block", "block"),
        ("pulsar", "blinker"),
        ("pentadecathlon", "beehive"),
        ("glider",) * 2,
        ("lwss",) * 2,
    ],
)
def test_both_methods_find_the_same_parts(names, monkeypatch):
    found = [cycle for cells in pairs(names, 25) if (cycle := cycle_of(cells, CIRCUIT))]
    parts = [separate.parts_of(cycle, TABLE) for cycle in found]
    monkeypatch.setattr(separate, "_links", links_cell_by_cell)
    assert parts == [separate.parts_of(cycle, TABLE) for cycle in found] and len(found) > 3


def test_the_kernel_rules_out_exactly_what_has_no_cycle(monkeypatch):
    kinds = ("pulsar", "blinker"), ("lwss",) * 2, ("queen bee shuttle", "block"), ("glider", "pulsar")
    kernel, verdicts = cycles.comes_back, []
    monkeypatch.setattr(cycles, "_EFFORT_IN_PYTHON", 0)
    monkeypatch.setattr(cycles, "comes_back", lambda *values: verdicts.append(kernel(*values)) or True)
    with bounds_checked():
        found = [cycle_of(cells, CIRCUIT) is not None for names in kinds for cells in pairs(names, 8)]
    assert verdicts == found and len(set(found)) == 2


@pytest.mark.parametrize("name", ["pentadecathlon", "queen bee shuttle", "loafer", "Kok's galaxy", "toad"])
def test_skipping_large_phases_leaves_the_apgcode_alone(name):
    cycle = cycle_of(cells_of(name), CIRCUIT)
    assert cycle.apgcode == apgcode([picture(phase) for phase in cycle.phases], cycle.moves)


@pytest.mark.parametrize("density", [0.03, 0.1, 0.2])
def test_clusters_are_the_cells_that_share_neighbours(density):
    ys, xs = np.nonzero(np.random.default_rng(1).random((30, 40)) < density)
    linked = np.maximum(abs(xs - xs[:, None]), abs(ys - ys[:, None])) <= 2
    for _ in range(8):
        linked = linked @ linked.astype(float) > 0
    expected = sorted({tuple(np.flatnonzero(row)) for row in linked})
    assert [tuple(group) for group in clusters.touching(xs, ys)] == expected
