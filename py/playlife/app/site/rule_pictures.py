"""Draws each named rule's moving picture and its still, by running its example in the dark theme's colours.

`python -m playlife.app.site.rule_pictures` renews them.
"""

import zlib

import numpy as np
from numpy.typing import NDArray

from playlife.app.board.rules.chooser import example_pattern
from playlife.app.site.builder import PROJECT
from playlife.app.site.pages.pictures import animated_png, indexed_header
from playlife.app.site.theme_colours import board_theme
from playlife.engine import Simulation
from playlife.render import png_file
from playlife.render.rule_themes import state_colours
from playlife.rules.gallery import EXAMPLES, FAMILIES, RuleExample

FOLDER = PROJECT / "static" / "rules"
_LARGEST_SIDE, _FRAMES, _RATE = 64, 48, 12
_GENERATIONS_A_FRAME = {"Life": 2, "LifeHistory": 2, "Coral": 6, "Langton's Loops": 7, "JvN29": 3}
_HEXAGONAL = ("Hexagonal Life", "Snowflake")


def draw(example: RuleExample) -> tuple[bytes, bytes]:
    """An animated PNG, and a PNG of its middle frame."""
    pattern = example_pattern(example)
    theme = board_theme("dark")
    universe, frames = Simulation(pattern), []
    before = _pixels(universe, example).copy()
    for _ in range(_FRAMES):
        states = _pixels(universe, example)
        # As on the board, only a two-state rule has its births coloured. They take the palette's last entry.
        pixels = states + (states > before) if pattern.rule.states == 2 else states
        frames.append(zlib.compress(np.insert(pixels, 0, png_file.UNFILTERED, axis=1).tobytes(), 9))
        before = states.copy()
        universe.advance(_GENERATIONS_A_FRAME.get(example.name, 1))
    side = len(pixels)
    header = indexed_header(side, side, 8, [*state_colours(pattern.rule, theme), theme.colour("newborn")])
    still = png_file.from_chunks([*header, (b"IDAT", frames[_FRAMES // 2])])
    return animated_png(header, frames, (side, side), _RATE, loops=False), still


def _pixels(universe: Simulation, example: RuleExample) -> NDArray[np.uint8]:
    side = min(example.view, _LARGEST_SIDE)
    top = 0 if example in FAMILIES["One row at a time"] else -side // 2
    if example.name not in _HEXAGONAL:
        return universe.sample(-side // 2, top, side, side, 0)
    # A hexagon is two pixels wide, and each row lies one pixel to the left of the row above.
    wide = universe.sample(-side, top, 2 * side, side, 0).repeat(2, 1)
    return np.array([row[side + top + y :][: 2 * side] for y, row in enumerate(wide)]).repeat(2, 0)


if __name__ == "__main__":
    for each in EXAMPLES.values():
        moving, still = draw(each)
        (FOLDER / f"{each.slug}.png").write_bytes(moving)
        (FOLDER / f"{each.slug}-still.png").write_bytes(still)
