"""A small picture of a universe, as an SVG path, which the page can colour."""

from playlife.app.messages.view import THUMBNAIL_SIDE
from playlife.engine import Simulation
from playlife.text import svg_paths

_SMALLEST_SIDE = 10  # Cells. A glider should not fill its picture.


def thumbnail(universe: Simulation) -> str:
    bounds = universe.bounds
    if not bounds:
        return ""
    shrink = ((max(bounds.width, bounds.height) - 1) // (THUMBNAIL_SIDE - 1)).bit_length()
    left, top = bounds.x >> shrink, bounds.y >> shrink
    width = ((bounds.x + bounds.width - 1) >> shrink) - left + 1
    height = ((bounds.y + bounds.height - 1) >> shrink) - top + 1
    size = THUMBNAIL_SIDE // max(width, height, _SMALLEST_SIDE)
    x, y = ((THUMBNAIL_SIDE - size * side) // 2 for side in (width, height))
    return svg_paths.filled(universe.sample(left, top, width, height, shrink), x, y, size)
