"""Converts an image's pixels to cells, and cells to an SVG path for the page."""

import numpy as np

from playlife.app.messages.backwards import Trace
from playlife.quadtree import Quadtree, Rect
from playlife.text import svg_paths

_BRIGHTNESS = np.array([0.299, 0.587, 0.114])  # Of red, green and blue.
_WHITE = 255


def traced(sent: Trace) -> Quadtree:
    """Turn dark pixels into live cells, centred on (0, 0). Transparent pixels count as white."""
    pixels = np.frombuffer(sent.data, np.uint8).reshape(-1, sent.width, 4)
    darkness = (_WHITE - pixels[..., :3] @ _BRIGHTNESS) * pixels[..., 3] / _WHITE
    alive = (np.round(_WHITE - darkness) < sent.threshold) != sent.inverted
    return Quadtree.from_array(alive.astype(np.uint8), -(sent.width // 2), -(len(alive) // 2))


def drawn(cells: Quadtree) -> tuple[int, int, str]:
    """Return the cells' width, height and SVG path."""
    box = cells.bounds or Rect(0, 0, 1, 1)
    return box.width, box.height, svg_paths.filled(cells.to_array(box))
