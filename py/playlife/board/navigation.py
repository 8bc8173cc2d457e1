"""The messages that move the view, and the choice of what to fit."""

from playlife import messages
from playlife.board.channel import Channel, Message
from playlife.board.document import Document
from playlife.board.viewport import Viewport
from playlife.quadtree import Rect

_LARGEST_GRID_SHOWN_WHOLE = 128  # Cells a side. On a larger grid a small pattern would be a speck.
_ORIGIN = Rect(0, 0, 1, 1)


class Navigation:
    def __init__(self, channel: Channel, document: Document, viewport: Viewport) -> None:
        self._document = document
        self._viewport = viewport
        channel.on(messages.RESIZE, self._resize)
        channel.on(messages.PAN, lambda message: viewport.pan(message["dx"], message["dy"]))
        channel.on(messages.ZOOM, self._zoom)
        channel.on(messages.FIT, lambda _: self.fit())
        document.listeners.append(
            lambda _: viewport.set_lattice(document.rule.transition.neighbourhood == "H")
        )

    def fit(self) -> None:
        """Show all of the pattern, or all of a small bounded grid."""
        grid = self._document.rule.grid
        if all(0 < side <= _LARGEST_GRID_SHOWN_WHOLE for side in (grid.width, grid.height)):
            self._viewport.fit(Rect(grid.left, grid.top, grid.width, grid.height))
        else:
            self._viewport.fit(self._document.universe.bounds or _ORIGIN)

    def find_pattern(self) -> None:
        """Fit the pattern if the view has lost it: it is out of sight, or has shrunk to a speck."""
        bounds, view = self._document.universe.bounds, self._viewport.picture_in_view
        if not bounds:
            return
        speck = max(bounds.width, bounds.height) >> self._viewport.window.scale.shrink == 0
        if speck or not self._viewport.footprint(bounds).overlap(view):
            self.fit()

    def _resize(self, message: Message) -> None:
        self._viewport.resize(message["width"], message["height"], message["ratio"], message["inset"])

    def _zoom(self, message: Message) -> None:
        self._viewport.zoom(message["factor"], (message["x"], message["y"]) if "x" in message else None)
