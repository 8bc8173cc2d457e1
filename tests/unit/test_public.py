"""Users hold one Pattern, one Universe and one Rule, whichever way they came by them."""

import copy
import json
import pickle

import numpy as np
import pytest

import playlife
from playlife import Pattern, PatternError, Rule, Universe, load, read
from playlife.labs import replicators
from playlife.labs.fleet import fleet

GLIDER = "bo$2bo$3o!"
ROWS = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
RULE_FILE = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
both = pytest.mark.parametrize("make", [read, load, Pattern, Universe])


def members(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def test_whatever_hands_out_a_pattern_hands_out_the_same_class():
    entry = playlife.lexicon.get("glider").pattern
    assert entry.after(4).at(0, 0) == entry == read("glider")
    assert hash(entry) == hash(read("glider"))
    patterns = [entry, playlife.lexicon.entries()[0].pattern, playlife.machines.get("ticker").pattern]
    assert {type(each) for each in [*patterns, fleet([[1]]), replicators.loop().snapshot()]} == {Pattern}


def test_only_public_members_show():
    shared = {"author", "comments", "name", "bounds", "generation", "population", "rule"}
    shared |= {"cells", "dumps", "find", "save", "to_array"}
    assert members(read(GLIDER)) == shared | {"after", "at", "flip", "shift", "turn"}
    assert members(load(GLIDER)) == shared | {"advance", "set_array", "snapshot"}


@both
@pytest.mark.parametrize(
    "source",
    [GLIDER, ROWS, tuple(map(tuple, ROWS)), np.array(ROWS), list(np.array(ROWS)), [".O.", "..O", "OOO"]],
)
def test_every_source_gives_the_same_members(make, source):
    made = make(source)
    assert made.cells().tolist() == [[1, 0, 1], [2, 1, 1], [0, 2, 1], [1, 2, 1], [2, 2, 1]]
    assert made.rule == "B3/S23" == read(GLIDER).rule
    assert np.asarray(made).tolist() == ROWS
    assert np.array(made, dtype=bool).dtype == bool


@both
def test_a_bad_source_is_refused_at_once(make):
    with pytest.raises(PatternError, match="same length"):
        make([[1, 0], [1]])
    with pytest.raises(PatternError, match="no state 2"):
        make([[2]])
    with pytest.raises(PatternError, match="file name"):
        make("glider.rle")
    with pytest.raises(TypeError, match="not int"):
        make(3)


def test_questions_take_any_source():
    assert playlife.identify("glider").name == playlife.identify(ROWS).name == "glider"
    assert playlife.census("block") == playlife.census([[1, 1], [1, 1]]) == {"block": 1}


@both
@pytest.mark.parametrize(
    "source",
    [
        GLIDER,
        ROWS,
        "#rle=" + GLIDER,
        read(GLIDER),
        load(GLIDER),
        f"x = 3, y = 3, rule = B2/S:T2,2\n{GLIDER}",
        f"x = 3, y = 3, rule = NobodyKnows\n{GLIDER}",
    ],
)
def test_a_given_rule_outranks_the_sources(make, source):
    for rule in ("highlife", Rule("B36/S23")):
        made = make(source, rule=rule)
        assert (made.rule, made.to_array().tolist()) == ("B36/S23", ROWS)


def test_states_are_checked_against_the_given_rule():
    wire = read([[1, 2, 3]], rule="WireWorld")
    assert wire == read("x = 3, y = 1\nABC!", rule="WireWorld")
    with pytest.raises(PatternError, match="no state 3"):
        read(wire, rule="B3/S23")


@both
@pytest.mark.parametrize(("width", "height"), [(64, 48), (7, 5), (1, 4)])
def test_an_array_of_a_grids_size_fills_it(make, width, height):
    array = np.random.default_rng(1).integers(0, 2, (height, width))
    array[0] = 0
    assert np.array_equal(make(array, rule=f"B3/S23:T{width},{height}"), array)


def test_an_array_on_a_torus_wraps():
    array = np.pad(ROWS, ((0, 3), (0, 5)))
    assert np.array_equal(read(array, rule="B3/S23:T8,6").after(20), np.roll(array, (5, 5), (0, 1)))


def test_cells_are_centred_only_if_the_grid_has_no_room_for_them():
    assert read("glider", rule="B3/S23:T20,20").bounds == (0, 0, 3, 3)
    assert read("Gosper glider gun", rule="B3/S23:P40,20").bounds == (-18, -4, 36, 9)
    with pytest.raises(PatternError, match="does not fit"):
        read(np.ones((9, 9)), rule="B3/S23:T8,8")


def test_an_empty_pattern_is_an_empty_array_or_an_empty_grid():
    assert np.asarray(Pattern()).shape == (0, 0)
    assert np.asarray(read([], rule="B3/S23:T4,2")).tolist() == [[0] * 4] * 2


def test_a_rule_is_its_canonical_string():
    rule = Rule("23/36")
    assert rule == "B36/S23" == Rule(rule) == Rule("HighLife") != Rule("B3/S23")
    assert {"B36/S23": 1}[rule] == 1
    assert (str(rule), f"{rule}", json.dumps(rule)) == ("B36/S23", "B36/S23", '"B36/S23"')
    assert playlife.search((2, 2), rule=rule).rule == playlife.soups(0, rule=rule).rule == rule
    with pytest.raises(PatternError, match="Unknown rule"):
        Rule("nonsense")


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_rule_from_a_file_travels_with_its_definition(clone):
    pattern = read([[1]], [RULE_FILE], rule="Fade")
    assert clone(pattern) == pattern
    assert read([[1]], rule=clone(pattern.rule)).after(1).to_array().tolist() == [[2]]


@both
def test_a_warning_points_at_the_users_line(make):
    with pytest.warns(UserWarning, match="dropped") as caught:
        make("x = 9, y = 1, rule = B3/S23:T4,4\n9o!")
    assert caught[0].filename == __file__
