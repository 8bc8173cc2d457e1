"""The lab that runs the user's step function."""

import json

import numpy as np
import pytest

from paths import PROJECT
from playlife.app.board.labs import own_code
from playlife.formats.links.labs import parse_lab_link, write_lab_link
from playlife.labs.own_code import EXAMPLES

LAB = "own_code"
COUNTER = """\
SECRET = 1  # slider 1 to 9
print("ran")
def start(size, random):
    return [[0] * 8 for _ in range(6)]
def step(grid):
    grid[0][0] += SECRET
    grid[0][1] = 1 // (20 - grid[0][0])
    return grid
"""


def run(page, code):
    if not page.status.get("lab"):
        page.send("open-lab", lab=LAB)
    page.act(LAB, "run-code", code=code)
    page.send("pause")
    page.run(0.1)


def step(page, count=1):
    for _ in range(count):
        page.send("step")
    page.run(0.1)


@pytest.mark.parametrize("slug", EXAMPLES)
def test_a_link_names_an_example_and_repeats_its_run(page, friend, slug):
    page.send("open-lab", lab=LAB)
    page.act(LAB, "run-example", example=slug)
    page.send("random")
    friend.paste("#" + page.share())
    for each in (page, friend):
        step(each, 3)
    assert page.generation == 3 and np.array_equal(page.pixels, friend.pixels)


def test_an_error_pauses_at_its_line_and_a_typo_keeps_the_run(page):
    run(page, COUNTER)
    page.send("play")
    page.run(2)
    assert (page.generation, page.status["running"], page.latest("problem")["line"]) == (19, False, 7)
    run(page, "\ndef step(grid)")
    assert (page.generation, page.latest("problem")["line"], page.said("error")) == (19, 2, [])
    page.send("reset")
    step(page)
    assert page.generation == page.population == 1


def test_an_endless_loop_is_stopped_at_its_line(page, monkeypatch):
    monkeypatch.setattr(own_code, "LOOP_SECONDS", 0.02)
    run(page, "def step(grid):\n    while True: pass")
    step(page)
    assert (page.generation, page.latest("problem")["line"]) == (0, 2)


def test_code_is_in_no_link_or_stored_run_and_waits_for_run(page, friend):
    run(page, COUNTER)
    step(page, 2)
    page.act(LAB, "adjust", name="SECRET", value=5)
    page.drag((50, 350), (750, 350))
    step(page)
    assert page.population == 9 and "SECRET" not in str(parse_lab_link("#" + page.share()))
    stored = page.latest("store")["text"]
    assert "def step" not in stored
    friend.send("open-lab", lab=LAB, stored=stored)
    step(friend)
    assert (friend.generation, friend.latest("report")["printed"]) == (3, "")
    assert np.array_equal(friend.pixels, page.pixels)
    run(friend, COUNTER)
    for each in (page, friend):
        step(each)
    assert (friend.generation, friend.latest("report")["printed"]) == (4, "ran\n")
    assert np.array_equal(friend.pixels, page.pixels)
    page.paste("#" + page.share())
    page.run(0.1)
    assert page.latest("report")["waiting"]


@pytest.mark.parametrize(
    "settings", [{"code": "1"}, {"example": "x = 1"}, {"sliders": {"MU": "1"}}, {"seed": -1}]
)
def test_a_bad_link_is_refused(page, settings):
    page.paste("#" + write_lab_link(LAB, settings))
    assert len(page.said("error")) == 1 and not page.status.get("lab")


def test_the_exercise_marks_wrong_cells_and_races_a_right_answer(page):
    page.paste("#" + write_lab_link(LAB, {"example": "life"}))
    page.run(0.1)
    wrong = page.latest("report")["wrong"]
    assert len(wrong) == 4 and "is born" in wrong[0]["reason"]["template"]
    for cell in wrong:
        assert (page.pixels[..., :3] == list(bytes.fromhex(cell["colour"][1:]))).all(axis=2).any()
    run(page, "from playlife.arrays import evolve\ndef step(grid): return evolve(grid, 1)")
    report = page.latest("report")
    assert not report["wrong"] and "The race" in report["verdict"][-1]["template"]


def test_the_frozen_run_opens(page):
    page.send("open-lab", lab=LAB, stored=(PROJECT / "tests/data/own-code-run-v2.json").read_text())
    page.run(0.1)
    assert (page.generation, page.population, page.said("error")) == (2, 1, [])
    assert json.loads(page.latest("store")["text"])["extras"]["state"]["populations"] == [0, 1, 1]
