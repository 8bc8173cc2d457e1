import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

import playlife
from engine_helpers import GLIDER, live, soup, universe_of
from playlife import PatternError
from playlife.analysis.fate import fate_of
from playlife.analysis.history_rules import without_marks
from playlife.analysis.identity import keys_of, shape_of
from playlife.analysis.wording import speed, summary
from playlife.catalogue import lexicon
from playlife.commands import cli
from playlife.engine import Simulation
from playlife.lexicon import survey
from playlife.quadtree.slices import finish
from playlife.rules import LIFE, parse_rule

BLOCK = [(0, 0), (1, 0), (0, 1), (1, 1)]


def entry(name, generations=0):
    universe = playlife.load(lexicon.get(name).rle)
    universe.advance(generations)
    return universe


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("block", "still life"),
        ("pulsar", "oscillator, period 3"),
        ("glider", "spaceship, period 4, c/4 diagonal"),
        ("LWSS", "spaceship, period 4, c/2 orthogonal"),
        ("weekender", "spaceship, period 7, 2c/7 orthogonal"),
        ("Sir Robin", "spaceship, period 6, (2,1)c/6 oblique"),
        ("Gosper glider gun", "gun, period 30"),
        ("Simkin glider gun", "gun, period 120"),  # Its boat-bit takes 240.
        ("p44 MWSS gun", "gun, period 44"),  # Its ships swell and shrink in step.
        ("space rake", "rake, period 20, c/2 orthogonal"),
        ("puffer train", "puffer, period 140, c/2 orthogonal"),  # It leaves one pulsar.
        ("diehard", "dies at generation 130"),
        ("R-pentomino", "settles at generation 1,103"),
        ("acorn", "settles at generation 5,206"),
    ],
)
def test_known_patterns(name, said):
    found = playlife.identify(entry(name))
    assert (found.name, summary(found)) == (name, said)
    listed = lexicon.get(name)
    for fact in ("kind", "period", "displacement", "generation", "output"):
        assert getattr(listed, fact) == getattr(found, fact)


def test_the_universe_is_left_as_it_was():
    universe = playlife.load("bo$2bo$3o!")
    found = playlife.identify(universe)
    assert (found.name, found.apgcode, found.displacement) == ("glider", "xq4_153", (1, 1))
    assert (universe.generation, live(universe)) == (0, set(GLIDER))


def test_a_gun_says_what_it_fires_and_a_death_counts_from_generation_zero():
    assert playlife.identify(entry("Gosper glider gun", 1000)).output == {"glider": 1}
    assert playlife.identify(entry("diehard", 50)).generation == 130
    assert playlife.identify(universe_of([])).kind == "empty"


def test_what_is_not_known_is_not_claimed():
    assert summary(playlife.identify(entry("acorn"), limit=1000)) == "not settled within 1,000 generations"
    assert playlife.identify(entry("Gosper glider gun"), limit=200).kind == "unknown"
    doomed = universe_of(GLIDER + [(x + 5000, y + 5000) for x, y in BLOCK])
    assert playlife.identify(doomed, limit=300).kind == "unknown"
    stretching = playlife.identify(entry("tubstretcher"))
    assert (stretching.kind, stretching.period) == ("grows", None)


def test_bad_arguments():
    with pytest.raises(PatternError, match="1 or more, not 0"):
        playlife.identify(entry("block"), limit=0)
    with pytest.raises(TypeError, match="not int"):
        playlife.census(4)


@pytest.mark.parametrize(
    ("cells", "rule", "said", "apgcode"),
    [
        ([(0, 0), (1, 1)], "B2/S", "oscillator, period 2", "xp2_12"),
        ([(0, 0, 1), (0, 1, 1), (1, 0, 2), (1, 1, 2)], "/2/3", "spaceship, period 1, c orthogonal", None),
    ],
)
def test_what_life_does_not_have_has_no_lexicon_name(cells, rule, said, apgcode):
    found = playlife.identify(universe_of(cells, rule))
    assert (summary(found), found.apgcode, found.name) == (said, apgcode, None)


@pytest.mark.parametrize(
    ("name", "rule", "named"),
    [
        ("block", "B36/S23", True),
        ("glider", "B36/S23", True),
        ("block", "23/3/5", True),
        ("pulsar", "B3578/S023678", True),
        ("Gosper glider gun", "B3/S238", True),
        ("R-pentomino", "B36/S23", False),
        ("blinker", "B/S12", False),
        ("Gosper glider gun", "LifeHistory", True),
    ],
)
def test_a_name_holds_wherever_the_pattern_does_as_in_life(name, rule, named):
    found = playlife.identify(Simulation(replace(lexicon.get(name).pattern, rule=parse_rule(rule))))
    assert found.name == (name if named else None)
    assert found.kind != "gun" or found.output == {"glider": 1}


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_trails_are_ignored_and_walls_are_not(rule):
    universe = universe_of(GLIDER, rule)
    universe.advance(41)
    found = playlife.identify(universe)
    assert (found.name, found.kind, found.heat, found.rules[0]) == ("glider", "spaceship", 4, "B3/S23")
    universe.paint([(x, 30) for x in range(20, 40)], 6)
    found = playlife.identify(universe)
    assert found.kind == "dies"
    universe.advance(found.generation - 42)
    assert (universe.cells()[:, 2] % 2).any()
    universe.advance(1)
    assert not (universe.cells()[:, 2] % 2).any()
    assert playlife.identify(universe).kind == "empty"


@pytest.mark.parametrize(
    ("seed", "rule"), [(1, "B3/S23"), (2, "LifeHistory"), (3, "B3/S23:T48,48"), (4, "B3/S23:P40,40")]
)
def test_when_a_soup_settled_does_not_depend_on_when_that_is_asked(seed, rule):
    universe = universe_of(soup(random.Random(seed), LIFE, -10, -10, 20), rule)
    first = playlife.identify(universe)
    universe.advance(10_000)
    later = playlife.identify(universe)
    assert first.kind == "settles" and 0 < first.generation < 10_000
    assert later == first
    assert later.output == playlife.census(universe)
    without_a_past = playlife.identify(universe.snapshot())
    assert (summary(without_a_past), without_a_past.output) == ("already settled", first.output)


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_the_live_cells_do_the_same_without_their_marks(rule):
    for seed in range(10):
        pick, states = random.Random(seed).randrange, parse_rule(rule).states
        marked = universe_of([(x, y, pick(states)) for x in range(12) for y in range(12)], rule)
        bare = Simulation(without_marks(marked.snapshot()))
        marked.advance(9)
        bare.advance(9 - bare.generation)
        alive = {(x, y) for x, y, state in marked.cells().tolist() if state % 2}
        assert alive == {(x, y) for x, y, state in bare.cells().tolist() if state == 1}


def test_separate_objects_are_not_one():
    def far(cells):
        return [(x + 20, y) for x, y in cells]

    assert playlife.identify(universe_of(BLOCK + far([(0, 0), (1, 0), (2, 0)]))).kind == "settles"
    fleet = playlife.identify(universe_of(GLIDER + far(GLIDER)))
    assert (fleet.kind, fleet.output) == ("spaceship", {"glider": 2})
    lights = playlife.identify(entry("traffic light"))
    assert (lights.name, lights.kind) == ("traffic light", "oscillator")
    pseudo = playlife.identify(playlife.load("2ob2ob2ob2ob2o$2ob2ob2ob2ob2o!"))
    assert (pseudo.kind, pseudo.output) == ("still life", {"block": 5})
    lapping = playlife.identify(universe_of(GLIDER + far(BLOCK), "B3/S23:T50,50"))
    assert (lapping.kind, lapping.period, lapping.output) == ("settles", 200, {"block": 1, "glider": 1})


def test_a_glider_flies_anywhere_on_a_torus_but_meets_a_wall():
    universe = universe_of(GLIDER, "B3/S23:T12,12")
    for _ in range(16):
        found = playlife.identify(universe)
        assert (found.kind, found.period, found.displacement, found.name) == (
            "spaceship",
            4,
            (1, 1),
            "glider",
        )
        universe.advance(3)
    assert playlife.identify(universe_of(GLIDER, "B3/S23:P100,100")).kind == "settles"


def test_size_and_distance_are_no_obstacle():
    far = playlife.identify(universe_of([(x + 10**30, y) for x, y in GLIDER]))
    assert (far.name, far.displacement) == ("glider", (1, 1))
    nodes = [f"{level} " + " ".join([str(level - 3)] * 4) for level in range(4, 31)]
    blocks = playlife.load("\n".join(["[M2]", "#R B3/S23", "$.**$.**$", *nodes]))
    assert playlife.identify(blocks).kind == "still life"
    with pytest.raises(PatternError, match="at most 2,000,000 cells"):
        playlife.census(blocks)


def test_a_speed_is_in_lowest_terms():
    assert speed(96, (-8, 8)) == "c/12 diagonal"
    assert speed(12, (2, -4)) == "(2,1)c/6 oblique"


def orientations(cells):
    return [each.turned(quarters) for each in (cells, cells.transposed()) for quarters in range(4)]


@pytest.mark.parametrize("part", range(4))
def test_every_entry_is_known_in_every_orientation(part):
    for listed in lexicon.entries()[part::4]:
        pattern = listed.pattern
        views = orientations(pattern.cells)
        for cells in views:
            found = playlife.identify(Simulation(replace(pattern, cells=cells)), limit=1)
            assert found.slug and lexicon.get(found.slug).pattern.cells.population == listed.population
            assert found.slug == listed.slug or lexicon.get(found.slug).pattern.cells in [
                view.moved(-view.bounds.x, -view.bounds.y) for view in views
            ]


@pytest.mark.parametrize("kind", ["oscillator", "spaceship", "gun", "rake", "puffer"])
def test_every_periodic_entry_is_known_in_a_later_phase(kind):
    keys = json.loads(survey.KEYS.read_text())
    chosen = [listed for listed in lexicon.entries() if listed.kind == kind]
    for number, listed in enumerate(chosen):
        if kind == "puffer" and listed.period > 100:
            continue  # These take thousands of generations to become periodic.
        universe = Simulation(replace(listed.pattern, cells=orientations(listed.pattern.cells)[number % 8]))
        universe.advance(listed.period + listed.period // 2)
        found = playlife.identify(universe)
        assert (found.kind, found.period) == (kind, listed.period), listed.slug
        assert keys[found.slug][-1] == keys[listed.slug][-1], listed.slug


def test_the_committed_facts_and_keys_are_what_the_survey_finds():
    facts, keys = (json.loads(file.read_text()) for file in (survey.FACTS, survey.KEYS))
    assert list(facts) == list(keys) == [listed.slug for listed in lexicon.entries()]
    assert all(keys[listed.slug][0] == shape_of(listed.pattern.cells) for listed in lexicon.entries())
    for listed in [each for each in lexicon.entries() if each.kind not in ("unknown", "grows")][::25]:
        fate = finish(fate_of(listed.pattern))
        assert json.loads(json.dumps(survey.facts_of(listed, fate))) == facts[listed.slug]
        assert keys_of(listed.pattern.cells, fate) == keys[listed.slug]


@pytest.mark.parametrize("algorithm", ["tiles", "hashlife"])
@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T20,20", "/2/3", "B0123478/S01234678"])
def test_trace_gives_the_populations_that_stepping_does(rule, algorithm):
    if parse_rule(rule).grid.kind and algorithm == "hashlife":
        algorithm = None
    for cells in (soup(random.Random(1), LIFE, -8, -8, 16), BLOCK):
        traced, stepped, counts = universe_of(cells, rule, algorithm=algorithm), universe_of(cells, rule), []
        while len(counts) < 75:
            counts += traced.trace(min(75 - len(counts), 31))
        for count in counts:
            stepped.advance(1)
            assert count == stepped.population
        assert traced.snapshot() == stepped.snapshot()


def test_the_commands(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("glider").write_text("bo$2bo$3o!")
    Path("gun").write_text("#lexicon=gosper-glider-gun")

    def said(line):
        assert cli.main(line.split()) == 0
        return capsys.readouterr().out

    assert said("identify glider") == (
        "name: glider\nkind: spaceship, period 4, c/4 diagonal\ndisplacement: x=1 y=1\napgcode: xq4_153\n"
        "population: 5\nbox: 3×3\nheat: 4\nmod: 2\nsymmetry: C1\nrules: B3/S23 to B3678/S0235678\n"
    )
    assert said("identify gun") == "name: Gosper glider gun\nkind: gun, period 30\neach period: 1 glider\n"
    assert json.loads(said("identify glider --json"))["displacement"] == [1, 1]
    assert json.loads(said("identify glider --json"))["rules"] == ["B3/S23", "B3678/S0235678"]
    assert said("census glider") == "glider: 1\n"
    assert json.loads(said("census gun -g 300 --json"))["glider"] >= 9
