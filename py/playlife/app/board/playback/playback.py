"""Running at a speed, Step, Step back, the timeline's slider and Go to generation."""

import time

from playlife.app.board.channel import Channel
from playlife.app.board.document.document import Document
from playlife.app.board.document.history import UndoStep
from playlife.app.board.playback.seek import Seek
from playlife.app.board.view.navigation import Navigation
from playlife.app.messages import playback as messages
from playlife.app.speed_notch import FRAMES, Notch
from playlife.errors import PatternError
from playlife.motion.pace import Pace
from playlife.text.generations import parse_destination

# Messages are read between slices, so Pause and Cancel answer at once.
SLICE_SECONDS = 0.009  # The time in each frame for running and drawing together.
LONG_SLICE_SECONDS = 0.02  # Used when reaching a generation matters more than smooth animation.
_COUNTED_CATCH_UP_SECONDS = 0.05  # After this long, `catch_up` stops recording each generation's population.
_LEAST_SHARE = 1 / 3  # The share of a slice that running gets, however slow drawing is.
# The most positions that a slider can hold exactly. On a longer timeline, each covers many generations.
_MOST_NOTCHES = 10**14
_LONGEST_EXACT_LEAP = 96  # Beyond this, leaps are powers of two, which suit HashLife.


class Playback:
    """Decides how many generations to run in each frame, for playing, stepping and seeking."""

    def __init__(self, channel: Channel, document: Document, navigation: Navigation) -> None:
        self._channel = channel
        self._document = document
        self._navigation = navigation
        self.running = False
        self.rate: int | None = None
        """Generations a second, if `run_at` set the speed."""
        self.speed_is_users = False
        """Whether the user has chosen a speed since one was last set for them."""
        self.barrier: int | None = None
        """A generation that a run must not pass. The board still counts as running while it waits there."""
        self.replays_edits = False
        """Whether Play, Step and Reset replay later edits instead of discarding them. Scripts turn this on."""
        self._notch = self._chosen_notch = Notch()
        self._pace = Pace()
        self._rest_of_leap = 0
        self._run_recorded = False
        self._seek: Seek | None = None
        self._is_go_to = False  # Whether Go to began the seek. It brings the pattern into view at the end.
        # Whether to play when the seek ends. If None, Play cancels the seek instead.
        self._play_on_arrival: bool | None = None
        self._scrub_step: UndoStep | None = None
        channel.on(messages.StepBack, lambda _: self._step_back())
        channel.on(messages.Scrub, self._scrub)
        channel.on(messages.GoTo, self._go_to)
        channel.on(messages.Speed, self._set_speed)
        channel.report(messages.SPEED, lambda: self._notch.index)
        channel.report(messages.RATE, lambda: str(self.rate or ""))
        channel.report(messages.DESTINATION, lambda: str(self.seek.target) if self.seek else "")
        channel.report(messages.PROGRESS, lambda: self.seek.progress if self.seek else 0)
        channel.report(messages.CAN_STEP_BACK, lambda: self._target > document.span[0])
        channel.report(messages.TIMELINE, self._timeline)

    @property
    def seek(self) -> Seek | None:
        """The seek that is under way, if any."""
        return None if not self._seek or self._seek.interrupted else self._seek

    @property
    def seeking(self) -> bool:
        return self.seek is not None

    @property
    def busy(self) -> bool:
        return self.running or self.seeking

    @property
    def generations_a_second(self) -> int:
        return self.rate or self._notch.rate

    @property
    def part_run(self) -> float:
        """How far a slow run is on the way to its next generation, from 0 to 1."""
        waiting = self._document.universe.generation == self.barrier
        return (
            self._pace.part_due if self.running and not waiting and self.generations_a_second < FRAMES else 0
        )

    def play(self) -> None:
        if self.seek and self._play_on_arrival is not None:
            self._play_on_arrival = True
        elif not self.running:
            self._document.land_floating()
            # Release the framing first, so that the view does not refit when the page folds its bars.
            self._navigation.viewport.let_run()
            self.running, self._seek = True, None
            self._run_recorded, self._rest_of_leap = False, 0
            self._pace.restart()

    def step(self) -> None:
        self._document.land_floating()
        self._step_to(self._target + 1)

    def pause(self) -> None:
        self.running, self._seek = False, None

    def suit_speed(self, notch: Notch | None) -> None:
        """Set the speed for a new pattern. None restores the speed that the user last chose."""
        self._notch = notch or self._chosen_notch
        self.rate, self.speed_is_users = None, False
        self._rest_of_leap = 0
        self._pace.restart()

    def run_at(self, rate: int) -> None:
        """Run at `rate` generations a second. The slider shows its nearest speed."""
        self.rate, self.speed_is_users = rate, False
        self._notch = Notch.nearest(rate)

    def seek_keeping_view(self, generation: int) -> None:
        """Seek to a generation without moving the view. Play, if pressed meanwhile, starts on arrival."""
        self.pause()
        if generation != self._document.universe.generation:
            self._document.check_reach(generation)
            self._start_seek(generation, replay=True)
            self._play_on_arrival = False

    def catch_up(self, generation: int) -> None:
        """Go to a nearby generation in one blocking call, without pausing."""
        self._seek = None
        self._document.approach(generation)
        left = generation - self._document.universe.generation
        if left := left - self._run_singly(left, _COUNTED_CATCH_UP_SECONDS):
            self._run(left, float("inf"))
        self._pace.restart()

    def wait(self, now: float) -> float | None:
        """Seconds until a generation is due, or None while paused."""
        if not self.running:
            return 0 if self.seek else None
        if self.rate:
            return 0 if self._rest_of_leap else self._pace.wait(now, self.rate / _leap_for(self.rate))
        return 0 if self._notch.index >= messages.FLAT_OUT else self._pace.wait(now, self._speed)

    def tick(self, now: float, drawing_seconds: float = 0) -> None:
        """Run what is due, for one slice at most."""
        next_edit = self._document.next_edit
        replaying = self.replays_edits or (self.seek and self.seek.replay)
        try:
            if seek := self.seek:
                self._continue_seek(seek)
            elif self.running:
                self._run_due(now, max(SLICE_SECONDS - drawing_seconds, SLICE_SECONDS * _LEAST_SHARE))
        except BaseException:
            self.pause()  # Otherwise the same error would repeat in every frame.
            raise
        if not replaying and next_edit is not None and next_edit <= self._document.universe.generation:
            self._channel.notice(
                "Life ran on without the edit made at generation {generation}. Undo brings it back.",
                generation=f"{next_edit:,}",
            )

    @property
    def _target(self) -> int:
        """The generation that the board is at, or is stepping or scrubbing to."""
        if self.seek and not self._is_go_to:
            return self.seek.target
        return self._document.universe.generation

    def _timeline(self) -> tuple[str, str, str, str]:
        first, last = self._document.span
        at, notches = min(self._target, last), min(last - first, _MOST_NOTCHES)
        notch = -((first - at) * notches // max(1, last - first))
        return str(at), str(last), str(notch), str(notches)

    @property
    def _speed(self) -> int:
        return messages.SPEEDS[self._notch.index]

    def _run_due(self, now: float, seconds: float) -> None:
        if self.rate and (leap := _leap_for(self.rate)) > 1:
            due = self._pace.due(now, self.rate / leap)
            leaps = 0 if self._rest_of_leap else due
            self._pace.took(leaps)
            self._leap(leaps * leap)
        elif self.rate or self._notch.index < messages.FLAT_OUT:
            due = self._pace.due(now, self.generations_a_second)
            allowed = self._before_barrier(due)
            self._pace.took(due - allowed + self._run_singly(allowed, seconds))
        elif self._notch.index == messages.FLAT_OUT:
            self._run(self._before_barrier(self._speed), seconds)
        else:
            self._leap(self._speed)

    def _leap(self, generations: int) -> None:
        """Run one leap. An unfinished one is completed first, so that an oscillator keeps its phase."""
        leap = self._before_barrier(self._rest_of_leap or generations)
        self._rest_of_leap = leap - self._run(leap, LONG_SLICE_SECONDS)

    def _before_barrier(self, generations: int) -> int:
        present = self._document.universe.generation
        if self.barrier is None or self.barrier < present:
            return generations
        return min(generations, self.barrier - present)

    def _run_singly(self, generations: int, seconds: float) -> int:
        """Run one generation at a time, so that the graph records each population."""
        deadline, done = time.perf_counter() + seconds, 0
        while done < generations and seconds > 0 and self._run(1, seconds):
            done, seconds = done + 1, deadline - time.perf_counter()
        return done

    def _run(self, generations: int, seconds: float) -> int:
        if not generations or not self._record_run(seconds):
            return 0
        document = self._document
        present, edit = document.universe.generation, document.next_edit
        if self.replays_edits and edit is not None and edit <= present + generations:
            document.approach(edit)
            return edit - present
        return document.advance(generations, seconds)

    def _record_run(self, seconds: float) -> bool:
        """Create the run's undo step, and return whether it exists yet.

        A huge board needs several slices for it.
        """
        if not self._run_recorded and self._document.universe.snapshot_within(seconds):
            self._document.begin_step()
            self._run_recorded = True
        return self._run_recorded

    def _continue_seek(self, seek: Seek) -> None:
        if self._is_go_to and not self._record_run(LONG_SLICE_SECONDS):
            return
        rule = self._document.rule
        seek.travel(LONG_SLICE_SECONDS)
        if self._document.rule != rule:
            self._channel.notice("At this generation the rule is {rule}.", rule=self._document.rule)
        if seek.arrived:
            self._seek = None
            if self._is_go_to:
                self._navigation.find_pattern()
            if self._play_on_arrival:
                self.play()

    def _step_back(self) -> None:
        if self._target > self._document.span[0]:
            self._step_to(self._target - 1)
        else:
            self.pause()

    def _step_to(self, target: int) -> None:
        """Step to a generation. If an earlier step is still being computed, the two share one undo step."""
        joined = None if self._is_go_to else self.seek
        replay = self.replays_edits or target < self._target or bool(joined and joined.replay)
        if not joined:
            self._document.begin_step()
        self._start_seek(target, replay)
        self.tick(0)

    def _scrub(self, message: messages.Scrub) -> None:
        first, last = self._document.span
        notches = max(1, min(last - first, _MOST_NOTCHES))
        # Browsers may write a large value as 1e+12.
        notch = max(0, min(round(float(message.notch)), notches))
        target = first + notch * (last - first) // notches
        same_step = self._scrub_step and self._scrub_step is self._document.history.latest
        if not (message.dragging and same_step):
            self._scrub_step = self._document.begin_step()
        self._start_seek(target, replay=True)

    def _go_to(self, message: messages.GoTo) -> None:
        present = target = self._document.universe.generation
        try:
            target = parse_destination(message.text, present)
            if target == present:
                self.pause()
            else:
                self._document.check_reach(target)
                if target > present:
                    self._document.land_floating()
                self._run_recorded = False
                self._record_run(0)
                self._start_seek(target, replay=True, is_go_to=True)
        except PatternError as error:
            self._channel.error(error, messages.GoToRefused)
            if (before := self._document.start.generation - target) > 0:
                self._channel.send(messages.BeforeTheStart(generations=str(before)))
        else:
            self._channel.send(messages.GoToAccepted())

    def _start_seek(self, target: int, replay: bool, is_go_to: bool = False) -> None:
        self._seek = Seek(self._document, target, replay)
        self.running, self._is_go_to, self._play_on_arrival = False, is_go_to, None

    def _set_speed(self, message: messages.Speed) -> None:
        self._chosen_notch = Notch(index=max(0, min(message.index, len(messages.SPEEDS) - 1)))
        self.suit_speed(None)
        self.speed_is_users = True


def _leap_for(rate: int) -> int:
    """Return how many generations to run at once.

    A rate that is a small whole number per frame is kept exactly, because it may match a pattern's period.
    """
    a_frame, left_over = divmod(rate, FRAMES)
    if a_frame > _LONGEST_EXACT_LEAP:
        return 1 << (a_frame - 1).bit_length()
    return 1 if left_over else a_frame
