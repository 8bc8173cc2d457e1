"""The Lexicon's articles: their links, their wording, and the cards that are made from them."""

import json
import re

import pytest

import playlife
import sentences
from playlife.app.messages.lexicon import card_part
from playlife.app.site import cards
from playlife.catalogue import lexicon
from playlife.catalogue.lexicon.articles.headwords import headwords
from playlife.catalogue.lexicon.articles.linking import Linker
from playlife.catalogue.lexicon.articles.pictures import cells_of
from playlife.catalogue.lexicon.articles.reader import Reader
from playlife.catalogue.lexicon.articles.related import related
from playlife.catalogue.lexicon.articles.wording import plain
from playlife.lexicon import make

CHINESE = {key: value for table in sentences.translations().values() for key, value in table.items()}
SUMMARIES = json.loads(sentences.TRANSLATIONS.with_name("zh-CN-summaries.json").read_bytes())


@pytest.fixture(scope="module")
def readers():
    return Reader(), Reader(CHINESE, SUMMARIES)


def test_every_headword_of_the_lexicon_is_one_of_ours():
    assert set(json.loads(make.REFERENCES.read_bytes())) - set(headwords()) == set()


@pytest.mark.skipif(not make.GOLLY_LEXICON.is_dir(), reason="Golly is not installed")
def test_the_references_are_the_lexicons():
    assert make.REFERENCES.read_text() == make.references_text(make.GOLLY_LEXICON)


@pytest.mark.parametrize(
    ("sentence", "links"),
    [
        ("Two queen bees, and two loaves.", {"queen bees": "queen-bee-shuttle", "loaves": "loaf"}),
        (
            "Still lifes stop the Gosper glider gun.",
            {"Still lifes": "still-life", "Gosper glider gun": "gosper-glider-gun"},
        ),
        ("An unblocked side takes a long step, to the max.", {}),
        ("A toad is no blinker, nor is a Blinker.", {"blinker": "blinker"}),
    ],
)
def test_the_longest_name_is_linked_once_and_everyday_words_are_not(sentence, links):
    pieces = Linker().pieces(sentence, about="toad")
    assert {piece.text: piece.slug for piece in pieces if piece.slug} == links
    assert plain(pieces) == sentence


def test_every_link_leads_to_a_card_and_no_code_is_prose(readers):
    written = cards.files(CHINESE, SUMMARIES)
    for language, reader in zip(("en", "zh-CN"), readers, strict=True):
        assert len(written[f"cards/{language}/glossary"]) == 40
        for article in map(reader.article, headwords()):
            pieces = article.text + article.description + [each for row in article.figures for each in row]
            pieces += [link for _, links in article.related for link in links]
            for slug in {piece.slug for piece in pieces} - {""}:
                assert slug in written[f"cards/{language}/{card_part(slug)}"]
            assert plain(article.text)
            assert not re.search(r"x[spq]\d+_", plain(article.description))


def test_an_unnamed_object_is_described(readers):
    english, chinese = (plain(reader.article("135-degree-mwss-to-g").description) for reader in readers)
    assert english.endswith("It leaves one glider, a still life of 13 cells, one block.")
    assert chinese.endswith("它留下 1 个滑翔机、1 个 13 细胞的静物、1 个方块。")


def test_a_picture_has_the_cells_that_the_engine_reads():
    for code in {name for entry in lexicon.entries() for name in entry.output if "_" in name}:
        read = [(x, y) for x, y, *_ in playlife.read(code).cells()]
        left, top = map(min, zip(*read, strict=True))
        assert sorted(cells_of(code)) == sorted((x - left, y - top) for x, y in read)


def test_chinese_credits_have_no_english_between_the_names(readers):
    assert (
        readers[1].article("antstretcher").credit
        == "由 Nicolay Beluchenko、Hartmut Holzwart 于 2006 年发现。"
    )
    assert [
        slug for slug in headwords() if re.search(r"\b(and|the)\b", readers[1].article(slug).credit)
    ] == []


def test_related_entries_come_from_measurement_and_from_the_text():
    gun, glider = related("gosper-glider-gun"), related("glider")
    assert gun.makes == ["glider"]
    assert "gosper-glider-gun" in set(glider.made_by) & set(related("queen-bee-shuttle").mentioned_by)
    assert "canada-goose" in glider.same_speed
    assert not {"glider", "lwss", "119p4h1v0"} & set(glider.same_speed)
    assert {lexicon.get(slug).period for slug in related("pulsar").same_period} == {3}
