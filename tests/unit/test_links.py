import json
import re
import sys
from urllib.parse import quote, urlencode

import numpy as np
import pytest

from paths import DATA
from playlife import PatternError
from playlife.formats import read
from playlife.formats.links import compact
from playlife.formats.links.patterns import Link, View, entry_link, parse_link, write_link
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

SITE = "https://example.org/life/"
GLIDER = read("bo$2bo$3o!").cells
HIGH_LIFE = "#N A+B\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"
SHARED = Link(
    Snapshot(GLIDER.moved(-7, 12), parse_rule("B36/S23:T40,30"), 10**20, "滑翔机", "Guy", ("One", "Two")),
    view=View(-20, -15, 64, 48),
)
FRAGMENT = write_link(SHARED.pattern, SHARED.view)


def test_the_frozen_version_1_link_opens():
    frozen = json.loads((DATA / "links.json").read_text())
    assert parse_link(frozen["version 1"]) == SHARED


@pytest.mark.parametrize(
    "form",
    [
        "{}",
        "#{}",
        "?{}",
        SITE + "#{}",
        SITE + "?fbclid=1#{}).",
        "See " + SITE + "#{}。Nice",
        "#{} ok",
        "#{}&a=b",
        "#{}&play",
    ],
)
def test_a_compact_link_carries_everything(form):
    assert parse_link(form.format(FRAGMENT)) == SHARED


def test_a_compact_link_opens_without_guessing_its_encoding(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)  # The page would have to download it.
    assert parse_link(FRAGMENT) == SHARED


def test_a_compact_link_suits_chat_and_mail():
    assert re.fullmatch(r"life1=[A-Za-z0-9]+", FRAGMENT)
    assert parse_link(FRAGMENT[:50] + "\r\n" + FRAGMENT[50:]) == SHARED
    assert parse_link(quote(FRAGMENT)) == SHARED


def test_an_empty_board_and_far_cells_are_shared():
    assert parse_link(write_link(Snapshot(), None)) == Link(Snapshot())
    far = Link(Snapshot(GLIDER.moved(10**40, -(10**40))), view=View(10**40, -(10**40), 9, 9))
    assert parse_link(write_link(far.pattern, far.view)) == far


def test_every_cut_is_noticed():
    for end in range(len("life1="), len(FRAGMENT)):
        with pytest.raises(PatternError, match="cut off"):
            parse_link(FRAGMENT[:end])


def test_every_changed_character_is_noticed():
    for place in range(len("life1="), len(FRAGMENT)):
        other = "B" if FRAGMENT[place] == "A" else "A"
        with pytest.raises(PatternError, match="damaged"):
            parse_link(FRAGMENT[:place] + other + FRAGMENT[place + 1 :])


@pytest.mark.parametrize(
    "text",
    [
        "#rle=bo$2bo$3o!&rule=B36/S23",
        "#rle=bo$2bo$3o!&play&rule=B36/S23",
        "#rle=bo$2bo$3o!&rule=B36/S23&play",
        SITE + "?rule=b36s23&rle=bo%242bo%243o%21&utm_source=chat#top",
        SITE + "?fbclid=x#rle=bo$2bo$3o!&amp;rule=HighLife).",
        SITE + "?rle=3o!&rule=Seeds#rle=bo$2bo$3o!&rule=23/36",
        SITE + "?rle=3o!&rule=Seeds#rle=" + quote(HIGH_LIFE),
        "rle=x = 3, y = 3, rule = Seeds bo$2bo$3o!&rule=High+Life",
        "#rle=x%20=%203,%20y%20=%203,%20rule%20=%20B36/S23%20bo$2bo$3o!",
        "?" + urlencode({"rle": HIGH_LIFE}),
        "#" + quote("rle=bo$2bo$3o!&rule=B36/S23"),
    ],
)
def test_rle_links(text):
    pattern = parse_link(text).pattern
    assert (pattern.cells, str(pattern.rule)) == (GLIDER, "B36/S23")


@pytest.mark.parametrize(
    "text",
    [
        entry_link("glider"),
        SITE + "#lexicon=glider.",
        "?lexicon=glider&fbclid=1#top",
        "#lexicon=glider%E3%80%82",
    ],
)
def test_lexicon_links(text):
    assert parse_link(text) == Link(slug="glider")


@pytest.mark.parametrize(
    "text",
    [
        *["", "#", "#about", SITE, SITE + "?utm_source=x&title=y", "?rule=B36/S23", "bo$2bo$3o!", HIGH_LIFE],
        f"#C From {SITE}#lexicon=glider\n3o!",
        f"{SITE}#lexicon=glider\nx = 3, y = 1\n3o!",
        f"!{SITE}#lexicon=pulsar\n.O\nOO",
        f"!{SITE}?rle=3o!\n.O\nOO",
        f"o$o! see {SITE}#lexicon=glider",
    ],
)
def test_what_is_no_link(text):
    assert parse_link(text) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#rle=bo$2bo$3o", "cut off"),
        ("#rle=" + quote("#C Wow!\nx = 3, y = 3\nbo$2b"), "cut off"),
        ("#rle=3o!&rule", "cut off"),
        ("#lexicon=", "cut off"),
        ("#rle=hello!", "“h”"),
        ("#rle=3o!&rule=Nope", "Unknown rule"),
        ("#lexicon=glider&rule=Seeds", "B2/S"),
        (FRAGMENT[:40] + FRAGMENT[40:44].swapcase() + FRAGMENT[44:], "damaged"),
        ("life1=" + compact.pack({"view": [1, 2, "3", 4]}, "3o!"), "damaged"),
        (FRAGMENT.replace("life1", "life3"), "newer version"),
        (FRAGMENT.replace("life1", "meta2"), "newer version"),
        ("#rle=" + "o" * 2**20 + "!", "1 MiB"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(PatternError, match=cause):
        parse_link(text)


@pytest.mark.parametrize("text", ["#rle=3o!&rule=B3/S23:T30+1,20", "#rle=x=3,y=1,rule=B3/S23:T30+1,20%0A3o!"])
def test_a_plus_in_a_rule_is_a_shift(text):
    assert str(parse_link(text).pattern.rule) == "B3/S23:T30+1,20"


def test_a_link_cannot_unpack_beyond_the_limit(monkeypatch):
    with monkeypatch.context() as unlimited:
        unlimited.setattr(compact, "MAX_INPUT_BYTES", 2**27)
        bomb = compact.pack({}, " " * 2**26)
    with pytest.raises(PatternError, match="64 MiB"):
        parse_link("life1=" + bomb)


def test_a_pattern_too_large_for_a_link_is_refused(monkeypatch):
    monkeypatch.setattr("playlife.formats.links.patterns.MAX_LINK_BYTES", 1000)
    soup = Quadtree.from_array(np.random.default_rng(0).random((100, 100)) < 0.5)
    with pytest.raises(PatternError, match="Save it as a file"):
        write_link(Snapshot(soup))
