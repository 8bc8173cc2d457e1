"""What the site builder writes for the picker, and the search over it."""

import json
import re
from xml.etree import ElementTree

import pytest

from playlife import lexicon
from playlife.lexicon.catalogue import live_cells
from playlife.page.search import Listing, Search
from playlife.site import picker


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    picker.write(site)
    return site / "lexicon"


@pytest.fixture(scope="module")
def search(folder):
    listings = [Listing(record) for record in json.loads((folder / "index.json").read_text())]
    return Search(listings, {"gosper-glider-gun": "Guns", "blinker": "Oscillators"})


def found(search, query):
    return [listing.slug for listing, _ in search.find(query)]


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
    ],
)
def test_the_best_match_is_first(search, query, best):
    assert found(search, query)[0] == best


def test_a_match_says_which_other_name_it_came_by(search):
    assert search.find("lightweight spaceship")[0][1] == "lightweight spaceship"
    assert search.find("lwss")[0][1] == ""


@pytest.mark.parametrize("query", ["", " - ", "zzzz", "滑翔机", "glider zzzz", ".*"])
def test_nothing_matches(search, query):
    assert found(search, query) == []
