import random

import pytest

from playlife.quadtree import Rect
from playlife.render.viewport import Scale, Viewport


def viewport(width=800, height=600, ratio=1, inset=(0, 0, 0, 0), fit=(0, 0, 1, 1)):
    view = Viewport()
    view.resize(width, height, ratio, list(inset))
    view.fit(Rect(*fit))
    return view


@pytest.mark.parametrize("far", [0, 10**15, -(10**60)])
def test_is_exact_at_any_distance(far):
    view = viewport(fit=(far, -far, 1, 1))
    assert view.cell_at(392, 292) == view.cell_at(407, 307) == (far, -far)
    assert view.cell_at(391, 308) == (far - 1, 1 - far)
    view.pan(-32, 16)
    assert view.cell_at(400, 300) == (far + 2, -far - 1)


@pytest.mark.parametrize("ratio", [1, 1.25, 3])
def test_zooming_far_out_and_back_returns_to_the_same_pixel(ratio):
    view = viewport(ratio=ratio, fit=(10**60, 7, 3, 3))
    before = view.window
    for factor in [0.5] * 220 + [2] * 220:
        view.zoom(factor, (123.5, 456))
    assert view.window == before


def test_zoom_keeps_the_point_under_the_pointer():
    rng = random.Random(1)
    view = viewport(ratio=2, fit=(10**15, 0, 9, 9))
    for _ in range(500):
        point = rng.randrange(800), rng.randrange(600)
        before, shrink = view.cell_at(*point), view.window.scale.shrink
        view.zoom(rng.uniform(0.5, 1.7), point)
        pixel = 2 ** max(shrink, view.window.scale.shrink)
        assert all(abs(a - b) <= pixel for a, b in zip(before, view.cell_at(*point), strict=True))


def test_small_factors_add_up():
    view = viewport(fit=(0, 0, 500, 500))
    assert view.window.scale == Scale(1, 0)
    for _ in range(139):
        view.zoom(0.99)
    assert view.window.scale == Scale(1, 2)


def test_zoom_beyond_the_limit_is_not_stored_up():
    view = viewport()
    view.zoom(1e9)
    largest = view.window.scale.pixels
    view.zoom(0.5)
    assert view.window.scale.pixels == largest // 2


def test_fit_shows_everything_in_the_open_area_and_uses_the_room():
    rng = random.Random(2)
    for _ in range(300):
        size = 10 ** rng.randint(2, 60)
        cells = Rect(rng.randint(-size, size), 10**15, rng.randint(50, size), rng.randint(1, size))
        view = viewport(ratio=rng.choice([1, 1.5, 2]), inset=(50, 300, 80, 0), fit=cells)
        (left, top), (right, bottom) = view.cell_at(20, 70), view.cell_at(480, 500)
        assert left < cells.x and cells.x + cells.width < right
        assert top < cells.y and cells.y + cells.height < bottom
        assert max(cells.width / (right - left), cells.height / (bottom - top)) > 0.4


def test_a_tiny_pattern_is_not_blown_up():
    assert viewport(ratio=2, fit=(0, 0, 2, 2)).window.scale == Scale(32, 0)


def test_refits_until_the_user_moves_the_view():
    view = viewport(fit=(0, 0, 100, 10))
    view.resize(800, 600, 1, [0, 400, 0, 0])
    assert view.cell_at(200, 300) == (50, 5)
    assert view.window.scale == Scale(3, 0)
    view.pan(1, 0)
    moved = view.window
    view.resize(800, 600, 1, [0, 0, 0, 0])
    assert view.window == moved


def test_a_resize_keeps_the_middle_and_the_apparent_size():
    view = viewport()
    view.pan(160, 0)
    view.resize(400, 900, 2, [0, 0, 0, 0])
    assert view.cell_at(200, 450) == (-10, 0)
    assert view.window.scale == Scale(32, 0)


@pytest.mark.parametrize("factor", [2, 1, 0.3, 1 / 16, 1 / 32, 1e-9])
def test_showing_the_cells_in_view_gives_the_same_view(factor):
    view, other = viewport(inset=(50, 0, 70, 0)), viewport(inset=(50, 0, 70, 0))
    view.zoom(factor, (10, 20))
    other.show(view.cells_in_view)
    assert other.window.scale == view.window.scale
    assert other.cells_in_view == view.cells_in_view
