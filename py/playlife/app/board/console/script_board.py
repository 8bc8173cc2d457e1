"""`board` in the console: the universe that a run changes, and that the document takes when the run succeeds."""

from playlife.app.board.document.document import Document
from playlife.app.board.document.timeline import Timeline
from playlife.engine import Simulation
from playlife.public import universe
from playlife.snapshot import Snapshot


class Universe(universe.Universe):
    """The user's `board`. It has this name because Python's error messages show it."""

    def __init__(self, simulation: "RecordedSimulation") -> None:
        self._hold(simulation, simulation.snapshot().rule, 0)


class RecordedSimulation(Simulation):
    """Runs the console's `board`, and records a timeline so that Step back retraces what the user's code did."""

    def __init__(self, document: Document) -> None:
        super().__init__(Snapshot())
        self._document = document
        self.board = Universe(self)

    def begin(self) -> None:
        """Start a run from the document's present pattern."""
        self._before, self._timeline = self._document.universe.snapshot(), self._document.timeline()
        self.restore(self._before)
        self.board._hold(self, self._before.rule, self._timeline.start.generation)
        self._slug, self._edit_pending, self._edited = self._document.slug, False, False

    def restore(self, pattern: Snapshot) -> None:
        super().restore(pattern)
        self._edit_pending = True

    def advance_within(self, generations: int, seconds: float) -> int:
        self._record_edit()
        next_edit = self._timeline.next_edit(self.generation)
        done = super().advance_within(generations, seconds)
        if next_edit is not None and next_edit <= self.generation:
            self._timeline = self._timeline.before(next_edit)
        self._timeline = self._timeline.reaching(self.generation)
        return done

    def commit(self) -> bool:
        """Make the changes one undo step. Gives whether there were any."""
        pattern = self.snapshot()
        if pattern == self._before:
            return False
        if pattern.generation == self._before.generation:
            self._document.edit(**vars(pattern))
        else:
            self._record_edit()
            self._document.jump(pattern, self._slug, self._timeline, self._edited)
        return True

    def _record_edit(self) -> None:
        """Add any edit since the last step to the timeline. An edit at its start begins a new one."""
        if self._edit_pending:
            if self.generation <= self._timeline.start.generation or self.generation < self._timeline.first:
                self._timeline, self._slug = Timeline.starting(self.snapshot()), ""
            else:
                self._timeline = self._timeline.edited(self.snapshot())
            self._edit_pending, self._edited = False, True
