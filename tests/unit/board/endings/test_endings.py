"""What a running board says when it dies out or settles."""

import random

import pytest

from playlife.app.board.endings.finder import find_ending
from playlife.catalogue import lexicon
from playlife.engine import Simulation
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import finish
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

DIEHARD = "x = 8, y = 3\n6bo$2o$bo3b3o!"
R_PENTOMINO = "x = 3, y = 3\nb2o$2o$bo!"
DIED = {"generation": "130", "remains": None}


def play(page, rle, rate):
    page.resize(64, 64)  # A small canvas is quick to draw.
    page.paste(rle)
    page.context.playback.run_at(rate)
    page.send("play")


def until_ending(page, most_seconds=60):
    for _ in range(5 * most_seconds):
        page.run(0.2, hertz=10)
        if page.status["ending"]:
            break
    page.arrive()
    return page.status["ending"]


def after(pattern, generations):
    universe = Simulation(pattern)
    universe.advance(generations)
    return universe.snapshot()


def ending_of(start, generation, earlier=None, look_ahead=256):
    return finish(find_ending(start, earlier and after(start, earlier), after(start, generation), look_ahead))


def test_diehard_stops_where_it_dies_and_does_so_again(page):
    play(page, DIEHARD, 6000)
    for _ in range(2):
        assert (until_ending(page), page.status["running"], page.generation) == (DIED, False, 130)
        page.send("watch-again")
        assert (page.status["ending"], page.status["running"], page.generation) == (None, True, 0)


def test_a_slow_run_stops_at_once_and_play_goes_on_from_there(page):
    play(page, "x = 2, y = 1\n2o!", 10)
    assert until_ending(page) == {"generation": "1", "remains": None}
    assert page.status["timeline"][:2] == ("1", "1")
    page.send("play")
    page.run(0.3, hertz=10)
    assert page.status["running"]


def test_escaping_gliders_are_part_of_what_is_left_until_the_board_changes(page):
    play(page, R_PENTOMINO, 6000)
    ending = until_ending(page)
    assert (ending["generation"], ending["remains"]["population"]) == ("1,103", "116")
    assert ending["remains"]["objects"][:2] == [["block", "8"], ["glider", "6"]]
    assert ending["remains"]["more"] and page.status["running"]
    for generation, said in (("1102", None), ("1103", ending)):
        page.go_to(generation)
        assert page.status["ending"] == said
    page.send("random")
    assert page.status["ending"] is None


@pytest.mark.parametrize("rle", ["2o$2o!", "bo$2bo$3o!", "#lexicon=pulsar", "#rle=3o!&rule=B03/S23"])
def test_nothing_is_said_of_a_pattern_that_was_never_changing(page, rle):
    play(page, rle, 10)
    assert until_ending(page, most_seconds=3) is None


def test_a_cell_drawn_while_running_does_not_stop_the_run_at_once(page):
    page.resize(64, 64)
    page.send("play")
    page.run(0.5, hertz=10)
    page.context.document.paint([(0, 0)], 1)
    drawn_at = page.generation
    page.run(1, hertz=10)
    assert page.status["running"] and not page.population
    assert until_ending(page) == {"generation": str(drawn_at + 1), "remains": None}
    page.send("watch-again")
    while page.context.playback.seek:
        page.board.frame(page.now)
    assert (page.generation, page.population, page.status["running"]) == (drawn_at, 1, True)


@pytest.mark.parametrize(("present", "earlier"), [(5100, 5000), (6000, 5500)])
def test_the_acorn_settles_at_the_same_generation_whenever_it_is_checked(present, earlier):
    generation, remains = ending_of(lexicon.get("acorn").pattern, present, earlier)
    assert (generation, remains["population"]) == (5206, "633")


def test_a_glider_on_its_way_to_a_distant_block_has_not_settled():
    glider, block = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)], [(500, 500), (501, 500), (500, 501), (501, 501)]
    assert ending_of(Snapshot(Quadtree.from_cells([*glider, *block, (-9, 9)])), 10) is None


def test_a_long_period_is_found_by_looking_further():
    shuttle = lexicon.get("twin-bees-shuttle").pattern.cells
    start = Snapshot(shuttle.combined(Quadtree.from_cells([(-50, 0), (-49, 0), (-48, 0), (-47, 0)]), "or"))
    generation, remains = ending_of(start, 100, look_ahead=512)
    assert (generation, remains["period"]) == (2, "46")


@pytest.mark.parametrize("rule", ["B3/S23:T8,8", "B3/S23:P9,9", "B2/S/C3:P7,7", "B2/S34H:P8,8"])
@pytest.mark.parametrize("seed", range(2))
def test_on_a_small_grid_it_ends_where_the_first_repeat_begins(rule, seed):
    places = random.Random(seed).sample(range(36), 14)
    start = Snapshot(Quadtree.from_cells([(at % 6 - 3, at // 6 - 3) for at in places]), parse_rule(rule))
    universe, seen = Simulation(start), {}
    while (cells := universe.snapshot().cells) not in seen:
        seen[cells] = universe.generation
        universe.advance(1)
    generation, remains = ending_of(start, universe.generation)
    assert (generation, int(remains["population"]) if remains else 0) == (seen[cells], cells.population)
