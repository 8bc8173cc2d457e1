"""The Chinese is whole, and has nothing to spare. `python tests/sentences.py` lists what is missing."""

import json
import re
from string import Formatter

import pytest

import chinese
import sentences
from playlife.app.board.channel import Channel
from playlife.app.page.lexicon.search import Search
from playlife.app.site import picker
from playlife.catalogue import lexicon, machines
from playlife.errors import PatternError
from playlife.rules.gallery import EXAMPLES
from playlife.text.spacing import run_together

PAIRS = [pair for table in sentences.translations().values() for pair in table.items()]
CHINESE = dict(PAIRS)
NAMED = {key.removesuffix("|name") for key in CHINESE if key.endswith("|name")}


@pytest.fixture(scope="module")
def english():
    return sentences.sentences()


@pytest.fixture(scope="module")
def search(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    picker.write(site, CHINESE)
    search = Search(json.loads((site / "lexicon" / "index.json").read_bytes()))
    return lambda query: [listing["slug"] for listing, _ in search.find(query)]


def placeholders(template):
    return {field[1:] for field in Formatter().parse(template) if field[1] is not None}


def test_every_sentence_is_translated(english):
    assert {sentence: path for sentence, path in english.items() if not CHINESE.get(sentence)} == {}


def test_no_translation_is_stale(english):
    assert [key for key in CHINESE if key not in english and not key.endswith("|name")] == []
    names = [*EXAMPLES, *(each.name for each in (*lexicon.entries(), *machines.entries()))]
    assert NAMED - {name.lower() for name in names} == set()


def test_no_two_files_disagree():
    assert [(key, value, CHINESE[key]) for key, value in PAIRS if value != CHINESE[key]] == []


def test_placeholders_match():
    assert [key for key, value in PAIRS if placeholders(key) != placeholders(value)] == []


def test_the_classics_have_chinese_names():
    slugs = " ".join(picker._CLASSICS.values()).split()
    assert [slug for slug in slugs if lexicon.get(slug).name.lower() not in NAMED] == []


def test_search_finds_each_chinese_name_first(search):
    for entry in lexicon.entries():
        if name := CHINESE.get(entry.name.lower() + "|name"):
            assert search(name)[0] == entry.slug


def test_search_knows_chinese_kinds_and_periods(search):
    assert "gosper-glider-gun" in search("滑翔机")
    assert search("周期３０") == search("p30") != []
    assert set(search("振荡器 周期3")) == set(search("oscillator p3")) >= {"pulsar"}


@pytest.mark.parametrize(
    ("chinese", "english"),
    [("滑翔机", "glider"), ("滑翔机枪", "glider gun"), ("反射器", "reflector"), ("计算机", "computer")],
)
def test_chinese_finds_what_english_finds(search, chinese, english):
    assert search(chinese) == search(english) != []


def test_search_finds_each_machine_in_chinese(search):
    for machine in machines.entries():
        for key in [f"{machine.name}|name", *(f"{alias}|alias" for alias in machine.aliases)]:
            assert "machine:" + machine.slug in search(CHINESE[key.lower()])[:5], key


def test_an_error_within_an_error_keeps_its_template():
    sent = []
    Channel(sent.append).error(PatternError("No. {reason}", reason=PatternError("Over {limit}.", limit=3)))
    assert sent[0]["values"] == {"reason": {"template": "Over {limit}.", "values": {"limit": "3"}}}


@pytest.mark.parametrize("file", sentences.translations())
def test_no_translation_has_english_or_a_stray_mark(english, file):
    """This covers the errors that no walk through the page can reach."""
    read = [
        re.sub(r"\{\w+\}", "#", value)
        for key, value in sentences.translations()[file].items()
        if not key.endswith(("|name", "|alias")) and english[key] != "page/console"
    ]
    assert not (faults := chinese.report(read)), faults


@pytest.mark.parametrize(
    "words",
    [
        "试试 gun",
        "每秒 5/s",
        "1-D",
        "Hello!",
        "静物, 周期 2",
        "它死去。 周围",
        "留下 方块",
        "保存汤",
        "第3代",
    ],
)
def test_a_fault_is_found(words):
    assert chinese.faults(words)


@pytest.mark.parametrize(
    ("pieces", "whole"),
    [
        (["把", "Snark", "加到"], "把 Snark 加到"),
        (["改为 ", "高生命", "。"], "改为高生命。"),
        (["它将死去。", "3 个邻居。"], "它将死去。3 个邻居。"),
        (["3", " × ", "方块"], "3 × 方块"),
        (["“", "a b ", "”"], "“a b ”"),
    ],
)
def test_chinese_is_spaced_only_from_latin(pieces, whole):
    assert run_together(pieces) == whole
