"""The soup search's stepping, against a plain twin."""

from collections import Counter

import numpy as np
import pytest

from playlife.analysis.soups import cluster_kernels as ash
from playlife.analysis.soups.searcher import Searcher
from playlife.analysis.soups.strip_kernels import load_soup, population, run_soup
from playlife.compiler import bounds_checked
from playlife.rules import parse_rule

PLACES = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
SPACESHIP = [(1, 0), (4, 0), (0, 1), (0, 2), (4, 2), (0, 3), (1, 3), (2, 3), (3, 3)]


def stepped(cells, table):
    cases = Counter()
    for x, y in cells:
        for bit, (dx, dy) in enumerate(PLACES):
            cases[x + dx, y + dy] |= 1 << bit
    return {cell for cell, case in cases.items() if table >> case & 1}


def check(searcher, cells, generations):
    store, circuit, table = searcher._store, searcher._circuit, searcher._rule.transition.two_state.table
    rows = np.zeros(32, np.uint32)
    for x, y in cells:
        rows[y] |= np.uint32(1 << x)
    load_soup(store, rows)
    assert population(store) == len(cells)
    now = {(x, y + 32) for x, y in cells}  # A soup starts in the middle of a strip.
    for _ in range(0, generations, 6):
        run_soup(store, circuit, 6)
        for _ in range(6):
            before, now = now, stepped(now, table)
        listed = searcher._ash.cells[1 : 1 + ash.list_cells(store, circuit, searcher._ash)].tolist()
        for age, expected in ((ash.NOW, now), (ash.BEFORE, before)):
            assert sorted((x, y) for x, y, ages, *_ in listed if ages & age) == sorted(expected)
        assert population(store) == len(now)


@pytest.mark.parametrize(
    ("rule", "generations"), [("B3/S23", 300), ("B2/S", 60), ("B1e/S012", 54), ("B2-a/S12", 90)]
)
def test_random_soups_step_as_the_twin_does(rule, generations):
    searcher, random = Searcher(parse_rule(rule)), np.random.default_rng(25)
    with bounds_checked():
        for _ in range(2):
            check(searcher, set(map(tuple, np.argwhere(random.random((32, 32)) < 0.4).tolist())), generations)


@pytest.mark.parametrize("ship", [GLIDER, SPACESHIP], ids=["glider", "spaceship"])
def test_ships_cross_every_side_and_corner_of_a_strip(ship):
    searcher = Searcher(parse_rule("B3/S23"))
    with bounds_checked():
        for _ in range(4):
            ship = [(4 - y, x) for x, y in ship]
            for left in range(0, 28, 3):
                check(searcher, {(left + x, 13 + y) for x, y in ship}, 288)
