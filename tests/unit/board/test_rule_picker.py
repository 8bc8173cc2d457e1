"""Choosing a rule, the palette, and the tools in other rules and on other grids."""

import pytest

from playlife import messages
from playlife.messages import rules, tools
from playlife.messages.time_travel import STEP_BACK
from playlife.rules import parse_rule
from playlife.rules.gallery import EXHIBITS

CYCLE = """@RULE Cycle
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
1,0,0,0,0,2
@NAMES
1 {young} # a remark
@COLORS
1 255 0 0
"""


def draft(page, kind, /, **fields):
    return next(m for m in page.send(kind, serial=0, **fields) if m["type"] == rules.DRAFT)


def use(page, text, sure=False):
    draft(page, rules.BEGIN_DRAFT)
    draft(page, rules.DRAFT_TEXT, text=text)
    return page.send(rules.USE_RULE, sure=sure)[0]


def states(page):
    return {(x, y): state for x, y, state in page.parts.document.universe.cells().tolist()}


@pytest.mark.parametrize(
    ("typed", "ticked"),
    [
        ("highlife:T20", "B2/S34:T20,20"),
        ("B1/S1H", "B2/S34H"),
        ("Star Wars", "34/2/4"),
        ("WireWorld", "B2/S34"),
        ("nonsense", "B2/S34"),
    ],
)
def test_ticks_change_only_the_counts(page, typed, ticked):
    draft(page, rules.DRAFT_TEXT, text=typed)
    answer = draft(page, rules.DRAFT_COUNTS, birth="2", survival="34")
    assert answer["canonical"] == ticked
    assert (answer["counts"]["birth"], answer["counts"]["survival"]) == ("2", "34")


@pytest.mark.parametrize(
    "suffix", ["", ":P30,20", ":T0,9", ":T30+5,20", ":T30,20-2", ":K30*,20", ":K30,20*+1", ":C8,6", ":S12"]
)
def test_the_grids_fields_and_its_suffix_agree(page, suffix):
    fields = draft(page, rules.DRAFT_TEXT, text="Life" + suffix)["grid"]
    draft(page, rules.DRAFT_TEXT, text="Seeds:T5")
    assert draft(page, rules.DRAFT_GRID, **fields)["canonical"] == "B2/S" + suffix


def test_an_unknown_rule_is_named_and_changes_nothing(page):
    assert use(page, "Frobnicate")["type"] == rules.RULE_REFUSED
    assert "“Frobnicate”" in page.said(rules.RULE_REFUSED)[-1]
    assert page.status["rule"] == "B3/S23" and not page.status["can_undo"]


def test_a_change_is_one_undo_step_and_the_past_keeps_its_rule(page):
    page.paste("3o!")
    page.send(messages.STEP)
    use(page, "Seeds")
    assert (page.status["rule"], page.generation, page.population) == ("B2/S", 1, 3)
    page.send(messages.UNDO)
    assert (page.status["rule"], page.generation) == ("B3/S23", 1)
    use(page, "Seeds")
    page.send(messages.STEP)
    assert page.population == 4
    page.send(STEP_BACK)
    page.send(STEP_BACK)
    assert (page.status["rule"], page.generation, page.population) == ("B3/S23", 0, 3)


def test_a_loss_is_counted_and_needs_a_yes_to_that_very_loss(page):
    page.paste("#CXRLE Pos=0,0\nx = 9, y = 1, rule = WireWorld\nABC3.3A!")
    before = states(page)
    asked = use(page, "Life:T10,10", sure=True)
    assert (asked["type"], asked["outside"], asked["stateless"]) == (rules.LOSS, "3", "2")
    assert states(page) == before
    page.send(rules.USE_RULE, sure=True)
    assert states(page) == {(0, 0): 1} and page.status["rule"] == "B3/S23:T10,10"
    page.send(messages.STEP)
    assert page.population == 0
    page.send(messages.UNDO)
    page.send(messages.UNDO)
    assert states(page) == before and page.status["rule"] == "WireWorld"


def test_a_rule_file_is_offered_and_names_its_states(page):
    page.parts.document.edit(rule=parse_rule("Cycle", [CYCLE]))
    use(page, "Life")
    assert page.send(rules.BEGIN_DRAFT, serial=0)[0]["files"] == ["Cycle"]
    use(page, "cycle")
    assert page.status["palette"][0] == ("#ff0000", "{young}", False) and page.status["palette"][1][1] == ""


@pytest.mark.parametrize("name", EXHIBITS)
def test_show_me_is_in_view_and_undo_brings_the_board_back(page, name):
    page.paste("3o!")
    page.send(rules.SHOW_RULE, name=name)
    assert page.status["name"] == name
    assert page.parts.viewport.cells_in_view.overlap(page.parts.document.universe.bounds)
    page.send(messages.UNDO)
    assert (page.status["rule"], page.population) == ("B3/S23", 3)


def test_the_pen_never_outlives_its_state(page):
    use(page, "/2/256")
    page.send(tools.PEN, state=255)
    assert (len(page.status["palette"]), page.status["pen"]) == (255, 255)
    page.send(messages.UNDO)
    page.send(tools.PEN, state=7)
    assert (page.status["palette"], page.status["pen"]) == ((), 1)


@pytest.mark.parametrize("grid", ["", ":P20,20", ":T20+3,20", ":K20*,20", ":C20,20", ":S20"])
@pytest.mark.parametrize("rule", ["WireWorld", "/2/256", "Cycle", "R2,C3,M0,S2..3,B3..3,NM"])
def test_every_tool_draws_the_pens_state(page, rule, grid):
    page.parts.document.rule_files.append(CYCLE)
    if use(page, rule + grid)["type"] == rules.RULE_REFUSED:
        assert "Larger than Life runs only" in page.said(rules.RULE_REFUSED)[-1]
        return
    pen = len(page.status["palette"])
    page.send(tools.PEN, state=pen)
    page.send(tools.CURSOR)

    def span(tool, dx, dy):
        page.send(messages.TOOL, tool=tool)
        page.send(tools.CONFIRM)
        page.send(tools.NUDGE, dx=dx, dy=dy)
        if tool not in ("draw", "erase"):
            page.send(tools.CONFIRM)

    span("draw", 1, 0)
    span("line", 2, 0)
    span("rectangle", 2, 2)
    assert list(states(page).values()) == [pen] * 11
    span("erase", 0, 0)
    drawn = states(page)
    assert len(drawn) == 10

    page.send(tools.SELECT_ALL)
    text = page.send(tools.COPY, cut=True)[0]["text"]
    assert not states(page)
    page.send(tools.PASTE, text=text)
    page.send(tools.TURN, quarters=1)
    page.send(tools.CONFIRM)
    assert list(states(page).values()) == [pen] * 10

    page.send(tools.SELECT_ALL)
    page.send(tools.FILL, percent=100, seed="", symmetry="none")
    assert list(states(page).values()) == [pen] * 18

    page.send(messages.RANDOM)
    assert set(states(page).values()) == {"WireWorld": {1, 2, 3}, "Cycle": {1, 2}}.get(rule, {1})
    assert page.status["rule"] == str(parse_rule(rule + grid, [CYCLE]))
    assert not page.said(messages.ERROR)


def test_advancing_a_selection_follows_an_alternating_background(new_page):
    held, whole = new_page(), new_page()
    for page in (held, whole):
        page.paste("x = 4, y = 3, rule = B017/S01\n2obo$b3o$o!")
        page.send(messages.STEP)
    held.send(tools.SELECT_ALL)
    for _ in range(3):
        held.send(tools.PHASE, change=1)
        whole.send(messages.STEP)
        assert states(held) == states(whole)


def test_a_life_pattern_floats_over_life_history(page):
    use(page, "LifeHistory")
    page.send(tools.PASTE, text="bo$2bo$3o!", floating=True)
    assert (page.status["holding"], page.status["rule"]) == ("ghost", "LifeHistory")
