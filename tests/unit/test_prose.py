"""The glossary."""

import runpy
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

import playlife


@pytest.fixture
def run(monkeypatch):
    """Runs a module of the page with no browser."""
    dom = Mock(text=str.format)
    monkeypatch.setitem(sys.modules, "js", Mock())
    monkeypatch.setitem(sys.modules, "playlife.app.page.shell.dom", dom)
    return lambda name: runpy.run_path(str(Path(playlife.__file__).parent / "app/page" / f"{name}.py"))


def test_the_glossary_is_in_order_and_has_what_cards_link_to(run):
    keys = [key for key, _, _ in run("learn/glossary")["terms"]()]
    assert keys == sorted(set(keys))
    roles = {role.lower().replace(" ", "-") for role in run("lexicon/card")["_IN_GLOSSARY"]}
    assert roles | {"period", "speed"} <= set(keys)
