"""Triangular rules on the board: the picture, the pointer, and tools that must not turn cells over."""

import itertools
import random
from contextlib import nullcontext
from fractions import Fraction

import numpy as np
import pytest

import playlife
from playlife.app.board.learn.forecast import Forecast
from playlife.app.board.learn.reasons import neighbours
from playlife.app.board.tools.ghost import Ghost
from playlife.compiler import bounds_checked, zeros
from playlife.engine import Simulation
from playlife.errors import PatternError
from playlife.public.sources import snapshot_of
from playlife.quadtree import Quadtree, Rect
from playlife.render.rule_lattice import lattice_of
from playlife.render.tilings import Triangles
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

RULE = "R1,C2,S0-1,5-8,B3-5,NL"
ODD_GRID = ":P42,40"  # Its first cell is at (-21, -20).
FAR = 10**15
SOUP = Quadtree.from_array(np.random.default_rng(1).integers(0, 2, (6, 7)), 2, 1)


def covers(cell, points_up, x, y, size):
    """Whether the middle of a pixel lies in a cell's triangle, or on its side."""
    across, down = Fraction(2 * x + 1, 2 * size) - cell[0], Fraction(2 * y + 1, 2 * size) - cell[1]
    return 0 < down < 1 and abs(across - Fraction(1, 2)) <= (down if points_up else 1 - down)


def later(cells, rule, generations=2):
    universe = Simulation(Snapshot(cells, rule))
    universe.advance(generations)
    return universe.snapshot().cells


def shape(cells):
    return cells.to_array(cells.bounds).tolist()


@pytest.mark.parametrize("checks", [nullcontext, bounds_checked])
def test_each_pixel_shows_the_triangle_that_covers_it(checks):
    rng = random.Random(1)
    for size, far, first_up in itertools.product((1, 2, 3, 8, 13), (0, -(10**60)), (False, True)):
        triangles = Triangles(first_up)
        box = Rect(
            far + rng.randint(-70, 70), rng.randint(-70, 70) - far, rng.randint(1, 30), rng.randint(1, 20)
        )
        area = triangles.cells_under(box, size)
        values, out = zeros((area.height, area.width), np.uint8), zeros((box.height, box.width), np.uint8)
        values.flat = list(rng.randbytes(values.size))
        with checks():
            triangles.spread(values, box, size, out)
        for (y, x), value in np.ndenumerate(out):
            column, row = cell = triangles.cell_at(box.x + x, box.y + y, size)
            assert covers(cell, (column + row + first_up) % 2, box.x + x, box.y + y, size)
            assert triangles.pixels_over(Rect(*cell, 1, 1), size).holds(box.x + x, box.y + y)
            assert value == values[row - area.y, column - area.x]


@pytest.mark.parametrize("grid", ["", ODD_GRID])
@pytest.mark.parametrize("cell", [(0, 0), (1, 0)])
def test_the_neighbours_are_the_twelve_triangles_that_touch(grid, cell):
    rule, size = parse_rule(RULE + grid), 40
    x, y = np.arange(-3 * size, 5 * size), np.arange(-2 * size, 3 * size)[:, None]
    columns, rows = np.broadcast_arrays(*lattice_of(rule).cell_at(x, y, size))
    own = (columns == cell[0]) & (rows == cell[1])
    near = sum(np.roll(own, shift, (0, 1)) for shift in itertools.product(range(-4, 5), repeat=2)) > 0
    touched = set(zip(columns[near].tolist(), rows[near].tolist(), strict=True))
    assert touched - {cell} == set(neighbours(rule, cell))
    assert len(touched) == 13


@pytest.mark.parametrize(("grid", "far"), [("", 0), ("", FAR + 1), (ODD_GRID, 0)])
def test_the_pointer_finds_the_cell_that_is_drawn(page, grid, far):
    live = {(far + x, y) for x, y in [(0, 0), (3, 0), (1, 2), (2, 2)]}
    page.load(Snapshot(Quadtree.from_cells(list(live)), parse_rule(RULE + grid)))
    page.context.viewport.fit(Rect(far, 0, 4, 3))
    page.context.screen.painter.ruled = False
    page.run(0.1)
    ys, xs = np.nonzero((page.pixels[..., :3] == page.colours["cell"]).all(axis=2))
    square = itertools.product(range(340, 460), range(260, 340))
    pointed = {pixel for pixel in square if page.context.viewport.cell_at(*pixel) in live}
    assert set(zip(xs.tolist(), ys.tolist(), strict=True)) == pointed
    assert len(pointed) == 4 * 16 * 16
    assert max(xs) - min(xs) > 4 * 16  # Tips stick out.


@pytest.mark.parametrize("frame", [Rect(2, 1, 7, 6), Rect(2, 1, 8, 7)])
def test_a_ghost_does_the_same_wherever_it_is_put(frame):
    rule, rng = parse_rule(RULE), random.Random(1)
    ghost, expected = Ghost.of(SOUP, frame, rule), later(SOUP, rule)
    assert shape(later(SOUP.moved(1, 0), rule)) != shape(expected)
    for _ in range(20):
        x, y = rng.randint(-9, 9), rng.randint(-9, 9)
        ghost = ghost.centred(x, y) if rng.randrange(2) else ghost.moved(x, y)
        if axis := rng.choice(["x", "y", ""]):
            ghost, expected = ghost.flipped(axis), expected.flipped(axis)
        assert shape(later(ghost.cells, rule)) == shape(expected)
    assert ghost.moved(1, 0).moved(1, 0).frame.x == ghost.frame.x + 2
    with pytest.raises(PatternError, match="quarter turn"):
        ghost.turned(1)


@pytest.mark.parametrize("grid", ["", ODD_GRID])
def test_a_copy_a_paste_and_a_phase_keep_the_triangles_the_same_way_up(page, grid):
    rule = parse_rule(RULE + grid)
    expected = shape(later(SOUP, rule, 1))
    page.load(Snapshot(SOUP, rule))
    page.send("select-all")
    (copied,) = (each["text"] for each in page.send("copy", cut=True) if each["type"] == "copied")
    elsewhere = snapshot_of(copied)
    assert shape(later(elsewhere.cells, elsewhere.rule, 1)) == expected
    page.send("paste", text=copied)
    page.send("nudge", dx=0, dy=1)
    page.send("phase", change=1)
    page.send("confirm")
    board = page.context.document.universe.snapshot().cells
    assert shape(board) == expected
    assert shape(later(board, rule, 1)) == shape(later(SOUP, rule, 2))


@pytest.mark.parametrize("area", [Rect(0, 0, 12, 9), Rect(1, 0, 12, 9)])
def test_the_forecast_is_the_next_generation(area):
    rule = parse_rule(RULE)
    forecast = Forecast(Simulation(Snapshot(SOUP, rule)), rule)
    assert (forecast.next(area) == later(SOUP, rule, 1).to_array(area)).all()


def test_a_cell_that_comes_back_the_other_way_up_has_not_repeated():
    """Each cell gives birth to the one on its left, and dies."""
    found = playlife.identify(playlife.load("x = 1, y = 1, rule = R1,C2,S,B1,N@08L\no!"))
    assert (found.kind, found.period, found.displacement) == ("spaceship", 2, (-2, 0))
