"""Keeps the picture up to date, and does nothing while it is."""

from collections.abc import Callable
from typing import Protocol

from playlife.app.board.document.document import Document
from playlife.app.messages.tools import Pointer
from playlife.render.edges import mark_edges
from playlife.render.painter import Painter, Pixels, stretched
from playlife.render.theme import Theme
from playlife.render.viewport import Viewport, Window
from playlife.rules import ParsedRule


class Layer(Protocol):
    """Something drawn over the cells."""

    def scene(self) -> object:
        """A value that differs whenever the layer would look different."""

    def paint(self, pixels: Pixels, window: Window, ratio: float, theme: Theme) -> None: ...


class Player(Protocol):
    """What the transport bar drives: the board, or whatever covers it."""

    @property
    def running(self) -> bool: ...

    @property
    def figures(self) -> tuple[int, int]:
        """The generation and the population."""

    def play(self) -> None: ...

    def pause(self) -> None: ...

    def step(self) -> None: ...

    def reset(self) -> None: ...

    def randomise(self) -> None: ...


class Cover(Protocol):
    """Something that runs, and is shown, in place of the board."""

    @property
    def player(self) -> Player: ...

    def point(self, pointer: Pointer) -> None: ...

    def link(self) -> str:
        """What follows the #."""

    @property
    def link_repeats_run(self) -> bool:
        """Whether the link's run, played from its start, arrives at what is on screen."""

    def leave(self) -> None:
        """It no longer covers the board."""

    @property
    def pending(self) -> bool:
        """Whether it needs another frame."""

    def tick(self, now: float) -> None: ...

    def scene(self) -> object: ...

    def paint(self, width: int, height: int, ratio: float, theme: Theme) -> Pixels: ...


class Screen:
    def __init__(
        self,
        document: Document,
        viewport: Viewport,
        show: Callable[[Pixels], None],
        theme_for_rule: Callable[[Theme, ParsedRule], Theme],
    ) -> None:
        self._theme_for_rule = theme_for_rule
        self._document = document
        self._viewport = viewport
        self._show = show
        self.painter = Painter()
        self.theme: Theme | None = None
        """The page's colours, before any rule has changed them."""
        self._dressed: tuple[Theme, ParsedRule, Theme] | None = None
        self.layers: list[Layer] = []
        self.cover: Cover | None = None
        self._drawn = self._scene()
        document.listeners.append(lambda _: self.uncover())

    def uncover(self) -> None:
        """Bring the board back. Any change to it does."""
        if cover := self.cover:
            self.cover = None
            cover.leave()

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
        self._drawn = self._scene()  # First, so that a picture that fails is not tried for ever.
        document, window = self._document, self._viewport.window
        if not (self.theme and window.width and window.height):
            return
        if self.cover:
            self._show(self.cover.paint(window.width, window.height, self._viewport.ratio, self.theme))
        else:
            theme = self._dress(self.theme, document.rule)
            sample, grid = document.universe.sample, document.rule.grid
            pixels = self.painter.paint(sample, grid, window, self._viewport.ratio, theme)
            if grid.kind:
                mark_edges(pixels, grid, window, self._viewport.ratio, theme)
            for layer in self.layers:
                layer.paint(pixels, window, self._viewport.ratio, theme)
            self._show(stretched(pixels, self._viewport.stretch, self._viewport.middle))

    def _dress(self, theme: Theme, rule: ParsedRule) -> Theme:
        if not self._dressed or self._dressed[:2] != (theme, rule):
            self._dressed = theme, rule, self._theme_for_rule(theme, rule)
        return self._dressed[2]

    def _scene(self) -> tuple[object, ...]:
        if self.cover:
            return self.cover.scene(), self._viewport.window, self._viewport.ratio, self.theme
        cells = self._document.revision, [shader.scene() for shader in self.painter.shaders]
        layers = [layer.scene() for layer in self.layers]
        view = self._viewport.window, self._viewport.stretch, self._viewport.ratio
        return cells, view, self.theme, self.painter.has_lines, layers
