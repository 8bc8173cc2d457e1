"""Many rules at once, against a naive twin and the engine."""

from random import Random

import numpy as np
import pytest

import playlife
from playlife.arrays.rule_batch import RuleBatch, lively_rule, neighbours, soup
from playlife.quadtree.slices import finish
from playlife.rules import Totalistic
from playlife.rules.totalistic import CONWAY


def naive_step(cells, rule):
    count = sum(np.roll(cells, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)) - cells
    return np.where(cells, np.isin(count, list(rule.survival)), np.isin(count, list(rule.birth))).astype(int)


@pytest.mark.parametrize("seed", range(3))
def test_each_bit_follows_its_own_rule(seed):
    random = np.random.default_rng(seed)
    rules = [
        Totalistic(*(frozenset(np.flatnonzero(row).tolist()) for row in random.random((2, 9)) < 0.5))
        for _ in range(32)
    ]
    start = random.random((9, 13)) < 0.3 + 0.2 * seed
    batch = RuleBatch(rules, start)
    batch.advance(5 + seed)
    for rule, found in zip(rules, batch.cells(), strict=True):
        cells, background = start.astype(int), np.zeros((1, 1), int)
        for _ in range(5 + seed):
            cells, background = naive_step(cells, rule), naive_step(background, rule)
        assert (found == cells ^ background).all()


def test_a_rule_has_18_neighbours_each_one_change_away():
    found = set(neighbours(CONWAY))
    assert len(found) == 18
    assert {len(each.birth ^ {3}) + len(each.survival ^ {2, 3}) for each in found} == {1}


@pytest.mark.parametrize("seed", range(4))
def test_a_lively_rule_neither_dies_nor_explodes_on_another_soup(seed):
    rule = finish(lively_rule(Random(seed), CONWAY))
    start = playlife.read(soup(Random(99), 48, 48), rule=str(rule))
    assert 0 < start.after(500).population < 2 * start.population
