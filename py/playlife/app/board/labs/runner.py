"""A lab in use: its runs, their pace, and the work done between frames."""

import math
import random
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from playlife.app.board.context import BoardContext
from playlife.app.board.job import Job
from playlife.app.board.labs.experiment import Experiment, Settings
from playlife.app.board.labs.settings import completed
from playlife.app.messages import labs
from playlife.app.messages.protocol import fields_of, type_of
from playlife.app.messages.shell import File
from playlife.formats.records.boards import Record
from playlife.motion.pace import Pace

_SLICE_SECONDS = 0.012
_FLAT_OUT_SECONDS = 0.025
_REPORT_SECONDS = 0.2
_ENDLESS = 2**30
_SEEDS = range(1, 1_000_000)  # Short enough to read out.


class LabRunner:
    """Steps a lab's current experiment at the chosen speed, stores it, and reports to its controls.

    It is the experiment's `LabHost`, and the `Player` that the transport bar controls.
    """

    def __init__(self, lab: str, context: BoardContext) -> None:
        self.lab, self._preferences = lab, context.preferences
        self._channel, self._opener = context.channel, context.opener
        self.running = False
        self.kept: dict[str, Any] = {}
        self.experiment: Experiment
        self.speed: int | None = None
        self.revision = 0
        """Grows whenever the experiment may look different."""
        self._job, self._pace = Job(lambda: self.running), Pace()
        self._in_slice = False
        """A job does not count as pending while its own code runs."""
        self.steps_owed = 0
        self._replay_length = 0
        """All the steps of the `catch_up` that is under way, or 0."""
        self._told_settings: Settings | None = None
        self._told_revision = -1
        self._told_at = 0.0
        self._told_progress: tuple[int, bool] | None = None
        self.stored_text = ""
        """The run as it was last sent to be stored, unless that has been set aside since."""
        self._stored_state: object = None
        self._stored_at = -math.inf

    @property
    def reduced_motion(self) -> bool:
        return self._preferences.reduced_motion

    @property
    def figures(self) -> tuple[int, int]:
        return self.experiment.figures

    @property
    def working(self) -> bool:
        return self._job.pending or self._in_slice

    @property
    def rate(self) -> int:
        return self.experiment.SPEED if self.speed is None else self.speed

    def send(self, event: labs.Event, replaceable: bool = False) -> None:
        name, fields = type_of(type(event)), fields_of(event)
        self._channel.send(labs.LabEvent(lab=self.lab, event=name, fields=fields, replaceable=replaceable))

    def notice(self, template: str, /, **values: object) -> None:
        self._channel.notice(template, **values)

    def download(self, name: str, data: bytes) -> None:
        self._channel.send(File(name=name, data=data))

    def open_on_board(self, record: Record) -> None:
        self._opener.open(record)

    def store(self) -> None:
        self._stored_state = deepcopy(self._state)
        stored = self.experiment.stored()
        self.stored_text = stored.text
        self.send(stored)

    def set_aside(self, only_watched: bool = False) -> None:
        self.store()
        self.send(labs.SetAside(only_watched=only_watched))
        self.stored_text = ""
        self.note_change()

    def note_change(self) -> None:
        """Store the run with the next frame, even while it plays."""
        self._stored_state, self._stored_at = None, -math.inf

    @property
    def _state(self) -> object:
        return self.figures, self.experiment.settings

    @property
    def _unstored(self) -> bool:
        """Whether the run needs storing. An experiment that does not run in frames calls `store` itself."""
        return self.experiment.RUNS_IN_FRAMES and self._stored_state != self._state

    def begin(self, kind: type[Experiment], settings: Settings) -> None:
        self._replace(self._new_experiment(kind, settings))

    def _new_experiment(self, kind: type[Experiment], settings: Settings) -> Experiment:
        return kind(deepcopy(completed(settings, kind.DEFAULTS)), self)

    def _replace(self, experiment: Experiment) -> None:
        self.take_up(experiment)
        self._drop_steps()

    def _drop_steps(self) -> None:
        self.steps_owed = self._replay_length = 0

    def take_up(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.note_change()
        self._told_settings = None
        self.revision += 1

    def change(self, /, **settings: object) -> None:
        old = self.experiment
        new = self._new_experiment(type(old), old.settings | settings)
        loses_input = bool(old.made) and old.made != new.made
        if old.RUNS_IN_FRAMES and (loses_input or old.is_long):
            self.set_aside(only_watched=not loses_input)
        self._replace(new)

    def amend(self, /, **settings: object) -> None:
        self.begin(type(self.experiment), self.experiment.settings | settings)

    def reset(self) -> None:
        self.change()
        self.pause()

    def randomise(self) -> None:
        if "seed" in self.experiment.DEFAULTS:
            self.change(**self.experiment.reseeded(self.experiment.settings, random.choice(_SEEDS)))

    def play(self) -> None:
        self.experiment.play()

    def pause(self) -> None:
        self.running = False
        self._pace.restart()

    def resume(self) -> None:
        self.pause()
        self._told_settings, self._told_revision = None, -1
        self.update_controls()

    def note_entered(self) -> None:
        """Called when the lab is entered, at which point the page hides the progress bar."""
        self._told_progress = None

    def step(self) -> None:
        self.running = False
        if self.experiment.RUNS_IN_FRAMES:
            self.steps_owed += self.experiment.STEP
            self._finish_step()

    def catch_up(self, steps: int) -> None:
        self.running, self.steps_owed, self._replay_length = False, steps, steps

    def work(self, job: Iterator[float]) -> None:
        self._job.start(job)
        self.note_change()
        self._tell_progress()

    def stop_work(self) -> None:
        """Cancel what the progress bar shows."""
        if self._replay_length:
            self._drop_steps()
        else:
            self._job.stop()
        self.note_change()
        self._tell_progress()

    @property
    def pending(self) -> bool:
        return self._busy or self._told_revision != self.revision or self._unstored

    @property
    def _busy(self) -> bool:
        return bool(self._stepping or self.steps_owed or self._job.pending)

    @property
    def _stepping(self) -> bool:
        return self.running and self.experiment.RUNS_IN_FRAMES

    def tick(self, now: float) -> None:
        try:
            if self._stepping and not self.steps_owed:
                self._run_due(now)
            else:
                self._pace.restart()
                self._finish_step()
            if self._job.pending:
                self._work_a_slice()
            self._tell_progress()
            if not self._busy or now - self._told_at >= _REPORT_SECONDS:
                self._told_at = now
                self.update_controls()
            if self._unstored and (not self._busy or now - self._stored_at >= self.experiment.STORE_SECONDS):
                self._stored_at = now
                self.store()
        except BaseException:
            self.pause()  # Otherwise the error would repeat in every frame.
            self._drop_steps()
            self.stop_work()
            raise

    def update_controls(self) -> None:
        """Bring the controls up to date."""
        if self.experiment.settings != self._told_settings:
            self._told_settings = deepcopy(self.experiment.settings)
            self.send(labs.Settings(settings=self._told_settings))
        if self._told_revision != self.revision:
            self._told_revision = self.revision
            self.send(self.experiment.report(), replaceable=self.experiment.REPORTS_WHOLE_STATE)
        self._tell_progress()

    def _run_due(self, now: float) -> None:
        if self.rate == labs.FLAT_OUT:
            self._advance(_ENDLESS, _FLAT_OUT_SECONDS)
        elif due := self._pace.due(now, self.rate):
            self._pace.took(self._advance(due, _SLICE_SECONDS))

    def _finish_step(self) -> None:
        if steps := self.steps_owed:
            self.steps_owed = 0
            done = self._advance(steps, _FLAT_OUT_SECONDS)
            self.steps_owed = max(0, steps - done) if done else 0
        if not self.steps_owed:
            self._replay_length = 0

    def _advance(self, steps: int, seconds: float) -> int:
        self.revision += 1
        done = self.experiment.advance(steps, seconds)
        if not done:  # The run has come to its end.
            self.pause()
        return done

    def _work_a_slice(self) -> None:
        percent = int(self._job.share * 100)
        self._in_slice = True
        try:
            self._job.run_for(_SLICE_SECONDS)
        finally:
            self._in_slice = False
        if not self._job.pending:
            self.note_change()
        if not self._job.pending or int(self._job.share * 100) != percent:
            self.revision += 1

    def _tell_progress(self) -> None:
        replaying = bool(self._replay_length)
        share = float(self._job.share) if self._job.pending else None
        if replaying:
            share = max(0.0, 1 - self.steps_owed / self._replay_length)
        progress = None if share is None else (int(share * 100), replaying)
        if progress != self._told_progress:
            self._told_progress = progress
            self.send(labs.Progress(share=share, replaying=replaying))
