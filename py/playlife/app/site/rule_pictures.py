"""Draws each named rule's moving picture and its still, by running its example.

`python -m playlife.app.site.rule_pictures` renews them.
"""

import zlib

import numpy as np
from numpy.typing import NDArray

from playlife.app.board.rules.chooser import example_pattern
from playlife.app.site.builder import PROJECT
from playlife.app.site.pages.pictures import animated_png, indexed_header
from playlife.engine import Simulation
from playlife.render import png_file
from playlife.render.rule_themes import state_colours
from playlife.render.theme import Theme
from playlife.rules.gallery import EXAMPLES, FAMILIES, RuleExample

FOLDER = PROJECT / "static" / "rules"
_THEME = Theme(
    {"background": (16, 24, 40), "cell": (110, 225, 200)}
    | dict.fromkeys(("grid", "major", "outside", "edge"), (30, 42, 64))
)
_LARGEST_SIDE, _FRAMES, _RATE = 64, 48, 12
_GENERATIONS_A_FRAME = {"Life": 2, "LifeHistory": 2, "Coral": 6, "Langton's Loops": 7, "JvN29": 3}
_HEXAGONAL = ("Hexagonal Life", "Snowflake")


def draw(example: RuleExample) -> tuple[bytes, bytes]:
    """An animated PNG, and a PNG of its middle frame."""
    pattern = example_pattern(example)
    universe, frames = Simulation(pattern), []
    for _ in range(_FRAMES):
        pixels = _pixels(universe, example)
        frames.append(zlib.compress(np.insert(pixels, 0, png_file.UNFILTERED, axis=1).tobytes(), 9))
        universe.advance(_GENERATIONS_A_FRAME.get(example.name, 1))
    side = len(pixels)
    header = indexed_header(side, side, 8, state_colours(pattern.rule, _THEME))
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
