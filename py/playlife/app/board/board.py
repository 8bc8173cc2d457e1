"""Puts the board's features together, and is all that the worker talks to."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from playlife.app.board import (
    appearance,
    backwards,
    banner,
    building,
    challenges,
    console,
    editor,
    endings,
    export,
    files,
    inspect,
    labs,
    learn,
    lexicon,
    metafy,
    own_rule,
    present,
    rules,
    share,
    starter,
    storage,
    teaching,
    tools,
)
from playlife.app.board.channel import Channel, RawMessage
from playlife.app.board.context import BoardContext, Prefetch
from playlife.app.board.document.document import Document
from playlife.app.board.document.opener import Opener
from playlife.app.board.modes import Modes
from playlife.app.board.playback.graph import GraphSender
from playlife.app.board.playback.playback import Playback
from playlife.app.board.playback.transport import Transport
from playlife.app.board.preferences import UserPreferences
from playlife.app.board.view.follow import Follower
from playlife.app.board.view.navigation import Navigation
from playlife.app.board.view.screen import Screen
from playlife.app.messages.document import NAME, RULE, SLUG
from playlife.app.messages.shell import Ready, Visible
from playlife.app.messages.view import OUT_OF_VIEW
from playlife.errors import PatternError
from playlife.render.painter import Pixels
from playlife.render.rule_themes import theme_for_rule
from playlife.render.viewport import Viewport

_GO_TO_REDRAW_SECONDS = 0.1  # Drawing more often would slow down Go to.


def assemble(channel: Channel, show: Callable[[Pixels], None], prefetch: Prefetch) -> BoardContext:
    document, viewport, preferences = Document(), Viewport(), UserPreferences(channel)
    modes = Modes(channel, document)
    screen = Screen(document, modes, viewport, show, theme_for_rule)
    navigation = Navigation(channel, document, viewport)
    playback = Playback(channel, document, navigation)
    opener = Opener(channel, document, navigation, playback.pause)
    transport = Transport(channel, document, opener, modes, navigation, playback, preferences)
    context = BoardContext(
        channel,
        preferences,
        document,
        modes,
        opener,
        viewport,
        screen,
        navigation,
        playback,
        transport,
        prefetch,
    )
    follower = Follower(channel, document, navigation, playback, preferences)
    context.frame_tasks.append(follower)
    context.frame_tasks.append(GraphSender(channel, document, playback))
    channel.report(OUT_OF_VIEW, lambda: screen.out_of_view)
    channel.report(NAME, lambda: document.name)
    channel.report(RULE, lambda: str(document.rule))
    channel.report(SLUG, lambda: document.slug)

    enter_lab, follow_answer = labs.attach(context), teaching.attach(context).follow
    opening = files.attach(
        context,
        enter_lab=lambda source: (
            enter_lab(source) or follow_answer(source) or challenges.challenges_of(context).follow(source)
        ),
    )
    toolbox = tools.attach(context, opening, name_at=inspect.attach(context))
    building.attach(context, toolbox.tool_state)
    presentation = present.attach(context)
    learn.attach(context, toolbox, presentation)
    challenges.attach(context, toolbox)
    endings.attach(context)
    editor.attach(context)
    own_rule.attach(context)
    starter.attach(context, follower, appearance.attach(context).forget_ages, presentation.glide_to_script)
    for feature in (backwards, banner, console, export, lexicon, metafy, rules, share, storage):
        feature.attach(context)
    return context


class Board:
    """The whole app but for the page: it handles the page's messages, and runs and draws each frame.

    `post` takes a message for the page. `show` takes RGBA pixels, which are valid only during the call.
    Only a browser needs `prefetch`, since elsewhere every module is installed.
    """

    def __init__(
        self,
        post: Callable[[RawMessage], None],
        show: Callable[[Pixels], None],
        prefetch: Prefetch = lambda _: "done",
    ) -> None:
        self._channel = Channel(post)
        self._visible = True
        self._last_shown = self._drawing_seconds = 0.0
        self.context = context = assemble(self._channel, show, prefetch)
        self._screen, self._playback, self._frame_tasks = (
            context.screen,
            context.playback,
            context.frame_tasks,
        )
        self._channel.on(Visible, self._set_visible)

    def handle(self, raw: RawMessage) -> None:
        """Act on a message and answer it, without waiting for a frame."""
        try:
            with self._reporting():
                self._act(raw)
        finally:
            if raw.get("first"):
                self._become_ready()

    @property
    def hurried(self) -> bool:
        """Whether frames should follow one another at once, without waiting for the screen."""
        return self._visible and self._playback.seek is not None

    def wait(self, now: float) -> float | None:
        """Seconds until the next frame is needed, or None if none is until a message comes."""
        if not self._visible:
            return None
        replacement = self.context.modes.replacement
        busy = self._screen.stale or any(task.pending for task in self._frame_tasks)
        return 0 if busy or (replacement and replacement.pending) else self._playback.wait(now)

    def frame(self, now: float) -> None:
        """Run the generations due at `now`, in seconds, and draw whatever changed."""
        if not self._visible:
            return
        self.context.clock.now = now
        try:
            self._playback.tick(now, self._drawing_seconds)
            if replacement := self.context.modes.replacement:
                replacement.tick(now)
            for task in self._frame_tasks:
                task.tick()
        except PatternError as error:
            self._channel.error(error)
        finally:
            if not self.hurried or self._screen.moved or now - self._last_shown >= _GO_TO_REDRAW_SECONDS:
                self._show_frame(now)

    def report_fault(self, fault: Exception) -> None:
        """Tell the user of an exception that `handle` or `frame` let through."""
        reason = f"{type(fault).__name__}: {fault}"
        self._channel.error(PatternError("Something went wrong inside Play Life ({reason}).", reason=reason))

    def _act(self, raw: RawMessage) -> None:
        message, handler = self._channel.receive(raw)
        try:
            if self.context.modes.admit(message):
                handler(message)
        finally:
            for follow_up in self.context.after_each_message:
                follow_up()

    def _become_ready(self) -> None:
        """Draw, and send Ready even if that fails, since the page shows its loading state until then."""
        try:
            with self._reporting():
                self._screen.draw()
        finally:
            self._channel.send(Ready())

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

    def _set_visible(self, message: Visible) -> None:
        self._visible = message.visible
