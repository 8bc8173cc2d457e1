import random

import numpy as np
import pytest

import naive
from engine_helpers import GLIDER, live, soup, universe_of
from playlife.catalogue import lexicon
from playlife.engine import Simulation, pace, trial
from playlife.engine.hashlife import hashlife
from playlife.engine.hashlife.hashlife import HashLife
from playlife.engine.tiles.tiles import Tiles
from playlife.errors import MemoryBudgetError, PatternError
from playlife.quadtree import Quadtree, Rect, operations
from playlife.quadtree.slices import finish
from playlife.rules import LIFE, parse_rule
from playlife.snapshot import Snapshot

GUN = lexicon.get("gosper-glider-gun").pattern


def random_pattern(side, rule="B3/S23"):
    return Snapshot(
        Quadtree.from_array(np.random.default_rng(side).integers(0, 2, (side, side))), parse_rule(rule)
    )


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize("name", ["B3/S23", "B1256/S048"])
@pytest.mark.parametrize("origin", [0, -(10**15), 10**90])
def test_steps_and_edits_match_the_naive_twin(name, origin):
    rng, rule = random.Random(origin), parse_rule(name)
    cells = soup(rng, rule, origin - 9, -33, 16)
    universe = universe_of(cells, name, algorithm="hashlife")
    for _ in range(10 if name == "B3/S23" else 3):
        generations = rng.randrange(20)
        universe.advance(generations)
        stroke, state = (
            soup(rng, rule, origin + rng.randrange(-20, 20), rng.randrange(-40, 0), 6),
            rng.randrange(2),
        )
        universe.paint(stroke, state)
        cells = naive.run(cells, rule, generations)
        cells = cells | stroke if state else cells - stroke
        assert live(universe) == cells
        assert universe.population == len(cells)


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize("budget", [2**21, 2**23])
def test_slices_growth_and_collection_leave_the_answer_alone(budget, monkeypatch):
    monkeypatch.setattr(hashlife, "SLICE", 500)
    tiles = Simulation(random_pattern(200), algorithm="tiles")
    hashed = Simulation(random_pattern(200), algorithm="hashlife", memory_budget=budget)
    rng = random.Random(budget)
    while hashed.generation < 2500:
        tiles.advance(hashed.advance_within(rng.choice([300, 300, 300, 7]), 0))
        assert hashed.population == tiles.population
        if rng.random() < 0.02:
            stroke = soup(rng, LIFE, rng.randrange(200), rng.randrange(200), 5)
            hashed.paint(stroke, 1)
            tiles.paint(stroke, 1)
    assert hashed.snapshot() == tiles.snapshot()


@pytest.mark.parametrize("algorithm", ["hashlife", None])
def test_the_memory_budget_stops_growth_with_the_pattern_intact(algorithm):
    start = random_pattern(400, "B2/S")
    tight, roomy = (
        Simulation(start, memory_budget=2**21, algorithm=algorithm),
        Simulation(start, algorithm="tiles"),
    )
    with pytest.raises(MemoryBudgetError, match="2 MiB"):
        tight.advance(10**6)
    roomy.advance(tight.generation)
    assert tight.generation > 10
    assert tight.snapshot() == roomy.snapshot()


@pytest.mark.usefixtures("either_mode")
def test_figures_beyond_64_bits_are_exact():
    near, far = Simulation(GUN), Simulation(GUN)
    near.advance(3000)
    far.advance(3000 + 30 * 10**60)
    assert far.population == near.population + 5 * 10**60
    assert far.bounds.width == near.bounds.width + 30 * 10**60 // 4
    with pytest.raises(PatternError, match=r"2\^256"):
        far.advance(2**256)


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize("shrink", [0, 1, 2, 3, 4, 5, 9, 45, 70])
@pytest.mark.parametrize("origin", [0, 10**15])
def test_draws_what_tiles_draw(shrink, origin):
    cells = soup(random.Random(shrink), LIFE, origin - 70, -50, 120)
    view = (origin - 61 >> shrink) - 1, (-35 >> shrink) - 1, (100 >> shrink) + 3, (70 >> shrink) + 3, shrink
    hashed, tiled = (universe_of(cells, algorithm=name).sample(*view) for name in ("hashlife", "tiles"))
    assert tiled.any()
    assert (hashed == tiled).all()


def test_a_vast_pattern_opens_draws_and_takes_an_edit():
    universe = Simulation(Snapshot(Quadtree(operations.solid(Rect(0, 0, 2**40, 2**40), 36))))
    assert universe.sample(-1, 0, 3, 1, 39).tolist() == [[0, 255, 255]]
    universe.paint([(2**39, 5), (-(10**30), 0)], 0)
    assert universe.population == 2**80 - 1
    assert (universe.state_at(2**39, 5), universe.state_at(2**39, 6)) == (0, 1)


def test_an_edit_beyond_the_reach_of_tiles_moves_to_hashlife():
    universe = universe_of(GLIDER)
    universe.paint([(10**30 + x, y) for x, y in GLIDER], 1)
    universe.advance(4)
    assert live(universe) == {(origin + x + 1, y + 1) for x, y in GLIDER for origin in (0, 10**30)}


@pytest.fixture
def slices(monkeypatch):
    """A clock on which HashLife is ten times slower than tiles, and the algorithm of each slice."""
    now, used = [0.0], []

    def timed(advance, seconds):
        def slice_of_work(self, limit, *share):
            now[0] += seconds
            used.append(type(self))
            return advance(self, min(limit, 16), *share)

        return slice_of_work

    monkeypatch.setattr(pace, "clock", lambda: now[0])
    monkeypatch.setattr(Tiles, "advance", timed(Tiles.advance, 0.001))
    monkeypatch.setattr(HashLife, "advance", timed(HashLife.advance, 0.01))
    return now, used


def test_the_selector_waits_for_a_soup_to_thin_but_not_for_a_gun(slices, monkeypatch):
    def first_trial(pattern):
        used.clear()
        Simulation(pattern).advance(4000)
        return used.index(HashLife)

    _, used = slices
    patterns = random_pattern(100), GUN
    for_soup, for_gun = map(first_trial, patterns)
    monkeypatch.setattr(trial, "THINNING", 0)
    assert for_soup > first_trial(patterns[0])
    assert for_gun == first_trial(patterns[1])


def test_the_selector_tries_hashlife_and_comes_back_when_it_loses(slices):
    now, used = slices
    chosen, fixed = Simulation(random_pattern(100)), Simulation(random_pattern(100), algorithm="tiles")
    chosen.advance(16_000)
    assert HashLife in used
    assert used[-1] is Tiles
    assert now[0] < 1.5
    fixed.advance(16_000)
    assert chosen.snapshot() == fixed.snapshot()


def test_a_slow_first_call_does_not_end_a_trial(slices, monkeypatch):
    now, used = slices
    advance = HashLife.advance

    def quick_after_a_stall(self, limit):
        now[0] += -0.01 if HashLife in used else 5
        return advance(self, limit)

    monkeypatch.setattr(HashLife, "advance", quick_after_a_stall)
    Simulation(GUN).advance(4000)
    assert Tiles not in used[used.index(HashLife) :]


def test_starting_over_keeps_the_futures_and_none_of_the_cells():
    def run(algorithm, generation):
        while algorithm.generation < generation:
            algorithm.advance(generation - algorithm.generation)

    start, twin = random_pattern(100), Simulation(random_pattern(100), algorithm="tiles")
    twin.advance(512)
    algorithm = HashLife(start.cells, LIFE, 0, 2**26)
    leaves = algorithm.leaves_if_few(1000)
    run(algorithm, 512)
    algorithm.advance(512)  # It is left in the middle of a step.
    nodes = algorithm._memory.nodes.used
    finish(algorithm.starting_over(leaves, 4096))
    assert (algorithm.generation, algorithm.cells()) == (4096, start.cells)
    run(algorithm, 4096 + 512)
    assert algorithm.cells() == twin.snapshot().cells
    assert algorithm._memory.nodes.used == nodes


def test_a_later_trial_reuses_the_cache_from_a_round_generation(slices, monkeypatch):
    starts, starting_over = [], HashLife.starting_over

    def recorded(self, leaves, generation):
        starts.append((self, generation))
        return starting_over(self, leaves, generation)

    monkeypatch.setattr(HashLife, "starting_over", recorded)
    monkeypatch.setattr(trial, "STAKE", 0)
    chosen, fixed = Simulation(GUN), Simulation(GUN, algorithm="tiles")
    chosen.advance(12_001)
    fixed.advance(12_001)
    assert chosen.snapshot() == fixed.snapshot()
    assert len(starts) > 1
    assert {id(hashlife) for hashlife, _ in starts} == {id(starts[0][0])}
    assert {generation % 8 for _, generation in starts} == {0}


def test_a_long_job_on_a_repeating_pattern_goes_straight_to_hashlife(slices, monkeypatch):
    _, used = slices
    monkeypatch.setattr(pace, "LEAF_SECONDS", 1e-5)
    gliders = {(x + 32 * place, y) for x, y in GLIDER for place in range(8)}
    universe_of(gliders).advance(20)
    assert set(used) == {Tiles}
    used.clear()
    universe = universe_of(gliders)
    universe.advance(400)
    assert used[0] is HashLife
    assert live(universe) == {(x + 100, y + 100) for x, y in gliders}


def test_a_run_that_starts_over_reaches_a_power_of_two_with_no_short_steps_at_the_end():
    algorithm, steps = HashLife(GUN.cells, LIFE, 5, 2**26), []
    finish(algorithm.starting_over(algorithm.leaves_if_few(100), 5 + 1072))
    while left := 5 + 2**13 - algorithm.generation:
        steps += filter(None, [algorithm.advance(left)])
    assert steps == [16, 64, 128, 256, 512, 1024, 1024, 4096]
