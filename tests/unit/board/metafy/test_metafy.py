"""Life in Life on the board: the command, the zoom and its speed, Undo and the link."""

import math
from itertools import pairwise

import pytest
from numpy.lib.stride_tricks import sliding_window_view

import playlife
from playlife.formats.records.boards import Record, RecordWriter

BLINKER = "3o!"
FASTEST, SLOWEST = "61440", "15"


@pytest.fixture
def meta(page):
    """A blinker in metapixels, paused."""
    page.paste(BLINKER)
    page.send("metafy", name="Big blinker")
    page.send("pause")
    return page


def has_glider(cells):
    squares = sliding_window_view(cells, (5, 5)).reshape(-1, 5, 5)
    alone = [square for square in squares if square.sum() == square[1:4, 1:4].sum() == 5]
    return any(playlife.identify(playlife.load(square), 8).name == "glider" for square in alone)


def size_of_cell(page):
    viewport = page.context.viewport
    return viewport.on_canvas(1, 0)[0] - viewport.on_canvas(0, 0)[0]


def test_it_plays_and_one_undo_returns_to_the_drawing(page):
    page.paste(BLINKER)
    view = page.view
    page.send("metafy", name="Big blinker")
    page.run(0.2)
    assert page.status["running"] and page.status["metafied"] and page.generation > 1
    assert (page.status["name"], page.status["rate"]) == ("Big blinker", FASTEST)
    page.send("undo")
    assert (page.generation, page.population, page.view) == (0, 3, view)
    assert (page.status["metafied"], page.status["rate"]) == (False, "")
    page.send("redo")
    assert (page.status["metafied"], page.status["rate"]) == (True, FASTEST)


def test_a_large_drawing_is_shown_large_enough_to_read(page):
    page.paste("2o300b2o$2o300b2o!")
    page.send("metafy", name="")
    assert size_of_cell(page) * 2048 == 4


def test_a_refusal_leaves_the_board_alone(page):
    page.paste("#rle=3o!&rule=B2/S/C3")
    page.send("metafy", name="")
    assert "two states" in page.said("error")[0]
    assert (page.population, page.status["running"]) == (3, False)


def test_the_zoom_is_smooth_and_the_speed_follows_it(meta):
    whole = meta.context.viewport.cells_in_view
    meta.send("dive", to="gliders")
    sizes, rates = [], []
    for _ in range(100):
        meta.run(0.1, hertz=10)
        sizes.append(size_of_cell(meta))
        rates.append(int(meta.status["rate"]))
    assert all(-1e-6 <= math.log2(after / before) < 0.2 for before, after in pairwise(sizes))
    assert rates == sorted(rates, reverse=True) and len(set(rates)) == 13
    assert sizes[-1] >= 4 and meta.board.wait(meta.now) is None
    seen = playlife.load(meta.context.document.start).to_array(meta.context.viewport.cells_in_view)
    assert has_glider(seen)
    meta.send("dive", to="drawing")
    meta.run(10, hertz=10)
    assert (meta.context.viewport.cells_in_view, meta.status["rate"]) == (whole, FASTEST)


def test_a_pan_ends_the_zoom(meta):
    meta.send("dive", to="gliders")
    meta.run(2, hertz=10)
    meta.send("pan", dx=5, dy=0)
    view = meta.context.viewport.cells_in_view
    meta.run(2, hertz=10)
    assert meta.context.viewport.cells_in_view == view


def test_the_speed_follows_the_users_zoom_until_they_choose_one(meta):
    meta.send("zoom", factor=256)
    assert meta.status["rate"] == SLOWEST
    meta.send("speed", index=2)
    meta.send("zoom", factor=1 / 256)
    meta.run(0.1)
    assert (meta.status["rate"], meta.status["speed"]) == ("", 2)


def test_reduced_motion_neither_plays_nor_glides(page):
    page.context.preferences.reduced_motion = True
    page.paste(BLINKER)
    page.send("metafy", name="")
    page.send("dive", to="gliders")
    assert (page.status["running"], page.generation, page.status["rate"]) == (False, 0, SLOWEST)


def test_its_link_holds_the_drawing_until_it_is_edited(meta, friend):
    link = meta.share()
    assert link.startswith("meta1=") and len(link) < 250
    friend.paste(link)
    assert friend.context.document.start == meta.context.document.start
    assert friend.status["metafied"] and not friend.status["running"]
    meta.context.document.paint([(1000, 1000)], 1)
    assert meta.share().startswith("life1=")


def test_a_stored_board_is_still_life_in_life(meta, friend):
    document = meta.context.document
    data, _ = RecordWriter().write(Record(document.universe.snapshot(), document.start, replays=True))
    friend.send("open-record", name="", digest="", saved_as="", data=data)
    assert friend.status["metafied"] and friend.share().startswith("meta1=")


def test_the_famous_array_is_left_to_its_tour(page):
    page.paste("#machine=life-in-life")
    assert not page.status["metafied"]


def test_a_drawings_script_is_left_behind(page):
    page.paste("#C [[ AUTOSTART GPS 5 Z 16 T 50 X 9 ]]\nx = 3, y = 1\n3o!")
    page.run(0.5)
    page.send("metafy", name="")
    page.run(0.2)
    assert page.status["rate"] == FASTEST and page.generation > 50
    page.send("pause")
    before = size_of_cell(page)
    page.resize(400, 300)
    page.run(0.1)
    assert size_of_cell(page) == before / 2
    page.send("undo")
    assert (page.population, page.status["rate"]) == (3, "5")
