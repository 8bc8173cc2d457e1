"""Choosing a rule, the palette, and the tools in other rules and on other grids."""

import re

import pytest

from playlife.rules import parse_rule
from playlife.rules.gallery import EXAMPLES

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
    return next(m for m in page.send(kind, serial=0, **fields) if m["type"] == "draft")


def use(page, text, sure=False):
    draft(page, "begin-draft")
    draft(page, "draft-text", text=text)
    return page.send("use-rule", sure=sure)[0]


def states(page):
    return {(x, y): state for x, y, state in page.context.document.universe.cells().tolist()}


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
    draft(page, "draft-text", text=typed)
    answer = draft(page, "draft-counts", birth="2", survival="34")
    assert answer["canonical"] == ticked
    assert (answer["counts"]["birth"], answer["counts"]["survival"]) == ("2", "34")


@pytest.mark.parametrize(
    "suffix", ["", ":P30,20", ":T0,9", ":T30+5,20", ":T30,20-2", ":K30*,20", ":K30,20*+1", ":C8,6", ":S12"]
)
def test_the_grids_fields_and_its_suffix_agree(page, suffix):
    fields = draft(page, "draft-text", text="Life" + suffix)["grid"]
    draft(page, "draft-text", text="Seeds:T5")
    assert draft(page, "draft-grid", grid=fields)["canonical"] == "B2/S" + suffix


def test_an_unknown_rule_is_named_and_changes_nothing(page):
    assert use(page, "Frobnicate")["type"] == "rule-refused"
    assert "“Frobnicate”" in page.said("rule-refused")[-1]
    assert page.status["rule"] == "B3/S23" and not page.status["can_undo"]


def test_a_change_is_one_undo_step_and_the_past_keeps_its_rule(page):
    page.paste("3o!")
    page.send("step")
    use(page, "Seeds")
    assert (page.status["rule"], page.generation, page.population) == ("B2/S", 1, 3)
    page.send("undo")
    assert (page.status["rule"], page.generation) == ("B3/S23", 1)
    use(page, "Seeds")
    page.send("step")
    assert page.population == 4
    page.send("step-back")
    page.send("step-back")
    assert (page.status["rule"], page.generation, page.population) == ("B3/S23", 0, 3)


def test_a_loss_is_counted_and_needs_a_yes_to_that_very_loss(page):
    page.paste("#CXRLE Pos=0,0\nx = 9, y = 1, rule = WireWorld\nABC3.3A!")
    before = states(page)
    asked = use(page, "Life:T5,5", sure=True)
    assert (asked["type"], asked["outside"], asked["stateless"]) == ("loss", "4", "1")
    assert states(page) == before
    page.send("use-rule", sure=True)
    assert states(page) == {(2, 0): 1} and page.status["rule"] == "B3/S23:T5,5"
    page.send("step")
    assert page.population == 0
    page.send("undo")
    page.send("undo")
    assert states(page) == before and page.status["rule"] == "WireWorld"


@pytest.mark.parametrize(
    ("grid", "corner"), [(":T50,50", (-18, -4)), (":P36,9", (-18, -4)), (":T0,20", (100, -4))]
)
def test_a_new_grid_is_centred_on_the_pattern(page, grid, corner):
    page.paste("#CXRLE Pos=100,200\nx = 36, y = 9, rule = B3/S23\no8$35bo!")
    assert use(page, "Life" + grid)["type"] != "loss"
    assert (min(states(page)), page.population) == (corner, 2)
    page.send("undo")
    assert min(states(page)) == (100, 200)


@pytest.mark.parametrize("x", [100, 101])
def test_centring_keeps_triangles_the_same_way_up(page, x):
    page.paste(f"#CXRLE Pos={x},200\nx = 1, y = 1, rule = R1,C0,S2,B3,NL\no!")
    before = page.context.document.rule.points_up(x, 200)
    use(page, "R1,C0,S2,B3,NL:T20,20")
    (cell,) = states(page)
    assert cell in ((0, 0), (-1, 0)) and page.context.document.rule.points_up(*cell) == before


def test_a_rule_file_is_offered_and_names_its_states(page):
    page.context.document.edit(rule=parse_rule("Cycle", [CYCLE]))
    use(page, "Life")
    assert page.send("begin-draft", serial=0)[0]["files"] == ["Cycle"]
    use(page, "cycle")
    assert page.status["palette"][0] == ("#ff0000", "{young}", False) and page.status["palette"][1][1] == ""


@pytest.mark.parametrize("name", EXAMPLES)
def test_show_me_is_in_view_and_undo_brings_the_board_back(page, name):
    page.paste("3o!")
    page.send("show-rule", name=name)
    assert page.status["name"] == name
    assert page.context.viewport.cells_in_view.overlap(page.context.document.universe.bounds)
    page.send("undo")
    assert (page.status["rule"], page.population) == ("B3/S23", 3)


def test_the_pen_never_outlives_its_state(page):
    use(page, "/2/256")
    page.send("pen", state=255)
    assert (len(page.status["palette"]), page.status["pen"]) == (255, 255)
    page.send("undo")
    page.send("pen", state=7)
    assert (page.status["palette"], page.status["pen"]) == ((), 1)


@pytest.mark.parametrize("grid", ["", ":P20,20", ":T20+3,20", ":K20*,20", ":C20,20", ":S20"])
@pytest.mark.parametrize("rule", ["WireWorld", "/2/256", "Cycle", "R2,C3,M0,S2..3,B3..3,NM"])
def test_every_tool_draws_the_pens_state(page, rule, grid):
    page.context.document.rule_files.add([CYCLE])
    if use(page, rule + grid)["type"] == "rule-refused":
        assert "Larger than Life runs only" in page.said("rule-refused")[-1]
        return
    pen = len(page.status["palette"])
    page.send("pen", state=pen)
    page.send("cursor")

    def span(tool, dx, dy):
        page.send("tool", tool=tool)
        page.send("confirm")
        page.send("nudge", dx=dx, dy=dy)
        if tool not in ("draw", "erase"):
            page.send("confirm")

    span("draw", 1, 0)
    span("line", 2, 0)
    span("rectangle", 2, 2)
    assert list(states(page).values()) == [pen] * 11
    span("erase", 0, 0)
    drawn = states(page)
    assert len(drawn) == 10

    page.send("select-all")
    text = page.send("copy", cut=True)[0]["text"]
    assert not states(page)
    page.send("paste", text=text)
    page.send("turn", quarters=1)
    page.send("confirm")
    assert list(states(page).values()) == [pen] * 10

    page.send("select-all")
    page.send("fill", percent=100, seed="", symmetry="none")
    assert list(states(page).values()) == [pen] * 18

    page.send("random")
    assert set(states(page).values()) == {"WireWorld": {1, 2, 3}, "Cycle": {1, 2}}.get(rule, {1})
    assert page.status["rule"] == str(parse_rule(rule + grid, [CYCLE]))
    assert not page.said("error")


def test_advancing_a_selection_follows_an_alternating_background(new_page):
    held, whole = new_page(), new_page()
    for page in (held, whole):
        page.paste("x = 4, y = 3, rule = B017/S01\n2obo$b3o$o!")
        page.send("step")
    held.send("select-all")
    for _ in range(3):
        held.send("phase", change=1)
        whole.send("step")
        assert states(held) == states(whole)


def test_a_life_pattern_floats_over_life_history(page):
    use(page, "LifeHistory")
    page.send("paste", text="bo$2bo$3o!", floating=True)
    assert (page.status["holding"], page.status["rule"]) == ("ghost", "LifeHistory")


@pytest.mark.parametrize("way_back", ["reset", "step-back"])
def test_going_back_past_a_change_of_rule_says_so(page, way_back):
    page.paste("3o!")
    page.send("step")
    use(page, "HighLife")
    page.send(way_back)
    assert page.status["rule"] == "B3/S23"
    assert re.search("rule (is )?Life", page.said("notice")[-1])
