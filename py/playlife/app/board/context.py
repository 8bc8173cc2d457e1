"""The objects that the board's features share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from playlife.app.board.channel import Channel
from playlife.app.board.document.document import Document
from playlife.app.board.document.opener import Opener
from playlife.app.board.job import Job
from playlife.app.board.modes import Modes
from playlife.app.board.playback.playback import Playback
from playlife.app.board.playback.transport import Transport
from playlife.app.board.preferences import UserPreferences
from playlife.app.board.view.navigation import Navigation
from playlife.app.board.view.screen import Screen
from playlife.render.viewport import Viewport

Prefetch = Callable[[str], Literal["pending", "done", "failed"]]
"""Starts to download the named module without blocking, and on each call says how that is going."""


class FrameTask(Protocol):
    """Work done in each frame, after the generations due and before drawing."""

    @property
    def pending(self) -> bool:
        """Whether to ask for a frame even though the board is paused."""

    def tick(self) -> None:
        """Work for a few milliseconds at most."""


@dataclass
class Clock:
    now: float = 0
    """The time of the latest frame, in seconds. Frames stop while nothing is pending."""


@dataclass(frozen=True)
class BoardContext:
    """The board's shared objects, which each feature's `attach` is given."""

    channel: Channel
    preferences: UserPreferences
    document: Document
    modes: Modes
    opener: Opener
    viewport: Viewport
    screen: Screen
    navigation: Navigation
    playback: Playback
    transport: Transport
    prefetch: Prefetch
    clock: Clock = field(default_factory=Clock)
    frame_tasks: list[FrameTask] = field(default_factory=list)
    after_each_message: list[Callable[[], None]] = field(default_factory=list)
    services: dict[type, Any] = field(default_factory=dict)
    """Objects that a feature offers to later ones, by their class."""

    def new_job(self) -> Job:
        """A job that gets a slice of time in each frame."""
        job = Job(lambda: self.playback.running)
        self.frame_tasks.append(job)
        return job
