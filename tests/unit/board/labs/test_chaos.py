"""The edge-of-chaos lab, as the page sees it."""

import numpy as np
import pytest

from playlife.labs.chaos import Automaton, Space, Sweep, Walk


@pytest.fixture
def lab(page):
    inks = {"accent": [0, 90, 200], "newborn": [200, 60, 0], "grown": [160, 40, 150]}
    page.send("theme", colours=page.colours | inks)
    page.send("open-lab", lab="chaos")
    page.send("pause")
    page.send("reset")
    return page


def act(page, action, **fields):
    page.act("chaos", action, **fields)


def test_the_slider_runs_the_models_table(lab):
    lab.send("change-lab", lab="chaos", settings={"lambda": 0.6, "seed": 3})
    twin = Automaton.random(Walk(Space(), 3).table(0.6), 256, 3)
    assert lab.latest("report")["lambda_"] == f"{twin.table.lambda_:.3f}"
    for generation in range(4):
        assert lab.status["generation"] == str(generation)
        assert lab.status["population"] == str(np.count_nonzero(twin.cells))
        lab.send("step")
        twin.advance()


def test_each_state_has_its_own_colour(lab):
    lab.send("change-lab", lab="chaos", settings={"states": 16, "radius": 1, "lambda": 0.9})
    lab.run(0.05)
    assert len(np.unique(lab.pixels.view(np.uint32))) == 16


def test_lifes_table_has_lifes_lambda(lab):
    act(lab, "set-up", name="life")
    assert lab.latest("report").items() >= {"lambda_": "0.273", "filled": 140, "entries": 512}.items()


@pytest.mark.parametrize("bad", [{"radius": 5}, {"lambda": 2}, {"cap": 1}, {"table": "01"}, {"size": 0}])
def test_bad_settings_leave_the_run(lab, bad):
    lab.send("step")
    before = dict(lab.status)
    lab.send("change-lab", lab="chaos", settings=bad)
    assert [sent for sent in lab.received if sent["type"] == "error"]
    assert lab.status == before


def test_a_cancelled_sweep_exports_the_runs_it_finished(lab):
    lab.send("change-lab", lab="chaos", settings={"tables": 200, "cap": 100})
    act(lab, "run-sweep")
    lab.run(0.05)
    lab.send("stop-lab-work", lab="chaos")
    act(lab, "plot")
    plotted = lab.latest("swept")
    assert 0 < plotted["runs"] < plotted["total"] == 3200
    act(lab, "save-csv")
    exported = [sent for sent in lab.received if sent["type"] == "file"][-1]["data"].decode()
    assert exported.count("\n") == 1 + plotted["runs"]
    assert exported.splitlines()[:2] == Sweep(Space(), 68, 1, 100, 256).run().csv().splitlines()[:2]
