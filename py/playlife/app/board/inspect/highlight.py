"""Outlines round the objects chosen in a census."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.analysis.objects import Piece
from playlife.analysis.shapes import box_of
from playlife.quadtree import Rect
from playlife.render.painter import Pixels
from playlife.render.regions import grown, part
from playlife.render.theme import Theme
from playlife.render.viewport import Window

_GAP, _STROKE = 4, 2  # CSS pixels
_MOST_FRAMES = 500  # More outlines would be slow and unreadable, so the objects are tinted instead.
_HALVES = 0x7F7F7F7F  # A mask that halves each colour channel after a shift by one bit.
_OPAQUE = 0xFF000000
_NEAR = 1 << 40  # Coordinates below this can be computed in 64 bits.


class Highlight:
    """A layer that outlines objects until `stale()` is true. The lines have the same width at any zoom."""

    def __init__(self, stale: Callable[[], bool]) -> None:
        self._stale = stale
        self._markings = 0
        # A row for each object: left, top, right, bottom, all inclusive.
        self._edges: NDArray[Any] = np.zeros((0, 4), np.int64)

    def mark(self, pieces: list[Piece]) -> Rect | None:
        """Outline these objects, and return their bounding box."""
        self._markings += 1
        corners = np.array([(piece.x, piece.y) * 2 for piece in pieces], object).reshape(-1, 4)
        known_box = cache(box_of)
        boxes = np.array([known_box(piece.cells) for piece in pieces], object).reshape(-1, 4)
        self._edges = corners + boxes[:, [0, 2, 1, 3]]
        if not pieces:
            return None
        (left, top), (right, bottom) = self._edges[:, :2].min(axis=0), self._edges[:, 2:].max(axis=0)
        if max(-left, -top, right, bottom) < _NEAR:
            self._edges = self._edges.astype(np.int64)
        return Rect(left, top, right + 1 - left, bottom + 1 - top)

    def scene(self) -> object:
        return self._markings if len(self._edges) and not self._stale() else None

    def paint(self, pixels: Pixels, window: Window, ratio: float, theme: Theme) -> None:
        if not self.scene():
            return
        picture, stroke = pixels.view(np.uint32)[..., 0], round(_STROKE * ratio)
        boxes = self._boxes(window, round(_GAP * ratio), stroke)
        if len(boxes) > _MOST_FRAMES:
            washed = (((picture >> 1) & _HALVES) + ((theme.accent >> 1) & _HALVES)) | np.uint32(_OPAQUE)
            np.copyto(picture, washed, where=_covered(boxes, window))
            return
        for left, top, right, bottom in boxes.tolist():
            box = grown(Rect(left, top, right - left, bottom - top), stroke)
            for y in (box.y, bottom):
                part(picture, box._replace(y=y, height=stroke))[:] = theme.accent
            for x in (box.x, right):
                part(picture, box._replace(x=x, width=stroke))[:] = theme.accent

    def _boxes(self, window: Window, gap: int, stroke: int) -> NDArray[np.int64]:
        """Return the inside of each visible outline in pixels: left, top, right, bottom."""
        size, shrink = window.scale
        far = max(abs(window.left), abs(window.top), 1 << shrink) >= _NEAR
        samples = (self._edges.astype(object) if far else self._edges) >> shrink
        corner = np.array([window.left, window.top] * 2, samples.dtype if not far else object)
        boxes = samples * size - corner + [-gap, -gap, size + gap, size + gap]
        limits = [window.width + stroke, window.height + stroke] * 2
        kept: NDArray[np.int64] = np.minimum(np.maximum(boxes, -stroke), limits).astype(np.int64)
        return kept[(kept[:, :2] < kept[:, 2:]).all(axis=1)]


def _covered(boxes: NDArray[np.int64], window: Window) -> NDArray[np.bool_]:
    left, top, right, bottom = boxes.clip(0, [window.width, window.height] * 2).astype(np.intp).T
    steps = np.zeros((window.height + 1, window.width + 1), np.int32)
    for ys, xs, step in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
        np.add.at(steps, (ys, xs), step)
    return steps.cumsum(0, np.int32).cumsum(1, np.int32)[:-1, :-1] > 0
