import itertools
import random
from contextlib import nullcontext

import numpy as np
import pytest

from playlife.compiler import bounds_checked
from playlife.render.painter import Painter
from playlife.render.theme import Theme
from playlife.render.viewport import Scale, Window
from playlife.rules import Grid

COLOURS = {
    name: [40 * number, 255 - 40 * number, number]
    for number, name in enumerate(["background", "grid", "major", "outside", "edge", "cell"])
}
THEME = Theme(COLOURS)


def sample_at(x, y):
    """Any fixed picture will do that has busy stretches, long empty ones and lone specks."""
    if x % 60 >= 35:
        return int((x * 5 + y * y) % 23 == 0)
    return (x * 7 + y * 13) % 256 if (x // 20 + y) % 3 and (x * x + y) % 5 else 0


def sample(left, top, width, height, _shrink):
    return np.array([[sample_at(left + x, top + y) for x in range(width)] for y in range(height)], np.uint8)


def naive_pixel(x, y, scale, grid, ratio):
    """The colour of one pixel of the whole plane."""
    size, shrink = scale
    hairline = int(ratio)

    def near_grid(reach):
        return all(
            not length
            or (
                ((pixel + reach) // size + 1) * 2**shrink > start
                and (pixel - reach) // size * 2**shrink < start + length
            )
            for pixel, start, length in [(x, grid.left, grid.width), (y, grid.top, grid.height)]
        )

    if not near_grid(0):
        return COLOURS["edge" if near_grid(2 * hairline) else "outside"]
    lines = [pixel // size for pixel in (x, y) if size >= 4 * ratio and pixel % size < hairline]
    if lines:
        return COLOURS["major" if any(line % 10 == 0 for line in lines) else "grid"]
    value = sample_at(x // size, y // size)
    if value and shrink:
        return list(int(THEME.density_palette[value]).to_bytes(4, "little")[:3])
    return COLOURS["cell" if value else "background"]


def naive_dots(window, grid, ratio):
    """The pixels near a live sample that has only empty ones, on the grid and in view, two samples away."""
    left, top, width, height, scale, _ = window
    if scale.shrink < 3:
        return set()
    shown = {
        (x, y): sample_at(left + x, top + y)
        for x, y in itertools.product(range(width), range(height))
        if naive_pixel(left + x, top + y, scale, grid, ratio) not in (COLOURS["edge"], COLOURS["outside"])
    }
    ring = set(itertools.product((-2, 0, 2), repeat=2)) - {(0, 0)}
    lone = [
        (x, y)
        for (x, y), live in shown.items()
        if live and all(shown.get((x + i, y + j)) == 0 for i, j in ring)
    ]
    reach = range(-int(1.5 * ratio), int(1.5 * ratio) + 1)
    return {(x + i, y + j) for x, y in lone for i in reach for j in reach} & shown.keys()


@pytest.mark.parametrize("checks", [nullcontext, bounds_checked])
def test_matches_a_naive_painter(checks):
    rng, painter = random.Random(1), Painter()
    scales = [Scale(size, 0) for size in (1, 2, 3, 4, 5, 8, 13, 90)] + [
        Scale(1, 1),
        Scale(1, 3),
        Scale(1, 70),
    ]
    grids = [Grid(), Grid(), Grid("T", 7, 4), Grid("P", 0, 9), Grid("T", 61, 0), Grid("P", 10**22, 10**22)]
    for scale, grid, ratio in itertools.product(scales, grids, [1, 1.5, 2]):
        far = 0 if grid.kind else rng.choice([0, -(10**60)])
        left, top = far + rng.randint(-40, 5), rng.randint(-20, 5) - far
        window = Window(left, top, rng.randint(1, 70), rng.randint(1, 30), scale)
        with checks():
            pixels = painter.paint(sample, grid, window, ratio, THEME)
        expected = [
            [[*naive_pixel(left + x, top + y, scale, grid, ratio), 255] for x in range(window.width)]
            for y in range(window.height)
        ]
        for x, y in naive_dots(window, grid, ratio):
            expected[y][x] = [*COLOURS["cell"], 255]
        assert pixels.tolist() == expected, (window, grid, ratio)


def test_denser_is_stronger():
    reds = THEME.density_palette.view(np.uint8)[::4].tolist()
    assert reds == sorted(reds)
    assert reds[0] == COLOURS["background"][0] < reds[1] < reds[64] < reds[255] == COLOURS["cell"][0]


@pytest.mark.parametrize("far", [0, 10**15])
def test_a_click_colours_the_cell_under_the_pointer(page, far):
    page.send("pan", dx=16 * far, dy=0)
    page.drag((205, 107))
    page.run(0.1)
    ys, xs = np.nonzero((page.pixels[..., :3] == page.colours["cell"]).all(axis=2))
    assert (xs.min(), xs.max(), ys.min(), ys.max()) == (201, 215, 101, 115)


@pytest.mark.parametrize(("factor", "side"), [(2**-5, 1), (2**-7, 3), (2**-12, 3), (2**-100, 3)])
def test_a_lone_cell_shows_from_far_out(page, factor, side):
    page.drag(page.at(0, 0))
    page.send("zoom", factor=factor)
    page.run(0.1)
    background, cell = page.colours["background"][0], page.colours["cell"][0]
    assert np.count_nonzero(page.pixels[..., 0] < (background + cell) / 2) == side * side


def test_a_new_theme_redraws_and_an_empty_canvas_does_not(page):
    page.run(0.1)
    page.send("theme", colours=COLOURS)
    page.run(0.1)
    assert page.pixels[5, 5].tolist() == [*COLOURS["background"], 255]
    page.resize(0, 0)
    page.run(0.1)
    assert page.pictures == 2
