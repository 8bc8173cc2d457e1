"""The steps that Undo and Redo go through, inside a memory budget."""

from collections import Counter, deque
from dataclasses import dataclass

from playlife.app.board.document.origin import Origin
from playlife.app.board.document.populations import Populations
from playlife.app.board.document.timeline import Timeline, weight
from playlife.errors import MEMORY_BUDGET
from playlife.quadtree import Rect
from playlife.snapshot import Snapshot

BUDGET = MEMORY_BUDGET // 8
_BYTES_A_PIN = 8  # A step's own reference to it.


@dataclass(frozen=True, eq=False)
class UndoStep:
    """The document as it was before a change."""

    pattern: Snapshot
    timeline: Timeline
    populations: Populations
    slug: str
    origin: Origin
    selection: Rect | None = None
    view: Rect | None = None
    """Where the user was looking, if the change took them elsewhere."""


class UndoHistory:
    def __init__(self, budget: int = BUDGET) -> None:
        self._budget = budget
        self._done: deque[UndoStep] = deque()
        self._undone: deque[UndoStep] = deque()
        self._displaced: deque[UndoStep] = deque()  # What could be redone before the latest step began.
        self._holders: Counter[int] = Counter()  # Steps share patterns, which count once.
        self.nbytes = 0

    @property
    def latest(self) -> UndoStep | None:
        return self._done[-1] if self._done else None

    @property
    def next(self) -> UndoStep | None:
        """What Redo would bring back."""
        return self._undone[-1] if self._undone else None

    def push(self, step: UndoStep) -> None:
        """Begin a step, after which nothing can be redone."""
        self._empty(self._displaced)
        self._displaced, self._undone = self._undone, self._displaced
        self._add(self._done, step)

    def drop_latest(self) -> None:
        """As if the latest step had never begun."""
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
        """Forget the furthest steps that no longer fit. The nearest each way always stays."""
        steps.append(step)
        self._count(step, 1)
        for crowded, least in ((self._displaced, 0), (self._done, 1), (self._undone, 1)):
            while self.nbytes > self._budget and len(crowded) > least:
                self._count(crowded.popleft(), -1)

    def _empty(self, steps: deque[UndoStep]) -> None:
        while steps:
            self._count(steps.pop(), -1)

    def _count(self, step: UndoStep, sign: int) -> None:
        pins = step.timeline.pins
        self.nbytes += sign * (step.populations.nbytes + _BYTES_A_PIN * len(pins))
        for pattern in (step.pattern, step.timeline.start, *(pin.pattern for pin in pins)):
            before = self._holders.pop(id(pattern), 0)
            after = before + sign
            if after:
                self._holders[id(pattern)] = after
            if not before or not after:  # Its first holder has come, or its last has gone.
                self.nbytes += sign * weight(pattern)
