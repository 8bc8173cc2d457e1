"""The soup search's account, with the tests in the place of the page and its workers."""

import csv
import io
import json
import random

import pytest

import playlife
from paths import DATA
from playlife import formats
from playlife.analysis.soups.result import SoupResult
from playlife.analysis.soups.searcher import Searcher
from playlife.app.board.labs import soups_gallery
from playlife.app.board.labs.soups_files import read_search
from playlife.app.board.labs.soups_plan import DEFAULTS, Plan
from playlife.app.board.labs.soups_scheduler import BATCH_SECONDS, BatchScheduler
from playlife.app.worker.searcher import answer
from playlife.formats.links.labs import parse_lab_link, write_lab_link
from playlife.rules import LIFE

SMALL = next(each for each in json.loads((DATA / "soups.json").read_bytes()) if each["soups"] == 300)
FROZEN = (DATA / "soup-search-v1.json").read_text(encoding="utf-8")
# Each has a search of version 1, with a soup and the final counts from the code that wrote it.
OLD_SEARCHES = json.loads((DATA / "soup-searches-v1-symmetric.json").read_bytes())
FORM = {"rule": "B3/S23", "symmetry": "C1", "root": SMALL["root"], "soups": "300"}


class WorkerPool:
    def __init__(self, page):
        self.page, self.orders = page, {}

    def act(self, action, **fields):
        for sent in self.page.send("lab-signal", lab="soups", action=action, fields=fields):
            if sent.get("event") == "batch":
                assert sent["fields"]["worker"] not in self.orders
                self.orders[sent["fields"]["worker"]] = sent["fields"]["order"]

    def become(self, *workers, new=()):
        self.orders = {worker: order for worker, order in self.orders.items() if worker in workers}
        self.act("workers", workers=[*workers, *new])
        for worker in new:
            self.act("idle", worker=worker, answer="")

    def finish(self, worker):
        self.act("idle", worker=worker, answer=answer(self.orders.pop(worker)))

    def finish_all(self):
        while self.orders:
            self.finish(next(iter(self.orders)))


@pytest.fixture
def pool(page):
    page.send("open-lab", lab="soups")
    pool = WorkerPool(page)
    pool.act("search", **FORM)
    return pool


def stored_haul(page):
    return read_search(page.latest("store")["text"])[1].result


def assert_is_the_small_haul(page):
    result = stored_haul(page)
    assert (result.soups, result.counts, result.samples) == (300, SMALL["counts"], SMALL["first_soup"])
    assert (page.generation, page.population, page.status["running"]) == (300, len(SMALL["counts"]), False)


@pytest.mark.parametrize("seed", range(20))
def test_the_scheduler_counts_each_soup_once_whatever_befalls_its_workers(seed):
    dice, scheduler, held, counted = random.Random(seed), BatchScheduler(SoupResult(), [range(500)]), {}, []
    while scheduler.left:
        worker, fate = dice.randrange(5), dice.random()
        if fate < 0.2:
            held.pop(worker, None)
            scheduler.keep_only(held)
            scheduler.count(worker, SoupResult(soups=1), 1)  # An answer from beyond the grave.
        elif fate < 0.25:
            scheduler, held = BatchScheduler(scheduler.result, scheduler.left), {}
        elif worker in held:
            counted += held[worker]
            scheduler.count(worker, SoupResult(soups=len(held.pop(worker))), dice.random())
        elif batch := scheduler.assign(worker):
            held[worker] = batch
    assert sorted(counted) == list(range(500))
    assert scheduler.result.soups == 500


def test_each_workers_batches_follow_its_own_pace():
    scheduler, paces, sizes = BatchScheduler(SoupResult(), [range(10**6)]), {1: 5000, 2: 50, 3: 0.1}, {}
    for worker in [*paces] * 8:
        size = sizes[worker] = len(scheduler.assign(worker))
        scheduler.count(worker, SoupResult(soups=size), size / paces[worker])
    assert sizes == {1: 5000 * BATCH_SECONDS, 2: 50 * BATCH_SECONDS, 3: 1}


def test_a_search_outlasts_a_death_a_pause_and_a_reload(page, pool, new_page):
    pool.become(new=(1, 2, 3))
    pool.finish(2)
    pool.become(2, 3, new=(4,))
    pool.finish(4)
    page.send("pause")
    pool.finish(3)
    assert 3 not in pool.orders
    pool.become()
    reloaded = new_page()
    reloaded.send("open-lab", lab="soups", stored=page.latest("store")["text"])
    assert (reloaded.generation, reloaded.status["running"]) == (page.generation, False)
    assert page.generation > 0
    reloaded.send("play")
    pool = WorkerPool(reloaded)
    pool.become(new=(1, 2))
    pool.finish_all()
    assert_is_the_small_haul(reloaded)
    assert stored_haul(reloaded) == Searcher(LIFE).search(SMALL["root"], "C1", range(300))
    reloaded.send("play")
    assert not reloaded.status["running"]
    assert "finished" in reloaded.said("notice")[-1]


def test_a_running_search_needs_no_frames_and_goes_on_in_a_hidden_tab(page, pool):
    page.run(0.1)
    assert page.status["running"]
    assert page.board.wait(page.now) is None
    page.send("visible", visible=False)
    pool.become(new=(1,))
    pool.finish_all()
    assert_is_the_small_haul(page)


def test_another_search_ignores_the_last_ones_answers_and_a_higher_number_goes_on(page, pool):
    pool.act("search", **FORM | {"root": "another", "soups": "4"})
    pool.become(new=(1, 2))
    assert list(pool.orders) == [1]
    pool.act("search", **FORM | {"soups": "１００"})
    assert list(pool.orders) == [1, 2]
    pool.finish_all()
    pool.act("search", **FORM)
    assert page.generation == 100
    pool.finish_all()
    assert_is_the_small_haul(page)
    pool.act("search", **FORM | {"soups": "299"})
    assert page.generation == 0


@pytest.mark.parametrize(
    ("change", "goes_on"),
    [({"soups": "1000"}, True), ({"soups": "100"}, True), ({"soups": "3"}, False), ({"root": "b"}, False)],
)
def test_a_search_is_stored_whole_before_the_form_replaces_it(page, pool, change, goes_on):
    pool.become(new=(1,))
    pool.finish(1)
    counted, before = page.generation, len(page.received)
    pool.act("search", **FORM | change)
    events = [sent for sent in page.received[before:] if sent.get("event") in ("store", "continued")]
    assert [sent["event"] for sent in events] == ["store", *["continued"] * goes_on, "store"]
    old, new = (read_search(sent["fields"]["text"]) for sent in (events[0], events[-1]))
    assert (old[0].soups, old[1].result.soups, new[1].result.soups) == (300, counted, counted * goes_on)
    assert counted > 3


@pytest.mark.parametrize(
    ("setting", "typed", "cause"),
    [
        ("soups", "1,5", "“Number of soups”"),
        ("soups", "0", "“Number of soups”"),
        ("soups", "1,000,000,001", "“Number of soups”"),
        ("root", "x" * 101, "“Root text”"),
        ("root", "\ud800", "“Root text”"),
        ("rule", "B03/S23", "without B0"),
        ("rule", "B3/S23:T20,20", "endless plane"),
        ("rule", "nonsense", "rule"),
        ("symmetry", "C3", "no symmetry"),
    ],
    ids=ascii,
)
def test_a_refusal_names_its_field_and_leaves_the_search(page, pool, setting, typed, cause):
    pool.act("search", **FORM | {setting: typed})
    refusal = page.latest("refused")
    assert refusal["setting"] == setting
    assert cause in refusal["template"]
    assert parse_lab_link(page.share()) == ("soups", FORM | {"soups": 300})
    assert page.status["running"]


def test_a_link_with_a_bad_setting_is_refused(page):
    page.paste("#" + write_lab_link("soups", {"soups": -1}))
    assert "“Number of soups”" in page.said("error")[0]
    assert not page.status["lab"]


def test_finds_and_soups_open_over_the_users_work_and_the_search_waits(page):
    page.paste("x = 3, y = 1\n3o!")
    work = page.cells
    page.send("open-lab", lab="soups", stored=FROZEN)
    searched = page.generation
    page.act("soups", "open-find", code="xq4_153")
    assert (page.status["lab"], page.status["name"], page.population) == ("", "glider", 5)
    page.send("undo")
    assert page.cells == work
    page.send("open-lab", lab="soups")
    assert page.generation == searched
    soup, lifespan = page.latest("report")["longest"][0]
    page.act("soups", "open-soup", number=soup, title="Soup")
    populations = []
    for generation in (lifespan - 120, lifespan + 12, lifespan + 1212):
        page.go_to(str(generation))
        populations.append(page.population)
    assert populations[0] != populations[1] == populations[2]


def test_the_gallery_and_the_csv_list_the_rarest_first(page, pool):
    pool.become(new=(1,))
    pool.finish_all()
    finds = page.latest("report")["finds"]
    assert finds[0] == ["xq4_6frc", 1, SMALL["first_soup"]["xq4_6frc"]]
    assert [count for _, count, _ in finds] == sorted(SMALL["counts"].values())
    (file,) = (sent for sent in page.act("soups", "export-csv") if sent["type"] == "file")
    rows = list(csv.reader(io.StringIO(file["data"].decode("utf-8-sig"))))
    assert [[code, int(count), int(first)] for code, _, count, first, *_ in rows[1:]] == finds
    assert rows[-1] == ["xs4_33", "block", "2221", "0", "B3/S23", "C1", "k_small", "300"]


def test_a_long_gallery_comes_in_pages_and_a_root_is_no_formula(page):
    counts = {f"yl{period}": period for period in range(1, 71)}
    stored = json.loads(FROZEN) | {"counts": counts, "samples": counts}
    stored["settings"]["root"] = "=1+1"
    page.send("open-lab", lab="soups", stored=json.dumps(stored))
    assert len(page.latest("report")["new_finds"]) == 60
    page.act("soups", "show-more")
    assert (len(page.latest("report")["finds"]), len(page.latest("report")["new_finds"])) == (70, 10)
    assert b",'=1+1," in page.act("soups", "export-csv")[0]["data"]


@pytest.mark.parametrize(
    ("code", "name", "kind", "size", "phases"),
    [
        ("xs4_33", "block", "still life", 4, 1),
        ("xp2_7", "blinker", "oscillator", 2, 2),
        ("xq4_153", "glider", "spaceship", 4, 4),
        ("yl144", "", "growing", 144, 1),
        ("zz_EXPLOSIVE", "", "explosive", 0, 1),
        ("PATHOLOGICAL", "", "unsettled", 0, 1),
    ],
)
def test_each_kind_of_find_is_described(code, name, kind, size, phases):
    found = soups_gallery.describe(Plan.of(DEFAULTS), code, 0)
    assert (found["name"], found["kind"], found["size"]) == (name, kind, size)
    assert len(set(found["picture"]["phases"])) == phases


def test_a_find_keeps_the_searchs_rule():
    pattern = soups_gallery.found_object(Plan.of(DEFAULTS | {"rule": "B36/S23"}), "xs4_33")
    assert (str(pattern.rule), pattern.cells) == ("B36/S23", formats.read("xs4_33").cells)


def test_the_frozen_search_opens_and_goes_on_to_the_right_end(page):
    page.send("open-lab", lab="soups", stored=FROZEN)
    assert page.generation == 160
    page.send("play")
    pool = WorkerPool(page)
    pool.become(new=(1,))
    pool.finish_all()
    assert_is_the_small_haul(page)


@pytest.mark.parametrize("case", OLD_SEARCHES, ids=lambda case: case["stored"]["settings"]["symmetry"])
def test_a_search_of_old_soups_keeps_them_under_another_name(page, case):
    stored = case["stored"]
    settings = stored["settings"] | {"symmetry": stored["settings"]["symmetry"] + "_old"}
    page.send("open-lab", lab="soups", stored=json.dumps(stored))
    assert json.loads(page.latest("store")["text"]) == stored | {"version": 2, "settings": settings}
    assert page.latest("begun")["symmetries"][16:] == [settings["symmetry"]]
    assert parse_lab_link(page.share()) == ("soups", settings)
    assert f",{settings['symmetry']},".encode() in page.act("soups", "export-csv")[0]["data"]

    page.act("soups", "open-soup", number=3, title="Soup")
    left, top = map(min, zip(*page.cells, strict=True))
    expected = playlife.read(case["soup_3"]).to_array()
    assert {(y - top, x - left) for x, y in page.cells} == set(zip(*expected.nonzero(), strict=True))

    page.send("open-lab", lab="soups")
    page.send("play")
    pool = WorkerPool(page)
    pool.become(new=(1,))
    pool.finish_all()
    assert stored_haul(page).counts == case["final_counts"]
    pool.act("search", **stored["settings"] | {"soups": "9"})
    assert page.generation == 0


def test_the_frozen_search_of_version_2_has_catagolues_soups(page):
    frozen = (DATA / "soup-search-v2.json").read_text(encoding="utf-8")
    page.send("open-lab", lab="soups", stored=frozen)
    assert parse_lab_link(page.share())[1]["symmetry"] == "D4_x1"
    assert stored_haul(page) == Searcher(LIFE).search("k_before", "D4_x1", range(4))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (None, "damaged"),
        ({"version": 3}, "newer version"),
        ({"left": [[0, 50], [40, 60]]}, "damaged"),
        ({"left": [[0, 301]]}, "damaged"),
        ({"samples": {}}, "damaged"),
        ({"longest": [[1]]}, "damaged"),
    ],
)
def test_a_stored_search_that_cannot_be_read_says_so_over_a_paused_new_one(page, change, cause):
    page.send(
        "open-lab", lab="soups", stored=json.dumps(json.loads(FROZEN) | change) if change else FROZEN[:-9]
    )
    assert cause in page.said("error")[0]
    assert (page.status["lab"], page.status["running"], page.latest("store")["begun"]) == (
        "soups",
        False,
        False,
    )
