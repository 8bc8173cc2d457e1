"""A lab in use: its runs, their pace, and the work done between frames."""

import random
import time
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from playlife import messages
from playlife.board.channel import Channel
from playlife.board.labs.exhibit import Exhibit, Settings
from playlife.board.labs.settings import completed
from playlife.formats.records import Record, RecordWriter
from playlife.messages import labs
from playlife.messages.keeping import OPEN_RECORD
from playlife.pattern import Pattern

_SLICE_SECONDS = 0.012
_FLAT_OUT_SECONDS = 0.025
_LONGEST_CATCH_UP = 0.1  # Seconds. Time lost beyond this is forgotten, so a stall ends in no burst.
_REPORT_SECONDS = 0.2
_ENDLESS = 2**30
_SEEDS = range(1, 1_000_000)  # Short enough to read out.


class Visit:
    """The `Host` of a lab."""

    def __init__(self, lab: str, channel: Channel, reduced_motion: Callable[[], bool]) -> None:
        self.lab, self._channel, self._reduced_motion = lab, channel, reduced_motion
        self.running = False
        self.kept: dict[str, Any] = {}
        self.exhibit: Exhibit
        self.speed = 0
        self.revision = 0
        """Grows whenever the exhibit may look different."""
        self._job: Iterator[float] | None = None
        self._owed, self._rest_of_step = 0.0, 0
        self._last_tick: float | None = None
        self._told_settings: Settings | None = None
        self._told_revision, self._told_at, self._told_percent = -1, 0.0, -1

    @property
    def reduced_motion(self) -> bool:
        return self._reduced_motion()

    def send(self, event: str, /, **fields: object) -> None:
        self._channel.send(labs.LAB, **{**fields, "lab": self.lab, "event": event})

    def notice(self, template: str, /, **values: object) -> None:
        self._channel.notice(template, **values)

    def download(self, name: str, data: bytes) -> None:
        self._channel.send(messages.FILE, name=name, data=data)

    def open_pattern(self, pattern: Pattern) -> None:
        data = RecordWriter().write(Record(pattern))
        self._channel.dispatch({"type": OPEN_RECORD, "name": "", "data": data})

    def begin(self, kind: type[Exhibit], settings: Settings) -> None:
        self.exhibit = kind(deepcopy(completed(settings, kind.DEFAULTS)), self)
        self._rest_of_step, self._told_settings = 0, None
        self.revision += 1

    def change(self, /, **settings: object) -> None:
        self.begin(type(self.exhibit), self.exhibit.settings | settings)

    def reset(self) -> None:
        self.change()
        self.pause()

    def reseed(self) -> None:
        if "seed" in self.exhibit.DEFAULTS:
            self.change(**self.exhibit.reseeded(self.exhibit.settings, random.choice(_SEEDS)))

    def play(self) -> None:
        self.running = True

    def pause(self) -> None:
        self.running, self._rest_of_step, self._last_tick = False, 0, None

    def resume(self) -> None:
        self.pause()
        self._told_settings, self._told_revision = None, -1
        self.tell()
        if self._job:
            self.work(self._job)

    def step(self) -> None:
        self.running = False
        self._rest_of_step += self.exhibit.STEP
        self._finish_step()

    def work(self, job: Iterator[float]) -> None:
        self._job, self._told_percent = job, -1
        self.send(labs.PROGRESS, share=0)

    def stop_work(self) -> None:
        self._job = None
        self.send(labs.PROGRESS, share=None)

    @property
    def pending(self) -> bool:
        return bool(self.running or self._rest_of_step or self._job or self._told_revision != self.revision)

    def tick(self, now: float) -> None:
        try:
            if self.running:
                self._run_due(now)
            else:
                self._last_tick = None
                self._finish_step()
            if self._job:
                self._work_a_slice(self._job)
            if not (self.running or self._job) or now - self._told_at >= _REPORT_SECONDS:
                self._told_at = now
                self.tell()
        except BaseException:
            self.pause()  # Or the same failure would return with every frame.
            self.stop_work()
            raise

    def tell(self) -> None:
        """Bring the controls up to date."""
        if self.exhibit.settings != self._told_settings:
            self._told_settings = deepcopy(self.exhibit.settings)
            self.send(labs.SETTINGS, settings=self._told_settings)
        if self._told_revision != self.revision:
            self._told_revision = self.revision
            self.send(labs.REPORT, report=self.exhibit.report())

    def _run_due(self, now: float) -> None:
        pace = self.exhibit.SPEEDS[self.speed]
        if pace == labs.FLAT_OUT:
            self._advance(_ENDLESS, _FLAT_OUT_SECONDS)
            return
        owed = 1.0 if self._last_tick is None else self._owed + (now - self._last_tick) * pace
        self._owed, self._last_tick = min(owed, 1 + pace * _LONGEST_CATCH_UP), now
        if self._owed >= 1:
            self._owed -= self._advance(int(self._owed), _SLICE_SECONDS)

    def _finish_step(self) -> None:
        if steps := self._rest_of_step:
            self._rest_of_step = 0
            done = self._advance(steps, _FLAT_OUT_SECONDS)
            self._rest_of_step = max(0, steps - done) if done else 0

    def _advance(self, steps: int, seconds: float) -> int:
        self.revision += 1
        done = self.exhibit.advance(steps, seconds)
        if not done:  # The run has come to its end.
            self.pause()
        return done

    def _work_a_slice(self, job: Iterator[float]) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        for share in job:
            if time.perf_counter() >= deadline:
                if int(share * 100) != self._told_percent:
                    self._told_percent = int(share * 100)
                    self.revision += 1
                    self.send(labs.PROGRESS, share=float(share))
                return
        self.revision += 1
        if self._job is job:
            self.stop_work()
