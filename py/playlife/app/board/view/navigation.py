"""Moving the view."""

from playlife.app.board.channel import Channel
from playlife.app.board.document.document import Document
from playlife.app.messages.view import Fit, Pan, Resize, Zoom
from playlife.quadtree import Rect
from playlife.render.rule_lattice import lattice_of
from playlife.render.viewport import Viewport

_LARGEST_GRID_SHOWN_WHOLE = 128  # Cells a side. On a larger grid a small pattern would be a speck.
_ORIGIN = Rect(0, 0, 1, 1)


class Navigation:
    """Handles Pan, Zoom, Fit and Resize, and chooses the area that Fit shows."""

    def __init__(self, channel: Channel, document: Document, viewport: Viewport) -> None:
        self._document = document
        self.viewport = viewport
        channel.on(Resize, lambda sent: viewport.resize(sent.width, sent.height, sent.ratio, sent.inset))
        channel.on(Pan, lambda sent: viewport.pan(sent.dx, sent.dy))
        channel.on(Zoom, self._zoom)
        channel.on(Fit, lambda _: self.fit())
        document.listeners.append(lambda _: viewport.set_lattice(lattice_of(document.rule)))

    @property
    def cells_in_view(self) -> Rect:
        return self.viewport.cells_in_view

    def show(self, view: Rect | None) -> None:
        if view:
            self.viewport.show(view)
        else:
            self.fit()

    def fit(self) -> None:
        """Show all of the pattern, or all of a small bounded grid."""
        grid = self._document.rule.grid
        if all(0 < side <= _LARGEST_GRID_SHOWN_WHOLE for side in (grid.width, grid.height)):
            self.viewport.fit(Rect(grid.left, grid.top, grid.width, grid.height))
        else:
            self.viewport.fit(self._document.universe.bounds or _ORIGIN)

    def find_pattern(self) -> None:
        """Fit the pattern if it is off screen or smaller than a pixel."""
        bounds, view = self._document.universe.bounds, self.viewport.picture_in_view
        if not bounds:
            return
        speck = max(bounds.width, bounds.height) >> self.viewport.window.scale.shrink == 0
        if speck or not self.viewport.footprint(bounds).overlap(view):
            self.fit()

    def _zoom(self, sent: Zoom) -> None:
        self.viewport.zoom(sent.factor, None if sent.x is None or sent.y is None else (sent.x, sent.y))
