"""A link made on a desktop, opened on a phone."""

import random

import pytest

from playlife.app.messages.view import Resize
from playlife.app.page.starter import parsing
from playlife.app.page.starter.run import Run
from playlife.formats.links.patterns import View, write_link
from playlife.quadtree import Quadtree, Rect
from playlife.snapshot import Snapshot

PHONE = {"width": 375, "height": 553, "ratio": 2, "inset": [110, 8, 160, 8]}


def open_on_phone(friend, fragment):
    friend.send("resize", **PHONE)
    friend.send("open-link", link="#" + fragment, first=True)
    return friend.context.viewport


@pytest.mark.parametrize("pan", [0, 5000])
def test_a_glider_is_fitted_whether_or_not_the_sender_saw_it(page, friend, pan):
    page.resize(1280, 800)
    page.paste("bo$2bo$3o!")
    page.send("pan", dx=pan, dy=0)
    viewport = open_on_phone(friend, page.share())
    assert viewport.cell_size >= 16
    assert viewport.cells_in_view.overlap(Rect(0, 0, 3, 3)) == (0, 0, 3, 3)


def test_life_in_life_is_shown_as_if_it_had_been_made_on_the_phone(page, friend, new_page):
    phone = new_page()
    phone.send("resize", **PHONE)
    page.resize(1280, 800)
    for maker in (page, phone):
        maker.paste("bo$2bo$3o!")
        maker.send("metafy", name="Big glider")
    assert open_on_phone(friend, page.share()).window == phone.context.viewport.window
    assert friend.context.viewport.cell_size * 2048 == 16
    glider = Rect(2048, 2048, 3 * 2048, 3 * 2048)
    assert friend.context.viewport.cells_in_view.overlap(glider) == glider


def test_a_chosen_part_is_fitted(friend):
    cells = Quadtree.from_cells([(0, 0), (9, 9), (900, 0)])
    viewport = open_on_phone(friend, write_link(Snapshot(cells), View(-60, -40, 160, 100)))
    assert viewport.cell_size >= 12
    assert viewport.cells_in_view.overlap(Rect(0, 0, 10, 10)) == (0, 0, 10, 10)


@pytest.mark.parametrize("number", range(20))
def test_the_starter_shows_the_same_pixels(friend, number):
    rng = random.Random(number)
    cells = Quadtree.from_cells([divmod(at, 60) for at in rng.sample(range(3600), 12)]).moved(-7, 5)
    view = View(rng.randint(-50, 50), rng.randint(-50, 50), rng.randint(1, 150), rng.randint(1, 150))
    fragment = write_link(Snapshot(cells), view)
    window = open_on_phone(friend, fragment).window
    parsed = parsing.from_link("#" + fragment)
    early = Run(parsed, parsed.rows, Resize(**PHONE)).viewport
    assert (*early.corner, (early.pixels, 0)) == (window.left, window.top, window.scale)
