"""Our definitions of the Lexicon's terms that have no diagram."""

import json
import re
from pathlib import Path

import pytest

import chinese
import playlife
from playlife.catalogue import lexicon
from playlife.lexicon import make

FILES = sorted((Path(lexicon.__file__).parent / "terms").glob("*.json"))
PAIRS = [pair for file in FILES for pair in json.loads(file.read_bytes()).items()]
TERMS = dict(PAIRS)


def test_each_term_is_defined_once_in_plain_sentences_of_both_languages():
    assert len(PAIRS) == len(TERMS) > 0
    for slug, term in PAIRS:
        assert set(term) == {"name", "zh_name", "text", "zh", "example"}, slug
        assert term["name"] and term["zh_name"], slug
        assert re.fullmatch(r'[^<>`]+\.["”)]?', term["text"]), slug
        assert re.fullmatch("[^<>`]+。[”）]?", term["zh"]), slug


@pytest.mark.skipif(not make.GOLLY_LEXICON.is_dir(), reason="Golly is not installed")
def test_every_headword_without_a_diagram_is_defined_unless_it_only_points_to_another():
    articles = [
        article
        for article in make._articles(make.GOLLY_LEXICON)
        if not make._DIAGRAM.search(article.body) and not make._CROSS_REFERENCE.match(article.body)
    ]
    needed = {article.name for article in articles if not make._plain(article.body).startswith("See ")}
    defined = {term["name"] for term in TERMS.values()}
    assert needed - defined == set()
    assert defined - {article.name for article in articles} - make._FORMAT_SAMPLES == set()


def test_every_example_exists():
    known = {"", *(entry.slug for entry in lexicon.entries())}
    known |= {f"machine:{machine.slug}" for machine in playlife.machines.entries()}
    for slug, term in PAIRS:
        if term["example"].startswith("rule:"):
            playlife.Rule(term["example"].removeprefix("rule:"))  # Raises an error for an unknown rule.
        else:
            assert term["example"] in known, slug


def test_the_chinese_has_no_stray_marks_and_no_english_but_the_names_in_the_definition():
    found = {}
    for slug, term in PAIRS:
        english = re.findall("[a-z]+", f"{term['name']} {term['text']}".lower())
        faults = chinese.faults(term["zh_name"]) + chinese.faults(term["zh"])
        if faults := [fault for fault in faults if fault.lower() not in english]:
            found[slug] = faults
    assert found == {}
