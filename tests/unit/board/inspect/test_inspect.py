import numpy as np
import pytest

from playlife.quadtree import Quadtree, Rect
from playlife.render.regions import on_canvas
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

BLOCK = [(0, 0), (1, 0), (0, 1), (1, 1)]
GLIDER = [(11, 0), (12, 1), (10, 2), (11, 2), (12, 2)]


def load(page, cells, at=(0, 0), rule="B3/S23"):
    page.load(Snapshot(Quadtree.from_cells(cells).moved(*at), parse_rule(rule)))
    page.send("fit")


def rest(page):
    while page.board.wait(page.now) == 0:
        page.run(1 / 60)


def answer(page, kind):
    rest(page)
    return [message for message in page.received if message["type"] == kind][-1]


def inspect(page, task):
    page.send("inspect", task=task)
    return answer(page, "counted" if task == "census" else "identified")


def middle_of(page, x, y):
    box = on_canvas(Rect(x, y, 1, 1), page.context.viewport.window)
    return box.x + box.width / 2, box.y + box.height / 2


def name_at(page, x, y):
    x, y = middle_of(page, x, y)
    page.send("name-at", x=x, y=y, by="mouse")
    return answer(page, "object-named")["thing"]["name"]


def test_an_oblique_spaceship(page):
    page.send("open-lexicon", slug="sir-robin")
    found = inspect(page, "identify")
    assert (found["speed"], found["oblique"]) == ("(2,1)c/6", True)


def test_a_pasted_link_may_name_a_rule_file_of_this_visit(page):
    table = "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    page.context.document.rule_files.add([table])
    page.send("paste", text="#rle=AB!&rule=Fading")
    assert (page.status["rule"], page.population) == ("Fading", 2)


def test_a_selection_is_identified_and_the_finding_goes_stale(page):
    load(page, BLOCK + GLIDER)
    page.send("tool", tool="select")
    page.drag(middle_of(page, 8, -1), middle_of(page, 14, 4))
    found = inspect(page, "identify")
    facts = [found[key] for key in ("name", "apgcode", "speed", "heading", "selection")]
    assert facts == ["glider", "xq4_153", "c/4", [1, 1], True]
    assert (page.generation, page.cells, page.status["finding_stale"]) == (0, {*BLOCK, *GLIDER}, False)
    page.send("step")
    assert page.status["finding_stale"]


def test_cancel_gives_no_finding(page):
    page.send("open-lexicon", slug="acorn")
    page.send("inspect", task="identify")
    assert page.status["inspecting"] == "identify"
    page.send("stop-inspecting")
    rest(page)
    assert page.status["inspecting"] == ""
    assert all(message["type"] != "finding" for message in page.received)


def test_a_refused_census_ends(page):
    load(page, BLOCK, rule="B2/S/C3")
    page.send("inspect", task="census")
    rest(page)
    assert "census" in page.said("error")[0]
    assert page.status["inspecting"] == ""


@pytest.mark.parametrize("far", [0, 10**30])
@pytest.mark.parametrize("blocks", [1, 30])
@pytest.mark.parametrize("zoom", [1, 2**-12])
def test_a_kind_is_highlighted_until_the_board_changes(page, far, blocks, zoom):
    field = [(x - 6 * i, y + 6 * j) for i in range(blocks) for j in range(blocks) for x, y in BLOCK]
    load(page, field + GLIDER, (far, -far))
    page.send("zoom", factor=zoom)
    counts = {kind["name"]: kind["count"] for kind in inspect(page, "census")["kinds"]}
    assert counts == {"block": str(blocks**2), "glider": "1"}
    plain = page.pixels
    page.send("highlight", index=0)
    rest(page)
    changed = np.argwhere((page.pixels != plain).any(axis=2))
    x, _ = middle_of(page, far + 1, -far)
    assert len(changed) > 50
    assert x < changed[:, 1].max() < x + 16
    page.send("step")
    assert page.status["highlighted"] == -1


def test_pointing_names_objects_near_and_far(page):
    load(page, BLOCK + GLIDER)
    assert [name_at(page, *cell) for cell in ((0, 0), (11, 1), (6, 6))] == ["block", "glider", ""]
    load(page, BLOCK + [(x + 10**9, y) for x, y in GLIDER])
    assert [name_at(page, x, 0) for x in (0, 10**9)] == ["block", "glider"]


def test_the_cursor_asks_for_a_name(page):
    load(page, GLIDER)
    page.send("name-at-cursor")
    assert answer(page, "object-named")["thing"]["name"] == "glider"


@pytest.mark.parametrize("kind", ["touch", "pen"])
def test_a_long_press_names_and_leaves_no_cell(page, kind):
    load(page, BLOCK)
    x, y = middle_of(page, 2, 0)
    for phase, slip in (("down", 0), ("hold", 0), ("move", 12), ("up", 12)):
        page.pointer(phase, x + slip, y, kind=kind)
    assert answer(page, "object-named")["thing"]["name"] == "block"
    assert page.cells == set(BLOCK)


def test_a_slow_stroke_is_no_long_press(page):
    for phase, x in (("down", 0), ("move", 2), ("hold", 0), ("up", 2)):
        page.pointer(phase, *page.at(x, 0), kind="touch")
    assert page.cells == {(0, 0), (1, 0), (2, 0)}


@pytest.mark.parametrize("dx", [-1, 1])
@pytest.mark.parametrize("dy", [-1, 1])
def test_the_cursor_stays_on_screen_among_hexagons(page, dx, dy):
    load(page, [(0, 0)], rule="B2/S34H")
    page.send("cursor")
    for move in ({"dx": 0, "dy": 17 * dy}, *[{"dx": 10 * dx, "dy": 0}] * 6):
        page.send("nudge", **move)
    x, y = middle_of(page, 60 * dx, 17 * dy)
    assert 0 <= x < 800
    assert 0 <= y < 600


def test_pointing_at_the_moving_part_of_a_gun_names_the_gun(page):
    page.send("open-lexicon", slug="gosper-glider-gun")
    box = page.context.document.universe.bounds
    assert name_at(page, box.x + 10, box.y + 5) == "Gosper glider gun"


@pytest.mark.parametrize("grid", ["T200,200", "K200*,200", "T10,10"])
def test_pointing_names_a_block_across_a_join(page, grid):
    edges = parse_rule("B3/S23:" + grid).grid
    cells = [edges.seen_at(x + edges.left - 1, y + edges.top - 1) for x, y in BLOCK]
    load(page, cells, rule="B3/S23:" + grid)
    assert [name_at(page, *cell) for cell in cells] == ["block"] * 4


def test_pointing_ignores_trails(page):
    load(page, [*((x, y, 1) for x, y in BLOCK), (2, 0, 2), (9, 9, 2)], rule="LifeHistory")
    assert [name_at(page, *cell) for cell in ((0, 0), (9, 9))] == ["block", ""]


def test_the_timeline_tells_when_the_board_settled(page):
    page.send("open-lexicon", slug="r-pentomino")
    page.go_to("10000")
    assert inspect(page, "identify")["generation"] == "1,103"
    page.context.document.edit(cells=page.context.document.universe.snapshot().cells.moved(1, 0))
    assert inspect(page, "identify")["generation"] == ""


def test_the_graph_gains_the_period_that_was_identified(page):
    page.send("open-lexicon", slug="pulsar")
    page.send("watch-graph", on=True)
    assert ["population", "48", "72"] in inspect(page, "identify")["figures"]
    graph = answer(page, "graph")
    assert (graph["lowest"][1], graph["highest"][1], graph["skipped"]) == ("48", "72", False)


@pytest.mark.parametrize("far", [0, 10**30])
def test_the_map_of_periods_stays_until_an_edit(page, far):
    def colour_at(x, y):
        rest(page)
        x, y = middle_of(page, far + x, y)
        return "#" + bytes(page.pixels[int(y), int(x), :3]).hex()

    load(page, [(0, 0), (1, 0), (2, 0)], (far, 0))
    found = inspect(page, "identify")
    rotor, stator = (each["colour"] for each in found["cell_periods"])
    assert found["chart"] == ".A.\nA#A\n.A."
    plain = colour_at(0, 0)
    page.send("show-periods", on=True)
    assert [colour_at(0, 0), colour_at(1, 0)] == [rotor, stator]
    assert colour_at(1, 1) not in (rotor, colour_at(0, 1))
    page.send("colouring", grid=True, ages=False, ever=False)
    page.send("step")
    assert (colour_at(1, 1), page.status["period_map"]) == (rotor, "shown")
    page.context.document.paint([(far, 1)], 1)
    assert (colour_at(1, 1), page.status["period_map"]) == (plain, "")


def test_a_finding_is_stale_while_the_selection_differs(page):
    load(page, BLOCK + GLIDER)
    inspect(page, "identify")
    page.send("tool", tool="select")
    page.drag(middle_of(page, 8, -1), middle_of(page, 14, 4))
    assert page.status["finding_stale"]
    inspect(page, "identify")
    assert not page.status["finding_stale"]
    page.drag(middle_of(page, -1, -1), middle_of(page, 3, 3))
    assert page.status["finding_stale"]


def test_a_second_highlighted_kind_is_framed(page):
    load(page, BLOCK + [(x + 5000, y) for x, y in BLOCK] + GLIDER)
    inspect(page, "census")
    page.send("highlight", index=0)
    assert page.context.viewport.cells_in_view.width > 5000
    page.send("highlight", index=1)
    view = page.context.viewport.cells_in_view
    assert view.width < 100 and all(view.holds(*cell) for cell in GLIDER)
