import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playlife.catalogue import lexicon
from playlife.catalogue.lexicon import live_cells, runs
from playlife.errors import PatternError
from playlife.formats import read
from playlife.lexicon import make

ROOT = Path(__file__).parents[2]
needs_golly = pytest.mark.skipif(not make.GOLLY_LEXICON.is_dir(), reason="Golly is not installed")


def test_slugs_never_change():
    frozen = (ROOT / "tests/data/lexicon-slugs.txt").read_text().split()
    assert len(set(frozen)) == 733
    assert [entry.slug for entry in lexicon.entries()] == frozen


def test_every_entry_is_found_by_its_slug_and_its_name():
    for entry in lexicon.entries():
        assert re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", entry.slug)
        assert lexicon.get(entry.slug) is entry
        assert lexicon.get(entry.name) is entry


@pytest.mark.parametrize(
    ("asked", "slug"),
    [
        ("GOSPER glider_gun", "gosper-glider-gun"),
        ("Kok’s galaxy", "koks-galaxy"),
        ("lightweight spaceship", "lwss"),
        ("fishhook", "eater1"),
        ("eater 2", "eater2"),
        ("$rats", "rats"),
    ],
)
def test_get_forgives_spelling_and_knows_other_names(asked, slug):
    assert lexicon.get(asked).slug == slug


@pytest.mark.parametrize("name", ["no such {thing}", "", "滑翔机", "rle", "macrocell"])
def test_an_unknown_name_is_quoted_in_the_error(name):
    with pytest.raises(PatternError, match=re.escape(f"no pattern named “{name}”")):
        lexicon.get(name)


@pytest.mark.parametrize(
    ("name", "population"),
    [
        ("block", 4),
        ("ship", 6),
        ("clock", 6),
        ("eater1", 7),
        ("LWSS", 9),
        ("loafer", 20),
        ("switch engine", 8),
    ],
)
def test_the_plain_name_is_the_thing_itself(name, population):
    assert lexicon.get(name).pattern.cells.population == population
    assert lexicon.get(f"{name} (2)").pattern.cells.population > population


def test_an_indent_is_not_cells():
    assert live_cells(lexicon.get("pf35w-2"))[:4] == [(22, 0), (22, 1), (23, 1), (24, 1)]


def test_marking_letters_are_live_cells():
    cells = set(live_cells(lexicon.get("toggleable gun")))
    assert {(23, 7), (22, 8), (22, 9), (23, 9), (24, 9)} <= cells
    assert {(28, 11), (29, 11), (30, 11), (28, 12), (29, 13)} <= cells


@pytest.mark.parametrize(
    ("name", "finder", "year"),
    [
        ("glider", "Richard Guy", 1970),
        ("Gosper glider gun", "Bill Gosper", 1970),
        ("pentadecathlon", "John Conway", 1970),
        ("fireship", "Simon Ekström", 2016),
        ("cauldron", "Don Woods and Robert Wainwright", 1971),
        ("Sir Robin", "Adam P. Goucher", 2018),
        ("pi portraitor", "Robert Wainwright", None),  # "1984 or 1985"
        ("tubber", "Robert Wainwright", None),  # "before June 1972"
        ("Cordership", "Paul Tooke", 2004),  # The entry first names the maker of an earlier one.
        ("p24 gun", None, None),  # The diagram is a later form, by others.
        ("metamorphosis", None, None),  # The diagram is a part of it, by someone else.
        ("loafer (2)", None, None),
        ("block", None, None),
    ],
)
def test_credit_is_for_the_diagram_shown(name, finder, year):
    entry = lexicon.get(name)
    assert (entry.finder, entry.year) == (finder, year)


def test_rle_and_pattern_agree():
    for entry in lexicon.entries():
        pattern = entry.pattern
        assert read(entry.rle).cells == pattern.cells, entry.slug
        assert pattern.cells.bounds == (0, 0, entry.width, entry.height)
        assert pattern.name == entry.name
        assert max(map(len, entry.rle.splitlines())) <= 70


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(".O", max_size=30), max_size=15))
def test_runs_keep_every_cell(rows):
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "O"]
    assert list(runs.live_cells(runs.encode(rows))) == cells


@pytest.mark.parametrize("diagram", ["OO\nO", "O?\nOO"])
def test_the_tool_refuses_a_diagram_it_does_not_understand(diagram):
    with pytest.raises(ValueError, match="not a rectangular diagram"):
        make.diagram_rows(diagram)


@needs_golly
def test_the_committed_catalogue_is_what_the_tool_makes():
    assert make.catalogue_text(make.GOLLY_LEXICON) == make.CATALOGUE.read_text(encoding="utf-8")


@needs_golly
def test_cells_match_a_line_by_line_reading_of_the_lexicon():
    diagrams = []
    for page in sorted(make.GOLLY_LEXICON.glob("lex_?.htm")):
        y = 0
        for line in page.read_text().splitlines():
            if not re.fullmatch("[.Oab]+", line.strip()):
                y = 0
                continue
            if y == 0:
                diagrams.append([])
            diagrams[-1] += [(x, y) for x, mark in enumerate(line.strip()) if mark != "."]
            y += 1
    for entry, cells in zip(lexicon.entries(), filter(None, diagrams), strict=True):
        left, top = map(min, zip(*cells, strict=True))
        assert live_cells(entry) == [(x - left, y - top) for x, y in cells], entry.slug


def test_looking_up_needs_only_the_standard_library():
    code = "from playlife import lexicon; print(lexicon.get('glider').rle)"
    result = subprocess.run(
        [sys.executable, "-S", "-c", code], cwd=ROOT / "py", capture_output=True, text=True
    )
    assert result.stdout.startswith("x = 3, y = 3, rule = B3/S23\n"), result.stderr
