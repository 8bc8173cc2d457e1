"""Notices when a running board has died out or settled, and stops one that has died."""

from contextlib import suppress
from dataclasses import dataclass, field

from playlife.app.board.context import BoardContext
from playlife.app.board.document.document import Change
from playlife.app.board.document.timeline import Keyframe
from playlife.app.board.job import Job
from playlife.app.messages.endings import ENDING, Ending, Remains, WatchAgain
from playlife.catalogue import lexicon
from playlife.errors import PatternError
from playlife.quadtree.slices import Work
from playlife.snapshot import Snapshot

_MOST_CELLS = 250_000  # With more, the parts of a check that cannot be sliced would stall the board.
_MOST_POPULATIONS = 10_000
_STEADY_SECONDS = 0.75  # A check waits until the board has had no new population for this long.
_SECONDS_AFTER_EDIT = 2  # The first cells of a drawing often die at once, and that must not stop the run.
_BRIEF = 10  # Generations. An edit of a running board that settles sooner is not worth a message.
_REST_PER_CHECK = 4  # A check has a third of each frame, so checks take under a tenth of the time.
_LEAST_LOOK_AHEAD, _MOST_LOOK_AHEAD = 256, 2**15  # Generations.
_QUIET_MODES = ("challenge", "lab", "present", "tour")


def attach(context: BoardContext) -> None:
    context.frame_tasks.append(EndingWatcher(context))


@dataclass
class _Run:
    """What is known about the generations that follow one opening or edit of the board."""

    keyframe: Keyframe
    edited_while_running: bool
    next_check: float
    populations: set[int] = field(default_factory=set)
    checks: int = 0
    last_checked: Snapshot | None = None
    finished: bool = False
    """Whether there is nothing more to find out."""
    ends_at: int | None = None
    remains: Remains | None = None


class EndingWatcher:
    """A frame task that watches the population, and analyses a copy of the board when that becomes steady.

    A settled board keeps returning to the same few populations. One that grows or is chaotic seldom does, so
    it is seldom checked.
    """

    def __init__(self, context: BoardContext) -> None:
        self._context, self._document = context, context.document
        self._job = Job(lambda: True)
        self._run: _Run | None = None
        self._edited_while_running = False
        self._previous_generation = self._previous_population = 0  # At the last frame or change.
        context.document.listeners.append(self._notice_change)
        context.channel.report(ENDING, self._status)
        context.channel.on(WatchAgain, lambda _: self._watch_again())

    @property
    def pending(self) -> bool:
        return self._job.pending

    def tick(self) -> None:
        if self._context.playback.running and self._allowed:
            run = self._run = self._run or self._new_run()
            if not run.finished:
                self._watch_population(run)
            elif run.ends_at is not None and self._previous_generation < run.ends_at:
                self._stop_if_dead(run)
            self._job.tick()
        else:
            self._job.stop()
        self._note_generation()

    @property
    def _allowed(self) -> bool:
        return not (any(map(self._context.modes.is_active, _QUIET_MODES)) or self._document.has_timed_script)

    @property
    def _keyframe(self) -> Keyframe:
        return self._document.timeline().keyframe_for(self._document.universe.generation)

    def _status(self) -> Ending | None:
        run = self._run
        if run and run.ends_at is not None and run.ends_at <= self._document.universe.generation:
            return Ending(generation=f"{run.ends_at:,}", remains=run.remains) if self._allowed else None
        return None

    def _notice_change(self, change: Change) -> None:
        self._job.stop()
        self._edited_while_running = change != "replaced" and self._context.playback.running
        # Moving along the timeline keeps an ending that is already known.
        run = self._run
        if not (change == "replaced" and run and run.finished and run.keyframe is self._keyframe):
            self._run = None
        self._note_generation()

    def _note_generation(self) -> None:
        universe = self._document.universe
        self._previous_generation, self._previous_population = universe.generation, universe.population

    def _new_run(self) -> _Run:
        wait = _SECONDS_AFTER_EDIT if self._edited_while_running else 0
        run = _Run(self._keyframe, self._edited_while_running, self._context.clock.now + wait)
        run.finished = self._never_ends(run.keyframe.pattern)
        return run

    def _never_ends(self, start: Snapshot) -> bool:
        """Whether that is known without loading the analysis."""
        document, transition = self._document, start.rule.transition.two_state
        # Under B0 the background changes too, so the cells alone do not tell.
        if not start.cells.population or (transition and transition.table & 1):
            return True
        if document.slug and not document.timeline().edited_on_the_way:
            with suppress(PatternError):  # A machine has a slug but no entry.
                return lexicon.get(document.slug).kind not in ("dies", "settles", "unknown")
        return False

    def _watch_population(self, run: _Run) -> None:
        universe, now = self._document.universe, self._context.clock.now
        if universe.population not in run.populations:
            if len(run.populations) == _MOST_POPULATIONS:
                run.populations.clear()
            run.populations.add(universe.population)
            if universe.population or run.edited_while_running:
                run.next_check = max(run.next_check, now + _STEADY_SECONDS)
            elif self._previous_population and self._previous_generation == universe.generation - 1:
                self._job.stop()
                self._finish(run, universe.generation, None)
                return
            else:
                run.next_check = now
        if now >= run.next_check and not self._job.pending and universe.population <= _MOST_CELLS:
            self._job.start(self._check(run))

    def _check(self, run: _Run) -> Work[None]:
        clock, began = self._context.clock, self._context.clock.now
        # Every second check looks twice as far ahead, every fourth four times, and so on, to find long periods.
        run.checks += 1
        look_ahead = min(_LEAST_LOOK_AHEAD * (run.checks & -run.checks), _MOST_LOOK_AHEAD)
        # The user did not ask for this, so a lack of memory or of a network is no error.
        with suppress(PatternError, ImportError):
            from playlife.app.board.endings.finder import find_ending

            present = yield from self._document.universe.snapshotting()
            found = yield from find_ending(run.keyframe.pattern, run.last_checked, present, look_ahead)
            run.last_checked = present
            if found:
                self._finish(run, *found)
        run.next_check = clock.now + max(_STEADY_SECONDS, _REST_PER_CHECK * (clock.now - began))

    def _finish(self, run: _Run, generation: int, remains: Remains | None) -> None:
        run.finished, run.last_checked = True, None
        least = _BRIEF if run.edited_while_running and remains else 1
        if generation >= run.keyframe.pattern.generation + least:
            run.ends_at, run.remains = generation, remains
            self._stop_if_dead(run)

    def _stop_if_dead(self, run: _Run) -> None:
        if run.ends_at is not None and not run.remains and run.ends_at <= self._document.universe.generation:
            self._context.playback.seek_keeping_view(run.ends_at)

    def _watch_again(self) -> None:
        context = self._context
        if self._document.timeline().edited_on_the_way:
            context.playback.seek_keeping_view(self._keyframe.pattern.generation)
        else:
            context.transport.reset()
        context.playback.play()
