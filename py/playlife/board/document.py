"""The pattern being worked on: its universe, where it started, and its history."""

from playlife.board.history import History, Step
from playlife.engine import Universe
from playlife.pattern import Pattern
from playlife.quadtree import Rect


class Document:
    """Features read `universe` freely, and change it only through these methods."""

    def __init__(self) -> None:
        blank = Pattern()
        self.universe = Universe(blank)
        self.history = History()
        self.name = blank.name
        self.rule = blank.rule
        self.slug = ""
        """The Lexicon entry that the starting pattern is, until that is edited."""
        self.revision = 0
        """Grows whenever the cells may have changed."""
        self._start: Pattern | None = None  # None while the universe is still at its starting generation.

    @property
    def at_start(self) -> bool:
        return self._start is None

    def checkpoint(self) -> Step:
        """Begin an undo step. It covers all painting and advancing until the next one."""
        step = self._present()
        self.history.push(step)
        return step

    def paint(self, cells: list[tuple[int, int]], state: int) -> None:
        self.revision += 1
        if self.at_start:
            self.slug = ""
        self.universe.paint(cells, state)

    def advance(self, generations: int, seconds: float | None = None) -> int:
        """Advance by so many generations, or by as many as fit in the time. Returns how many."""
        self.revision += 1
        if self.at_start:
            self._start = self.universe.snapshot()
        if seconds is None:
            self.universe.advance(generations)
            return generations
        return self.universe.advance_within(generations, seconds)

    def load(self, pattern: Pattern, slug: str = "", leaving: Rect | None = None) -> None:
        """Start afresh from a pattern, as one undo step. Undo returns to the view `leaving`."""
        before = self._present(leaving)
        self._restore(Step(pattern, None, slug))
        self.history.push(before)

    def reset(self) -> None:
        """Return to the starting generation, as it was last loaded or edited."""
        if self._start:
            self.load(self._start, self.slug)

    def undo(self) -> Step | None:
        if step := self.history.latest:
            self._restore(step)
            self.history.drop_latest()
        return step

    def _present(self, view: Rect | None = None) -> Step:
        return Step(self.universe.snapshot(), self._start, self.slug, view)

    def _restore(self, step: Step) -> None:
        self.universe.restore(step.pattern)
        self.revision += 1
        self.name, self.rule = step.pattern.name, step.pattern.rule
        self._start, self.slug = step.start, step.slug
