"""Draws the canvas."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from playlife.app.board.document.document import Document
from playlife.app.board.modes import Modes
from playlife.app.board.modes.mode import Layer
from playlife.render.edges import mark_edges
from playlife.render.painter import Painter, Pixels, Sampler, stretched
from playlife.render.theme import Theme
from playlife.render.viewport import Viewport
from playlife.rules import ParsedRule


class Screen:
    """Paints the cells and the layers over them, but only when something visible has changed."""

    def __init__(
        self,
        document: Document,
        modes: Modes,
        viewport: Viewport,
        show: Callable[[Pixels], None],
        theme_for_rule: Callable[[Theme, ParsedRule], Theme],
    ) -> None:
        self._theme_for_rule = theme_for_rule
        self._document, self._modes = document, modes
        self._viewport = viewport
        self._show = show
        self.painter = Painter()
        self.theme: Theme | None = None
        """The page's colours, before any rule has changed them."""
        self._rule_theme: tuple[Theme, ParsedRule, Theme] | None = None
        self.layers: list[Layer] = []
        self._drawn = self._scene()
        self._cell_seen = False
        self.out_of_view = False
        """Whether the board had live cells when it was last drawn, but none in the open area."""

    @property
    def stale(self) -> bool:
        return self._scene() != self._drawn

    @property
    def moved(self) -> bool:
        """Whether more than the cells has changed."""
        return self._scene()[1:] != self._drawn[1:]

    def draw(self) -> None:
        if not self.stale:
            return
        self._drawn = self._scene()  # Set first, so that a failed picture is not retried.
        document, window, sample = self._document, self._viewport.window, self._sample
        self._cell_seen = self.out_of_view = False
        if not (self.theme and window.width and window.height):
            return
        if replacement := self._modes.replacement:
            self._show(replacement.paint(window.width, window.height, self._viewport.ratio, self.theme))
        elif (pixels := self.paint_cells(self.painter, sample, document.rule, self._viewport)) is not None:
            self.out_of_view = not self._cell_seen and document.universe.population > 0
            theme = self._theme_of(self.theme, document.rule)
            for layer in self._all_layers:
                layer.paint(pixels, window, self._viewport.ratio, theme)
            self._show(stretched(pixels, self._viewport.stretch, self._viewport.middle))

    def paint_cells(
        self, painter: Painter, sample: Sampler, rule: ParsedRule, viewport: Viewport
    ) -> Pixels | None:
        """The cells and the grid's edges, with no layers. None until the page has given its colours and size."""
        window = viewport.window
        if not (self.theme and window.width and window.height):
            return None
        theme = self._theme_of(self.theme, rule)
        pixels = painter.paint(sample, rule.grid, window, viewport.ratio, theme)
        if rule.grid.kind:
            mark_edges(pixels, rule.grid, window, viewport.ratio, theme)
        return pixels

    def _sample(self, left: int, top: int, width: int, height: int, shrink: int) -> NDArray[Any]:
        """Sample the universe for the painter, and note whether a live cell is in the open area."""
        samples = seen = self._document.universe.sample(left, top, width, height, shrink)
        if not self._viewport.window.lattice.sheared:  # A sheared view is no rectangle, so all of it counts.
            view = self._viewport.cells_in_view
            rows = slice(max(0, (view.y >> shrink) - top), max(0, (view.bottom >> shrink) + 1 - top))
            columns = slice(max(0, (view.x >> shrink) - left), max(0, (view.right >> shrink) + 1 - left))
            seen = samples[rows, columns]
        self._cell_seen |= bool(seen.any())
        return samples

    @property
    def _all_layers(self) -> list[Layer]:
        return self.layers + self._modes.layers

    def _theme_of(self, theme: Theme, rule: ParsedRule) -> Theme:
        if not self._rule_theme or self._rule_theme[:2] != (theme, rule):
            self._rule_theme = theme, rule, self._theme_for_rule(theme, rule)
        return self._rule_theme[2]

    def _scene(self) -> tuple[object, ...]:
        if replacement := self._modes.replacement:
            return replacement.scene(), self._viewport.window, self._viewport.ratio, self.theme
        cells = self._document.revision, [shader.scene() for shader in self.painter.shaders]
        layers = [layer.scene() for layer in self._all_layers]
        view = self._viewport.window, self._viewport.stretch, self._viewport.ratio
        return cells, view, self.theme, self.painter.has_lines, layers
