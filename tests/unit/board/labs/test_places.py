"""A lab is a place of its own: it keeps its run, leaves the board alone, and answers beside its fields."""

import json

import numpy as np
import pytest
from PIL import Image

from paths import DATA, PROJECT
from playlife.app.lab_catalogue import LABS
from playlife.app.site import lab_list, lab_pictures
from playlife.labs import replicators
from playlife.labs.chaos import Space, Sweep
from playlife.labs.tierra import Soup

FROZEN = [run for version in (1, 2) for run in json.loads((DATA / f"lab-runs-v{version}.json").read_text())]
INKS = {"trail": [1, 2, 3], "accent": [0, 90, 200], "newborn": [200, 60, 0], "grown": [160, 40, 150]}


@pytest.fixture(autouse=True)
def inks(page, friend):
    for each in (page, friend):
        each.send("theme", colours=page.colours | INKS)


def enter(page, lab):
    page.send("open-lab", lab=lab)
    page.send("pause")


def settings(page):
    return page.latest("settings")["settings"]


def saved(page):
    return next(answer["data"] for answer in page.act("tierra", "save-soup") if answer["type"] == "file")


def reload(page, friend, lab):
    page.run(0.1)
    friend.send("open-lab", lab=lab, stored=page.latest("store")["text"])
    friend.run(1)


def test_self_reproduction_opens_on_a_running_loop_over_the_board(page):
    page.paste("bo$2bo$3o!")
    page.run(0.05)
    before = dict(page.status), page.share()
    page.send("open-lab", lab="replicators")
    page.run(1)
    twin = replicators.loop()
    twin.advance(page.generation)
    assert page.generation > 20 and page.population == twin.population
    page.act("replicators", "show-daughter")
    page.run(1)
    assert (page.generation, page.population, page.status["running"]) == (151, 171, False)
    page.act("replicators", "show-machine", machine="constructor")
    assert page.population == replicators.constructor().population
    page.send("leave-lab")
    page.run(0.05)
    assert (page.status, page.share()) == before


def test_a_growing_colony_stays_in_view_and_opens_on_the_board(page):
    page.send("open-lab", lab="replicators", stored='{"version":1,"settings":{},"steps":700,"extras":{}}')
    page.run(5)
    sheath = (page.pixels[..., :3] == list(bytes.fromhex("a9b3c6"))).all(axis=2)
    assert sheath.any() and not (sheath[[0, -1]].any() or sheath[:, [0, -1]].any())
    population = page.population
    page.act("replicators", "open-on-board", title="Loops")
    assert (page.status["lab"], page.status["name"]) == ("", "Loops")
    assert (page.status["rule"], page.generation, page.population) == ("Langtons-Loops", 700, population)


@pytest.mark.parametrize("lab", sorted(set(LABS) - {"soups"}))
def test_a_run_survives_a_reload(page, friend, lab):
    enter(page, lab)
    page.send("random")
    page.send("play")
    page.run(0.6)
    page.send("pause")
    reload(page, friend, lab)
    assert page.generation > 0
    assert (friend.generation, friend.share()) == (page.generation, page.share())
    assert np.array_equal(friend.pixels, page.pixels)


def test_a_run_is_stored_now_and_then_while_it_plays(page):
    page.send("open-lab", lab="wolfram")
    page.run(5)
    stores = [json.loads(sent["fields"]["text"]) for sent in page.received if sent.get("event") == "store"]
    assert len(stores) <= 4 and stores[-1]["steps"] >= page.generation - 2 * 30 - 1
    page.send("change-lab", lab="wolfram", settings={"rule": 90})
    page.run(0.05)
    assert json.loads(page.latest("store")["text"])["settings"]["rule"] == 90


@pytest.mark.parametrize("sample", FROZEN, ids=lambda sample: sample["lab"])
def test_frozen_runs_open(page, sample):
    page.send("open-lab", lab=sample["lab"], stored=sample["text"])
    page.run(1)
    assert ([page.generation, page.population], page.said("error")) == (sample["figures"], [])


@pytest.mark.parametrize(
    ("lab", "text", "cause"),
    [
        ("classic", "{", "damaged"),
        ("classic", '{"version":3}', "newer version"),
        ("classic", '{"version":1,"settings":{},"steps":-1,"extras":{}}', "damaged"),
        ("tierra", '{"version":1,"settings":{},"steps":0,"extras":{"soup":"AAAA"}}', "damaged"),
        ("chaos", '{"version":1,"settings":{},"steps":0,"extras":{"swept":{},"runs":[[1]]}}', "damaged"),
    ],
)
def test_a_bad_stored_run_gives_an_error_and_a_new_one(page, lab, text, cause):
    page.send("open-lab", lab=lab, stored=text)
    assert cause in page.said("error")[0]
    assert (page.status["lab"], page.generation) == (lab, 0)


def test_an_error_goes_to_the_field_that_asked(page):
    enter(page, "classic")
    page.send("change-lab", lab="classic", settings={"size": 500}, field=0)
    assert (page.latest("field-refused")["field"], page.said("error")) == (0, [])
    assert page.latest("field-refused")["values"]["high"] == "160"


@pytest.mark.parametrize("typed", ["0 1 0;0 1 0;0 1 0", "0 1 0 / 0 1 0 / 0 1 0", "０１０；０１０；０１０"])
def test_a_matrix_may_be_typed_on_one_line(page, typed):
    enter(page, "matrix")
    page.send("change-lab", lab="matrix", settings={"matrix": typed, "days": 1})
    page.act("matrix", "list-days")
    assert page.latest("days")["days"] == ["0 0 0\n1 1 1\n0 0 0"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1 1 1\n1 1\n1 1 1", "Row 2"),
        ("1 1 1 / 1 1 / 1 1 1", "Row 2"),
        ("1,1\n1,1,1", "Row 2"),
        ("0 1 0;0 1 0\n0 1 0;0 1 0", "“0 1 0”"),
        ("0;1;1\n0;1 x;1", "“1 x”"),
    ],
)
def test_a_faulty_matrix_is_refused_in_the_words_that_were_typed(page, typed, cause):
    enter(page, "matrix")
    page.send("change-lab", lab="matrix", settings={"matrix": typed})
    assert cause in page.said("error")[0]


@pytest.mark.parametrize("setup", ["line", "plane"])
def test_a_typed_table_brings_the_automaton_that_it_fits(page, setup):
    enter(page, "chaos")
    page.act("chaos", "set-up", name=setup)
    page.act("chaos", "use-table", digits="01110110")
    assert settings(page).items() >= {"dimensions": 1, "states": 2, "radius": 1, "table": "01110110"}.items()
    assert "1-D, with 2 states and radius 1" in page.said("notice")[0]
    page.act("chaos", "use-table", digits="0111011")
    assert "8 entries, and has 7" in page.said("error")[0]


def test_a_sweep_is_marked_while_its_settings_differ_and_survives_a_reload(page, friend):
    enter(page, "chaos")
    page.send("change-lab", lab="chaos", settings={"tables": 1, "cap": 20})
    page.act("chaos", "run-sweep")
    page.run(2)
    page.send("change-lab", lab="chaos", settings={"lambda": 0.2})
    assert not page.latest("report")["sweep_is_stale"]
    page.act("chaos", "set-up", name="plane")
    reload(page, friend, "chaos")
    assert page.latest("report")["sweep_is_stale"] and friend.latest("report")["sweep_is_stale"]
    assert friend.act("chaos", "save-csv")[0]["data"].decode() == Sweep(Space(), 68, 1, 20, 256).run().csv()
    friend.act("chaos", "set-up", name="line")
    assert not friend.latest("report")["sweep_is_stale"]


def test_a_soups_file_opens_and_is_the_start_that_reset_returns_to(page, friend):
    soup = Soup(77)
    soup.advance(50_000)
    page.send("open-file", name="cut.tierra", data=soup.dumps()[:-9])
    assert "damaged" in page.said("error")[0] and not page.status["lab"]
    page.send("open-file", name="mine.tierra", data=soup.dumps())
    assert (page.status["lab"], settings(page)["start"], saved(page)) == ("tierra", "saved", soup.dumps())
    page.send("share")
    assert "Send the file" in page.said("error")[1]
    page.send("step")
    page.act("tierra", "inject-parasite")
    reload(page, friend, "tierra")
    assert saved(friend) == saved(page) != soup.dumps()
    friend.send("reset")
    assert saved(friend) == soup.dumps()
    friend.send("random")
    assert friend.population == 1 and friend.share().startswith("lab1=")


@pytest.mark.parametrize("lab", LABS)
def test_each_labs_picture_is_what_the_lab_draws(lab, tmp_path):
    (drawn := tmp_path / "drawn.png").write_bytes(lab_pictures.draw(lab))
    with Image.open(drawn) as fresh, Image.open(PROJECT / "static" / "labs" / f"{lab}.png") as kept:
        assert np.array_equal(fresh, kept)
    assert f'src="static/labs/{lab}.png"' in lab_list.insert(
        (PROJECT / "static" / "labs" / "labs.html").read_text()
    )


@pytest.mark.parametrize(
    ("action", "fields", "repeats"),
    [
        ("inject-parasite", {}, False),
        ("adjust", {"settings": {"flaw": 900}}, False),
        ("adjust", {"settings": {"flaw": 25_000}}, True),
        ("inject", {"source": "nonsense"}, True),
    ],
)
def test_tierras_link_says_whether_it_repeats_the_run(page, friend, action, fields, repeats):
    enter(page, "tierra")
    page.send("step")
    page.act("tierra", action, **fields)
    page.send("step")
    page.run(0.2)
    friend.send("open-link", link="#" + page.share())
    friend.send("step")
    friend.send("step")
    friend.run(0.2)
    assert page.context.modes.replacement.link_repeats_run == (saved(friend) == saved(page)) == repeats
    page.send("reset")
    assert page.context.modes.replacement.link_repeats_run
