"""Play, Pause, Step, Step back, the timeline's slider, Go to generation and the speed."""

import time

from playlife import messages
from playlife.board.channel import Channel, Message
from playlife.board.destination import parse_destination
from playlife.board.document import Document
from playlife.board.history import Step
from playlife.board.journey import Journey
from playlife.board.navigation import Navigation
from playlife.errors import PatternError
from playlife.messages.time_travel import SCRUB, STEP_BACK

# Messages are read between slices, so Pause and Cancel answer at once.
SLICE_SECONDS = 0.009  # Of a frame, for running and drawing together.
LONG_SLICE_SECONDS = 0.02  # Where getting there matters more than a smooth picture.
_LEAST_SHARE = 1 / 3  # Of a slice, which running keeps however long drawing takes.
_LONGEST_CATCH_UP = 0.1  # Seconds. Time lost beyond this is forgotten, so a stall ends in no burst.
_HALF_FRAME = 1 / 120
_MOST_NOTCHES = (
    10**14
)  # A slider counts exactly up to here. On a longer timeline a notch is many generations.


class Playback:
    def __init__(self, channel: Channel, document: Document, navigation: Navigation) -> None:
        self._channel = channel
        self._document = document
        self._navigation = navigation
        self.running = False
        self._speed_index = messages.DEFAULT_SPEED
        # Generations due at the last tick. Keeping the fraction keeps the pace from drifting.
        self._owed = 0.0
        self._rest_of_leap = 0
        self._last_tick: float | None = None
        self._run_recorded = False
        self._journey: Journey | None = None
        self._finding = False  # Whether to bring the pattern into view at the journey's end.
        self._scrub_step: Step | None = None
        channel.on(messages.PLAY, lambda _: self._play())
        channel.on(messages.PAUSE, lambda _: self.pause())
        channel.on(messages.STEP, lambda _: self._step())
        channel.on(STEP_BACK, lambda _: self._step_back())
        channel.on(SCRUB, self._scrub)
        channel.on(messages.GO_TO, self._go_to)
        channel.on(messages.SPEED, self._set_speed)
        channel.watch(
            running=lambda: self.running,
            speed=lambda: self._speed_index,
            destination=lambda: str(self.journey.target) if self.journey else "",
            progress=lambda: self.journey.progress if self.journey else 0,
            can_step_back=lambda: self._heading > document.span[0],
            timeline=self._timeline,
        )

    @property
    def journey(self) -> Journey | None:
        """The way to a generation, while the board is on it."""
        return None if not self._journey or self._journey.interrupted else self._journey

    def pause(self) -> None:
        self.running, self._journey = False, None

    def wait(self, now: float) -> float | None:
        """Seconds until a generation is due, or None while paused."""
        if not self.running:
            return 0 if self.journey else None
        if self._speed_index >= messages.FLAT_OUT or self._last_tick is None:
            return 0
        return max(0, self._last_tick + (1 - self._owed) / self._pace - now)

    def tick(self, now: float, drawing_seconds: float = 0) -> None:
        """Run what is due, for one slice at most."""
        next_edit = self._document.next_edit
        replaying = self.journey and self.journey.replay
        try:
            if journey := self.journey:
                self._travel(journey)
            elif self.running:
                self._run_due(now, max(SLICE_SECONDS - drawing_seconds, SLICE_SECONDS * _LEAST_SHARE))
        except BaseException:
            self.pause()  # Or the same failure would return with every frame.
            raise
        if not replaying and next_edit is not None and next_edit <= self._document.universe.generation:
            self._channel.notice(
                "Life ran on without the edit made at generation {generation}. Undo brings it back.",
                generation=f"{next_edit:,}",
            )

    @property
    def _heading(self) -> int:
        """The generation that the board is at, or is stepping or scrubbing to."""
        return (
            self.journey.target if self.journey and not self._finding else self._document.universe.generation
        )

    def _timeline(self) -> tuple[str, ...]:
        first, last = self._document.span
        at, notches = min(self._heading, last), min(last - first, _MOST_NOTCHES)
        notch = -((first - at) * notches // max(1, last - first))
        return tuple(map(str, (at, last, notch, notches)))

    @property
    def _pace(self) -> int:
        return messages.SPEEDS[self._speed_index]

    def _run_due(self, now: float, seconds: float) -> None:
        if self._speed_index > messages.FLAT_OUT:
            # A leap that takes several frames is finished first, so that an oscillator keeps its phase.
            leap = self._rest_of_leap or self._pace
            self._rest_of_leap = leap - self._run(leap, LONG_SLICE_SECONDS)
        elif self._speed_index == messages.FLAT_OUT:
            self._run(self._pace, seconds)
        elif due := self._accrue(now):
            self._owed -= self._run_singly(due, seconds)

    def _run_singly(self, generations: int, seconds: float) -> int:
        """One generation at a time, so that the population of each is seen."""
        deadline, done = time.perf_counter() + seconds, 0
        while done < generations and seconds > 0 and self._run(1, seconds):
            done, seconds = done + 1, deadline - time.perf_counter()
        return done

    def _accrue(self, now: float) -> int:
        if self._last_tick is None:
            # Starting half a frame ahead keeps jitter from turning 1, 1, 1 generations a frame into 1, 0, 2.
            self._owed = 1 + min(self._pace * _HALF_FRAME, 0.5)
        else:
            self._owed += (now - self._last_tick) * self._pace
            self._owed = min(self._owed, 1 + self._pace * _LONGEST_CATCH_UP)
        self._last_tick = now
        return int(self._owed)

    def _run(self, generations: int, seconds: float) -> int:
        if not self._run_recorded:
            self._document.checkpoint()
            self._run_recorded = True
        return self._document.advance(generations, seconds)

    def _travel(self, journey: Journey) -> None:
        journey.travel(LONG_SLICE_SECONDS)
        if journey.arrived:
            self._journey = None
            if self._finding:
                self._navigation.find_pattern()

    def _play(self) -> None:
        if not self.running:
            self.running, self._journey = True, None
            self._run_recorded, self._last_tick, self._rest_of_leap = False, None, 0

    def _step(self) -> None:
        self._step_to(self._heading + 1)

    def _step_back(self) -> None:
        if self._heading > self._document.span[0]:
            self._step_to(self._heading - 1)
        else:
            self.pause()

    def _step_to(self, target: int) -> None:
        """A press that comes before the last one is done joins its undo step."""
        joined = None if self._finding else self.journey
        replay = target < self._heading or bool(joined and joined.replay)
        if not joined:
            self._document.checkpoint()
        self._set_out(target, replay)
        self.tick(0)

    def _scrub(self, message: Message) -> None:
        first, last = self._document.span
        notches = max(1, min(last - first, _MOST_NOTCHES))
        # Browsers may write a large value as 1e+12.
        target = first + max(0, min(round(float(message["notch"])), notches)) * (last - first) // notches
        if not (
            message["dragging"] and self._scrub_step and self._scrub_step is self._document.history.latest
        ):
            self._scrub_step = self._document.checkpoint()
        self._set_out(target, replay=True)

    def _go_to(self, message: Message) -> None:
        present = self._document.universe.generation
        try:
            target = parse_destination(message["text"], present)
            if target == present:
                self.pause()
            else:
                self._document.check_reach(target)
                self._document.checkpoint()
                self._set_out(target, replay=True, finding=True)
        except PatternError as error:
            self._channel.error(error, messages.GO_TO_REFUSED)
        else:
            self._channel.send(messages.GO_TO_ACCEPTED)

    def _set_out(self, target: int, replay: bool, finding: bool = False) -> None:
        self._journey = Journey(self._document, target, replay)
        self.running, self._finding = False, finding

    def _set_speed(self, message: Message) -> None:
        self._speed_index = max(0, min(int(message["index"]), len(messages.SPEEDS) - 1))
        self._last_tick, self._rest_of_leap = None, 0
