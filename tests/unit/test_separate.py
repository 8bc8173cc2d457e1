"""A large cycle is split with arrays. That must give the parts that the cell-by-cell method gives."""

import random

import pytest

from playlife import lexicon
from playlife.analysis import separate
from playlife.analysis.cycles import cycle_of
from playlife.rules import LIFE

TABLE = LIFE.transition.two_state.table
(CIRCUIT,) = LIFE.transition.circuits()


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
    rng, compared = random.Random(str(names)), 0
    first, second = ({(x, y) for x, y, _ in lexicon.get(name).pattern.cells().tolist()} for name in names)
    width = max(x for x, _ in first) - min(x for x, _ in second)
    for _ in range(25):
        dx, dy = width + rng.randrange(1, 7), rng.randrange(-4, 5)
        if cycle := cycle_of(frozenset(first | {(x + dx, y + dy) for x, y in second}), CIRCUIT):
            monkeypatch.setattr(separate, "_MANY_CELLS", 10**9)
            expected = separate.parts_of(cycle, TABLE)
            monkeypatch.setattr(separate, "_MANY_CELLS", 0)
            assert separate.parts_of(cycle, TABLE) == expected
            compared += 1
    assert compared > 3
