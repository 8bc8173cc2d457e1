import io
import random
import re
from contextlib import nullcontext

import numpy as np
import pytest
from PIL import Image, ImageSequence

from playlife.app.board.appearance import shade_kernels as kernels
from playlife.app.board.console import live_view
from playlife.compiler import bounds_checked
from playlife.engine.ever_alive import EverAliveTracker
from playlife.errors import PatternError
from playlife.render.samples import SampleBuffer

NEWBORN, GROWN, OLD, TRAIL, EVER = [255, 0, 0], [0, 255, 0], [0, 0, 255], [120, 60, 0], [200, 220, 240]
BLINKER = "#CXRLE Pos=-1,0\n3o!"
BLOCK = "#CXRLE Pos=-1,-1\n2o$2o!"


def naive_age(age, sample, elapsed):
    settled = min(kernels.SETTLED + sample, kernels.DENSEST)
    if sample and age >= kernels.NEWBORN:
        return age + elapsed if age + elapsed < kernels.SETTLED else settled
    if sample:
        return kernels.NEWBORN if elapsed and age != kernels.UNSEEN else settled
    if age >= kernels.NEWBORN:
        return max(0, kernels.TRAIL + 1 - elapsed) if elapsed else 0
    return 0 if age == kernels.UNSEEN else max(0, age - elapsed)


def sheet(values):
    made = SampleBuffer()
    made.hold(np.array([values], np.uint8))
    return made


@pytest.mark.parametrize("checks", [nullcontext, bounds_checked])
def test_the_kernels_match_naive_twins(checks):
    rng = random.Random(4)
    for elapsed in (0, 1, 2, 15, 16, 17, 24, 126, 200, 255):
        before = list(range(255)) * 3 + [0] * rng.randrange(16)
        samples = [rng.choice([0, 0, 1, 128, 255]) for _ in before]
        ages, marks = sheet(before), sheet(before[::-1])
        with checks():
            kernels.grow_older(ages.padded, sheet(before).padded, sheet(samples).padded, len(before), elapsed)
            kernels.mark_ever(marks.padded, sheet(samples).padded, len(before))
        pairs = zip(before, samples, strict=True)
        assert ages.values[0].tolist() == [naive_age(*pair, elapsed) for pair in pairs]
        pairs = zip(before[::-1], samples, strict=True)
        assert marks.values[0].tolist() == [min(s, 254) or (255 if mark else 0) for mark, s in pairs]


def colour(page, grid=True, ages=False, ever=False):
    more = {"newborn": NEWBORN, "grown": GROWN, "old": OLD, "trail": TRAIL, "ever": EVER}
    page.send("theme", colours=page.colours | more)
    page.send("colouring", grid=grid, ages=ages, ever=ever)
    settle(page)


def settle(page):
    page.board.frame(page.now)
    while page.board.wait(page.now) == 0:
        page.board.frame(page.now)
    return page.pixels


def showing(page, rle, **choices):
    """Open a pattern, and leave cell (0, 0) where `page.at` has it, give or take half a cell."""
    page.paste(rle)
    colour(page, **choices)


def steps(page, count):
    for _ in range(count):
        page.send("step")
        settle(page)


def seen(page, x, y):
    left, top = page.at(x, y)
    return settle(page)[top + 4, left + 4, :3].tolist()


def test_the_grid_can_be_switched_off(page):
    colour(page)
    assert len(np.unique(page.pixels.reshape(-1, 4), axis=0)) == 3
    colour(page, grid=False)
    assert (page.pixels[..., :3] == page.colours["background"]).all()


def test_a_blinker_has_a_settled_middle_new_tips_and_no_trails_while_paused(page):
    showing(page, BLINKER, ages=True)
    assert seen(page, 0, 0) == seen(page, 1, 0) == page.colours["cell"]
    steps(page, 1)
    assert [seen(page, 0, 0), seen(page, 0, 1)] == [page.colours["cell"], NEWBORN]
    assert seen(page, 1, 0) == seen(page, 1, 1) == page.colours["background"]


def test_a_drawn_cell_has_the_plain_colour(page):
    showing(page, BLINKER, ages=True)
    steps(page, 3)
    page.drag(page.at(5, 5))
    assert seen(page, 5, 5) == page.colours["cell"]


def test_a_trail_fades_away(page):
    # Without the two tubs the board would die out, and pause.
    showing(page, "#CXRLE Pos=-6,-1\nbo9bo$obo3bo3bobo$bo9bo!", ages=True)
    left, top = page.at(0, 0)
    page.send("play")
    blues = {}
    while page.generation <= kernels.TRAIL:
        page.run(1 / 60)
        blues[page.generation] = int(page.pixels[top + 4, left + 4, 2])
    fading = [blue for generation, blue in blues.items() if generation]
    assert fading == sorted(fading)
    assert blues[1] == TRAIL[2] < blues[10] < fading[-1] == page.colours["background"][2]


def test_ages_count_generations_and_not_frames(page):
    showing(page, "#CXRLE Pos=-1,-1\n2o$o!", ages=True)  # It becomes a block.
    steps(page, 9)
    stepped = seen(page, 0, 0)
    assert stepped not in (NEWBORN, page.colours["cell"])
    page.send("reset")
    settle(page)
    steps(page, 1)
    assert seen(page, 0, 0) == NEWBORN
    page.go_to("9")
    assert seen(page, 0, 0) == stepped
    page.go_to("25")
    assert seen(page, 0, 0) == page.colours["cell"]


def exported(page, format, loop=True):
    page.send("export", format=format, whole=True, loop=loop, frames=2, rate=10)
    settle(page)
    return [sent for sent in page.received if sent["type"] == "exported"][-1]["data"]


def cell_colours(pixels, size):
    """The colour in the middle of each cell that is not empty, in reading order."""
    middles = np.asarray(pixels)[size // 2 :: size, size // 2 :: size, :3].reshape(-1, 3)
    return middles[(middles != middles[0]).any(axis=1)].tolist()


def test_a_still_picture_has_the_colours_of_the_paused_board(page):
    showing(page, "b2o$2o$bo!", grid=False, ages=True)
    steps(page, 12)
    on_board = cell_colours(page.pixels, 16)
    assert len(on_board) == page.population and len(np.unique(on_board, axis=0)) > 2
    page.send("play")  # Its trails must stay out of the picture.
    assert cell_colours(Image.open(io.BytesIO(exported(page, "png"))), 32) == on_board


def test_an_svg_has_a_path_for_each_colour_on_the_board(page):
    showing(page, "b2o$2o$bo!", grid=False, ages=True)
    steps(page, 12)
    on_board = {bytes(rgb).hex() for rgb in cell_colours(page.pixels, 16)}
    assert set(re.findall(r'<path fill="#(\w+)"', exported(page, "svg").decode())) == on_board


def test_a_picture_of_a_board_that_is_zoomed_out_keeps_its_births(page):
    showing(page, "#CXRLE Pos=0,0\n3o40$40b2o$40b2o!", grid=False, ages=True)
    page.send("zoom", factor=1 / page.context.viewport.cell_size / 2)
    steps(page, 3)
    found = cell_colours(Image.open(io.BytesIO(exported(page, "png"))), 32)
    assert found[0] == NEWBORN and found[3:] == [page.colours["cell"]] * 4


def test_a_gif_that_does_not_loop_starts_with_the_ages_on_the_board(page):
    showing(page, BLINKER, grid=False, ages=True)
    steps(page, 1)
    first = Image.open(io.BytesIO(exported(page, "gif", loop=False))).convert("RGB")
    assert cell_colours(first, 16) == [NEWBORN, TRAIL, page.colours["cell"], TRAIL, NEWBORN]


def test_the_consoles_live_frames_are_coloured_by_age(page, monkeypatch):
    monkeypatch.setattr(live_view, "_FIRST_FRAME_SECONDS", 0)
    showing(page, BLINKER, grid=False, ages=True)
    sent = page.send("run-script", code="import time\nboard.advance(1)\ntime.sleep(0.03)", seconds=600)
    frame = next(each for each in sent if each["type"] == "script-frame")
    pixels = np.frombuffer(frame["data"], np.uint8).reshape(frame["height"], frame["width"], 4)
    assert cell_colours(pixels, 16) == [NEWBORN, TRAIL, page.colours["cell"], TRAIL, NEWBORN]


@pytest.mark.parametrize("ages", [False, True])
def test_every_frame_of_a_gif_is_coloured_as_the_running_board_is(page, ages):
    showing(page, BLINKER, grid=False, ages=ages)
    gif = Image.open(io.BytesIO(exported(page, "gif")))
    found = [
        sorted(list(rgb) for _, rgb in each.convert("RGB").getcolors())
        for each in ImageSequence.Iterator(gif)
    ]
    plain = [page.colours["background"], page.colours["cell"]]
    assert found == [sorted([*plain, NEWBORN, TRAIL] if ages else plain)] * 2


def test_history_is_switched_on_and_off(page):
    page.paste(BLINKER)
    for on, rule in [(True, "LifeHistory"), (True, "LifeHistory"), (False, "B3/S23")]:
        page.send("record-history", on=on)
        settle(page)
        assert (page.status["has_history"], page.status["rule"]) == (on, rule)


@pytest.mark.parametrize("far", [48, 10**30])
def test_ages_stay_while_paused_wherever_the_view_has_been(page, far):
    showing(page, "b2o$2o$bo!", ages=True)
    steps(page, 30)
    before, pictures = page.pixels, page.pictures
    page.run(1)
    assert page.pictures == pictures
    for away, back in [({"dx": far, "dy": 0}, {"dx": -far, "dy": 0}), ({"factor": 1 / 64}, {"factor": 64})]:
        for move in (away, back):
            page.send("pan" if "dx" in move else "zoom", **move)
            settle(page)
        assert (page.pixels == before).all()


def test_ages_move_with_the_cells(page, friend):
    for board in (page, friend):
        showing(board, "b2o$2o$bo!", ages=True)
    for _ in range(20):
        page.send("pan", dx=5, dy=-3)
        steps(page, 1)
        steps(friend, 1)
    assert (page.pixels[:-60, 100:] == friend.pixels[60:, :-100]).all()


def test_zoomed_out_a_still_life_looks_as_it_does_without_ages(page):
    showing(page, BLOCK, ages=True)
    page.go_to("500")
    settle(page)
    page.send("zoom", factor=1 / 32)
    aged = settle(page).copy()
    colour(page)
    assert (page.pixels == aged).all()
    assert len(np.unique(aged.reshape(-1, 4), axis=0)) == 2


def ever(page):
    settle(page)
    return page.status["ever_count"], page.status["ever_since"]


def test_a_blinker_has_five_cells_ever_alive(page):
    showing(page, BLINKER, ever=True)
    assert ever(page) == ("3", "0")
    page.go_to("2^40")
    assert ever(page) == ("5", "0")
    assert [seen(page, 1, 0), seen(page, 0, 1)] == [page.colours["cell"], EVER]
    assert seen(page, 1, 1) == page.colours["background"]
    colour(page)
    assert (page.status["ever_count"], seen(page, 0, 1)) == ("", page.colours["background"])


def test_switched_on_late_it_counts_from_the_start(page):
    page.paste("b2o$2o$bo!")
    lived = page.cells
    for _ in range(40):
        page.send("step")
        lived |= page.cells
    colour(page, ever=True)
    assert ever(page) == (str(len(lived)), "0")


def test_edits_on_the_way_count_and_undo_takes_them_back(page):
    showing(page, BLINKER, ever=True)
    page.go_to("10")
    page.drag(page.at(9, 9))
    page.go_to("20")
    assert ever(page) == ("6", "0")
    page.send("undo")
    assert ever(page) == ("6", "0")
    page.send("undo")
    assert ever(page) == ("5", "0")
    page.paste("#CXRLE Gen=7\n2o$2o!")
    assert ever(page) == ("4", "7")


def test_a_cell_erased_before_the_start_was_never_alive(page):
    colour(page, ever=True)
    for count in ("1", "0"):
        page.drag(page.at(3, 3))
        assert ever(page) == (count, "0")


def test_a_count_that_fails_says_so_once_and_the_board_goes_on(page, monkeypatch):
    def fail(*_):
        raise PatternError("Out of memory.")

    showing(page, BLINKER, ever=True)
    monkeypatch.setattr(EverAliveTracker, "catch_up", fail)
    steps(page, 3)
    assert page.said("error") == ["The cells ever alive can no longer be counted. Out of memory."]
    assert (page.generation, page.status["ever_count"]) == (3, "")
