"""Von Neumann's states are drawn with signs, once cells are large enough."""

import random
from types import SimpleNamespace

import numpy as np
import pytest

from playlife.app.board.tools.overlay import Overlay
from playlife.app.board.tools.palette import palette
from playlife.compiler import bounds_checked
from playlife.quadtree import Quadtree
from playlife.render.glyphs import tiles
from playlife.render.painter import Painter
from playlife.render.rule_themes import theme_for_rule
from playlife.render.theme import Theme
from playlife.render.viewport import Scale, Window
from playlife.rules import Grid, parse_rule

GREYS = {"background": 255, "grid": 230, "major": 200, "outside": 180, "edge": 90, "cell": 10}
PLAIN = Theme({name: [grey] * 3 for name, grey in GREYS.items()})
THEME = theme_for_rule(PLAIN, parse_rule("JvN29"))


def sample(left, top, width, height, _shrink):
    ys, xs = np.mgrid[top : top + height, left : left + width]
    return ((xs * 7 + ys * 3) % 29).astype(np.uint8)


@pytest.mark.parametrize("seed", range(12))
def test_each_pixel_is_its_tiles(seed):
    chance, painter = random.Random(seed), Painter()
    size, inset = chance.choice([6, 8, 11, 32]), seed % 2
    window = Window(chance.randint(-99, 99), chance.randint(-99, 99), 70, 45, Scale(size, 0))
    painter.ruled = bool(inset)
    expected = painter.paint(sample, Grid(), window, 1, Theme(PLAIN.colours, THEME.states)).copy()
    for y, x in np.ndindex(45, 70):
        (row, down), (column, across) = divmod(window.top + y, size), divmod(window.left + x, size)
        if size >= 8 and min(down, across) >= inset:
            tile = tiles(THEME, size - inset)[(column * 7 + row * 3) % 29]
            expected.view(np.uint32)[y, x] = tile[down - inset, across - inset]
    with bounds_checked():
        assert np.array_equal(painter.paint(sample, Grid(), window, 1, THEME), expected)


@pytest.mark.parametrize("east", [9, 13, 17, 21])
def test_arrows_point_east_north_west_and_south(east):
    inked = [tile != tile[0, 0] for tile in tiles(THEME, 20)[east : east + 4]]
    assert inked[0][:, 16].sum() < inked[0][:, 12].sum() and inked[0][5, 11] and not inked[0][5, 8]
    assert all(np.array_equal(inked[turns], np.rot90(inked[0], turns)) for turns in range(4))


@pytest.mark.parametrize(("rule", "looks"), [("JvN29", 21), ("Langtons-Loops", 7)])
def test_the_palette_names_every_state(rule, looks):
    entries = palette(parse_rule(rule), PLAIN)
    assert len({name for _, name, _ in entries if name}) == len(entries)
    assert len({look for look, _, _ in entries}) == looks


def test_a_ghost_bears_its_glyph_even_half_out_of_view():
    bench = SimpleNamespace(frame=None, ghost=None, cursor=None, preview=Quadtree.from_cells([(-2, 1, 10)]))
    pixels = np.zeros((17, 15, 4), np.uint8)
    overlay = Overlay(SimpleNamespace(rule=parse_rule("JvN29")), bench)
    overlay.paint(pixels, Window(-35, 23, 15, 17, Scale(20, 0)), 1, THEME)
    seen, tile = pixels.view(np.uint32)[..., 0], tiles(THEME, 19)[10, 2:, 4:]
    assert np.array_equal(seen == seen[0, 0], tile == tile[0, 0]) and len(np.unique(seen)) > 2
