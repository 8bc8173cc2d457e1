"""Switches the grid, colouring by age and the "ever alive" overlay. The last two load when first used."""

from typing import TYPE_CHECKING

from playlife.board.channel import Message
from playlife.board.parts import Parts
from playlife.messages.appearance import COLOURING

if TYPE_CHECKING:
    from playlife.board.ages import Ages
    from playlife.board.ever_alive import EverAlive

# Of each frame, for counting the cells ever alive.
_SECONDS_RUNNING = 0.002
_SECONDS_PAUSED = 0.006


def attach(parts: Parts) -> None:
    parts.chores.append(_Colouring(parts))


class _Colouring:
    def __init__(self, parts: Parts) -> None:
        self._document, self._painter = parts.document, parts.screen.painter
        self._playback = parts.playback
        self._ages: Ages | None = None
        self._ever: EverAlive | None = None
        parts.document.listeners.append(self._changed)
        parts.channel.on(COLOURING, self._choose)
        parts.channel.watch(
            ever_count=lambda: self._ever.count if self._ever else "",
            ever_since=lambda: self._ever.since if self._ever else "",
            ever_reached=lambda: self._ever.reached if self._ever else "",
        )

    @property
    def pending(self) -> bool:
        return self._ever is not None and self._ever.pending

    def tick(self) -> None:
        if self._ever:
            self._ever.tick(_SECONDS_RUNNING if self._playback.running else _SECONDS_PAUSED)

    def _changed(self, event: str) -> None:
        for shader in (self._ages, self._ever):
            if shader:
                shader.changed(event)

    def _choose(self, message: Message) -> None:
        if not message["ages"]:
            self._ages = None
        elif not self._ages:
            from playlife.board.ages import Ages

            self._ages = Ages(self._document)
        if not message["ever"]:
            self._ever = None
        elif not self._ever:
            from playlife.board.ever_alive import EverAlive

            self._ever = EverAlive(self._document)
        if self._ages:
            self._ages.ground = "ever" if self._ever else "background"
        self._painter.ruled = message["grid"]
        self._painter.shaders = [shader for shader in (self._ages, self._ever) if shader]
