"""Writes an SVG: a path for each colour."""

from collections import defaultdict
from collections.abc import Generator

import numpy as np

from playlife.board.export.framing import area_under
from playlife.board.view import hexagons
from playlife.board.view.painter import Sampler, take
from playlife.board.view.theme import Theme
from playlife.board.view.viewport import Window
from playlife.errors import PatternError

MOST_SHAPES = 200_000
_SMALLEST_RULED_CELL = 6
_SIDE = 6  # A cell's, in the paths' units. It makes a hexagon's corners whole numbers.
_HEXAGON = "l3 2v4l-3 2-3-2v-4z"  # From its top corner.


def write(sample: Sampler, window: Window, theme: Theme, ruled: bool) -> Generator[float, None, bytes]:
    """Yields the share done."""
    area, size = area_under(window), window.scale.pixels
    paths: dict[int, list[str]] = defaultdict(list)
    palette = (theme.density_palette if area.shrink else theme.state_palette).tolist()
    shapes = 0
    for y, row in enumerate(take(sample, area)):
        starts = np.flatnonzero(np.diff(row, prepend=np.uint8(0), append=np.uint8(0)))
        for start, end in zip(starts[:-1].tolist(), starts[1:].tolist(), strict=True):
            if row[start]:
                run = _run(start, end, y, window.hexagonal)
                paths[palette[row[start]]] += run
                shapes += len(run)
        if shapes > MOST_SHAPES:
            raise PatternError(
                "This picture needs over {limit} shapes, too many for an SVG. Choose PNG, or a smaller view.",
                limit=f"{MOST_SHAPES:,}",
            )
        yield y / area.rows

    left, top = area.left * size - window.left, area.top * size - window.top
    if window.hexagonal:
        left += hexagons.row_start(area.top, size)
    ruled = ruled and size >= _SMALLEST_RULED_CELL
    lines = f'stroke="{_css(theme.grid)}" stroke-width="{_SIDE / size:.3g}"'
    outline = f" {lines}" if ruled and window.hexagonal else ""
    drawn = [f'<path fill="{_css(colour)}"{outline} d="{"".join(path)}"/>' for colour, path in paths.items()]
    if ruled and not window.hexagonal:
        across = "".join(f"M0 {y * _SIDE}h{area.columns * _SIDE}" for y in range(area.rows + 1))
        down = "".join(f"M{x * _SIDE} 0v{area.rows * _SIDE}" for x in range(area.columns + 1))
        drawn.append(f'<path {lines} d="{across}{down}"/>')
    box = f'width="{window.width}" height="{window.height}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {box} viewBox="0 0 {window.width} {window.height}">',
            f'<rect {box} fill="{_css(palette[0])}"/>',
            f'<g transform="translate({left} {top}) scale({size / _SIDE:.9g})">',
            *drawn,
            "</g></svg>\n",
        ]
    ).encode()


def _run(start: int, end: int, y: int, hexagonal: bool) -> list[str]:
    if hexagonal:
        return [f"M{x * _SIDE + (1 - y) * _SIDE // 2} {y * _SIDE - 1}{_HEXAGON}" for x in range(start, end)]
    length = (end - start) * _SIDE
    return [f"M{start * _SIDE} {y * _SIDE}h{length}v{_SIDE}h-{length}z"]


def _css(packed: int) -> str:
    return "#" + packed.to_bytes(4, "little")[:3].hex()
