"""Writes an SVG: a path for each colour."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from playlife.errors import PatternError
from playlife.quadtree import Rect
from playlife.quadtree.slices import Work
from playlife.render.export.framing import area_under
from playlife.render.lattice import PATH_SIDE, SQUARES
from playlife.render.painter import Shades
from playlife.render.theme import Theme
from playlife.render.viewport import Window

MOST_SHAPES = 200_000
_SMALLEST_RULED_CELL = 6


def write(shades: Shades, window: Window, theme: Theme, ruled: bool) -> Work[bytes]:
    """Encode the samples of `area_under(window)` as an SVG, yielding progress from 0 to 1."""
    area, size = area_under(window), window.scale.pixels
    paths: dict[int, list[str]] = defaultdict(list)
    background, shapes = shades.palette[0], 0
    for y, values in enumerate(shades.values):
        row = shades.palette[values]
        starts = np.flatnonzero(np.diff(row, prepend=background, append=background))
        for start, end in pairwise(starts.tolist()):
            if row[start] != background:
                run = window.lattice.paths(Rect(*area[:4]), y, start, end)
                paths[int(row[start])] += run
                shapes += len(run)
        if shapes > MOST_SHAPES:
            raise PatternError(
                "This picture needs over {limit} shapes, too many for an SVG. Choose PNG, or a smaller view.",
                limit=f"{MOST_SHAPES:,}",
            )
        yield y / area.rows

    left, top = area.left * size - window.left, area.top * size - window.top
    left += window.lattice.row_start(area.top, size)
    ruled = ruled and size >= _SMALLEST_RULED_CELL
    lines = f'stroke="{_css(theme.grid)}" stroke-width="{PATH_SIDE / size:.3g}"'
    outline = f" {lines}" if ruled and window.lattice != SQUARES else ""
    drawn = [f'<path fill="{_css(colour)}"{outline} d="{"".join(path)}"/>' for colour, path in paths.items()]
    if ruled and window.lattice == SQUARES:
        across = "".join(f"M0 {y * PATH_SIDE}h{area.columns * PATH_SIDE}" for y in range(area.rows + 1))
        down = "".join(f"M{x * PATH_SIDE} 0v{area.rows * PATH_SIDE}" for x in range(area.columns + 1))
        drawn.append(f'<path {lines} d="{across}{down}"/>')
    box = f'width="{window.width}" height="{window.height}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {box} viewBox="0 0 {window.width} {window.height}">',
            f'<rect {box} fill="{_css(int(background))}"/>',
            f'<g transform="translate({left} {top}) scale({size / PATH_SIDE:.9g})">',
            *drawn,
            "</g></svg>\n",
        ]
    ).encode()


def _css(packed: int) -> str:
    return "#" + packed.to_bytes(4, "little")[:3].hex()
