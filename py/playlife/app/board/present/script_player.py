"""Plays a script: which leg it is on, how fast it runs, and where it waits, stops and loops."""

from bisect import bisect_left, bisect_right
from functools import cached_property

from playlife.app.board.context import BoardContext
from playlife.app.board.present import labels
from playlife.app.board.present.camera import ScriptCamera
from playlife.app.messages.present import Outline, PlacedLabel
from playlife.formats.records.boards import Record
from playlife.motion.camera import LARGEST_FITTED_ZOOM
from playlife.scripts import reader, syntax
from playlife.scripts.script import FARTHEST, Waypoint
from playlife.scripts.warnings import warnings_about

_LONGEST_FRAME = 0.25  # Seconds. A stall, or a hidden tab, does not use up a pause.


class ScriptPlayer:
    """Plays a pattern's script by setting the speed, the stops and the camera.

    A leg is the stretch between two waypoints, and has the number of the one that it leads to. An endless leg
    follows the last waypoint.
    """

    def __init__(self, context: BoardContext, editing: bool) -> None:
        self._context, self._document, self._playback = context, context.document, context.playback
        comments = self._document.comments
        self.prose, commands = syntax.split(comments)
        self.script = reader.read(commands, self._document.anchor)
        self.remarks = warnings_about(self.script, comments)
        self.steps = self.script.steps
        self.editing = editing
        """While the script is being edited, it does not control the run."""
        self._waypoints = self.script.waypoints
        self._camera = ScriptCamera(context, self.script)
        self._leg = 0
        self._seconds = 0.0  # On this leg.
        self._age = self._document.age
        self._last_frame: float | None = None
        self._rate: int | None = None
        self._last_scripted_edit = self._document.timeline().keyframes[-1]
        context.screen.painter.ruled_by_script = self.script.grid
        # A Lexicon entry's script does not replay the user's edits.
        self._playback.replays_edits = self.script.timed and not self._document.slug

    @property
    def pending(self) -> bool:
        under_way = self._leg < len(self._waypoints) or any(self.script.track)
        return self._camera.pending or (self._playback.running and under_way and not self.editing)

    @property
    def caption(self) -> str:
        """The current caption. The last step's caption stays when the script is over."""
        leg = self.steps[-1].start if self._leg == len(self._waypoints) else self._leg
        return syntax.filled(self._waypoints[leg].caption, labels.fields_of(self._document))

    @property
    def step(self) -> int:
        return bisect_right(self.steps, self._leg, key=lambda step: step.stop)

    @cached_property
    def outline(self) -> Outline:
        first = self._document.start.generation
        steps = [self._waypoints[step.start] for step in self.steps] if self._waypoints[1:] else []
        return Outline(
            caption=syntax.filled(self._waypoints[0].caption, {}),
            steps=[[str(first + step.generation), syntax.filled(step.caption, {})] for step in steps],
            autoplay=self.script.autostart,
            loop=str(first + self.script.loop) if self.script.loop else "",
        )

    def labels(self) -> list[PlacedLabel]:
        return labels.placed(self._context, self.script, self._moment, self.editing)

    def open(self, record: Record) -> None:
        script, playback, bounds = self.script, self._playback, self._document.universe.bounds
        if script.aims:
            self._camera.take_control(easing=False)
        elif bounds and not record.view and not self._document.rule.grid.kind:
            self._context.viewport.fit(bounds, LARGEST_FITTED_ZOOM)
        playing = playback.running or (script.autostart and not self._context.preferences.reduced_motion)
        if script.start_from and self._document.at_start:
            playback.seek_keeping_view(self._document.universe.generation + script.start_from)
        if playing and not self.editing:
            playback.play()

    def take_over(self, before: "ScriptPlayer | None") -> None:
        """Continue from the previous player, after this board's script was changed."""
        if before and self.editing:
            self._find_leg(latest=True)
        elif self.script.aims and not self.editing:
            self._camera.take_control(easing=True)

    def stop(self) -> None:
        self._playback.barrier = self._context.screen.painter.ruled_by_script = None
        self._playback.replays_edits = False
        self._camera.release_control()
        if self._rate and self._playback.rate == self._rate and not self.editing:
            self._playback.suit_speed(None)

    def set_editing(self, editing: bool) -> None:
        if self.editing:
            self._last_scripted_edit = self._document.timeline().keyframes[-1]
        self.editing = editing
        if editing:
            self._camera.release_control()
        elif self._waypoints[1:] and self.script.aims:
            self._camera.take_control(easing=True)

    def restart(self) -> None:
        self._leg, self._seconds = 0, 0
        if self.script.aims:
            self._camera.take_control(easing=False)

    def go_to(self, step: int) -> None:
        leg = self.steps[step].start
        self._playback.seek_keeping_view(self._first_generation + self._waypoints[leg].generation)
        self._leg, self._seconds = leg, self._waypoints[leg].seconds or 0
        self._set_rate()
        if self.script.aims:
            self._camera.take_control(easing=True)

    def update(self, now: float | None) -> None:
        """Bring the speed, the stops and the camera up to date. `now` is None when called after a message."""
        seconds = 0.0
        if now is not None:
            seconds = min(now - (self._last_frame or now), _LONGEST_FRAME)
            self._last_frame = now
        playback = self._playback
        if not playback.seeking and not self._on_leg:
            self._find_leg()
        if self.editing:
            playback.barrier = None
            if playback.running:
                self._camera.release_control()
        else:
            if playback.running:
                self._run_on(seconds)
            self._set_rate()
            playback.barrier = self._barrier()
        self._age = self._document.age
        if not (playback.running or self._camera.pending):
            self._last_frame = None
        self._camera.update(self._leg, self._leg_fraction, self._moment, seconds)

    @property
    def _first_generation(self) -> int:
        return self._document.universe.generation - self._document.age

    @property
    def _waypoint(self) -> Waypoint:
        return self._waypoints[min(self._leg, len(self._waypoints) - 1)]

    @property
    def _moment(self) -> float:
        """Generations since the start, including the fraction of one that has passed in a slow run."""
        return min(self._document.age, FARTHEST) + self._playback.part_run

    @property
    def _drawn_on(self) -> bool:
        """Whether the viewer has edited the board since the start. Looping would discard those edits."""
        timeline = self._document.timeline()
        scripted = self._playback.replays_edits and timeline.keyframes[-1] is self._last_scripted_edit
        return timeline.edited_on_the_way and not scripted

    @property
    def _on_leg(self) -> bool:
        age, leg = self._document.age, self._leg
        if leg == len(self._waypoints):
            return age >= self._waypoint.generation
        return self._waypoints[max(0, leg - 1)].generation <= age <= self._waypoint.generation

    @property
    def _leg_fraction(self) -> float:
        """The fraction of the current leg that has been played."""
        waypoint = self._waypoint
        if not 0 < self._leg < len(self._waypoints) or self._playback.seeking:
            return 1
        if waypoint.seconds is not None:
            return min(1, self._seconds / waypoint.seconds) if waypoint.seconds else 1
        start = self._waypoints[self._leg - 1].generation
        return min(1, (self._moment - start) / (waypoint.generation - start))

    def _find_leg(self, latest: bool = False) -> None:
        """Go to the first leg that ends at or after this generation, or with `latest` the last that ends at it."""
        age = self._document.age
        self._leg = bisect_left(self._waypoints, age, key=lambda waypoint: waypoint.generation)
        while latest and [each.generation for each in self._waypoints[self._leg + 1 :][:1]] == [age]:
            self._leg += 1
        self._seconds = (self._waypoint.seconds or 0) if latest else 0

    def _run_on(self, seconds: float) -> None:
        document, script = self._document, self.script
        if document.age == script.stop != self._age:
            self._playback.pause()
            return
        if document.age == script.loop and not self._drawn_on:
            document.approach(self._first_generation)
            self._leg, self._seconds, seconds = 0, 0, 0
        while self._leg < len(self._waypoints):
            waypoint = self._waypoint
            self._seconds, seconds = self._seconds + seconds, 0
            if document.age < waypoint.generation or self._seconds < (waypoint.seconds or 0):
                return
            self._leg, self._seconds = self._leg + 1, 0

    def _set_rate(self) -> None:
        rate = self._waypoint.rate
        if not self._playback.speed_is_users and self._playback.rate != rate:
            self._playback.run_at(rate)
        self._rate = rate

    def _barrier(self) -> int | None:
        age = self._document.age
        ahead = [at for at in (self.script.stop, self.script.loop) if at and at > age]
        if self._leg < len(self._waypoints):
            ahead.append(self._waypoint.generation)
        return self._first_generation + min(ahead) if ahead else None
