"""`board` in the console: the universe that a run changes, and that the document takes when the run succeeds."""

from collections.abc import Iterable

from playlife.app.board.document.document import Document
from playlife.app.board.document.timeline import Timeline
from playlife.public import universe
from playlife.snapshot import Snapshot


class Universe(universe.Universe):
    """Keeps its own timeline, so that Step back retraces what the script did. Errors call `board` by this name."""

    def __init__(self, document: Document) -> None:
        super().__init__(Snapshot())
        self._document = document

    def begin(self) -> None:
        self._before, self._timeline = self._document.universe.snapshot(), self._document.timeline()
        self.restore(self._before)
        self._script_start = self._timeline.start.generation
        self._slug, self._unpinned, self._edited = self._document.slug, False, False

    def restore(self, pattern: Snapshot) -> None:
        super().restore(pattern)
        self._unpinned = True

    def paint(self, points: Iterable[tuple[int, int]], state: int) -> None:
        super().paint(points, state)
        self._unpinned = True

    def advance_within(self, generations: int, seconds: float) -> int:
        self._pin()
        next_edit = self._timeline.next_edit(self.generation)
        done = super().advance_within(generations, seconds)
        if next_edit is not None and next_edit <= self.generation:
            self._timeline = self._timeline.before(next_edit)
        self._timeline = self._timeline.reaching(self.generation)
        return done

    def commit(self) -> bool:
        """Make the changes one undo step. Gives whether there were any."""
        pattern = self._with_whole_script()
        if vars(pattern) == vars(self._before):  # Unlike the patterns, these differ by generation.
            return False
        if pattern.generation == self._before.generation:
            self._document.edit(**vars(pattern))
        else:
            self._pin()
            self._document.jump(pattern, self._slug, self._timeline, self._edited)
        return True

    def _pin(self) -> None:
        if self._unpinned:
            if self.generation <= self._timeline.start.generation or self.generation < self._timeline.first:
                self._timeline, self._slug = Timeline.starting(self._with_whole_script()), ""
            else:
                self._timeline = self._timeline.edited(self._with_whole_script())
            self._unpinned, self._edited = False, True
