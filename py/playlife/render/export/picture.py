"""The request for an exported picture, and its result."""

from dataclasses import dataclass
from typing import Literal

PictureFormat = Literal["png", "svg", "gif"]
Loop = Literal["still", "oscillator", "spaceship", "picture", "none", "unsought"]


@dataclass(frozen=True)
class PictureRequest:
    format: PictureFormat
    whole: bool
    """Whether to show the whole pattern, and not the view."""
    loop: bool
    """Whether a GIF should hold exactly one period, if the pattern has one."""
    frames: int
    """How many generations a GIF holds if there is no such loop."""
    rate: int
    """A GIF's frames per second."""


@dataclass(frozen=True)
class Picture:
    data: bytes
    width: int
    height: int
    cropped: bool
    """Whether it shows the view because the whole pattern is too big."""
    loop: Loop | None = None
    frames: int = 1
    skipped: int = 0
    """The generations before a GIF starts."""
