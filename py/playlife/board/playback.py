"""Play, Pause, Step and the speed."""

from playlife import messages
from playlife.board.channel import Channel, Message
from playlife.board.document import Document

SLICE_SECONDS = 0.008  # Messages are read between slices, so Pause answers at once.
_FLAT_OUT_GENERATIONS = 2**16  # A slice's limit, which only patterns that cost nearly nothing reach.
_LONGEST_CATCH_UP = 0.1  # Seconds. Time lost beyond this is forgotten, so a stall ends in no burst.
_HALF_FRAME = 1 / 120


class Playback:
    def __init__(self, channel: Channel, document: Document) -> None:
        self._document = document
        self.running = False
        self._speed_index = messages.DEFAULT_SPEED
        self._owed = (
            0.0  # Generations due at the last tick. Keeping the fraction keeps the pace from drifting.
        )
        self._last_tick: float | None = None
        self._run_recorded = False
        channel.on(messages.PLAY, lambda _: self._play())
        channel.on(messages.PAUSE, lambda _: self.pause())
        channel.on(messages.STEP, lambda _: self._step())
        channel.on(messages.SPEED, self._set_speed)
        channel.watch(running=lambda: self.running, speed=lambda: self._speed_index)

    def pause(self) -> None:
        self.running = False

    def wait(self, now: float) -> float | None:
        """Seconds until a generation is due, or None while paused."""
        if not self.running:
            return None
        if self._speed == messages.FLAT_OUT or self._last_tick is None:
            return 0
        return max(0, self._last_tick + (1 - self._owed) / self._speed - now)

    def tick(self, now: float) -> None:
        """Run what is due, for one slice at most."""
        if not self.running:
            return
        try:
            if self._speed == messages.FLAT_OUT:
                self._run(_FLAT_OUT_GENERATIONS)
            elif due := self._accrue(now):
                self._owed -= self._run(due)
        except BaseException:
            self.pause()  # Or the same failure would return with every frame.
            raise

    @property
    def _speed(self) -> int:
        return messages.SPEEDS[self._speed_index]

    def _accrue(self, now: float) -> int:
        if self._last_tick is None:
            # Starting half a frame ahead keeps jitter from turning 1, 1, 1 generations a frame into 1, 0, 2.
            self._owed = 1 + min(self._speed * _HALF_FRAME, 0.5)
        else:
            self._owed += (now - self._last_tick) * self._speed
            self._owed = min(self._owed, 1 + self._speed * _LONGEST_CATCH_UP)
        self._last_tick = now
        return int(self._owed)

    def _run(self, generations: int) -> int:
        if not self._run_recorded:
            self._document.checkpoint()
            self._run_recorded = True
        return self._document.advance(generations, SLICE_SECONDS)

    def _play(self) -> None:
        if not self.running:
            self.running, self._run_recorded, self._last_tick = True, False, None

    def _step(self) -> None:
        self.pause()
        self._document.checkpoint()
        self._document.advance(1)

    def _set_speed(self, message: Message) -> None:
        self._speed_index = max(0, min(int(message["index"]), len(messages.SPEEDS) - 1))
        self._last_tick = None
