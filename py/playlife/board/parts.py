"""What a feature of the board has to work with."""

from dataclasses import dataclass, field
from typing import Protocol

from playlife.board.channel import Channel
from playlife.board.document import Document
from playlife.board.navigation import Navigation
from playlife.board.playback import Playback
from playlife.board.screen import Screen
from playlife.board.viewport import Viewport


class Chore(Protocol):
    """Work done in each frame, after the generations due and before drawing."""

    @property
    def pending(self) -> bool:
        """Whether to ask for a frame even though the board is paused."""

    def tick(self) -> None:
        """Work for a few milliseconds at most."""


@dataclass(frozen=True)
class Parts:
    channel: Channel
    document: Document
    viewport: Viewport
    screen: Screen
    navigation: Navigation
    playback: Playback
    chores: list[Chore] = field(default_factory=list)
