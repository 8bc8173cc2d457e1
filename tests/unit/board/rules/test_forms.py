"""The History form of a board, and rules' common names."""

import numpy as np
import pytest

from playlife.engine import Simulation
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

SOUP = Quadtree.from_array(np.random.default_rng(1).integers(0, 2, (12, 12)))
HEXAGONAL_MAP = "MAPFxJqIG8IYE1SNgiqKvzAyA"


@pytest.mark.parametrize("name", ["B3/S23", "B2-a/S12:T20,20", "B2/S34H", HEXAGONAL_MAP, "AntiLife"])
def test_a_board_goes_to_its_history_form_and_back_and_runs_the_same(page, name):
    rule, document = parse_rule(name), page.context.document
    start = Snapshot(SOUP.moved(-6, -6), rule)
    page.load(start)
    page.send("record-history", on=True)
    assert (document.rule.transition.layer, document.rule.grid) == ("History", rule.grid)
    assert parse_rule(str(document.rule)) == document.rule
    page.go_to("5")
    remembering = document.universe.snapshot()
    assert remembering.cells.highest_state == 2
    page.send("record-history", on=False)
    plain = Simulation(start)
    plain.advance(5)
    assert document.universe.snapshot() == plain.snapshot()
    assert "Undo brings back" in page.said("notice")[-1]
    page.send("undo")
    assert document.universe.snapshot() == remembering


@pytest.mark.parametrize(
    ("name", "alive"),
    [("LifeSuper", list(range(1, 26, 2))), ("LifeInvestigator", [1, 2, 4, 6, 8, 10, 12, 15, 16])],
)
def test_the_way_back_keeps_the_states_that_are_alive(page, name, alive):
    rule = parse_rule(name)
    page.load(Snapshot(Quadtree.from_array([list(range(rule.states))]), rule))
    page.send("record-history", on=False)
    assert page.context.document.universe.cells().tolist() == [[x, 0, 1] for x in alive]


@pytest.mark.parametrize("name", ["/2/3", "B03/S23", "W30", "WireWorld", "R2,C2,S2,B3"])
def test_a_rule_with_no_history_form_says_so(page, name):
    page.load(Snapshot(SOUP, parse_rule(name)))
    page.send("record-history", on=True)
    assert "no History form" in page.said("error")[0]
    assert page.context.document.rule == parse_rule(name)


@pytest.mark.parametrize("name", ["B36/S23History", "B2/S34HSuper", "LifeInvestigator"])
def test_every_state_has_a_name_and_a_colour_of_its_own(page, name):
    page.load(Snapshot(SOUP, parse_rule(name)))
    for background in ([250, 250, 250], [14, 16, 22]):
        page.send("theme", colours=page.colours | {"background": background})
        page.run(0.1)
        colours, names, _ = zip(*page.status["palette"], strict=True)
        assert len(set(colours)) == len(list(filter(None, names))) == parse_rule(name).states - 1


@pytest.mark.parametrize(
    ("typed", "name", "said"),
    [
        ("/2/3", "Brian's Brain", "Brian's Brain"),
        ("b36s23:T40", "HighLife", "HighLife:T40,40"),
        ("R5,C2,S33-57,B34-45", "Bugs", "Bugs"),
        ("B35/S237", "", "B35/S237"),
    ],
)
def test_a_rule_goes_by_its_common_name(page, typed, name, said):
    page.send("draft-text", serial=0, text=typed)
    page.send("use-rule", sure=False)
    page.run(0.1)
    assert (page.status["rule_name"], page.status["rule"]) == (name, str(parse_rule(typed)))
    assert page.said("notice") == [f"The rule is now {said}."]
