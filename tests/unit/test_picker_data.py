"""What the site builder writes for the picker, and the search over it."""

import itertools
import json
import re
from xml.etree import ElementTree

import pytest

from playlife.app.page.lexicon.filters import sift
from playlife.app.page.lexicon.search import Search, _within
from playlife.app.site import picker
from playlife.catalogue import lexicon, machines
from playlife.catalogue.lexicon import live_cells


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    picker.write(site)
    return site / "lexicon"


@pytest.fixture(scope="module")
def index(folder):
    return json.loads((folder / "index.json").read_text())


@pytest.fixture(scope="module")
def listings(index):
    return index["entries"][: len(lexicon.entries())]


@pytest.fixture(scope="module")
def search(index):
    return Search(index)


def found(search, query):
    return [listing["slug"] for listing, _ in search.find(query)]


def test_every_thumbnail_shows_its_cells_inside_the_frame(folder):
    paths = ElementTree.parse(folder / "thumbnails.svg").findall(".//{*}path")
    for entry, path in zip(lexicon.entries(), paths, strict=True):
        assert path.get("id") == entry.slug
        side = int(path.get("stroke-width"))
        pitch = side + ("stroke-dasharray" in path.attrib)
        left, middle = map(float, re.match(r"M(\S+) ([\d.]+)", path.get("d")).groups())
        x, y, drawn = 0, 0, []
        for dx, dy, length in re.findall(r"m(-?\d+) (\d+)h(\d+)", path.get("d")):
            x, y = x + int(dx), y + int(dy)
            drawn += [(at / pitch, y / pitch) for at in range(x, x + int(length), pitch)]
            x += int(length)
        assert drawn == live_cells(entry)
        for start, cells in ((left, entry.width), (middle - side / 2, entry.height)):
            assert start.is_integer()
            assert 0 <= start <= picker.THUMBNAIL - (cells - 1) * pitch - side


def test_every_name_finds_its_own_entry_first(search):
    for entry in lexicon.entries():
        assert found(search, entry.name)[0] == entry.slug


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("gosper", "gosper-glider-gun"),
        ("  GOSPER-glider_GUN ", "gosper-glider-gun"),
        ("glidergun", "gosper-glider-gun"),
        ("gun gosper", "gosper-glider-gun"),
        ("gun", "gosper-glider-gun"),
        ("r pentomino", "r-pentomino"),
        ("bee hive", "beehive"),
        ("kok’s", "koks-galaxy"),
        ("decathlon", "pentadecathlon"),
        ("fish hook", "eater1"),
        ("richard guy", "glider"),
        ("ekstrom", "fireship"),
        ("Ekström", "fireship"),
        ("goucher 2018", "sir-robin"),
        ("oscillators", "blinker"),
        ("methuselah", "acorn"),
        ("gilder", "glider"),
        ("pulser", "pulsar"),
        ("gospr glidr gun", "gosper-glider-gun"),
        ("pentadecatalon", "pentadecathlon"),
        ("coper head", "copperhead"),
        ("gun P30", "gosper-glider-gun"),
        ("period 30 gnus", "gosper-glider-gun"),
        ("c/4 diagonal", "glider"),
        ("(2, 1)c/6", "sir-robin"),
        ("gliders", "glider"),
        ("loaves", "loaf"),
        ("glider guns", "gosper-glider-gun"),
        ("syntheses", "glider-synthesis"),
        ("reflectors", "snark"),
        ("conduits", "fx77"),
        ("spaceship", "glider"),
        ("still lifes", "block"),
        ("xq4_153", "glider"),
        (" XP2_7 ", "blinker"),
        ("turing", "machine:turing-machine"),
        ("breeder", "machine:gospers-breeder"),
        ("primer", "machine:four-prime-sieves"),
        ("computer", "machine:turing-machine"),
        ("famous machines", "machine:life-in-life"),
    ],
)
def test_the_best_match_is_first(search, query, best):
    assert found(search, query)[0] == best


def test_the_classics_of_a_kind_come_before_names_that_mention_it(search):
    assert found(search, "spaceship")[:6] == [
        "glider",
        "lwss",
        "copperhead",
        "loafer",
        "weekender",
        "sir-robin",
    ]
    assert found(search, "still life")[:4] == ["still-life", "block", "beehive", "loaf"]


def test_a_role_finds_all_its_entries(search):
    for entry in lexicon.entries()[::5]:
        assert entry.slug in found(search, entry.role)


def test_a_whole_apgcode_is_exact_and_its_start_finds_a_family(search):
    assert found(search, "xs4_33") == ["block"]
    assert set(found(search, "xs4")) == {"block", "tub"}


def test_every_machine_is_found_by_each_of_its_names(search):
    for machine in machines.entries():
        for name in (machine.name, *machine.aliases):
            assert "machine:" + machine.slug in found(search, name)[:5], name


def test_no_sentence_is_in_the_files_that_a_visit_starts_with(folder):
    words = "it was the first proof that a pattern"  # Links split the rest of the sentence.
    assert words in lexicon.get("Gosper glider gun").summary
    holders = [file for file in folder.rglob("*.json") if words in file.read_text(encoding="utf-8")]
    assert {(file.parents[1].name, file.name) for file in holders} == {("cards", "opening.json")}


def test_a_match_says_which_other_name_it_came_by(search):
    assert search.find("lightweight spaceship")[0][1] == "lightweight spaceship"
    assert search.find("lwss")[0][1] == ""


@pytest.mark.parametrize("query", ["", " - ", "zzzz", "滑翔机", "glider zzzz", ".*", "c/0", "p99999", "|"])
def test_nothing_matches(search, query):
    assert found(search, query) == []


def test_a_period_is_exact(search):
    slugs = found(search, "p3")
    assert "pulsar" in slugs
    assert "gosper-glider-gun" not in slugs
    assert found(search, "period-3") == found(search, "p 3") == slugs


def test_a_speed_is_read_in_lowest_terms(search):
    assert "lwss" in found(search, "c/2")
    assert found(search, "2c/4 spaceship") == found(search, "c / 2 spaceship")
    assert "lwss" not in found(search, "c/4")
    assert {listing["speed"] for listing, _ in search.find("2c/5 spaceships")} == {"2c/5"}


def test_one_slip_is_exactly_one_edit():
    words = ["".join(each) for length in range(5) for each in itertools.product("abc", repeat=length)]
    for word in words:
        cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
        edits = {a + new + b[skip:] for a, b in cuts for new in ("", *"abc") for skip in (0, 1)}
        edits |= {a + b[1::-1] + b[2:] for a, b in cuts}
        assert {each for each in words if _within(word, each, 1)} == edits & set(words)


def sifted(listings, **choices):
    return [listing["slug"] for listing, _ in sift([(each, "") for each in listings], choices)]


def test_filters_combine(listings):
    expected = [
        entry.slug
        for entry in lexicon.entries()
        if (entry.kind, entry.period) == ("oscillator", 3)
        and entry.population >= 26
        and 11 <= max(entry.width, entry.height) <= 20
    ]
    assert "pulsar" in expected
    assert sifted(listings, kind="oscillator", period="3", population="26-", size="11-20") == expected


def test_filters_and_orders_take_machines_although_they_have_no_figures(index):
    assert len(sifted(index["entries"], role="famous machine", order="size")) == len(machines.entries())
    assert sifted(index["entries"], role="famous machine", size="1-") == []


def test_a_short_drawing_of_something_else_is_no_methuselah(listings):
    methuselahs = sifted(listings, kind="methuselah")
    assert "acorn" in methuselahs
    assert not {"caterpillar", "pi-climber", "pi-ship", "conduit", "reverse-fuse"} & set(methuselahs)


def test_sorting_keeps_ties_in_order_and_entries_without_the_fact_last(listings):
    by_cells = sorted(lexicon.entries(), key=lambda entry: -entry.population)
    assert sifted(listings, order="-population") == [entry.slug for entry in by_cells]
    slowest = sifted(listings, order="speed")
    places = [slowest.index(slug) for slug in ("copperhead", "glider", "weekender", "lwss", "block")]
    assert places == sorted(places)
