"""A lab keeps its place across a reload, and a run that is replaced can be had back."""

import json

import numpy as np
import pytest

from playlife.formats.links.labs import write_lab_link
from playlife.labs.chaos import Space, Sweep
from playlife.labs.classic import Classic
from playlife.labs.tierra import Soup

INKS = {"trail": [1, 2, 3], "accent": [0, 90, 200], "newborn": [200, 60, 0], "grown": [160, 40, 150]}
GLIDER = "0 1 0 0\n0 0 1 0\n1 1 1 0\n0 0 0 0"


@pytest.fixture
def opened(new_page):
    def open_lab(lab, stored=""):
        page = new_page()
        page.send("theme", colours=page.colours | INKS)
        page.send("preferences", reduced_motion=True, touch=False)
        page.send("open-lab", lab=lab, stored=stored)
        return page

    return open_lab


def version_1(steps, **settings):
    return json.dumps({"version": 1, "settings": settings, "steps": steps, "extras": {}})


def settle(page):
    while page.board.wait(page.now) is not None:
        page.run(0.02)
    return page


def stored(page):
    return page.latest("store")["text"]


def set_aside(page):
    """The texts that the page is told to list under Earlier runs."""
    texts, latest = [], ""
    for sent in page.received:
        if sent.get("event") == "store":
            latest = sent["fields"]["text"]
        elif sent.get("event") == "set-aside" and latest:
            texts.append(latest)
    return texts


@pytest.mark.parametrize(
    ("lab", "steps", "settings"),
    [
        ("classic", 300, {"size": 50}),
        ("matrix", 1_000_001, {"days": 10**9}),
        ("chaos", 700, {}),
        ("chaos", 50, {"dimensions": 2, "radius": 1, "size": 20}),
        ("replicators", 400, {}),
        ("replicators", 400, {"machine": "constructor"}),
    ],
)
def test_a_run_comes_back_at_once_and_goes_on_like_one_that_was_replayed(opened, lab, steps, settings):
    page = settle(opened(lab, version_1(steps, **settings)))
    again = opened(lab, stored(page))
    assert again.generation == page.generation == steps
    for each in (page, again):
        each.send("step")
        settle(each)
    assert np.array_equal(again.pixels, page.pixels)
    assert again.latest("report") == page.latest("report")


@pytest.mark.parametrize("settings", [{}, {"rule": 73, "start": "random"}, {"kind": "totalistic", "cell": 1}])
def test_wolframs_picture_comes_back_from_a_row_just_above_it(opened, settings):
    page = settle(opened("wolfram", version_1(6000, **settings)))
    page.act("wolfram", "look", by=40)
    again = opened("wolfram", stored(settle(page)))
    assert 6000 - 2304 <= again.generation <= 6000 - 2048
    for each in (page, again):
        each.resize(300, 2048)
        settle(each)
    assert again.generation == 6000 and np.array_equal(again.pixels, page.pixels)


def test_day_d_comes_back_with_its_answer(opened):
    page = opened("matrix")
    page.send(
        "change-lab", lab="matrix", settings={"matrix": str(Classic(50).cells().tolist()), "days": 10**6}
    )
    settle(page).act("matrix", "show-last-day")
    again = opened("matrix", stored(settle(page)))
    assert (again.generation, again.latest("report")) == (10**6, page.latest("report"))


@pytest.mark.parametrize("interruption", ["play", "pause", "step", "leave-lab"])
def test_a_replay_is_shown_and_nothing_but_cancel_loses_its_place(opened, interruption):
    page = opened("classic", version_1(10**9))
    page.run(0.05)
    assert page.latest("progress")["replaying"]
    page.send(interruption)
    page.send("open-lab", lab="classic")
    page.run(0.05)
    again = opened("classic", stored(page))
    assert json.loads(stored(again))["steps"] == 10**9 + (interruption == "step")
    assert again.generation > 0
    page.send("stop-lab-work", lab="classic")
    assert json.loads(stored(settle(page)))["steps"] == page.generation < 10**9
    assert page.latest("progress")["share"] is None


def test_play_during_a_replay_goes_on_from_its_end(opened):
    page = opened("classic", version_1(2000))
    page.send("play")
    while page.latest("progress")["share"] is not None:
        page.run(0.02)
    page.run(1)
    assert 2010 < page.generation < 2030


def test_the_speed_comes_back(opened):
    page = opened("wolfram")
    page.send("lab-speed", lab="wolfram", index=1)
    assert opened("wolfram", stored(settle(page))).latest("entered")["speed"] == 1


def test_tierra_comes_back_with_its_chart_and_knows_whether_its_link_repeats_it(opened):
    page = opened("tierra")
    for repeats in (True, False):
        for _ in range(5):
            page.send("step")
        again = opened("tierra", stored(settle(page)))
        assert again.latest("report") == page.latest("report")
        assert again.context.modes.replacement.link_repeats_run == repeats
        page.act("tierra", "inject-parasite")


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_sweep_keeps_its_finished_runs_and_goes_on_unless_it_was_cancelled(opened, cancelled):
    page = opened("chaos")
    page.send("change-lab", lab="chaos", settings={"tables": 200, "cap": 2000})
    page.act("chaos", "run-sweep")
    while not any(sent.get("event") == "swept" and sent["fields"]["runs"] for sent in page.received):
        page.run(0.02)
    if cancelled:
        page.send("stop-lab-work", lab="chaos")
        settle(page)
    again = opened("chaos", stored(page))
    again.act("chaos", "plot")
    kept = again.latest("swept")
    assert page.latest("swept")["runs"] <= kept["runs"] < kept["total"] and kept["running"] != cancelled
    if cancelled:
        again.act("chaos", "run-sweep")
    while again.latest("swept")["runs"] == kept["runs"]:
        assert again.board.wait(again.now) is not None
        again.run(0.02)
        again.act("chaos", "plot")
    lines = again.act("chaos", "save-csv")[0]["data"].decode().splitlines()
    twin = Sweep(Space(), 68, 200, 2000, 256)
    while len(twin.runs) < len(lines) - 1:
        twin.run(0)
    assert len(lines) > 1 + kept["runs"] and lines == twin.csv().splitlines()


REPLACEMENTS = {
    "reset": lambda page: page.send("reset"),
    "random": lambda page: page.send("random"),
    "setting": lambda page: page.send("change-lab", lab="tierra", settings={"start": "pairs"}),
    "link": lambda page: page.send("open-link", link="#" + write_lab_link("tierra", {})),
    "restore": lambda page: page.act("tierra", "restore-soup", data=Soup(9).dumps()),
    "file": lambda page: page.send("open-file", name="a.tierra", data=Soup(9).dumps()),
}


@pytest.mark.parametrize("way", REPLACEMENTS)
def test_a_soup_that_is_replaced_can_be_had_back(opened, way):
    page = opened("tierra")
    page.send("step")
    page.act("tierra", "inject-parasite")
    before = stored(settle(page))
    REPLACEMENTS[way](page)
    assert set_aside(page) == [before] and page.generation == 0
    page.send("open-lab", lab="tierra", stored=before, earlier=True)
    assert stored(settle(page)) == page.latest("set-aside")["reopened"] == before


def test_a_run_is_listed_once_it_is_long_or_holds_a_change(opened):
    assert settle(opened("classic", version_1(500))).latest("store")["worth_listing"]
    page = opened("matrix")
    page.send("step")
    assert not settle(page).latest("store")["worth_listing"]
    page.send("change-lab", lab="matrix", settings={"matrix": GLIDER})
    assert settle(page).latest("store")["worth_listing"]


def test_choosing_the_row_of_the_run_that_is_playing_does_not_go_back(opened):
    page = opened("classic")
    page.send("play")
    page.run(0.5)
    row, generation = stored(page), page.generation
    page.send("open-lab", lab="classic", stored=row, earlier=True)
    assert json.loads(row)["steps"] < generation == page.generation and not set_aside(page)


def test_a_typed_table_and_a_sweep_are_set_aside_but_a_drag_of_the_slider_is_not(opened):
    page = opened("chaos")
    page.act("chaos", "use-table", digits="01110110")
    for value in (0.1, 0.2, 0.3):
        page.send("change-lab", lab="chaos", settings={"lambda": value, "table": "", "tables": 1, "cap": 10})
        page.send("step")
    for cap in (20, 30):
        page.send("change-lab", lab="chaos", settings={"cap": cap})
        page.act("chaos", "run-sweep")
        settle(page)
    table, sweep = map(json.loads, set_aside(page))
    assert table["settings"]["table"] == "01110110"
    assert (sweep["extras"]["swept"]["cap"], len(sweep["extras"]["runs"])) == (20, 11)


def test_a_typed_matrix_is_set_aside_for_another_but_not_for_a_tap_or_a_refusal(opened):
    page = opened("matrix")
    page.send("change-lab", lab="matrix", settings={"matrix": GLIDER})
    settle(page).drag((390, 290))
    tapped = settle(page).latest("settings")["settings"]["matrix"]
    page.send("change-lab", lab="matrix", settings={"matrix": "oops"})
    page.send("change-lab", lab="matrix", settings={"matrix": "1 1"})
    assert [json.loads(text)["settings"]["matrix"] for text in set_aside(page)] == [tapped] != [GLIDER]


def test_drawing_sets_a_long_run_aside_once(opened):
    page = settle(opened("wolfram", version_1(500, start="drawn")))
    page.drag((300, 10), (340, 10), (380, 10))
    assert [json.loads(text)["steps"] for text in set_aside(page)] == [500]


@pytest.mark.parametrize("lab", ["classic", "matrix", "wolfram", "chaos", "replicators", "tierra"])
def test_a_damaged_state_is_refused_and_an_earlier_one_leaves_the_present_run(opened, lab):
    page = opened(lab)
    page.send("step")
    good, place = json.loads(stored(settle(page))), page.generation
    for name in good["extras"]["state"].keys() - {"altered"}:
        page.received.clear()
        bad = good | {"extras": good["extras"] | {"state": good["extras"]["state"] | {name: "AAAA"}}}
        page.send("open-lab", lab=lab, stored=json.dumps(bad), earlier=True)
        assert "damaged" in page.said("error")[0] and page.generation == place
