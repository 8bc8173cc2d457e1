"""The engine's strips, which step one or two generations at a visit, against a plain twin."""

import random
from collections import Counter

import pytest

from engine_helpers import GLIDER, live, soup, universe_of
from playlife.engine.tiles import memory, tiles
from playlife.engine.tiles.store_kernels import STRIDE, STRIP_HEIGHT, STRIP_WIDTH, reclaim
from playlife.rules import LIFE, parse_rule
from playlife.rules.mapped import map_rule
from playlife.rules.neighbourhood import cells as case_of

PLACES = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
LOPSIDED = str(map_rule(LIFE.transition.table ^ 1 << case_of("NW N") ^ 1 << case_of("W C E S"), ""))


def run(cells, rule, generations):
    table = parse_rule(rule).transition.table
    for _ in range(generations):
        cases = Counter()
        for x, y in cells:
            for bit, (dx, dy) in enumerate(PLACES):
                cases[x + dx, y + dy] |= 1 << bit
        cells = {cell for cell, case in cases.items() if table >> case & 1}
    return cells


def store_of(universe):
    return universe._selector.algorithm._store


def free_empty_strips(universe):
    reclaim(store_of(universe), 1, len(store_of(universe).tiles))


@pytest.mark.parametrize("rule", ["B3/S23", LOPSIDED], ids=["Life", "lopsided"])
def test_strides_edits_and_half_done_steps_mix_freely(rule, monkeypatch, either_mode):
    monkeypatch.setattr(tiles, "_VISITS_TO_REPAY", 0)
    rng, cells, strides = random.Random(rule), set(), Counter()
    universe = universe_of(cells, rule, algorithm="tiles")
    for _ in range(80):
        if rng.random() < 0.3:
            x, y = rng.randrange(-2, 2) * STRIP_WIDTH, rng.randrange(-1, 2) * STRIP_HEIGHT
            stroke, state = soup(rng, LIFE, x - rng.randrange(7), y - rng.randrange(7), 6), rng.random() < 0.8
            universe.paint(stroke, int(state))
            cells = cells | stroke if state else cells - stroke
        cells = run(cells, rule, universe.advance_within(rng.choice([1, 2, 2, 3, 4]), 0))
        strides[store_of(universe).counters[STRIDE]] += 1
        free_empty_strips(universe)
        assert live(universe) == cells
        assert universe.population == len(cells)
    assert min(strides[1], strides[2]) > 15


def test_a_half_done_step_can_be_edited_or_change_its_stride(monkeypatch):
    monkeypatch.setattr(tiles, "SLICE", 1)
    monkeypatch.setattr(tiles, "_VISITS_TO_REPAY", 0)
    monkeypatch.setattr(memory, "FIRST_CAPACITY", 2048)
    rng, idle = random.Random(3), 0
    cells = {(x + i, y + j) for x in range(0, 900, 29) for y in range(0, 1100, 113) for i, j in GLIDER}
    universe = universe_of(cells, algorithm="tiles")
    for limit in (2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 1, 1, 1, 1):
        done = universe.advance_within(limit, 0)
        cells, idle = run(cells, "B3/S23", done), idle + (not done)
        if rng.random() < 0.25:
            stroke = soup(rng, LIFE, rng.randrange(30), rng.randrange(500), 6)
            universe.paint(stroke, 1)
            cells |= stroke
        assert live(universe) == cells
    assert 8 < idle < 17


@pytest.mark.parametrize("x", [0, 1, STRIP_WIDTH - 1])
@pytest.mark.parametrize("y", [0, 50, STRIP_HEIGHT - 1])
@pytest.mark.parametrize("upright", [False, True])
def test_a_sleeping_blinker_reaches_into_an_empty_strip_on_odd_generations(x, y, upright):
    blinker = {(x, y + step) if upright else (x + step, y) for step in (-1, 0, 1)}
    universe = universe_of(blinker, algorithm="tiles")
    universe.advance(10**20)
    free_empty_strips(universe)
    for generations in (1, 10**20, 1, 10**20 + 1):
        universe.advance(generations)
        assert live(universe) == run(blinker, "B3/S23", universe.generation % 2)


def test_a_settled_board_stays_asleep_through_odd_jobs():
    universe = universe_of({(0, 0), (1, 0), (2, 0)}, algorithm="tiles")
    universe.advance(1001)
    universe.advance(1001)
    assert universe._selector.algorithm.asleep
    assert universe.advance_within(1001, 0) == 1001
