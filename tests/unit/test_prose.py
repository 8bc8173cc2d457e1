"""The glossary and the notes on well-known patterns."""

import re
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import playlife


@pytest.fixture
def run(monkeypatch):
    """Runs a module of the page with no browser."""
    dom = SimpleNamespace(text=str.format, by_id=None, element=None)
    monkeypatch.setitem(sys.modules, "playlife.page.shell.dom", dom)
    return lambda name: runpy.run_path(str(Path(playlife.__file__).parent / "page" / f"{name}.py"))


def test_sixty_entries_have_two_or_three_sentences(run):
    notes = run("lexicon/notes")["notes"]()
    assert len(notes) == 60
    assert notes.keys() <= {entry.slug for entry in playlife.lexicon.entries()}
    assert {len(re.findall(r"\.( |$)", note)) for note in notes.values()} == {2, 3}


def test_the_glossary_is_in_order_and_has_what_cards_link_to(run):
    keys = [key for key, _, _ in run("learn/glossary")["terms"]()]
    assert keys == sorted(set(keys))
    linked = {
        "still-life",
        "oscillator",
        "spaceship",
        "gun",
        "puffer",
        "rake",
        "methuselah",
        "period",
        "speed",
    }
    assert linked <= set(keys)
