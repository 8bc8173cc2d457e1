"""Shapes, selections, ghosts and the cursor, against sets of cells."""

import random

import numpy as np
import pytest

import naive
from playlife import formats
from playlife.analysis.random_fill import SYMMETRIES, seeded_soup
from playlife.formats.links.patterns import parse_link
from playlife.quadtree import Quadtree, Rect
from playlife.rules import LIFE
from playlife.snapshot import Snapshot

GLIDER = "bo$2bo$3o!"
ELL = {(0, 0), (0, 1), (0, 2), (1, 2)}


def draw(page, cells):
    page.send("tool", tool="draw")
    for cell in cells:
        page.drag(page.at(*cell))


def select(page, start, end):
    page.send("tool", tool="select")
    page.drag(page.at(*start), page.at(*end))


def shifted(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def picture(page):
    page.run(0.05)
    while any(task.pending for task in page.context.frame_tasks):  # The preview takes real time.
        page.run(0.05)
    return page.pixels


@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        ("line", {(0, 0), (1, 1), (2, 2), (3, 3)}),
        ("rectangle", {(x, y) for x in range(4) for y in range(4) if {x, y} & {0, 3}}),
    ],
)
def test_a_shape_is_previewed_then_lands_as_one_step(page, tool, expected):
    page.send("tool", tool=tool)
    page.pointer("down", *page.at(3, 3))
    page.pointer("move", *page.at(9, -5))
    page.pointer("move", *page.at(0, 0))
    seen = picture(page)
    lit = {(x, y) for x in range(-9, 12) for y in range(-9, 9) if seen[page.at(x, y)[::-1]][0] < 100}
    assert (lit, page.population) == (expected, 0)
    page.pointer("up", *page.at(0, 0))
    assert page.cells == expected
    page.send("undo")
    assert (page.population, page.status["can_undo"]) == (0, False)


def test_the_eraser_never_draws(page):
    draw(page, ELL)
    page.send("tool", tool="erase")
    page.drag(page.at(-3, 2), page.at(3, 2))
    assert page.cells == {(0, 0), (0, 1)}


@pytest.mark.parametrize("seed", range(12))
def test_any_handling_of_a_selection_matches_sets(page, seed):
    rng = random.Random(seed)
    before = {(rng.randrange(-6, 7), rng.randrange(-6, 7)) for _ in range(50)}
    draw(page, before)
    frame = Rect(-3, -2, rng.randint(2, 7), rng.randint(1, 6))
    select(page, (frame.x, frame.y), (frame.right - 1, frame.bottom - 1))
    held = {cell for cell in before if frame.holds(*cell)}
    rest, mode = before - held, "or"
    for action in ["nudge", *rng.choices(["nudge", "x", "y", "right", "left", "phase", "mode"], k=8)]:
        left, top, width, height = frame
        if action == "nudge":
            dx, dy = rng.randint(-3, 3), rng.randint(-3, 3)
            page.send("nudge", dx=dx, dy=dy)
            held, frame = shifted(held, dx, dy), Rect(left + dx, top + dy, width, height)
        elif action == "x":
            page.send("flip", axis="x")
            held = {(2 * left + width - 1 - x, y) for x, y in held}
        elif action == "y":
            page.send("flip", axis="y")
            held = {(x, 2 * top + height - 1 - y) for x, y in held}
        elif action == "phase":
            page.send("phase", change=1)
            held = naive.step(held, LIFE)
            frame = Quadtree.from_cells(list(held)).bounds if held else frame
        elif action == "mode":
            page.send("set-paste-mode", mode=(mode := rng.choice(["or", "copy", "xor"])))
        else:
            page.send("turn", quarters=1 if action == "right" else -1)
            frame = Rect(left + int((width - height) / 2), top + int((height - width) / 2), height, width)
            local = shifted(held, -left, -top)
            turned = {(height - 1 - y, x) if action == "right" else (y, width - 1 - x) for x, y in local}
            held = shifted(turned, frame.x, frame.y)
        uncovered = {cell for cell in rest if not frame.holds(*cell)}
        assert page.cells == {"or": rest | held, "xor": rest ^ held, "copy": uncovered | held}[mode]
    for kind in ["dismiss"] if seed % 2 else ["confirm", "undo"]:
        page.send(kind)
    assert page.cells == before


@pytest.mark.parametrize("corner", [(1, 2), (4, 2), (2, 2), (1, 5)])
def test_four_turns_return_to_the_same_place(page, corner):
    draw(page, ELL)
    select(page, (0, 0), corner)
    for turn in range(4):
        assert (page.cells == ELL) == (turn == 0)
        page.send("turn", quarters=1)
        page.send("confirm")
    assert page.cells == ELL


def test_dragging_a_selection_moves_it_and_a_second_finger_puts_it_back(page):
    draw(page, ELL)
    select(page, (0, 0), (1, 2))
    page.drag(page.at(0, 1), page.at(3, 3), page.at(5, 1))
    assert (page.cells, page.status["holding"]) == (shifted(ELL, 5, 0), "selection")
    page.pointer("down", *page.at(5, 1), kind="touch")
    page.pointer("move", *page.at(9, 9), kind="touch")
    page.drag(page.at(0, 0), id=2, kind="touch")
    page.pointer("up", *page.at(9, 9), kind="touch")
    assert (page.cells, page.status["holding"]) == (shifted(ELL, 5, 0), "selection")
    page.send("undo")
    assert page.cells == ELL


def test_stepping_leaves_a_lifted_selection_where_it_is(page):
    block = {(0, 0), (0, 1), (1, 0), (1, 1)}
    draw(page, block)
    page.send("select-all")
    page.send("nudge", dx=7, dy=0)
    page.send("step")
    page.send("dismiss")
    assert (page.cells, page.generation) == (shifted(block, 7, 0), 1)


def test_clear_inside_and_outside(page):
    draw(page, ELL)
    select(page, (0, 2), (1, 2))
    page.send("clear-inside")
    assert page.cells == {(0, 0), (0, 1)}
    page.send("undo")
    page.send("clear-outside")
    assert page.cells == {(0, 2), (1, 2)}


def test_a_phase_can_be_taken_back_after_a_turn(page):
    page.send("stamp", slug="glider")
    page.send("turn", quarters=1)
    first = picture(page)
    page.send("phase", change=1)
    assert (picture(page) != first).any()
    page.send("phase", change=-1)
    assert (picture(page) == first).all()


def test_cut_cells_come_back_as_a_ghost_even_on_an_empty_board(page):
    draw(page, ELL)
    page.send("select-all")
    text = page.send("copy", cut=True)[0]["text"]
    assert (text.split("\n")[-2], page.population) == ("o$o$2o!", 0)
    page.send("dismiss")
    page.send("paste", text=text.replace("\n", "\r\n"))
    assert (page.status["holding"], page.population) == ("ghost", 0)
    page.send("confirm")
    assert page.population == 4


@pytest.mark.parametrize(
    ("text", "opens"),
    [(GLIDER, False), ("#lexicon=glider", True), (f"x = 3, y = 3, rule = B36/S23\n{GLIDER}", True)],
)
def test_what_a_paste_does_to_work(page, text, opens):
    draw(page, ELL)
    page.send("paste", text=text)
    assert (page.population, page.status["openable"]) == ((5, False) if opens else (4, True))
    if not opens:
        page.send("open-ghost")
    assert (page.population, page.status["holding"]) == (5, "")
    page.send("undo")
    assert page.cells == ELL


def test_a_paste_opens_on_an_untouched_board(page):
    page.send("open-lexicon", slug="pulsar")
    page.send("paste", text=GLIDER)
    assert (page.population, page.status["holding"]) == (5, "")


def test_cells_pushed_off_a_grid_are_reported_and_can_come_back(page):
    page.paste("x = 3, y = 1, rule = B3/S23:T5,5\n3o!")
    before = page.cells
    page.send("select-all")
    page.send("nudge", dx=4 - max(x for x, _ in before), dy=0)
    assert page.said("notice") == ["Cells outside the grid of Life:T5,5 were left out: 2."]
    page.send("nudge", dx=-2, dy=0)
    assert page.population == 3


def test_a_pattern_too_big_to_list_is_turned_copied_and_drawn(page):
    cells = Quadtree.filled(Rect(0, 0, 2**70, 2**69), 1)
    page.paste(formats.write(Snapshot(cells), "mc"))
    page.send("select-all")
    page.send("turn", quarters=1)
    text = page.send("copy", cut=True)[0]["text"]
    assert formats.read(text).cells.bounds[2:] == (2**69, 2**70)
    page.send("paste", text=text)
    assert (page.population, picture(page)[300, 400, 0]) == (0, page.colours["cell"][0])
    page.send("confirm")
    assert page.population == 2**139
    page.send("select-all")
    page.send("fill", percent=50, seed="", symmetry="none")
    assert page.said("error") == ["A random fill can be at most 2,048 cells a side. Select a smaller area."]


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_fill_has_its_density_and_exactly_its_symmetry(symmetry):
    area = Rect(-7, 3, 101, 101)
    cells = seeded_soup(area, 20, "a", symmetry, 1)
    assert cells == seeded_soup(area, 20, "a", symmetry, 1) != seeded_soup(area, 20, "b", symmetry, 1)
    states = cells.to_array(area)
    assert 0.16 < states.mean() < 0.24
    images = {
        "x": states[:, ::-1],
        "y": states[::-1],
        "2": states[::-1, ::-1],
        "4": np.rot90(states),
        "d": states.T,
    }
    expected = {"none": "", "mirror-x": "x", "mirror-y": "y", "mirror-both": "xy2", "half-turn": "2"}
    expected |= {"quarter-turn": "24", "diagonal": "d", "all": "xy24d"}
    assert "".join(name for name, image in images.items() if (image == states).all()) == expected[symmetry]


def test_the_cursor_stays_in_view(page):
    page.send("cursor")
    page.send("confirm")
    ((x, y),) = page.cells
    for _ in range(9):
        page.send("nudge", dx=10, dy=-10)
    assert Rect(*page.view).holds(x + 90, y - 90)
    assert page.said("announce")[:2] == [f"{x}, {y}: empty", f"{x}, {y}: alive"]


def test_details_survive_running_sharing_and_saving(page):
    page.send("open-lexicon", slug="glider")
    page.send("edit-details", name=" 滑翔机 ", author="Ada", comments="one\n\ntwo\n")
    page.send("step")
    saved = formats.read(page.send("save")[0]["data"])
    for pattern in (saved, parse_link("#" + page.share()).pattern):
        assert (pattern.name, pattern.author, pattern.comments) == ("滑翔机", "Ada", ("one", "", "two"))


def test_undo_and_redo_carry_the_selection_with_its_cells(page):
    draw(page, ELL)
    page.send("select-all")
    page.send("nudge", dx=10, dy=0)
    page.send("confirm")
    page.send("undo")
    page.send("redo")
    page.send("nudge", dx=0, dy=1)
    assert page.cells == shifted(ELL, 10, 1)
    page.send("undo")
    page.send("undo")
    page.send("nudge", dx=1, dy=0)
    assert page.cells == shifted(ELL, 1, 0)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("play", {}),
        ("share", {}),
        ("save", {}),
        ("save-pattern", {"id": "", "name": "Both"}),
        ("inspect", {"task": "census"}),
        ("run-script", {"code": "0", "seconds": 600}),
        ("export", {"format": "svg", "whole": True, "loop": False, "frames": 1, "rate": 1}),
        ("step", {}),
        ("go-to", {"text": "2"}),
    ],
)
def test_what_takes_the_whole_board_places_a_floating_pattern_first(page, kind, fields):
    page.send("stamp", slug="block")
    page.send(kind, **fields)
    page.arrive()
    assert (page.population, page.status["holding"]) == (4, "")


def test_undo_takes_back_a_floating_pattern_and_not_the_one_before(page):
    page.send("stamp", slug="block")
    assert page.status["can_undo"]
    page.send("confirm")
    page.send("stamp", slug="glider")
    page.send("undo")
    assert (page.population, page.status["holding"]) == (4, "")


def test_a_key_plays_steps_or_pans_only_if_nothing_is_held(page):
    draw(page, ELL)
    view = page.view
    for kind, fields in (("select-all", {}), ("turn", {"quarters": 1}), ("confirm", {"otherwise": "play"})):
        page.send(kind, **fields)
    page.send("nudge", dx=1, dy=0, otherwise_pan=64)
    page.send("confirm", otherwise="step")
    assert (page.status["running"], page.generation, page.view) == (False, 0, view)
    page.send("dismiss")
    page.send("nudge", dx=1, dy=0, otherwise_pan=64)
    page.send("confirm", otherwise="step")
    assert (page.generation, page.view.x) == (1, view.x + 4)
    for running in (True, False):
        page.send("confirm", otherwise="play")
        assert page.status["running"] == running
