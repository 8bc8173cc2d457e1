"""Draws the pictures in the list of labs, by running each lab.

`python -m playlife.app.site.lab_pictures` renews them.
"""

import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.app.board import Board
from playlife.app.board.labs import soups_gallery, soups_plan
from playlife.app.lab_catalogue import LABS
from playlife.app.site.builder import PROJECT
from playlife.engine import Simulation
from playlife.formats.links.labs import write_lab_link
from playlife.render import png_file

WIDTH, HEIGHT = 192, 144  # Twice the size in the list.
_BACKGROUND, _CELL = [16, 24, 40], [110, 225, 200]
_COLOURS = {name: [30, 42, 64] for name in ("grid", "major", "outside", "edge")} | {
    "background": _BACKGROUND,
    "cell": _CELL,
    "trail": [50, 90, 110],
    "accent": [90, 140, 255],
    "newborn": [255, 190, 70],
    "grown": [235, 110, 190],
}
_SOUP, _SOUP_AGE, _SOUP_CELL = 3, 60, 4


def draw(lab: str) -> bytes:
    thumbnail = LABS[lab].thumbnail
    pixels = _screen(lab, *thumbnail) if thumbnail else _soup()
    rows = np.insert(pixels.reshape(HEIGHT, -1), 0, png_file.UNFILTERED, axis=1)
    return png_file.write(WIDTH, HEIGHT, zlib.compress(rows.tobytes(), 9), alpha=False)


def _screen(lab: str, settings: dict[str, Any], steps: int, larger: int, down: float) -> NDArray[np.uint8]:
    shown: list[NDArray[np.uint8]] = []
    board = Board(lambda _: None, lambda pixels: shown.append(pixels.copy()))
    width, height = WIDTH * larger, HEIGHT * larger
    board.handle({"type": "theme", "colours": _COLOURS})
    board.handle({"type": "resize", "width": width, "height": height, "ratio": 1, "inset": [0, 0, 0, 0]})
    board.handle({"type": "open-text", "text": "#" + write_lab_link(lab, settings)})
    for _ in range(steps):
        board.handle({"type": "step"})
    while board.wait(0) is not None:
        board.frame(0)
    left, top = (width - WIDTH) // 2, int((height - HEIGHT) * down)
    return shown[-1][top : top + HEIGHT, left : left + WIDTH, :3]


def _soup() -> NDArray[np.uint8]:
    """A symmetric soup, while it is still active."""
    plan = soups_plan.Plan.of(soups_plan.DEFAULTS | {"symmetry": "D8_1"})
    universe = Simulation(soups_gallery.soup(plan, _SOUP))
    universe.advance(_SOUP_AGE)
    columns, rows, box = WIDTH // _SOUP_CELL, HEIGHT // _SOUP_CELL, universe.bounds
    assert box
    left, top = box.x + (box.width - columns) // 2, box.y + (box.height - rows) // 2
    cells = universe.sample(left, top, columns, rows, 0).repeat(_SOUP_CELL, 0).repeat(_SOUP_CELL, 1)
    return np.array([_BACKGROUND, _CELL], np.uint8).take(cells, axis=0)


if __name__ == "__main__":
    for name in LABS:
        (PROJECT / "static" / "labs" / f"{name}.png").write_bytes(draw(name))
