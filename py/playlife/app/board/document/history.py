"""The steps that Undo and Redo go through, inside a memory budget."""

from collections import Counter, deque
from dataclasses import dataclass

from playlife.app.board.document.opened_board import OpenedBoard
from playlife.app.board.document.populations import Populations
from playlife.app.board.document.timeline import Timeline, weight
from playlife.errors import MEMORY_BUDGET
from playlife.quadtree import Rect
from playlife.snapshot import Snapshot

BUDGET = MEMORY_BUDGET // 8
_BYTES_A_KEYFRAME = 8  # The size of an undo step's reference to a keyframe.


@dataclass(frozen=True, eq=False)
class UndoStep:
    """The document as it was before a change."""

    pattern: Snapshot
    timeline: Timeline
    populations: Populations
    slug: str
    opened_board: OpenedBoard
    selection: Rect | None = None
    view: Rect | None = None
    """The view to restore, if the change moved it."""


class UndoHistory:
    """The undo and redo stacks. The oldest steps are dropped when they exceed the memory budget."""

    def __init__(self, budget: int = BUDGET) -> None:
        self._budget = budget
        self._done: deque[UndoStep] = deque()
        self._undone: deque[UndoStep] = deque()
        # The redo stack from before the latest `push`, which `drop_latest` restores.
        self._displaced: deque[UndoStep] = deque()
        # Reference counts, so that a pattern shared by several steps is weighed once.
        self._references: Counter[int] = Counter()
        self.nbytes = 0

    @property
    def latest(self) -> UndoStep | None:
        return self._done[-1] if self._done else None

    @property
    def next(self) -> UndoStep | None:
        """What Redo would bring back."""
        return self._undone[-1] if self._undone else None

    def push(self, step: UndoStep) -> None:
        """Add an undo step, and clear the redo stack."""
        self._empty(self._displaced)
        self._displaced, self._undone = self._undone, self._displaced
        self._add(self._done, step)

    def drop_latest(self) -> None:
        """Remove the latest step, and restore the redo stack that it cleared."""
        self._count(self._done.pop(), -1)
        self._empty(self._undone)
        self._displaced, self._undone = self._undone, self._displaced

    def go_back(self, present: UndoStep) -> None:
        self._empty(self._displaced)
        self._count(self._done.pop(), -1)
        self._add(self._undone, present)

    def go_forward(self, present: UndoStep) -> None:
        self._count(self._undone.pop(), -1)
        self._add(self._done, present)

    def clear(self) -> None:
        for steps in (self._done, self._undone, self._displaced):
            self._empty(steps)

    def _add(self, steps: deque[UndoStep], step: UndoStep) -> None:
        """Add a step, and drop the oldest ones that exceed the budget.

        One undo and one redo step always stay.
        """
        steps.append(step)
        self._count(step, 1)
        for crowded, least in ((self._displaced, 0), (self._done, 1), (self._undone, 1)):
            while self.nbytes > self._budget and len(crowded) > least:
                self._count(crowded.popleft(), -1)

    def _empty(self, steps: deque[UndoStep]) -> None:
        while steps:
            self._count(steps.pop(), -1)

    def _count(self, step: UndoStep, sign: int) -> None:
        keyframes = step.timeline.keyframes
        self.nbytes += sign * (step.populations.nbytes + _BYTES_A_KEYFRAME * len(keyframes))
        for pattern in (step.pattern, step.timeline.start, *(keyframe.pattern for keyframe in keyframes)):
            before = self._references.pop(id(pattern), 0)
            after = before + sign
            if after:
                self._references[id(pattern)] = after
            if not before or not after:  # The first reference was added, or the last removed.
                self.nbytes += sign * weight(pattern)
