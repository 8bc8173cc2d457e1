"""A position of the speed slider. It has its own type, so that it cannot be confused with a rate."""

import math
from dataclasses import dataclass

from playlife.app.messages.playback import DEFAULT_SPEED, FLAT_OUT, SPEEDS

FRAMES = 60  # Frames a second.


@dataclass(frozen=True, kw_only=True)
class Notch:
    index: int = DEFAULT_SPEED
    """An index into SPEEDS."""

    @classmethod
    def nearest(cls, rate: float) -> "Notch":
        """Return the notch that is closest to `rate` generations a second."""
        notches = (cls(index=index) for index in range(len(SPEEDS)))
        return min(notches, key=lambda notch: abs(math.log(notch.rate / rate)))

    @property
    def rate(self) -> int:
        """Generations a second."""
        return SPEEDS[self.index] * (1 if self.index < FLAT_OUT else FRAMES)
