"""What the site builder writes for the picker, and the search over it."""

import itertools
import json
import re
from xml.etree import ElementTree

import pytest

from playlife import lexicon
from playlife.lexicon.catalogue import live_cells
from playlife.page.lexicon.filters import sift
from playlife.page.lexicon.search import Search, _within
from playlife.site import picker


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    picker.write(site)
    return site / "lexicon"


@pytest.fixture(scope="module")
def listings(folder):
    return json.loads((folder / "index.json").read_text())["entries"]


@pytest.fixture(scope="module")
def search(listings):
    return Search(listings, ["gosper-glider-gun", "blinker", "glider", "acorn"])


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
    ],
)
def test_the_best_match_is_first(search, query, best):
    assert found(search, query)[0] == best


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


def test_sorting_keeps_ties_in_order_and_entries_without_the_fact_last(listings):
    by_cells = sorted(lexicon.entries(), key=lambda entry: -entry.population)
    assert sifted(listings, order="-population") == [entry.slug for entry in by_cells]
    slowest = sifted(listings, order="speed")
    places = [slowest.index(slug) for slug in ("copperhead", "glider", "weekender", "lwss", "block")]
    assert places == sorted(places)
