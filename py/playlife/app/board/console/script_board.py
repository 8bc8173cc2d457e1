"""`board` in the console: the universe that a run changes, and the copies that the user keeps of it."""

import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from playlife.app.board.document.document import Document
from playlife.app.board.document.timeline import Timeline
from playlife.engine import Simulation
from playlife.public import universe
from playlife.public.common import PatternLike
from playlife.public.pattern import Pattern, public_pattern
from playlife.public.placing import with_cells, with_rule
from playlife.snapshot import Snapshot

_Operator = Callable[[Pattern, Pattern], Pattern]


def _binary(combine: _Operator) -> Callable[["Universe", object], Pattern]:
    def method(self: "Universe", other: object) -> Pattern:
        if not isinstance(other, PatternLike):
            return NotImplemented  # type: ignore[no-any-return]
        return combine(self.snapshot(), self._under_my_rule(other))

    return method


def _reflected(combine: _Operator) -> Callable[["Universe", object], Pattern]:
    return _binary(lambda mine, theirs: combine(theirs, mine))


def _in_place(combine: _Operator) -> Callable[["Universe", object], "Universe"]:
    def method(self: "Universe", other: object) -> "Universe":
        if not isinstance(other, PatternLike):
            return NotImplemented  # type: ignore[no-any-return]
        cells = combine(self.snapshot(), self._under_my_rule(other))._present().cells
        simulation = self._simulation
        simulation.restore(simulation.snapshot().with_cells(cells))
        return self

    return method


class Universe(universe.Universe):
    """A universe that also has a pattern's methods and operators, so that `board` works as either.

    It has this name because Python's error messages show it. The engine is loaded only when it is needed,
    so copying and assigning are cheap in a loop.
    """

    _unloaded: Snapshot | None
    """The present pattern, if the engine does not have it yet."""

    def __init__(self, pattern: Snapshot, engine: Simulation | None = None) -> None:
        self._engine = engine
        self._become(pattern)

    @property
    def generation(self) -> int:
        return self._unloaded.generation if self._unloaded else super().generation

    @property
    def population(self) -> int:
        return self._unloaded.cells.population if self._unloaded else super().population

    def after(self, generations: int) -> Pattern:
        """A pattern, so many generations later."""
        return self.snapshot().after(generations)

    def shift(self, dx: int, dy: int) -> Pattern:
        """A pattern, moved by dx and dy."""
        return self.snapshot().shift(dx, dy)

    def at(self, x: int, y: int) -> Pattern:
        """A pattern whose bounds start at (x, y)."""
        return self.snapshot().at(x, y)

    def turn(self, quarters: int = 1) -> Pattern:
        """A pattern, turned clockwise."""
        return self.snapshot().turn(quarters)

    def flip(self, axis: Literal["x", "y"]) -> Pattern:
        """A pattern, mirrored."""
        return self.snapshot().flip(axis)

    __or__, __ror__, __ior__ = _binary(operator.or_), _reflected(operator.or_), _in_place(operator.or_)
    __and__, __rand__, __iand__ = _binary(operator.and_), _reflected(operator.and_), _in_place(operator.and_)
    __xor__, __rxor__, __ixor__ = _binary(operator.xor), _reflected(operator.xor), _in_place(operator.xor)
    __sub__, __rsub__, __isub__ = _binary(operator.sub), _reflected(operator.sub), _in_place(operator.sub)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PatternLike):
            return NotImplemented
        return self.snapshot() == public_pattern(other._present())

    def __hash__(self) -> int:
        return hash(self.snapshot())

    def __reduce__(self) -> tuple[type["Universe"], tuple[Snapshot]]:  # type: ignore[override]
        return Universe, (self._present(),)

    @property
    def _simulation(self) -> Simulation:  # type: ignore[override]
        if not self._engine:
            self._engine = Simulation(self._present())
        elif self._unloaded:
            self._engine.restore(self._unloaded)
        self._unloaded = None
        return self._engine

    def _become(self, pattern: Snapshot) -> None:
        self._unloaded = pattern
        self._rule, self._script_start = pattern.rule, pattern.generation

    def _present(self) -> Snapshot:
        return self._unloaded or super()._present()

    def _under_my_rule(self, other: PatternLike) -> Pattern:
        """The other's cells under this rule, so that a glider can be added to any board that it fits."""
        theirs = other._present()
        if theirs.rule != self._rule:
            placed = with_cells(replace(theirs, rule=self._rule, generation=self.generation), theirs.cells)
            theirs = with_rule(placed, self._rule)
        return public_pattern(theirs)


class RecordedSimulation(Simulation):
    """Runs the console's `board`, and records a timeline so that Step back retraces what the user's code did."""

    def __init__(self, document: Document) -> None:
        super().__init__(Snapshot())
        self._document = document
        self.board = Universe(Snapshot(), self)
        self.assignments = 0
        """How many times this run has assigned to `board`. If it has, the result is a new board."""

    def begin(self) -> None:
        """Start a run from the document's present pattern."""
        self._before, self._timeline = self._document.universe.snapshot(), self._document.timeline()
        self.board._become(self._before)
        self.board._script_start, self.assignments = self._timeline.start.generation, 0
        self.load()
        self._slug, self._edit_pending, self._edited = self._document.slug, False, False

    def assign(self, value: PatternLike) -> None:
        self.board._become(value._present())
        self.assignments += 1

    def load(self) -> Simulation:
        """Put the last value assigned to `board` in the engine, if it is not there yet."""
        return self.board._simulation

    @property
    def revision(self) -> tuple[int, int, int]:
        """Differs whenever the cells may have changed."""
        return *self._moment, self.assignments

    @property
    def changed(self) -> bool:
        return self.load().snapshot() != self._before

    def restore(self, pattern: Snapshot) -> None:
        super().restore(pattern)
        self._edit_pending = True

    def advance_within(self, generations: int, seconds: float) -> int:
        if self.assignments:
            return super().advance_within(generations, seconds)
        self._record_edit()
        next_edit = self._timeline.next_edit(self.generation)
        done = super().advance_within(generations, seconds)
        if next_edit is not None and next_edit <= self.generation:
            self._timeline = self._timeline.before(next_edit)
        self._timeline = self._timeline.reaching(self.generation)
        return done

    def commit(self) -> None:
        """Make the changes to the same board one undo step."""
        pattern = self.snapshot()
        if pattern.generation == self._before.generation:
            self._document.edit(**vars(pattern))
        else:
            self._record_edit()
            self._document.jump(pattern, self._slug, self._timeline, self._edited)

    def _record_edit(self) -> None:
        """Add any edit since the last step to the timeline. An edit at its start begins a new one."""
        if self._edit_pending:
            if self.generation <= self._timeline.start.generation or self.generation < self._timeline.first:
                self._timeline, self._slug = Timeline.starting(self.snapshot()), ""
            else:
                self._timeline = self._timeline.edited(self.snapshot())
            self._edit_pending, self._edited = False, True
