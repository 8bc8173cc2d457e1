import itertools
import random
from contextlib import nullcontext

import numpy as np
import pytest

from playlife.compiler import bounds_checked, zeros
from playlife.quadtree import Quadtree, Rect
from playlife.render.regions import part, tiling_region
from playlife.render.tilings import Hexagons
from playlife.render.viewport import Scale, Window
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

SIZES = (1, 2, 3, 4, 5, 8, 13, 30)
FAR = 10**15
hexagons = Hexagons()


def naive_cell(x, y, size):
    """The nearest middle of all that are close. The upper cell wins a tie."""

    def distance(cell):
        column, row = cell
        left = column * size - (row * size + 1) // 2
        return 4 * (2 * (x - left) + 1 - size) ** 2 + 3 * (2 * (y - row * size) + 1 - size) ** 2, row

    near = itertools.product(range(-2, 3), repeat=2)
    return min((((x + y // 2) // size + i, y // size + j) for i, j in near), key=distance)


def load(page, cells, rule="B/S0123456H", at=(0, 0)):
    tree = Quadtree.from_cells(np.array([(x, y, 1) for x, y in cells])).moved(*at)
    page.load(Snapshot(tree, parse_rule(rule)))
    page.send("fit")
    page.run(0.1)


def coloured(page, name="cell"):
    ys, xs = np.nonzero((page.pixels[..., :3] == page.colours[name]).all(axis=2))
    return set(zip(xs.tolist(), ys.tolist(), strict=True))


@pytest.mark.parametrize("checks", [nullcontext, bounds_checked])
def test_spreading_matches_a_naive_twin(checks):
    rng = random.Random(1)
    for size, far in itertools.product(SIZES, (0, 0, FAR, -(10**60))):
        box = Rect(
            far + rng.randint(-70, 70), rng.randint(-70, 70) - far, rng.randint(1, 20), rng.randint(1, 25)
        )
        area = hexagons.cells_under(box, size)
        values, out = zeros((area.height, area.width), np.uint8), zeros((box.height, box.width), np.uint8)
        values.flat = list(rng.randbytes(values.size))
        with checks():
            hexagons.spread(values, box, size, out)
        for (y, x), value in np.ndenumerate(out):
            column, row = naive_cell(box.x + x, box.y + y, size)
            assert hexagons.cell_at(box.x + x, box.y + y, size) == (column, row)
            assert value == values[row - area.y, column - area.x]


@pytest.mark.parametrize("size", SIZES[1:])
def test_a_cell_touches_its_six_neighbours(size):
    square = itertools.product(range(-size, 2 * size), repeat=2)
    own = [pixel for pixel in square if hexagons.cell_at(*pixel, size) == (0, 0)]
    beside = {(x + i, y + j) for x, y in own for i, j in [(1, 0), (-1, 0), (0, 1), (0, -1)]}
    touched = {hexagons.cell_at(*pixel, size) for pixel in beside}
    assert touched == set(itertools.product((-1, 0, 1), repeat=2)) - {(1, -1), (-1, 1)}


@pytest.mark.parametrize("scale", [Scale(1, 2), *(Scale(size, 0) for size in SIZES)])
def test_a_region_is_its_cells_and_a_border(scale):
    (size, shrink), cells = scale, Rect(FAR, 2 * FAR, 5, 3)
    window = Window(-9, (2 * FAR >> shrink) * size - 8, 40, 30, scale, hexagons)
    chosen = {(x >> shrink, y >> shrink) for x in range(FAR, FAR + 5) for y in range(2 * FAR, 2 * FAR + 3)}
    wide = np.array(
        [
            [naive_cell(window.left + x, window.top + y, size) in chosen for x in range(-2, 42)]
            for y in range(-2, 32)
        ]
    )
    expected = [
        [int(wide[y : y + 5, x : x + 5].any()) + int(wide[y + 2, x + 2]) for x in range(40)]
        for y in range(30)
    ]
    region, found = tiling_region(hexagons, cells, window, 2), np.zeros((30, 40), int)
    part(found, region.box)[:] = 2 * region.inside + region.border
    assert wide.any()
    assert found.tolist() == expected


@pytest.mark.parametrize("far", [0, FAR + 1])
@pytest.mark.parametrize("factor", [1, 13 / 16, 1 / 16])
def test_the_pointer_finds_the_cell_that_is_drawn(page, far, factor):
    cells = [(0, 0), (3, 1), (1, 4), (2, 4)]
    load(page, cells, at=(far, -far))
    page.context.screen.painter.ruled = False
    page.send("zoom", factor=factor, x=390, y=310)
    page.run(0.1)
    live = {(far + x, y - far) for x, y in cells}
    square = itertools.product(range(330, 470), range(240, 360))
    assert (
        coloured(page)
        == {pixel for pixel in square if page.context.viewport.cell_at(*pixel) in live}
        != set()
    )


def test_zoom_keeps_the_cell_under_the_pointer(page):
    load(page, [(0, 0), (9, 30)], at=(FAR, FAR))
    x, y = np.mean([pixel for pixel in coloured(page) if pixel[1] < 300], axis=0).tolist()
    for factor in (2, 0.3, 3):
        page.send("zoom", factor=factor, x=x, y=y)
        assert page.context.viewport.cell_at(x, y) == (FAR, FAR)


@pytest.mark.parametrize("side", [40, 450, 5000])
def test_fit_shows_the_corners_that_stick_out(page, side):
    page.resize(400, 800)
    load(page, [(side, 0), (0, side)], at=(-FAR, FAR))
    _, xs = np.nonzero(page.pixels[..., 0] < 128)  # Far out, a lone cell is paler.
    assert 0 < min(xs) < 150 < 250 < max(xs) < 399
    assert abs(min(xs) + max(xs) - 400) <= 4


def test_a_shared_view_shows_the_same_cells(page):
    load(page, [(0, 0)], at=(FAR, -FAR))
    page.send("pan", dx=100, dy=-77)
    viewport = page.context.viewport
    before, view = viewport.window, viewport.cells_in_view
    viewport.fit(Rect(0, 0, 999, 999))
    viewport.show(view)
    assert viewport.window.scale == before.scale
    assert max(abs(viewport.window.left - before.left), abs(viewport.window.top - before.top)) <= 16


def test_a_change_of_lattice_keeps_the_middle_cell(page):
    load(page, [(0, 0)], "B3/S23", at=(FAR, FAR))
    page.context.viewport.hold()
    for rule in ("B2/S34H", "B3/S23"):
        page.context.document.edit(rule=parse_rule(rule))
        assert page.context.viewport.window.lattice.sheared == rule.endswith("H")
        assert page.context.viewport.cell_at(400, 300) == (FAR, FAR)


def test_follow_brings_the_pattern_to_the_middle(page):
    load(page, [(0, 0)], at=(FAR, FAR))
    page.send("pan", dx=200, dy=200)
    page.send("follow", on=True)
    page.run(4)
    assert np.abs(np.mean(list(coloured(page)), axis=0) - (400, 300)).max() < 40


@pytest.mark.parametrize("suffix", ["T9,6", "P0,5", "T4,0"])
def test_a_bounded_grid_is_its_hexagons(page, suffix):
    load(page, [(0, 0)], f"B2/S34H:{suffix}")
    grid, inside = page.context.document.rule.grid, coloured(page, "background") | coloured(page, "grid")
    for pixel in itertools.product(range(0, 800, 7), range(0, 600, 5)):
        cell = page.context.viewport.cell_at(*pixel)
        assert cell == (0, 0) or (pixel in inside) == (grid.seen_at(*cell) == cell)
