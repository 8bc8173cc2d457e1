"""The labs' frame, with the classic demo and the matrix as its experiments."""

import json
import random
import re

import numpy as np
import pytest

from life_game import life_game
from paths import DATA
from playlife import PatternError
from playlife.app.board.labs import classic
from playlife.formats.links.labs import parse_lab_link, write_lab_link
from playlife.labs.classic import Classic
from playlife.labs.matrix import after_days, each_day

FROZEN = json.loads((DATA / "lab-links.json").read_text())
BLINKER = [[0] * 5, *[[0, 0, 1, 0, 0]] * 3, [0] * 5]


def colours(page):
    page.run(0.05)
    return {tuple(int(c).to_bytes(4, "little")[:3]) for c in np.unique(page.pixels.view(np.uint32))}


def naive_step(cells, mode):
    padded, (height, width) = np.pad(cells, 1, mode), cells.shape
    count = sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3)) - cells
    return ((count == 3) | (count == 2) & (cells == 1)).astype(np.uint8)


@pytest.fixture(autouse=True)
def inks(page):
    inks = {"trail": [1, 2, 3], "accent": [0, 90, 200], "newborn": [200, 60, 0], "grown": [160, 40, 150]}
    page.send("theme", colours=page.colours | inks)


@pytest.fixture
def matrix(page):
    page.send("open-lab", lab="matrix")
    return page


@pytest.mark.parametrize("size", [50, 51, 64, 160])
def test_classic_starts_in_odd_columns_inside_the_margin(size):
    seen = sum(Classic(size, seed).cells() for seed in range(20))
    inside = range(11, size - 10)
    expected = {(y, x) for y in inside for x in inside if x % 2}
    assert {(y + 1, x + 1) for y, x in np.argwhere(seen).tolist()} == expected
    assert seen.sum() / 20 / len(expected) == pytest.approx(0.5, abs=0.02)


def test_classic_is_life_on_a_torus_with_true_extremes():
    demo = Classic(51, 4)
    cells = demo.cells()
    populations = [cells.sum()]
    for _ in range(200):
        cells = naive_step(cells, "wrap")
        populations.append(cells.sum())
    demo.advance(200)
    assert np.array_equal(demo.cells(), cells)
    assert (demo.minimum, demo.maximum) == (min(populations), max(populations))


@pytest.mark.parametrize("settings", [{"size": 49}, {"size": 161}, {"size": 60.0}, {"seed": -1}])
def test_classic_refuses_settings_out_of_range(settings):
    with pytest.raises(PatternError, match="must be a whole number"):
        Classic(**settings)


def test_classic_starts_yellow_waits_for_a_tap_and_flickers_unless_motion_is_reduced(page):
    still = {tuple(page.colours["background"]), classic.FIELD, classic.FLAMES[0], *classic.RINGS}
    page.send("open-lab", lab="classic")
    assert colours(page) == still
    assert page.generation == 0
    page.drag((400, 300))
    assert colours(page) == still | set(classic.FLAMES)
    assert page.status["running"]
    page.send("preferences", reduced_motion=True, touch=False)
    assert colours(page) == still


def test_matrix_agrees_with_a_naive_twin():
    assert (after_days(BLINKER, 10**20).alive, after_days(BLINKER, 10**20).ever_alive) == (3, 5)
    rng = random.Random(1)
    for _ in range(40):
        width, days = rng.randint(1, 7), rng.randrange(60)
        start = [[rng.randrange(2) for _ in range(width)] for _ in range(rng.randint(1, 7))]
        history = [np.array(start, np.uint8)]
        for _ in range(days):
            history.append(naive_step(history[-1], "constant"))
        last = after_days(start, days)
        assert (last.number, last.ever_alive) == (days, np.count_nonzero(sum(history)))
        assert np.array_equal(last.cells, history[-1])
        assert [day.cells.tolist() for day in each_day(start, days)] == [h.tolist() for h in history[1:]]


def test_matrix_answers_lists_stops_at_d_and_opens_on_the_board(matrix):
    assert matrix.latest("report") == {"answer": life_game(BLINKER, 5), "alive": 3, "ever": 5}
    matrix.send("change-lab", lab="matrix", settings={"matrix": "[[1, 1, 1], [0, 0, 0]]", "days": 2})
    matrix.act("matrix", "list-days")
    assert matrix.latest("days")["days"] == ["0 1 0\n0 1 0", "0 0 0\n0 0 0"]
    matrix.act("matrix", "open-on-board", typed={"matrix": "oops", "days": 2})
    assert "not a matrix" in matrix.said("error")[0]
    matrix.send("play")
    matrix.run(3)
    assert (matrix.generation, matrix.status["running"]) == (2, False)
    matrix.act("matrix", "open-on-board")
    matrix.send("step")
    assert (matrix.status["rule"], matrix.population) == ("B3/S23:P3,2", 2)


def test_a_tap_changes_the_cell_under_it(matrix):
    matrix.resize(800, 600, ratio=2, inset=(100, 300, 0, 0))
    matrix.run(0.05)
    matrix.drag((450, 150))
    matrix.run(0.05)
    assert matrix.latest("settings")["settings"]["matrix"].startswith("0 0 0 0 1\n")


def test_long_work_shows_progress_and_can_be_cancelled(matrix):
    start = Classic(50, 1).cells().tolist()
    matrix.send("change-lab", lab="matrix", settings={"matrix": str(start), "days": 10**9})
    assert (matrix.latest("progress")["share"], matrix.latest("report")) == (0, {})
    matrix.send("stop-lab-work", lab="matrix")
    matrix.run(0.1)
    assert (matrix.board.wait(matrix.now), matrix.latest("report")) == (None, {})
    matrix.send("reset")
    matrix.run(30)
    assert matrix.latest("report")["answer"] == life_game(start, 10**9)
    assert matrix.latest("progress")["share"] is None


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"days": -1}, "0 or more"),
        ({"days": 10**13}, "at most"),
        ({"days": "soon"}, "whole number"),
        ({"matrix": ""}, "not a matrix"),
        ({"matrix": 5}, "cannot be"),
        ({"matrix": "0 1\n1 1 1"}, "3"),
        ({"matrix": "1 0\n" * 257}, "at most 256"),
        ({"self": 1}, "no setting"),
    ],
)
def test_bad_settings_leave_the_run_as_it_was(matrix, settings, cause):
    matrix.send("step")
    link = matrix.share()
    matrix.send("change-lab", lab="matrix", settings=settings)
    matrix.send("open-link", link="#" + write_lab_link("matrix", settings))
    assert [cause in error for error in matrix.said("error")] == [True, True]
    assert (matrix.generation, matrix.share()) == (1, link)


def test_the_board_comes_back_untouched(page):
    page.send("tab", tab="t")
    page.paste("bo$2bo$3o!")
    page.send("step")
    page.send("ask-record")
    page.run(0.05)
    before = dict(page.status), page.share(), page.pixels
    page.send("open-lab", lab="classic")
    page.send("zoom", factor=2)
    page.send("lab-speed", lab="classic", index=0)
    page.drag((400, 300), (420, 300))
    for command in ("clear", "undo", "random", "step", "step-back", "reset", "play"):
        page.send(command)
        page.run(0.05)
    page.send("leave-lab")
    page.run(0.05)
    assert (page.status, page.share()) == before[:2]
    assert np.array_equal(page.pixels, before[2])


@pytest.mark.parametrize("lab", ["classic", "matrix", "wolfram", "chaos", "replicators", "tierra"])
def test_a_lab_comes_back_as_it_was_left_but_a_link_starts_afresh(page, lab):
    page.send("preferences", reduced_motion=True, touch=False)
    page.send("open-lab", lab=lab)
    page.send("random")
    page.send("step")
    page.run(0.2)
    before, pixels = (page.generation, page.population, page.share()), page.pixels.copy()
    assert page.generation > 0
    page.send("play")
    page.send("open-lab", lab="matrix" if lab == "classic" else "classic")
    page.send("open-lexicon", slug="glider")
    page.send("open-lab", lab=lab)
    page.run(0.2)
    assert (page.generation, page.population, page.share()) == before
    assert np.array_equal(page.pixels, pixels)
    told = {sent["event"]: sent["lab"] for sent in page.received if sent["type"] == "lab-event"}
    assert told["settings"] == told["report"] == lab
    page.send("open-link", link="#" + before[2])
    assert page.generation == 0


def test_work_that_was_left_goes_on_with_its_progress(matrix):
    start = Classic(50, 1).cells().tolist()
    matrix.send("change-lab", lab="matrix", settings={"matrix": str(start), "days": 10**9})
    matrix.send("leave-lab")
    matrix.received.clear()
    matrix.send("open-lab", lab="matrix")
    assert matrix.latest("progress")["share"] is not None
    matrix.run(30)
    assert matrix.latest("report")["answer"] == life_game(start, 10**9)


def test_opening_a_pattern_leaves_the_lab_but_a_bad_one_does_not(matrix):
    matrix.paste("x = 1, y = 1, rule = nonsense\no!")
    assert matrix.share().startswith("lab1=")
    matrix.send("open-lexicon", slug="glider")
    assert matrix.share() == "lexicon=glider"


def test_a_shared_link_opens_the_same_run_paused(page, friend):
    page.send("open-lab", lab="classic")
    page.send("random")
    page.run(0.05)
    link = page.share()
    assert re.fullmatch(r"lab1=[A-Za-z0-9]+", link)
    friend.send("open-link", link=f"?utm=x#{link}).", first=True)
    friend.run(0.2)
    assert np.array_equal(friend.pixels, page.pixels)


@pytest.mark.parametrize("sample", FROZEN, ids=lambda sample: sample["lab"])
def test_frozen_links_open(page, sample):
    page.paste("Look: https://example.org/#" + sample["link"])
    assert page.latest("settings")["settings"] == sample["settings"]
    for generation, population in sample["populations"].items():
        while page.generation < int(generation):
            page.send("step")
        assert page.population == population


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (FROZEN[0]["link"][:-5], "cut off"),
        (FROZEN[0]["link"][:-5] + "AAAAA", "damaged"),
        (FROZEN[0]["link"].replace("lab1", "lab2"), "newer version"),
        (write_lab_link("painter", {}), "no lab called"),
        (write_lab_link("classic", {"size": 500}), "50 to 160"),
    ],
)
def test_a_bad_link_says_so_over_a_working_board(friend, link, cause):
    friend.send("open-link", link="#" + link, first=True)
    assert cause in friend.said("error")[0]
    assert friend.population == 36


def test_a_link_that_a_pattern_file_quotes_is_a_comment():
    assert parse_lab_link(f"#C https://example.org/#{FROZEN[0]['link']}\nx = 1, y = 1\no!") is None
    assert parse_lab_link(f"!See https://example.org/#{FROZEN[0]['link']}\nOO") is None


@pytest.mark.parametrize(("lab", "skippable"), [("tierra", {"report"}), ("soups", set())])
def test_only_a_report_that_stands_alone_may_be_skipped(page, lab, skippable):
    page.send("open-lab", lab=lab)
    page.run(0.05)
    events = [sent for sent in page.received if sent["type"] == "lab-event"]
    assert "report" in {sent["event"] for sent in events}
    assert {sent["event"] for sent in events if sent["replaceable"]} == skippable
