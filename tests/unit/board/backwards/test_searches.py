"""Run backwards and Search a box, by messages."""

import numpy as np
import pytest

import playlife
from playlife.public.sources import snapshot_of
from playlife.quadtree import Rect


def ending(page, message, seconds=30, **fields):
    page.send(message, seconds=seconds, **fields)
    while page.status["solving"]:
        page.run(0.1)
    return page.said("search-ended")[-1]


def found(page):
    return [each for each in page.received if each["type"] == "found"][-1]


def select(page, *box):
    page.context.document.selection = Rect(*box)


def test_a_selection_s_past_is_placed_only_when_asked_and_is_one_undo(page):
    page.load(snapshot_of(playlife.read("5o$o") | playlife.read("block").at(40, 0)))
    before = page.cells
    select(page, -10, -10, 20, 20)
    assert "Found" in ending(page, "find-past", source="board", generations=2)
    assert page.cells == before
    page.send("take-find", how="place")
    placed = page.cells
    assert placed != before
    page.send("undo")
    assert page.cells == before
    page.send("redo")
    page.go_to("2")
    assert page.cells == before


def test_a_picture_becomes_a_link_that_stops_on_it(page, friend):
    greys = np.array([[0, 0, 0, 0, 90], [0, 200, 255, 255, 255]], np.uint8)
    picture = {"width": 5, "data": np.dstack([greys] * 3 + [np.full_like(greys, 255)]).tobytes()}
    assert page.send("trace", **picture, threshold=128, inverted=True)[0]["path"] == "M0 0h4v1h-4z"
    assert page.send("trace", **picture, threshold=90, inverted=False)[0]["width"] == 4
    page.send("trace", **picture, threshold=91, inverted=False)
    ending(page, "find-past", source="drawing", generations=2)
    assert page.population == 0 and not found(page)["placeable"]
    friend.send("open-link", link="#" + found(page)["fragment"])
    friend.run(1.5)
    assert friend.generation == 0
    friend.run(5)
    assert (friend.generation, friend.status["running"]) == (2, False)
    assert (
        friend.context.document.universe.snapshot().cells
        == snapshot_of(playlife.read("5o$o!").at(-2, -1)).cells
    )


def test_going_before_the_start_offers_a_search_of_the_start(page):
    page.paste("5o$o!")
    start = page.cells
    page.go_to("3")
    assert page.send("go-to", text="-5")[1] == {"type": "before-the-start", "generations": "2"}
    assert [each["type"] for each in page.send("go-to", text="soon")] == ["go-to-refused"]
    ending(page, "find-past", source="start", generations=2)
    page.send("take-find", how="open")
    page.go_to("2")
    assert page.cells == start


def test_next_gives_each_still_life_round_the_drawn_cells(page):
    page.load(snapshot_of("2o$obo!"))
    drawn, populations = page.cells, []
    select(page, 0, 0, 3, 3)
    said = ending(page, "search-box", period=1, dx=0, dy=0)
    while "Result" in said:
        page.send("take-find", how="place")
        assert drawn < page.cells
        populations.append(page.population)
        said = ending(page, "search-on")
    assert sorted(populations) == [5, 6]  # The boat and the ship.
    assert said == "There are no more. Found in all: 2."
    page.paste("3o!")
    page.send("take-find", how="place")
    assert "choose Open" in page.said("error")[0] and page.population == 3


def test_each_way_of_finding_nothing_is_named(page):
    page.send("search-box", seconds=1, period=1, dx=0, dy=0)
    page.send("find-past", seconds=1, source="board", generations=1)
    no_box, no_cells = page.said("search-refused")
    assert "Select a box" in no_box and "no live cells" in no_cells
    select(page, 0, 0, 4, 4)
    assert ending(page, "search-box", period=3, dx=0, dy=0) == "None exists in a box of 4 × 4."
    select(page, 0, 0, 9, 9)
    assert "in time" in ending(page, "search-box", seconds=0, period=19, dx=0, dy=0)
    page.send("search-on", seconds=60)
    page.run(0.05)
    page.send("stop-search")
    assert "cancelled" in page.said("search-ended")[-1] and not page.status["solving"]


def test_place_keeps_cells_drawn_since_and_next_starts_again_with_them(page):
    select(page, 0, 0, 4, 4)
    ending(page, "search-box", period=1, dx=0, dy=0)
    page.drag(page.at(9.5, 9.5))
    page.send("step")
    assert not page.status["search-stale"]  # The box is as it was.
    page.context.document.paint([(3, 2)], 1)
    page.send("take-find", how="place")
    assert page.status["search-stale"] and "choose Open" in page.said("error")[0]
    assert page.cells == {(3, 2)}
    assert "Result 1." in ending(page, "search-on")
    page.send("take-find", how="place")
    assert {(3, 2)} < page.cells and not page.status["search-stale"]


def test_a_result_is_not_placed_once_another_box_is_selected(page):
    select(page, 0, 0, 4, 4)
    ending(page, "search-box", period=1, dx=0, dy=0)
    select(page, 10, 0, 4, 4)
    page.send("take-find", how="place")
    assert page.status["search-stale"] and page.population == 0
    ending(page, "search-on")
    page.send("take-find", how="place")
    assert min(x for x, _ in page.cells) >= 10


def test_the_start_s_past_outlasts_a_run_but_not_another_start(page):
    page.paste("5o$o!")
    ending(page, "find-past", source="start", generations=1)
    page.send("step")
    assert not page.status["search-stale"]
    page.paste("3o!")
    assert page.status["search-stale"]


@pytest.mark.parametrize("how", ["open", "place"])
@pytest.mark.parametrize("generation", [0, 3])
def test_a_past_stops_at_the_drawing(page, how, generation):
    page.paste("5o$o!")
    page.go_to(str(generation))
    drawing = page.context.document.universe.snapshot().cells
    select(page, -20, -20, 40, 40)
    ending(page, "find-past", source="board", generations=2)
    page.send("take-find", how=how)
    page.context.playback.play()
    page.run(8)
    assert not page.status["running"]
    assert page.context.document.universe.snapshot().cells == drawing


@pytest.mark.parametrize("script", ['LABEL 0 0 8 "Kept"', "STOP 1", "LOOP 2", "POI STOP 9"])
def test_a_past_placed_on_a_board_with_a_script_stops_at_the_drawing(page, script):
    page.paste(f"x = 5, y = 2\n5o$o!\n#C Words\n#C [[ {script} ]]")
    drawing, document = page.cells, page.context.document
    before = document.comments
    select(page, -20, -20, 40, 40)
    ending(page, "find-past", source="board", generations=2)
    page.send("take-find", how="place")
    assert document.comments[0] == "Words" and ("Kept" in script) == ("Kept" in document.comments[-1])
    page.send("play")
    page.run(0.5)
    assert not page.status["running"] and (page.generation, page.cells) == (2, drawing)
    page.send("undo")
    page.send("undo")
    assert document.comments == before


def test_a_search_waits_for_the_solver_and_says_if_it_does_not_come(page, monkeypatch):
    page.paste("5o$o!")
    state = "pending"
    monkeypatch.setitem(vars(page.context), "prefetch", lambda _module: state)
    page.send("find-past", seconds=60, source="board", generations=1)
    page.run(1 / 60)
    assert page.status["solving"] and not page.status["gone-back"]
    state = "failed"
    page.run(1 / 60)
    assert not page.status["solving"] and "could not be downloaded" in page.said("search-refused")[-1]


def test_cancel_keeps_the_generations_already_found(page):
    page.paste("5o$o!")
    drawing = page.cells
    page.send("find-past", seconds=60, source="board", generations=10)
    while not page.status["gone-back"]:
        page.run(1 / 60)
    page.send("stop-search")
    assert "cancelled. The furthest found is shown" in page.said("search-ended")[-1]
    page.send("take-find", how="open")
    page.go_to(str(page.status["gone-back"]))
    assert page.cells == drawing
