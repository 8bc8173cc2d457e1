"""Each entry's role and sentence, and its card's facts against a long run."""

import json
import re
from pathlib import Path

import pytest

import playlife
from playlife.catalogue import lexicon
from playlife.engine import Simulation
from playlife.lexicon import make

CHINESE = json.loads((Path(__file__).parents[2] / "static/translations/zh-CN-summaries.json").read_bytes())
ENDLESS = ("still life", "oscillator", "spaceship", "gun", "puffer", "rake")
LONGEST_SHARED_RUN = 5


def populations(entry, *generations):
    universe, counts = Simulation(entry.pattern, algorithm="hashlife"), []
    for generation in generations:
        universe.advance(generation - universe.generation)
        counts.append(universe.population)
    return counts


def of_kind(*kinds):
    return [entry for entry in lexicon.entries() if entry.kind in kinds]


def test_every_entry_has_a_sentence_of_its_own_in_both_languages():
    assert list(CHINESE) == [entry.slug for entry in lexicon.entries()]
    assert all(re.search("[一-鿿]", sentence) for sentence in CHINESE.values())
    assert len({entry.summary for entry in lexicon.entries()}) == len(set(CHINESE.values())) == 733


def test_both_languages_give_the_same_large_figures():
    for entry in lexicon.entries():
        figures = set(re.findall(r"\d[\d,]+\d", CHINESE[entry.slug]))
        assert figures <= set(re.findall(r"\d[\d,]+\d", entry.summary)), entry.slug


@pytest.mark.skipif(not make.GOLLY_LEXICON.is_dir(), reason="Golly is not installed")
def test_no_summary_or_definition_repeats_the_lexicons_words():
    def runs(text):
        words = re.findall("[a-z0-9]+", re.sub("<[^>]*>", "", text).lower())
        return set(zip(*(words[start:] for start in range(LONGEST_SHARED_RUN + 1)), strict=False))

    theirs = runs(" ".join(page.read_text() for page in make.GOLLY_LEXICON.glob("lex_?.htm")))
    assert runs("The first sawtooth was constructed by Dean Hickerson") <= theirs
    assert [entry.slug for entry in lexicon.entries() if runs(entry.summary) & theirs] == []
    assert [term.slug for term in playlife.lexicon.terms() if runs(term.text) & theirs] == []


@pytest.mark.parametrize(
    ("name", "role", "kind"),
    [
        ("Fx77", "conduit", "settles"),
        ("Snark", "reflector", "oscillator"),
        ("boojum reflector", "reflector", "settles"),
        ("sawtooth", "sawtooth", "unknown"),
        ("Caterpillar", "reaction", "settles"),
        ("pi ship", "fuse", "settles"),
        ("houndstooth agar", "agar", "dies"),
        ("LWSS (2)", "synthesis", "settles"),
        ("eater1", "eater", "still life"),
    ],
)
def test_a_role_is_what_the_entry_is_for(name, role, kind):
    entry = lexicon.get(name)
    assert (entry.role, entry.kind) == (role, kind)


def test_a_role_that_a_run_can_show_is_borne_out():
    for entry in lexicon.entries():
        if entry.role in ENDLESS:
            assert entry.kind == entry.role, entry.slug
        if entry.role == "methuselah":
            assert entry.generation >= 100 and entry.population <= 20, entry.slug


def test_the_sawtooth_falls_back_and_is_not_taken_for_a_gun():
    sawtooth = lexicon.get("sawtooth")
    assert populations(sawtooth, 200_000, 556_320, 2_000_000) == [1228, 200, 120_504]  # As in Golly 3.3.
    assert playlife.identify(playlife.load(sawtooth.rle), limit=3000).kind == "unknown"


def test_what_is_said_to_go_on_for_ever_keeps_its_pace_for_millions_of_generations():
    for entry in of_kind("gun", "puffer", "rake"):
        lap = entry.period * 3 * 2**14  # The puffer train's early debris has period 3.
        first, second, third, fourth = populations(entry, lap, 2 * lap, 3 * lap, 4 * lap)
        assert second - first == third - second == fourth - third > 0, entry.slug


def test_what_is_said_to_keep_growing_does():
    for entry in of_kind("grows"):
        early, middle, late = populations(entry, 2**14, 2**17, 2**20)
        assert 4 * early < middle < late / 4, entry.slug


def test_what_is_said_to_settle_stays_settled():
    for entry in of_kind("settles"):
        settled, later = populations(entry, entry.generation, entry.generation + entry.period * 2**20)
        assert settled == later, entry.slug
