"""The theme, the grid, colouring by age and the "ever alive" overlay. The overlay loads when first used."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from playlife.app.board.appearance.ages import Ages
from playlife.app.board.context import BoardContext
from playlife.app.board.document.document import Change
from playlife.app.messages import appearance as messages
from playlife.render.painter import Area, Shader, Shades
from playlife.render.theme import Theme

if TYPE_CHECKING:
    from playlife.app.board.appearance.ever_alive import EverAlive

# The time that each frame may spend counting the cells ever alive.
_SECONDS_RUNNING = 0.002
_SECONDS_PAUSED = 0.006


def attach(context: BoardContext) -> "Colouring":
    def set_theme(sent: messages.Theme) -> None:
        context.screen.theme = Theme(sent.colours)

    context.channel.on(messages.Theme, set_theme)
    colouring = Colouring(context)
    context.frame_tasks.append(colouring)
    context.screen.painter.shaders.append(colouring)
    context.services[Colouring] = colouring
    return colouring


def copied_shaders(context: BoardContext, generation: Callable[[], int], trails: bool) -> list[Shader]:
    """Shaders that give a copy of the board the same colours. `generation()` is the copy's."""
    ages = context.services[Colouring].ages
    return [ages.copy(generation, trails)] if ages else []


class Colouring:
    """A shader that switches the grid, colouring by age and the "ever alive" overlay on and off."""

    def __init__(self, context: BoardContext) -> None:
        self._document, self._painter = context.document, context.screen.painter
        self._playback = context.playback
        self._shaders: list[Shader] = []
        self.ages: Ages | None = None
        self._ever: EverAlive | None = None
        context.document.listeners.append(self._changed)
        context.channel.on(messages.Colouring, self._choose)
        context.channel.report(messages.EVER_COUNT, lambda: self._ever.count if self._ever else "")
        context.channel.report(messages.EVER_SINCE, lambda: self._ever.since if self._ever else "")
        context.channel.report(messages.EVER_REACHED, lambda: self._ever.reached if self._ever else "")

    @property
    def pending(self) -> bool:
        return self._ever is not None and self._ever.pending

    def tick(self) -> None:
        if self._ever:
            self._ever.tick(_SECONDS_RUNNING if self._playback.running else _SECONDS_PAUSED)

    def scene(self) -> object:
        return [shader.scene() for shader in self._shaders]

    def shade(self, shades: Shades, area: Area, theme: Theme) -> Shades:
        for shader in self._shaders:
            shades = shader.shade(shades, area, theme)
        return shades

    def forget_ages(self) -> None:
        if self.ages:
            self.ages.restart()

    def _changed(self, event: Change) -> None:
        if event == "replaced":
            self.forget_ages()
        if self._ever:
            self._ever.changed(event)

    def _choose(self, message: messages.Colouring) -> None:
        if not message.ages:
            self.ages = None
        elif not self.ages:
            # A paused board has no trails, so that every coloured cell on it is alive.
            self.ages = Ages(
                generation=lambda: self._document.universe.generation,
                revision=lambda: self._document.revision,
                trails=lambda: self._playback.running,
            )
        if not message.ever:
            self._ever = None
        elif not self._ever:
            from playlife.app.board.appearance.ever_alive import EverAlive

            self._ever = EverAlive(self._document)
        if self.ages:
            self.ages.ground = "ever" if self._ever else "background"
        if message.grid != self._painter.ruled:
            self._painter.ruled, self._painter.ruled_by_script = message.grid, None
        self._shaders = [shader for shader in (self.ages, self._ever) if shader]
