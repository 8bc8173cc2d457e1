"""Identify claims growth only when nothing lies in its way, and says what a pattern ends as."""

import numpy as np
import pytest

import playlife
from playlife.analysis import aperiodic, fate, wording
from playlife.analysis.aperiodic import aperiodic_until
from playlife.analysis.lasting_growth import slowness_of
from playlife.analysis.trajectory import Trajectory
from playlife.quadtree.slices import finish

SLOW_PUFFER = "x = 6, y = 4, rule = B368/S245\n6o2$2b2o$ob2obo!"
GROWING = ("gun", "puffer", "rake", "grows")


def test_a_slow_puffer_that_hits_a_tub_settles():
    p = playlife.read("x = 6, y = 379, rule = B368/S245\n2bo$bobo$2bo373$6o2$2b2o$ob2obo!")
    found = playlife.identify(p)
    assert (found.kind, found.populations, p.after(found.generation).population) == (
        "settles",
        (224, 224),
        224,
    )
    assert playlife.identify(SLOW_PUFFER).kind == "puffer"


@pytest.mark.parametrize(
    "source", [SLOW_PUFFER, "blinker puffer", "Gosper glider gun", "space rake", "tubstretcher", "LWSS"]
)
def test_an_obstacle_counts_only_if_it_is_in_the_way(source):
    p, late = playlife.read(source), 8000
    kind = playlife.identify(p).kind
    limit = 4000 if kind == "grows" else 1400
    future, later = p.after(late), p.after(2 * late)
    x, y = max(future.cells()[:, :2].tolist(), key=lambda cell: abs(cell[0]) + abs(cell[1]))
    tub = playlife.read("bo$obo$bo!", rule=p.rule)
    blocked, clear = p | tub.at(x - 1, y - 1), p | tub.at(-(10**6), 3 * 10**6)
    assert blocked.after(2 * late) != later | tub.at(x - 1, y - 1)
    assert playlife.identify(blocked, limit=limit).kind == "unknown"
    assert playlife.identify(clear, limit=limit).kind == (kind if kind in GROWING else "settles")


@pytest.mark.parametrize("rule", ["B1/S", "R50,C0,S1,B1", "B1/S1V", "B1/SH", "/1/3"])
def test_one_cell_that_explodes_is_watched_briefly(rule):
    found = playlife.identify(playlife.read("o!", rule=rule))
    assert found.kind == "unknown" and 0 < found.generation <= 512


def test_the_box_of_all_phases():
    p = playlife.read("pentadecathlon")
    assert {playlife.identify(p.after(n)).overall_box for n in range(15)} == {(16, 9)}
    assert "box of all phases: 16×9" in wording.lines(playlife.identify(p))
    assert playlife.identify("LWSS").overall_box == (5, 4)


@pytest.mark.parametrize("source", ["R-pentomino", "10o!", "2o20b2o$2o20bo$25bo$24b2o!"])
def test_the_final_population_is_that_of_a_plain_run(source):
    found = playlife.identify(source)
    counts = [playlife.read(source).after(found.generation + n).population for n in range(found.period)]
    assert (found.kind, found.populations) == ("settles", (min(counts), max(counts)))
    assert wording.figures(found)["final population"][0] == str(min(counts))


@pytest.mark.parametrize("source", ["Gosper glider gun", "space rake", "pulsar", "R-pentomino", "diehard"])
def test_samples_do_not_rule_out_a_period_that_is_there(source, monkeypatch):
    monkeypatch.setattr("playlife.analysis.aperiodic._FIRST_SLICES", 10**9)  # So None cannot mean "too slow".
    trajectory = Trajectory(playlife.read(source)._present(), 5000)
    assert finish(aperiodic_until(trajectory, 10**12, 0)) is None


def test_samples_rule_out_a_period_of_a_soup_that_is_still_changing(monkeypatch):
    monkeypatch.setattr(fate, "_WORK_BEFORE_SAMPLING", 0)
    traced, extend = [], Trajectory.extend
    monkeypatch.setattr(Trajectory, "extend", lambda self, end: traced.append(end) or extend(self, end))
    found = playlife.identify("acorn", limit=4200)
    assert (found.kind, found.generation) == ("unknown", 4200) and max(traced) < 500


@pytest.mark.parametrize("period", [3, 15, 30, 46, 44, 38])
def test_samples_see_a_gun_whose_output_changes_size(period):
    stride, gun, sizes = 16, 8 * period, np.random.default_rng(period).integers(5, 50, period)
    generations = np.arange(3000)
    counts = generations // gun * sizes[generations % period]
    first = -(-gun // stride)
    matches = aperiodic._matches(counts[: 32 * stride], counts[first * stride :: stride])
    assert (0, first * stride - gun) in matches


def test_a_period_that_the_samples_miss_gives_unknown(monkeypatch):
    monkeypatch.setattr(fate, "_WORK_BEFORE_SAMPLING", 0)
    monkeypatch.setattr(aperiodic, "_matches", lambda *_: [])
    found = playlife.identify("Gosper glider gun", limit=4200)
    assert (found.kind, found.period, found.output) == ("unknown", None, {})


def test_slowness_follows_the_speeds_and_not_the_periods():
    block, glider = (1, 0, 0), (4, 1, 1)
    assert slowness_of({block, (30, 0, 0)}) == 1
    assert slowness_of({(6108, 0, 0), glider}) == 4
    assert slowness_of({(5, 2, 0), (4, 2, 0)}) == 10
    # To reach a block at (1, -1), a c/2 rake flies east for 4 generations, and its glider for 4 more.
    assert slowness_of({block, (20, 10, 0), (4, -1, -1)}) >= 8
