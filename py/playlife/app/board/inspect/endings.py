"""Says when a running board has died out or settled, and stops one that has died."""

from collections.abc import Iterator

from playlife.app.board.context import BoardContext
from playlife.app.board.document.timeline import Keyframe
from playlife.app.board.inspect.repetition import first_repeating, period_of
from playlife.app.board.job import Job
from playlife.snapshot import Snapshot

# These keep the checks to a small share of a run's time.
_MOST_CELLS = 5000
_SECONDS_BETWEEN_CHECKS = 2
_QUIET_MODES = ("challenge", "lab", "present", "tour")


def attach(context: BoardContext) -> None:
    context.frame_tasks.append(EndingWatcher(context))


class EndingWatcher:
    """A frame task that checks a copy of the running board now and then."""

    def __init__(self, context: BoardContext) -> None:
        self._context = context
        self._job = Job(lambda: True)
        self._keyframe: Keyframe | None = None  # The load or edit that the run comes from.
        self._ended_at: int | None = None
        self._next_check = 0.0
        self._generation = 0
        self._was_watching = self._edited_while_running = False

    @property
    def pending(self) -> bool:
        return self._job.pending

    def tick(self) -> None:
        document, now = self._context.document, self._context.clock.now
        universe = document.universe
        if universe.generation < self._generation:
            self._keyframe = None  # The board went back, so it can end again.
        self._generation = universe.generation
        was_watching, self._was_watching = self._was_watching, self._watching()
        if not self._was_watching:
            self._job.stop()
            return
        keyframes = reversed(document.timeline().keyframes)
        keyframe = next(each for each in keyframes if each.pattern.generation <= universe.generation)
        if keyframe is not self._keyframe:
            self._edited_while_running = was_watching
            self._job.stop()
            self._keyframe, self._ended_at, self._next_check = keyframe, None, now + _SECONDS_BETWEEN_CHECKS
        if self._ended_at is None and not self._job.pending:
            # The first cells of a stroke often die at once, and that must not stop the run.
            just_died = not universe.population and not self._edited_while_running
            if just_died or now >= self._next_check:
                self._next_check = now + _SECONDS_BETWEEN_CHECKS
                # Under a B0 rule the background changes too, so the cells alone do not tell.
                if universe.population <= _MOST_CELLS and "B0" not in universe.rule:
                    self._job.start(self._check(keyframe.pattern, universe.snapshot()))
        self._job.tick()

    def _watching(self) -> bool:
        context = self._context
        return (
            context.playback.running
            and not any(context.modes.is_active(name) for name in _QUIET_MODES)
            and not context.document.has_timed_script
        )

    def _check(self, start: Snapshot, present: Snapshot) -> Iterator[float]:
        if period := (yield from period_of(present)):
            ending = yield from first_repeating(start, period)
            self._ended_at = ending.generation
            if ending is not start:
                self._report(ending, period)

    def _report(self, ending: Snapshot, period: int) -> None:
        channel, generation = self._context.channel, f"{ending.generation:,}"
        if not ending.cells.population:
            self._context.playback.lead_to(ending.generation)
            self._generation = ending.generation
            channel.notice(
                "Every cell had died by generation {generation}. "
                "Press Reset to see it again, or Random for a new start.",
                generation=generation,
            )
        elif period == 1:
            channel.notice(
                "Settled at generation {generation}: population {population}, and nothing moves. "
                "Draw beside it to stir it up.",
                generation=generation,
                population=f"{ending.cells.population:,}",
            )
        else:
            channel.notice(
                "Settled at generation {generation}: population {population}, repeating every {period} generations. "
                "Draw beside it to stir it up.",
                generation=generation,
                population=f"{ending.cells.population:,}",
                period=period,
            )
