"""The pattern being worked on: its universe, where it started, and its history."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from playlife.board.history import Edits, History, Step
from playlife.engine import Universe
from playlife.errors import PatternError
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
        self.listeners: list[Callable[[str], None]] = []
        """Told of each change but advancing: "editing" before and "edited" after one made at the present
        generation, and "replaced" after a load, an undo or a move through time."""
        self._start: Pattern | None = None  # None while the universe is still at its starting generation.
        self._edits: Edits | None = None

    @property
    def at_start(self) -> bool:
        return self._start is None

    def checkpoint(self) -> Step:
        """Begin an undo step. It covers all painting and advancing until the next one."""
        if self._edits and not self._edits.result:
            self._edits = Edits(self._edits.first_generation, self.universe.snapshot())
        step = self._present()
        self.history.push(step)
        return step

    def paint(self, cells: list[tuple[int, int]], state: int) -> None:
        self.revision += 1
        self._tell("editing")
        self.universe.paint(cells, state)
        self._edited()

    def edit(self, **changes: Any) -> None:
        """Change fields of the pattern, such as its cells or name, at this generation and as one undo step."""
        pattern = replace(self.checkpoint().pattern, **changes)
        self.revision += 1
        self._tell("editing")
        self.universe.restore(pattern)
        self.name, self.rule = pattern.name, pattern.rule
        self._edited()

    def _tell(self, event: str) -> None:
        for listener in self.listeners:
            listener(event)

    def _edited(self) -> None:
        self._tell("edited")
        if self.at_start:
            self.slug = ""
        else:
            self._edits = Edits(self._edits.first_generation if self._edits else self.universe.generation)

    def advance(self, generations: int, seconds: float) -> int:
        """Advance by so many generations, or by as many as fit in the time. Returns how many."""
        start, before = self._start or self.universe.snapshot(), self.universe.generation
        try:
            return self.universe.advance_within(generations, seconds)
        finally:
            if self.universe.generation != before:
                self.revision += 1
                self._start = start

    def rewind(self, generation: int) -> None:
        """Go back, as one undo step, to a pattern that leads to that generation exactly as it was."""
        start, edits = self._start or self.universe.snapshot(), self._edits
        if generation < start.generation:
            raise PatternError(
                "This pattern starts at generation {start}, and Life cannot be run backwards.",
                start=f"{start.generation:,}",
            )
        if edits and edits.result and edits.result.generation <= generation:
            self._replace(Step(edits.result, start, self.slug, edits=edits))
        elif not edits or generation <= edits.first_generation:
            self._replace(Step(start, None, self.slug))
        else:
            raise PatternError(
                "Generation {generation} cannot be replayed, because cells were drawn on the way. "
                "Go to generation {drawn} or earlier, or use Undo.",
                generation=f"{generation:,}",
                drawn=f"{edits.first_generation:,}",
            )

    def load(self, pattern: Pattern, slug: str = "", leaving: Rect | None = None) -> None:
        """Start afresh from a pattern, as one undo step. Undo returns to the view `leaving`."""
        self._replace(Step(pattern, None, slug), leaving)

    def reset(self) -> None:
        """Return to the starting generation, as it was last loaded or edited."""
        if self._start:
            self.load(self._start, self.slug)

    def undo(self) -> Step | None:
        if step := self.history.latest:
            self._restore(step)
            self.history.drop_latest()
        return step

    def _replace(self, step: Step, leaving: Rect | None = None) -> None:
        before = self._present(leaving)
        self._restore(step)
        self.history.push(before)

    def _present(self, view: Rect | None = None) -> Step:
        return Step(self.universe.snapshot(), self._start, self.slug, view, self._edits)

    def _restore(self, step: Step) -> None:
        self.universe.restore(step.pattern)
        self.revision += 1
        self.name, self.rule = step.pattern.name, step.pattern.rule
        self._start, self.slug, self._edits = step.start, step.slug, step.edits
        self._tell("replaced")
