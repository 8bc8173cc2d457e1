"""The judge: every goal passes a right answer, and says what happened to a wrong one."""

import random

import pytest

import playlife
from playlife.analysis.separate import stepped
from playlife.challenges import Challenge
from playlife.challenges.cells import read_cells, write_cells
from playlife.rules.totalistic import CONWAY

GLIDER = "bo$2bo$3o!"
GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
EATER = "2o$obo$2bo$2b2o!"
KEEP_GUN = {"goal": "intact", "region": [0, 0, 36, 9]}


def challenge(*goals, **more):
    return Challenge({"version": 1, "goals": list(goals), **more})


def at(rle, x, y):
    return playlife.read(rle).at(x, y)


@pytest.mark.parametrize(
    ("goal", "right", "wrong", "reason"),
    [
        ({"goal": "match", "picture": "2o$2o!", "after": 1}, "2o$o!", "3o!", "differs from the picture"),
        ({"goal": "match", "picture": "3o!", "anywhere": True}, "$b3o!", "2o!", "different shape"),
        ({"goal": "predict"}, "bo$bo$bo!", "$3o!", "Missing cells: 2. Extra cells: 2."),
        ({"goal": "population", "least": 3, "most": 3}, "3o!", "4o!", "at most 3"),
        ({"goal": "die"}, "die hard", GLIDER, "travels away"),
        ({"goal": "die", "within": 130}, "die hard", "block", "alive at generation 130: 4"),
        ({"goal": "still"}, "beehive", "2o$o!", "not still"),
        ({"goal": "still", "within": 1}, "2o$o!", "o!", "dies out at generation 1"),
        ({"goal": "repeat", "period": 3}, "pulsar", "blinker", "period is 2, not 3"),
        ({"goal": "repeat", "period": 2}, "toad", "block", "still life"),
        ({"goal": "repeat"}, "blinker", "3o$bo!", "settles at generation 9"),
        ({"goal": "repeat", "within": 9}, "3o$bo!", GLIDER, "travels away"),
        ({"goal": "travel", "direction": [1, 1]}, GLIDER, "3o$o$bo!", "another direction"),
        ({"goal": "travel"}, "LWSS", "3o$o$bo5$9bo$10bo$8b3o!", "move apart"),
        ({"goal": "gun", "period": 30}, GUN, "blinker", "stays in place"),
        ({"goal": "census", "objects": {"Blinker": 4}}, "3o$bo!", "4o!", "1 × beehive"),
        ({"goal": "census", "objects": {"xq4_153": 6}, "others": True}, "R-pentomino", GUN, "stream"),
        ({"goal": "intact", "picture": "2o$2o!"}, "2o$2o8$3o!", "2o$3o!", "never recovers"),
        ({"goal": "intact", "picture": "2o$2o!", "always": True}, "2o$2o!", "2o$o!", "disturbed"),
        ({"goal": "stop", "escapes": 0}, "block", GLIDER, "escape: 1"),
        ({"goal": "reach", "region": [200, 200, 3, 3]}, GLIDER, "3o$o$bo!", "Nothing ever"),
        ({"goal": "reach", "region": [9, 9, 3, 3], "within": 40}, GLIDER, "block", "by generation 40"),
        ({"goal": "avoid", "region": [300, 270, 9, 30]}, "3o$o$bo!", GUN, "enters"),
        ({"goal": "avoid", "region": [-30, 20, 9, 9]}, GUN, "2o$2o!", None),
        ({"goal": "live", "least": 5000}, "acorn", "R-pentomino", "at generation 1103"),
        ({"goal": "live", "least": 1103}, "R-pentomino", "die hard", "at generation 130"),
    ],
)
def test_a_goal(goal, right, wrong, reason):
    each = challenge(goal, start="$3o!")
    assert each.check(right).reason == "Solved."
    assert not each.check([]).solved
    verdict = each.check(wrong)
    assert verdict.solved if reason is None else not verdict.solved and reason in verdict.reason


def test_an_eater_stops_the_stream_and_wrecking_the_gun_does_not():
    stop = challenge({"goal": "stop"}, KEEP_GUN, start=GUN, limits={"cells": 7}, score="cells")
    assert "stream" in stop.check(stop.start).reason
    verdict = stop.check(stop.start | at(EATER, 34, 20))
    assert (verdict.reason, verdict.score) == ("Solved.", 7)
    assert "never recovers" in stop.check(stop.start - at("2o$2o!", 0, 4)).reason


def test_a_run_with_no_repeat_in_its_bounds_is_undecided():
    for each, answer in [
        (challenge({"goal": "die"}, generations=100), "die hard"),
        (challenge({"goal": "avoid", "region": [9000, 9000, 5, 5]}), GLIDER),
        (challenge({"goal": "die"}, rule="B2/S", generations=60), "2o2$obo$b2o!"),
    ]:
        verdict = each.check(answer)
        assert (verdict.solved, verdict.undecided) == (False, True)


def test_a_given_period_is_decided_without_waiting_for_the_end():
    verdict = challenge({"goal": "repeat", "period": 2}, generations=50).check("R-pentomino")
    assert (verdict.solved, verdict.undecided, verdict.generation) == (False, False, 2)


def test_limits():
    mend = challenge(
        {"goal": "still"}, start="2o$o!", limits={"region": [0, 0, 3, 3], "cells": 2, "only": "add"}
    )
    assert mend.check("2o$2o!").solved
    assert tuple(mend.check("2o4b2o$2o4b2o!").place) == (6, 0, 2, 2)
    assert "only add" in mend.check("bo$obo$bo!").reason
    assert "limit is 2" in mend.check("3o$3o!").reason
    assert "rule B3/S23" in mend.check(playlife.read("2o$2o!", rule="B36/S23")).reason


def test_parts_are_recognised_in_every_turn_and_phase():
    two = challenge({"goal": "population", "least": 1}, limits={"parts": [{"cells": GLIDER, "count": 2}]})
    one = at(GLIDER, 20, 20)
    for phase in range(4):
        assert two.check(one | playlife.read(GLIDER).after(phase).turn(phase).flip("x")).solved
    assert two.check(one).reason == "Parts still to place: 1."
    for other in at("b2o$2o$bo!", 0, 0), at(GLIDER, 23, 20), at(GLIDER, 0, 0) | at(GLIDER, 9, 0):
        assert "not the given parts" in two.check(one | other).reason


def test_every_case_must_hold():
    target = {"region": [20, 20, 4, 4], "within": 100}
    cases = [
        {"goals": [{"goal": "avoid", **target}]},
        {"add": GLIDER, "goals": [{"goal": "reach", **target}]},
    ]
    wire = challenge(cases=cases)
    assert wire.check(at("block", 20, 0)).solved
    assert wire.check(at(EATER, 8, 8)).case == 1
    assert wire.check(at("block", 20, 20)).case == 0


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"generations": 10**9}, "too long"),
        ({"start": "9999999o!"}, "too long"),
        ({"start": "4000o!", "generations": 20_000}, "too long"),
        ({"goals": [{"goal": "predict", "after": 10**12}]}, "too long"),
        ({"goals": [{"goal": "still", "witin": 3}]}, "witin"),
        (
            {"cases": [{"goals": [{"goal": "reach", "region": [0, 0, 1, 1], "within": 5000}]}] * 16},
            "too long",
        ),
        ({"goals": []}, "goals"),
        ({"limits": {"region": [0, 0, 0, 1]}}, "region"),
        ({"rule": "/2/3"}, "two-state"),
        ({"version": 2}, "newer"),
    ],
)
def test_a_bad_or_slow_challenge_is_refused_when_read(change, reason):
    with pytest.raises(playlife.PatternError, match=reason):
        Challenge({"version": 1, "goals": [{"goal": "die"}]} | change)


def test_arrivals_agree_with_a_naive_run():
    chance = random.Random(27)
    for _ in range(25):
        cells = {(chance.randrange(-2, 3), chance.randrange(-2, 3)) for _ in range(10)}
        assert read_cells(write_cells(cells), "") == cells
        x, y = chance.randrange(-6, 6), chance.randrange(3, 6)
        avoid = challenge({"goal": "avoid", "region": [x, y, 3, 3], "within": 30}, start=write_cells(cells))
        first = None
        for generation in range(31):
            if first is None and any(0 <= a - x < 3 and 0 <= b - y < 3 for a, b in cells):
                first = generation
            cells = stepped(cells, CONWAY.table)
        assert avoid.check(avoid.start).generation == first


def test_for_ever_agrees_with_a_long_naive_run():
    chance = random.Random(7)
    for _ in range(12):
        glider = playlife.read(GLIDER).after(chance.randrange(4))
        x = chance.randrange(20, 40)
        y = x + chance.randrange(-6, 5)
        cells = {(a, b) for a, b, _ in (glider | at("3o!", -9, 9)).cells().tolist()}
        avoid = challenge({"goal": "avoid", "region": [x, y, 2, 2]}, start=write_cells(cells))
        first = None
        for generation in range(250):
            if first is None and any(0 <= a - x < 2 and 0 <= b - y < 2 for a, b in cells):
                first = generation
            cells = stepped(cells, CONWAY.table)
        verdict = avoid.check(avoid.start)
        assert (verdict.solved, verdict.generation) == (first is None, first)
