"""Puts the board's features together, and is all that the worker talks to."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from playlife import messages
from playlife.board import (
    appearance,
    banner,
    exporting,
    inspecting,
    keeping,
    labs,
    learning,
    rules,
    scripting,
    time_travel,
    tools,
)
from playlife.board.channel import Channel, Message
from playlife.board.document import Document
from playlife.board.navigation import Navigation
from playlife.board.painter import Pixels
from playlife.board.parts import Parts
from playlife.board.playback import Playback
from playlife.board.screen import Screen
from playlife.board.viewport import Viewport
from playlife.errors import PatternError

_GLIMPSE_SECONDS = 0.1  # Between pictures on the way to a generation. More would slow the journey.


class Board:
    """`post` takes a message for the page. `show` takes RGBA pixels, which are valid only during the call."""

    def __init__(self, post: Callable[[Message], None], show: Callable[[Pixels], None]) -> None:
        self._channel = channel = Channel(post)
        self._visible = True
        self._last_shown = self._drawing_seconds = 0.0
        document, viewport = Document(), Viewport()
        self._screen = Screen(channel, document, viewport, show)
        navigation = Navigation(channel, document, viewport)
        self._playback = playback = Playback(channel, document, navigation)
        parts = Parts(channel, document, viewport, self._screen, navigation, playback)
        self._chores = parts.chores
        for feature in (
            tools,
            rules,
            time_travel,
            appearance,
            keeping,
            inspecting,
            learning,
            banner,
            exporting,
            scripting,
            labs,
        ):
            feature.attach(parts)
        channel.on(messages.VISIBLE, self._set_visible)
        channel.watch(
            generation=lambda: str(document.universe.generation),
            population=lambda: str(document.universe.population),
            name=lambda: document.name,
            rule=lambda: str(document.rule),
            slug=lambda: document.slug,
        )

    def handle(self, message: Message) -> None:
        """Act on a message and answer it, without waiting for a frame."""
        try:
            with self._reporting():
                self._channel.dispatch(message)
        finally:
            if message.get("first"):
                self._become_ready()

    @property
    def hurried(self) -> bool:
        """Whether frames should follow one another at once, without waiting for the screen."""
        return self._visible and self._playback.journey is not None

    def wait(self, now: float) -> float | None:
        """Seconds until the next frame is needed, or None if none is until a message comes."""
        if not self._visible:
            return None
        cover = self._screen.cover
        busy = self._screen.stale or any(chore.pending for chore in self._chores)
        return 0 if busy or (cover and cover.pending) else self._playback.wait(now)

    def frame(self, now: float) -> None:
        """Run the generations due at `now`, in seconds, and draw whatever changed."""
        if not self._visible:
            return
        try:
            self._playback.tick(now, self._drawing_seconds)
            if self._screen.cover:
                self._screen.cover.tick(now)
            for chore in self._chores:
                chore.tick()
        except PatternError as error:
            self._channel.error(error)
        finally:
            if not self.hurried or self._screen.moved or now - self._last_shown >= _GLIMPSE_SECONDS:
                self._show_frame(now)

    def report_fault(self, fault: Exception) -> None:
        """Tell the user of an exception that `handle` or `frame` let through."""
        reason = f"{type(fault).__name__}: {fault}"
        self._channel.error(PatternError("Something went wrong inside Play Life ({reason}).", reason=reason))

    def _become_ready(self) -> None:
        """Even after a fault, or the page would go on loading for ever."""
        try:
            with self._reporting():
                self._screen.draw()
        finally:
            self._channel.send(messages.READY)

    def _show_frame(self, now: float) -> None:
        began = time.perf_counter()
        with self._reporting():
            self._screen.draw()
        self._last_shown, self._drawing_seconds = now, time.perf_counter() - began

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except PatternError as error:
            self._channel.error(error)
        finally:
            self._channel.send_status()

    def _set_visible(self, message: Message) -> None:
        self._visible = message["visible"]
