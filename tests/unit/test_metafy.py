"""Life in Life. The populations are bgolly 3.3's, and each step is read back and compared with the rule itself."""

import json
from dataclasses import replace

import numpy as np
import pytest

import playlife
from paths import DATA
from playlife.app.messages.metafy import PERIOD
from playlife.catalogue import machines, metapixels
from playlife.catalogue.metafier import small_link
from playlife.formats.links import compact
from playlife.formats.links.generated import PITCH
from playlife.formats.links.patterns import parse_link
from playlife.public.sources import snapshot_of
from playlife.quadtree import Quadtree, Rect

GLIDER = "bo$2bo$3o!"
REPLICATOR = "#N Replicator\nx = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"


def displays(universe, rows, columns):
    """Which metapixels are lit, judged by the ships in their middles."""
    cells = snapshot_of(universe).cells
    return [
        [
            int(cells.cropped(Rect(x * PITCH + 960, y * PITCH + 960, 128, 128)).population > 100)
            for x in range(columns)
        ]
        for y in range(rows)
    ]


def stepped(grid, birth, survival):
    """All outside the grid is dead."""
    padded, (rows, columns) = np.pad(grid, 1), grid.shape
    counts = sum(padded[y : y + rows, x : x + columns] for y in range(3) for x in range(3)) - grid
    return np.where(grid, np.isin(counts, survival), np.isin(counts, birth)).astype(int)


@pytest.mark.parametrize(
    ("drawing", "margin", "side", "populations"),
    [
        (GLIDER, 2, 14336, {0: 1382650, 176640: 1311810, 317952: 1311791}),
        (REPLICATOR, 3, 22528, {0: 3399928, 105984: 3432596, 459264: 3728514}),
    ],
)
def test_it_runs_as_in_golly(drawing, margin, side, populations):
    universe = playlife.load(playlife.metafy(drawing, margin))
    for generation, population in populations.items():
        universe.advance(generation - universe.generation)
        assert (universe.rule, universe.population, universe.bounds) == (
            "B3/S23",
            population,
            (0, 0, side, side),
        )


@pytest.mark.parametrize(
    ("birth", "survival"), [([0, 2, 4, 6, 8], [1, 3, 5, 7]), ([1, 3, 5, 7], [0, 2, 4, 6, 8])]
)
def test_each_step_is_the_rules(birth, survival):
    grid = np.array([[1, 1, 1, 0, 1], [1, 0, 1, 1, 0], [1, 1, 1, 0, 0], [0, 0, 1, 0, 1]])
    drawing = playlife.read(grid, rule=f"B{''.join(map(str, birth))}/S{''.join(map(str, survival))}")
    universe = playlife.load(playlife.metafy(drawing, margin=0))
    for _ in range(3):
        universe.advance(PERIOD)
        assert displays(universe, *grid.shape) == grid.tolist()
        grid = stepped(grid, birth, survival)


def test_it_rebuilds_the_famous_array_cell_for_cell():
    famous = machines.get("life-in-life").pattern.cells
    grid, rule = metapixels.read(famous, famous.bounds)
    assert playlife.identify(playlife.load(grid)).name == "Kok's galaxy"
    assert metapixels.build(grid, rule) == famous


@pytest.mark.parametrize(
    ("drawing", "size"),
    [("3o!", (5, 5)), ("#lexicon=pentadecathlon", (18, 11)), (GLIDER, (36, 36))],
)
def test_without_a_margin_it_covers_what_the_drawing_visits(drawing, size):
    assert playlife.metafy(playlife.load(drawing)).bounds[2:] == (size[0] * PITCH, size[1] * PITCH)


@pytest.mark.parametrize(
    ("drawing", "margin", "problem"),
    [
        ("x = 0, y = 0\n!", None, "nothing to rebuild"),
        ("#rle=3o!&rule=B2/S/C3", None, "two states"),
        ("#rle=3o!&rule=B2/S34H", None, "eight neighbours"),
        ("#rle=3o!&rule=B2a/S23", None, "eight neighbours"),
        ("#rle=3o!&rule=B3/S23:T20,20", None, "bounded grid"),
        ("o2000bo!", None, "2,002 × 1 metapixels"),
        (GLIDER, 600, "over the limit"),
        (GLIDER, -1, "negative"),
    ],
)
def test_what_cannot_be_rebuilt_is_refused(drawing, margin, problem):
    with pytest.raises(playlife.PatternError, match=problem):
        playlife.metafy(drawing, margin)


def test_the_frozen_link_opens():
    link = json.loads((DATA / "links.json").read_text())["metapixels, version 1"]
    assert playlife.load(link).snapshot() == playlife.metafy(REPLICATOR, 3)
    assert parse_link(link).view == (10, 20, 300, 200)


@pytest.mark.parametrize("drawing", ["o!", "3o!", REPLICATOR])
def test_a_small_link_gives_the_same_array(drawing):
    array = playlife.metafy(drawing, 0)
    link = small_link(snapshot_of(array), None)
    assert len(link) < 200
    assert playlife.load(link).snapshot() == array


def test_an_array_with_one_more_cell_has_no_small_link():
    array = snapshot_of(playlife.metafy(GLIDER, 1))
    changed = array.cells.combined(Quadtree.from_cells([(1000, 1000)]), "or")
    assert small_link(replace(array, cells=changed), None) is None


@pytest.mark.parametrize(
    ("key", "header", "problem"),
    [
        ("meta1", {}, "damaged"),
        ("meta1", {"array": [0, 0, 0, 3]}, "damaged"),
        ("meta1", {"array": [0, 0, 10**9, 3]}, "over the limit"),
        ("meta2", {"array": [0, 0, 3, 3]}, "newer version"),
    ],
)
def test_a_bad_link_is_refused(key, header, problem):
    with pytest.raises(playlife.PatternError, match=problem):
        playlife.load(f"#{key}={compact.pack(header, GLIDER)}")
