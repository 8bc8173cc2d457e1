"""Patterns that are very wide, or very far away."""

import numpy as np
import pytest

from playlife.formats.links.patterns import parse_link

pytestmark = pytest.mark.parametrize("far", [10**15, 10**60])


def inked(page):
    page.run(0.1)
    return (page.pixels[..., :3] == page.colours["cell"]).all(axis=2)


def open_two_blocks(page, far):
    page.paste(f"#CXRLE Pos=0,0\nx = 0, y = 0\n2o{far}b2o$2o{far}b2o!")
    assert page.population == 8


def test_fit_shows_both_ends_and_so_does_its_link(page, friend, far):
    open_two_blocks(page, far)
    columns = np.nonzero(inked(page).any(axis=0))[0]
    assert len(columns) == 6
    assert columns[-1] - columns[0] > 300
    page.send("zoom", factor=1 / 4)
    friend.paste("#" + page.share())
    page.send("fit")
    assert inked(page).any()
    assert (inked(friend) == inked(page)).all()


def test_drawing_is_exact_between_the_ends(page, far):
    open_two_blocks(page, far)
    page.send("zoom", factor=2.0**250)
    view = page.view
    page.drag((400, 300))
    ((x, y),) = (cell for cell in page.cells if 1 < cell[0] < far)
    assert view.x <= x < view.x + view.width
    assert view.y <= y < view.y + view.height
    assert inked(page)[300 - 40 : 300 + 40, 400 - 40 : 400 + 40].any()


def test_random_from_far_out_makes_a_soup_in_sight(page, far):
    open_two_blocks(page, far)
    page.send("random")
    assert page.population > 10**6
    assert inked(page).any()
    page.send("undo")
    assert (page.population, page.view.width > far) == (8, True)


def test_a_glider_is_followed_there_and_can_be_drawn_beside(page, friend, far):
    page.paste("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!")
    page.go_to(str(4 * far))
    assert parse_link("#" + page.share()).pattern.cells.bounds == (far, far, 3, 3)
    page.drag((100, 100), (132, 100))
    assert page.population == 8
    friend.paste("#" + page.share())
    assert inked(page).sum() == 8 * 15 * 15
    page.send("fit")
    page.run(0.1)
    assert inked(page).sum() == inked(friend).sum() > 0
    assert (friend.view, friend.cells) == (page.view, page.cells)
