import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import naive
import playlife
from engine_helpers import live, universe_of
from playlife.analysis.symmetry import symmetry_of
from playlife.catalogue import lexicon
from playlife.engine import Simulation
from playlife.quadtree import Quadtree
from playlife.rules import LIFE, ParsedRule, parse_rule


def identified(name, rule="B3/S23"):
    return playlife.identify(Simulation(replace(lexicon.get(name).pattern, rule=parse_rule(rule))))


def test_the_figures_that_lifewiki_gives():
    pulsar, pentadecathlon = identified("pulsar"), identified("pentadecathlon")
    assert (round(pulsar.heat, 2), pulsar.rotor, pulsar.stator) == (42.67, 64, 24)
    assert (round(pulsar.volatility, 2), pulsar.populations) == (0.73, (48, 72))
    assert pulsar.rules == ("B3/S23", "B3578/S023678")
    assert (pulsar.mod, pulsar.symmetry, pulsar.boxes) == (3, "D8_1", ((13, 13), (15, 15)))
    assert (pentadecathlon.heat, pentadecathlon.volatility) == (22.4, 1)


def shape(cells):
    left, top = map(min, zip(*cells, strict=True))
    return {(x - left, y - top) for x, y in cells}


def images(cells):
    mirrored = [{(a * x, b * y) for x, y in cells} for a in (1, -1) for b in (1, -1)]
    return [shape(each) for each in mirrored + [{(y, x) for x, y in each} for each in mirrored]]


def phases_of(cells, rule, period):
    phases = [set(cells)]
    for _ in range(period):
        phases.append(naive.step(phases[-1], rule))
    return phases


SMALL = [
    entry.name
    for entry in lexicon.entries()
    if entry.kind in ("still life", "oscillator", "spaceship") and entry.period * entry.population < 400
]


@pytest.mark.parametrize(
    "name", [*random.Random(1).sample(SMALL, 12), "dinner table", "mold", "unix", "LWSS"]
)
def test_the_figures_are_those_of_a_naive_run(name):
    found, cells = identified(name), live(playlife.load(lexicon.get(name).rle))
    period = found.period
    phases = phases_of(cells, LIFE, period)
    assert found.heat == sum(len(phases[at] ^ phases[at + 1]) for at in range(period)) / period
    assert found.populations == (min(map(len, phases)), max(map(len, phases)))
    areas = [np.prod(np.max(list(shape(phase)), axis=0) + 1) for phase in phases]
    assert [width * height for width, height in found.boxes] == [min(areas), max(areas)]
    assert found.mod == next(at for at in range(1, period + 1) if shape(phases[at]) in images(cells))

    least, most = (parse_rule(each).transition for each in found.rules)
    for part in ("birth", "survival"):
        for count in range(part == "birth", 9):
            changed = replace(LIFE.transition, **{part: getattr(LIFE.transition, part) ^ {count}})
            same = all(naive.step(phases[at], ParsedRule(changed)) == phases[at + 1] for at in range(period))
            assert same == (count in getattr(most, part) - getattr(least, part))

    if found.kind == "spaceship":
        assert (found.rotor, found.stator, found.volatility, found.cell_periods) == (None, None, None, {})
        return
    ever, always = set.union(*phases), set.intersection(*phases)
    assert (found.rotor, found.stator) == (len(ever - always), len(always))
    lives = {cell: [cell in phase for phase in phases[:-1]] for cell in ever}
    periods = {
        cell: next(at for at in range(1, period + 1) if life == life[at:] + life[:at])
        for cell, life in lives.items()
    }
    assert found.cell_periods == Counter(periods.values())
    assert periods == {
        (x, y): each for each, at in found.period_map.items() for x, y, _ in at.cells().tolist()
    }


def test_every_symmetry_is_told_apart():
    seed = {(3, 1), (4, 1), (5, 1), (5, 2), (9, 3)}
    moves = {
        "C1": [],
        "C2_1": [lambda x, y: (-x, -y)],
        "C2_2": [lambda x, y: (-1 - x, -y)],
        "C2_4": [lambda x, y: (-1 - x, -1 - y)],
        "C4_1": [lambda x, y: (-y, x)],
        "C4_4": [lambda x, y: (-1 - y, x)],
        "D2_+1": [lambda x, y: (-x, y)],
        "D2_+2": [lambda x, y: (x, -1 - y)],
        "D2_x": [lambda x, y: (y, x)],
        "D4_+1": [lambda x, y: (-x, y), lambda x, y: (x, -y)],
        "D4_+2": [lambda x, y: (-x, y), lambda x, y: (x, -1 - y)],
        "D4_+4": [lambda x, y: (-1 - x, y), lambda x, y: (x, -1 - y)],
        "D4_x1": [lambda x, y: (y, x), lambda x, y: (-x, -y)],
        "D4_x4": [lambda x, y: (y, x), lambda x, y: (-1 - x, -1 - y)],
        "D8_1": [lambda x, y: (y, x), lambda x, y: (-x, y)],
        "D8_4": [lambda x, y: (y, x), lambda x, y: (-1 - x, y)],
    }
    for name, generators in moves.items():
        cells = set(seed)
        for move in generators * 4:
            cells |= {move(*cell) for cell in cells}
        assert {symmetry_of(Quadtree.from_cells(list(each))) for each in images(cells)} == {name}


def test_other_families_of_rules():
    assert identified("block", "B3/S23-k").rules == ("B/S3a", "B1e2-a345678/S012345678")
    brain = playlife.identify(universe_of([(0, 0, 1), (0, 1, 1), (1, 0, 2), (1, 1, 2)], "/2/3"))
    assert (brain.heat, brain.rules) == (6, ("/2/3", "02345678/2345678/3"))
    hexagons = playlife.identify(universe_of([(0, 0), (1, 0)], "B2/S34H"))
    assert (hexagons.period, hexagons.rotor, hexagons.symmetry) == (2, 4, None)
    assert hexagons.rules == ("B2/SH", "B23456/S23456H")


def test_the_map_follows_an_oscillator_across_a_join():
    found = playlife.identify(universe_of([(4, 0), (-5, 0), (-4, 0)], "B3/S23:T10,10"))
    assert (found.boxes, found.symmetry) == (((1, 3), (3, 1)), "D4_+1")
    assert found.period_map[2] == Quadtree.from_cells([(4, 0), (-4, 0), (-5, 1), (-5, -1)])
