"""Where a challenge's region and targets are, and its pictures on the board and in the page."""

from collections.abc import Iterable

import numpy as np

from playlife.app.board.tools.overlay import tinted_with
from playlife.app.messages.challenges import Picture
from playlife.challenges.cells import Cells, bounds_of
from playlife.challenges.model import Terms
from playlife.quadtree import Rect
from playlife.render.painter import Pixels
from playlife.render.regions import grown, on_canvas, part
from playlife.render.theme import Theme
from playlife.render.viewport import Window

_SMALLEST_SCENE = 5  # Cells a side.
_ROOM_FOR_CELLS, _ROOM_FOR_PARTS = 1, 10  # Cells on each side.


class Scene:
    """What there is to see of a challenge. It is also the layer that marks these things on the board."""

    def __init__(self, terms: Terms) -> None:
        goals = [goal for case in terms.cases for goal in case.goals]
        pictures = [goal for goal in goals if goal.kind == "match"]
        self.start, self.region = terms.start, terms.limits.region
        self.predicts = any(goal.kind == "predict" for goal in goals)
        self.wanted = pictures[0].picture if pictures else frozenset()
        """The picture to match."""
        self.places = sorted(
            {goal.region for goal in goals if goal.region and goal.kind in ("reach", "avoid")}
        )
        self._dots = self.wanted if pictures and not pictures[0].anywhere else frozenset()
        self._rings = terms.start if self.predicts else frozenset().union(*(case.add for case in terms.cases))
        inputs = [(case.label, box) for case in terms.cases if case.label and (box := bounds_of(case.add))]
        self.labels = [(label, box.x + box.width / 2, box.bottom) for label, box in inputs]
        """Each input's label, and the point below the input from which it hangs."""
        self.failure: Rect | None = None
        """Where the last answer went wrong."""
        self._drawn = _around([bounds_of(terms.start | self._dots | self._rings), self.region, *self.places])
        room = 0 if self.region else _ROOM_FOR_PARTS if terms.limits.parts else _ROOM_FOR_CELLS
        self.box = grown(self._drawn, room)
        """What the view shows. If edits may go anywhere, it has room for them."""

    def picture(self) -> Picture:
        return Picture(
            box=list(grown(self._drawn, 1)),
            cells=_path(self.start),
            region=_outline([self.region] if self.region else []),
            target=_path(self._dots - self.start) + _outline(self.places),
        )

    def scene(self) -> object:
        return self.failure

    def paint(self, pixels: Pixels, window: Window, ratio: float, theme: Theme) -> None:
        canvas, stroke = pixels.view(np.uint32)[..., 0], round(2 * ratio)
        target = theme.packed("newborn") if "newborn" in theme.colours else theme.edge

        def outline(box: Rect, colour: int, width: int) -> None:
            for y in (box.y - width, box.bottom):
                part(canvas, Rect(box.x - width, y, box.width + 2 * width, width))[:] = colour
            for x in (box.x - width, box.right):
                part(canvas, Rect(x, box.y, width, box.height))[:] = colour

        def middles(cells: Cells) -> Iterable[Rect]:
            inset = window.scale.pixels // 3
            for cell in cells:
                box = grown(on_canvas(Rect(*cell, 1, 1), window), -inset)
                yield box._replace(x=box.x + 1, y=box.y + 1) if inset else box

        if self.region:
            outline(on_canvas(self.region, window), theme.accent, stroke)
        for place in self.places:
            inside = part(canvas, box := on_canvas(place, window))
            inside[:] = tinted_with(inside, target)
            outline(box, target, stroke)
        for box in middles(self._dots):
            part(canvas, box)[:] = target
        for box in middles(self._rings):
            outline(box, theme.edge, max(1, stroke // 2))
        if self.failure and self.failure not in self.places:
            outline(grown(on_canvas(self.failure, window), stroke), target, max(1, stroke // 2))


def picture_of(cells: Cells) -> Picture:
    box = grown(bounds_of(cells) or Rect(0, 0, 1, 1), 1)
    return Picture(box=list(box), cells=_path(cells), region="", target="")


def _around(boxes: list[Rect | None]) -> Rect:
    corners = [cell for box in boxes if box for cell in ((box.x, box.y), (box.right - 1, box.bottom - 1))]
    box = bounds_of(corners) or Rect(0, 0, 1, 1)
    return grown(box, max(0, _SMALLEST_SCENE - max(box.width, box.height)) // 2)


def _path(cells: Cells) -> str:
    return _outline(Rect(x, y, 1, 1) for x, y in sorted(cells))


def _outline(boxes: Iterable[Rect]) -> str:
    return "".join(f"M{x} {y}h{width}v{height}h{-width}z" for x, y, width, height in boxes)
