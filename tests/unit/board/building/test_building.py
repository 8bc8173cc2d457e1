import math

import pytest

import playlife
from playlife.app.board.building.paths import Paths
from playlife.app.board.building.preview import Preview
from playlife.catalogue.lexicon import collisions
from playlife.public.sources import snapshot_of

GLIDER = "bo$2bo$3o!"


def cells_of(universe):
    return {(int(x), int(y)) for x, y, _ in universe.cells()}


def position(page, x=None, y=None, phase=None, ahead=100):
    now = (*page.status["held_at"], page.status["phase"])
    x, y, phase = (str(old if new is None else new) for new, old in zip((x, y, phase), now, strict=True))
    page.send("position", x=x, y=y, phase=phase, ahead=str(ahead))


def floated(page, text, x=0, y=0):
    page.send("paste", text=text, floating=True)
    position(page, x, y)


def layer(page, kind):
    page.run(3)
    return next(each for each in page.context.screen.layers if isinstance(each, kind))


@pytest.mark.parametrize(
    ("x", "blocked", "generation", "population"),
    [(45, False, 300, 94), (45, False, 3000, 94), (44, False, 300, 187), (45, True, 3000, 579)],
)
def test_a_not_gate_is_built_without_counting(page, x, blocked, generation, population):
    page.send("stamp", slug="gosper-glider-gun")
    position(page, 0, 0)
    page.send("stamp", slug="gosper-glider-gun")
    page.send("flip", axis="x")
    position(page, x, 1)
    assert page.status["held_at"] == (str(x), "1")
    if blocked:
        floated(page, "2o$obo$2bo$2b2o!", 24, 10)
    page.go_to(str(generation))
    assert page.population == population


def test_the_cell_under_the_pointer_is_told_and_follows_the_view(page):
    x, y = page.at(-3, 5)
    page.send("hover", x=x, y=y)
    assert page.status["pointed"] == ("-3", "5")
    page.send("pan", dx=32, dy=0)
    assert page.status["pointed"] == ("-5", "5")
    page.send("unhover")
    assert page.status["pointed"] == ()


def test_a_selection_goes_to_a_far_position_as_one_undo_step(page):
    page.paste(GLIDER)
    before = page.cells
    page.send("select-all")
    position(page, "１，０００", -(10**30))
    page.send("confirm")
    assert page.cells == {(x + 1000, y - 10**30) for x, y in before}
    page.send("undo")
    assert page.cells == before


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"x": "1,5"}, "“x” needs a whole number."),
        ({"y": 2**500}, "“y” is too far"),
        ({"x": 9, "ahead": -1}, "“ahead” needs a whole number from 0 to"),
    ],
)
def test_a_bad_field_is_named_and_nothing_moves(page, typed, reason):
    floated(page, GLIDER, 2, 3)
    position(page, **typed)
    assert page.said("position-refused")[0].startswith(reason)
    assert page.status["held_at"] == ("2", "3")


def test_a_salvo_is_rewound_by_steps_or_at_once(page):
    salvo = "bo$2bo$3o7$10bo$11bo$9b3o!"
    floated(page, salvo)
    for _ in range(3):
        page.send("phase", change=-1)
    position(page, phase=-20)
    assert (page.status["phase"], page.status["held_at"]) == (-20, ("-5", "-5"))
    page.send("confirm")
    assert page.cells == {(x - 5, y - 5) for x, y in cells_of(playlife.load(salvo))}


@pytest.mark.parametrize(
    "text",
    [
        playlife.lexicon.get("pulsar").rle,
        playlife.lexicon.get("copperhead").rle,
        "x = 9, y = 3, rule = B3/S23\n3o4bo$8bo$6b3o!",
        "x = 2, y = 2, rule = /2/3\n2A$2B!",
        "x = 3, y = 3, rule = B3/S23:T40,40\n" + GLIDER,
    ],
)
def test_a_rewind_runs_forward_to_where_it_began(page, text):
    page.paste(text)
    before, generations = page.cells, 7
    page.send("select-all")
    position(page, phase=-generations)
    assert page.cells != before
    page.go_to(str(generations))
    assert page.cells == before


def test_a_history_board_is_rewound_by_its_live_cells_unless_they_are_marked(page):
    page.paste("x = 3, y = 3, rule = LifeHistory\nBA$2.A$3A!")
    page.send("select-all")
    position(page, phase=-20)
    assert page.cells == {(0, 0)} | {(x - 5, y - 5) for x, y in cells_of(playlife.load(GLIDER))}
    page.paste("x = 3, y = 3, rule = LifeHistory\n.C$2.A$3A!")
    page.send("select-all")
    position(page, phase=-4)
    assert page.said("position-refused")[0].startswith("Marked cells")


@pytest.mark.parametrize(
    ("text", "reason"),
    [("b2o$2o$bo!", "do not repeat"), ("2o$2o4$6bo$7bo$5b3o!", "their parts would have met")],
)
def test_a_rewind_is_refused_with_the_reason(page, text, reason):
    floated(page, text)
    position(page, phase=-40)
    assert reason in page.said("position-refused")[0]
    page.send("confirm")
    assert page.cells == cells_of(playlife.load(text))


def test_the_preview_follows_each_nudge_and_comes_after_it(page):
    page.paste("2o$2o!")
    floated(page, GLIDER, -8, -8)
    preview = layer(page, Preview)
    for x in range(-7, -3):
        page.send("nudge", dx=1, dy=0)
        earlier = preview.future
        page.run(1 / 60)
        assert preview.future is earlier
        page.run(1)
        naive = playlife.load("2o$2o!")
        naive.set_array(playlife.load(GLIDER).to_array(), x, -8)
        naive.advance(100)
        assert cells_of(preview.future) == cells_of(naive)
    assert page.population == 4
    position(page, ahead=0)
    assert layer(page, Preview).future is None


def test_the_preview_and_the_paths_leave_with_the_part(page):
    page.run(0.1)
    empty = page.pixels
    floated(page, GLIDER)
    position(page, ahead=40)
    page.run(1)
    x, y = page.at(11, 12)
    assert (page.pixels[y, x] != empty[y, x]).any()
    page.send("dismiss")
    page.run(0.1)
    assert (page.pixels == empty).all()
    assert page.board.wait(page.now) is None


def test_a_huge_board_says_that_it_has_no_preview(page):
    page.load(snapshot_of(playlife.metafy("o!", margin=1)))
    page.send("stamp", slug="glider")
    assert layer(page, Preview).future is None
    assert page.status["too_large"]


@pytest.mark.parametrize("name", ["glider", "lwss", "gosper-glider-gun"])
def test_a_path_leads_to_where_the_ship_goes(page, name):
    page.send("stamp", slug=name)
    (lane,) = layer(page, Paths).lanes
    universe = playlife.load(playlife.lexicon.get(name).rle)
    universe.advance(2000)
    x, y = max(cells_of(universe), key=lambda cell: math.hypot(*cell))
    distance = math.hypot(x - lane.x, y - lane.y)
    assert math.dist((x, y), (lane.x + distance * lane.dx, lane.y + distance * lane.dy)) < 4


def test_a_still_life_has_no_path(page):
    page.send("stamp", slug="block")
    assert layer(page, Paths).lanes == []


def test_a_collision_plays_slowly_enough_to_watch(page):
    page.send("open-collision", slug=min(collisions.by_slug()), name="", play=True)
    page.run(2)
    assert 18 <= page.generation <= 21
