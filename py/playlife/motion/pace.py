"""Converts elapsed time into a number of steps, at a given rate."""

_LONGEST_CATCH_UP = 0.1  # Seconds. A longer stall is not made up for, to avoid a burst of steps.
_HALF_FRAME = 1 / 120


class Pace:
    """Counts the steps that are due. Call `due` on each tick, and `took` with the steps done."""

    def __init__(self) -> None:
        self._owed = 0.0  # Steps due at the last tick. The fraction is kept to avoid drift.
        self._last_tick: float | None = None

    def restart(self) -> None:
        """Reset the clock, so that a step is due at the next tick."""
        self._last_tick = None

    def due(self, now: float, rate: float) -> int:
        if self._last_tick is None:
            # Starting half a frame ahead keeps jitter from turning 1, 1, 1 steps a frame into 1, 0, 2.
            self._owed = 1 + min(rate * _HALF_FRAME, 0.5)
        else:
            self._owed += (now - self._last_tick) * rate
            self._owed = min(self._owed, 1 + rate * _LONGEST_CATCH_UP)
        self._last_tick = now
        return int(self._owed)

    @property
    def part_due(self) -> float:
        """How much of the next step's time has passed, from 0 to 1."""
        return 0 if self._last_tick is None else max(0, min(self._owed, 1))

    def took(self, steps: int) -> None:
        self._owed -= steps

    def wait(self, now: float, rate: float) -> float:
        """Seconds until a step is due."""
        if self._last_tick is None:
            return 0
        return max(0, self._last_tick + (1 - self._owed) / rate - now)
