"""The steps that Undo goes back through, inside a memory budget."""

from collections import deque
from dataclasses import dataclass

from playlife.pattern import Pattern
from playlife.quadtree import Rect

BUDGET = 64 * 2**20
_BYTES_A_STEP = 1024  # Beside its cells. Without this, steps on an empty board would pile up for ever.


@dataclass(frozen=True, eq=False)
class Edits:
    """Drawing done after the starting generation, which a replay from the start would leave out."""

    first_generation: int
    result: Pattern | None = None
    """The earliest pattern known to come after all of it."""


@dataclass(frozen=True, eq=False)
class Step:
    """The document as it was before a change."""

    pattern: Pattern
    start: Pattern | None
    slug: str
    view: Rect | None = None
    """Where the user was looking, if the change took them elsewhere."""
    edits: Edits | None = None

    @property
    def nbytes(self) -> int:
        # Steps often share their start, so this errs on the safe side.
        patterns = self.pattern, self.start, self.edits and self.edits.result
        return _BYTES_A_STEP + sum(pattern.cells.nbytes for pattern in patterns if pattern)


class History:
    def __init__(self, budget: int = BUDGET) -> None:
        self._budget = budget
        self._steps: deque[Step] = deque()
        self._nbytes = 0

    @property
    def latest(self) -> Step | None:
        return self._steps[-1] if self._steps else None

    def push(self, step: Step) -> None:
        """Add a step and forget the oldest ones that no longer fit. The latest always stays."""
        self._steps.append(step)
        self._nbytes += step.nbytes
        while self._nbytes > self._budget and len(self._steps) > 1:
            self._nbytes -= self._steps.popleft().nbytes

    def drop_latest(self) -> None:
        self._nbytes -= self._steps.pop().nbytes

    def clear(self) -> None:
        self._steps.clear()
        self._nbytes = 0
