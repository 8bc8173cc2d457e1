"""The pattern being worked on: its universe, its timeline, and its history."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, Protocol

from playlife.app.board.document.checkpoints import Checkpoints, Schedule
from playlife.app.board.document.history import UndoHistory, UndoStep
from playlife.app.board.document.opened_board import OpenedBoard
from playlife.app.board.document.populations import Populations
from playlife.app.board.document.rule_files import RuleFiles
from playlife.app.board.document.timeline import Timeline
from playlife.engine import Simulation
from playlife.errors import PatternError
from playlife.formats.records.boards import Floating
from playlife.quadtree import Rect
from playlife.scripts import has_script
from playlife.snapshot import Snapshot

if TYPE_CHECKING:
    from playlife.app.board.document.edit_limit import EditLimit

_DETAILS = ("name", "author", "comments", "anchor")  # They describe the whole board.


Change = Literal["editing", "edited", "finished", "replaced"]
"""What a document tells its listeners.

"editing" comes before an edit and "edited" after it. "finished" ends a stroke made of many edits. "replaced"
follows a load, an undo or a move through time.
"""


class FloatingOwner(Protocol):
    """Owns the floating pattern: one that is shown over the board but has not been placed yet."""

    @property
    def floating(self) -> Floating | None: ...

    def land(self) -> None: ...

    def cancel(self) -> None: ...


class Document:
    """The board's model: the running pattern, its timeline, its selection and its undo history.

    Features may read `universe`, but change it only through these methods. Only the opener calls `load`,
    `undo` and `redo`, because they can switch to another board.
    """

    floating_owner: FloatingOwner
    comments: tuple[str, ...]
    _timed: bool | None

    def __init__(self) -> None:
        blank = Snapshot()
        self.universe = Simulation(blank)
        self.history = UndoHistory()
        self.populations = Populations(blank.generation, 0)
        self.slug = ""
        """The Lexicon entry that the board started as, or "" once the start is edited."""
        self.opened_board = OpenedBoard()
        self.selection: Rect | None = None
        """The selected area. Undo and Redo move it along with the cells."""
        self.rule_files = RuleFiles()
        self.revision = 0
        """A counter that increases whenever the cells may have changed."""
        self.listeners: list[Callable[[Change], None]] = []
        """Called on every change except running forward."""
        self.on_branch: list[Callable[[Timeline], None]] = []
        """Called with the timeline just before a run or an edit discards its later edits."""
        self.edit_limits: list[EditLimit] = []
        """Those of the active modes. `paint`, `edit` and `jump` refuse what goes beyond one."""
        self._timeline = Timeline.starting(blank)
        # An edit's keyframe is made on demand, so that a whole stroke costs one snapshot.
        self._keyframe_due = False
        self._checkpoints = Checkpoints()
        self._copy_details(blank)

    @property
    def at_start(self) -> bool:
        return self.universe.generation == self._timeline.start.generation

    @property
    def age(self) -> int:
        """Generations since the start."""
        return self.universe.generation - self._timeline.start.generation

    @property
    def span(self) -> tuple[int, int]:
        """The first and last generation that can be replayed."""
        return self._timeline.first, self.universe.generation if self._keyframe_due else self._timeline.last

    @property
    def next_edit(self) -> int | None:
        """The generation of the first edit that lies ahead on the timeline."""
        return None if self._keyframe_due else self._timeline.next_edit(self.universe.generation)

    @property
    def start(self) -> Snapshot:
        """The starting generation, as it was last loaded or edited."""
        return self.with_details(self.timeline().start)

    def timeline(self) -> Timeline:
        """Return the timeline, including any edit that is still being made."""
        if self._keyframe_due:
            self._timeline, self._keyframe_due = self._timeline.edited(self.universe.snapshot()), False
        return self._timeline

    def present(self, view: Rect | None = None) -> UndoStep:
        """Return the document as it is now, in the form that Undo restores."""
        timeline, pattern = self.timeline(), self.universe.snapshot()
        self._checkpoints.keep(timeline, pattern)
        return UndoStep(
            pattern, timeline, self.populations.copy(), self.slug, self.opened_board, self.selection, view
        )

    def with_details(self, pattern: Snapshot) -> Snapshot:
        """Return the pattern with the board's current name, author and comments."""
        return replace(pattern, **self._details)

    @property
    def has_timed_script(self) -> bool:
        """Whether the comments hold a script that counts generations from the start."""
        if self._timed is None:
            self._timed = _is_timed(self.comments)
        return self._timed

    def standalone(self, pattern: Snapshot) -> Snapshot:
        """Prepare one generation to be saved or shared without the start.

        A script's timed commands count from the start, so they are removed from any later generation.
        """
        if pattern.generation == self._timeline.start.generation or not self.has_timed_script:
            return pattern
        from playlife.scripts.editor import without_timed_commands

        return replace(pattern, comments=without_timed_commands(pattern.comments))

    def land_floating(self) -> None:
        """Place the floating pattern, if any. Call this before using the whole board."""
        if self.floating_owner.floating:
            self.floating_owner.land()

    def begin_step(self) -> UndoStep:
        """Begin an undo step. It covers all painting and advancing until the next one."""
        step = self.present()
        self.history.push(step)
        return step

    def check_paint(self, cells: list[tuple[int, int]], state: int) -> None:
        """Raise PatternError if painting these cells would go beyond a limit on editing."""
        if self.edit_limits:
            trial = Simulation(self.universe.snapshot())
            trial.paint(cells, state)
            self._check_limits(trial.snapshot())

    def paint(self, cells: list[tuple[int, int]], state: int) -> None:
        """Set these cells, as part of the undo step that `begin_step` began."""
        self.check_paint(cells, state)
        self.revision += 1
        self._notify("editing")
        self.universe.paint(cells, state)
        self._edited()

    def finish_painting(self) -> None:
        self._notify("finished")

    def edit(self, **changes: Any) -> None:
        """Change fields of the pattern, such as its cells or name, at this generation and as one undo step."""
        before = self.present()
        pattern = replace(before.pattern, **changes)
        if self.edit_limits and not _same_but_for_details(pattern, before.pattern):
            self._check_limits(pattern)
        self._notify("editing")
        self._load_cells(pattern)
        self.history.push(before)
        if changes.keys() <= set(_DETAILS):
            self.slug = ""
            self.opened_board.note_edit()
            self._notify("edited")
        else:
            self._edited()

    def advance(self, generations: int, seconds: float, longest_stall: float = 0) -> int:
        """Run up to `generations` within `seconds`, and return how many were run.

        Running into a later edit discards that edit and everything after it. A checkpoint is taken only if it
        fits in `seconds` or in `longest_stall`.
        """
        began = time.perf_counter()
        self.timeline()
        if self._schedule.due(max(seconds, longest_stall)):
            self.remember()
        before, next_edit, resumed = self.universe.generation, self.next_edit, time.perf_counter()
        try:
            return self.universe.advance_within(generations, seconds - (resumed - began))
        finally:
            self._schedule.ran(time.perf_counter() - resumed)
            if self.universe.generation != before:
                self._advanced(next_edit)

    def remember(self) -> None:
        """Store the present generation as a checkpoint."""
        began = time.perf_counter()
        pattern = self.universe.snapshot()
        self._checkpoints.keep(self.timeline(), pattern)
        self._schedule.took(time.perf_counter() - began, pattern)

    def check_reach(self, generation: int) -> None:
        """Raise `PatternError` if the generation is earlier than the timeline."""
        start, first = self._timeline.start.generation, self._timeline.first
        if generation < start:
            raise PatternError(
                "This pattern starts at generation {start}, and the rule only leads forwards.",
                start=f"{start:,}",
            )
        if generation < first:
            raise PatternError(
                "The edits before generation {first} are no longer kept. Reset returns to the start.",
                first=f"{first:,}",
            )

    def approach(self, generation: int) -> None:
        """Jump to the closest known state at or before `generation`. The caller runs the rest of the way."""
        self.check_reach(generation)
        nearest = self._checkpoints.nearest(self.timeline().keyframe_for(generation), generation)
        if not nearest.generation <= self.universe.generation <= generation:
            self._load_cells(self.with_details(nearest))
            self._record_population()
            self._notify("replaced")

    def load(
        self,
        pattern: Snapshot,
        opened_board: OpenedBoard,
        slug: str,
        leaving: Rect | None,
        timeline: Timeline,
    ) -> None:
        """Replace the board, as one undo step. `leaving` is the view that Undo restores."""
        self._jump(UndoStep(pattern, timeline, _populations_from(pattern), slug, opened_board), leaving)

    def switch_to(self, step: UndoStep, history: UndoHistory) -> None:
        """Replace the board together with its undo steps."""
        self._restore(step)
        self.history = history
        self._notify("replaced")

    def jump(self, pattern: Snapshot, slug: str, timeline: Timeline, edited: bool = False) -> None:
        """Switch to another generation and timeline of the same board, as one undo step."""
        if edited:
            self._check_limits(timeline.start, *timeline.edits)
        self._jump(
            UndoStep(pattern, timeline, _populations_from(pattern), slug, self.opened_board, self.selection),
            None,
        )
        if edited:
            self.opened_board.note_edit()
            self._notify("edited")

    def undo(self, leaving: Rect) -> None:
        self._swap(self.history.latest, leaving, self.history.go_back)

    def redo(self, leaving: Rect) -> None:
        self._swap(self.history.next, leaving, self.history.go_forward)

    def retract(self) -> None:
        """Undo the latest step, without making it available to Redo."""
        if step := self.history.latest:
            self._restore(step)
            self.history.drop_latest()
            self._notify("replaced")

    def _check_limits(self, *edited: Snapshot) -> None:
        for limit in self.edit_limits:
            for pattern in edited:
                limit.check(pattern)

    def _jump(self, step: UndoStep, leaving: Rect | None) -> None:
        before = self.present(leaving)
        self._restore(step)
        self.history.push(before)
        self._notify("replaced")

    def _swap(self, step: UndoStep | None, leaving: Rect, record: Callable[[UndoStep], None]) -> None:
        if step:
            present = self.present(leaving if step.view else None)
            self._restore(step)
            if step.opened_board is present.opened_board and step.opened_board.saved_as:
                # The board may now differ from its saved copy.
                step.opened_board.note_edit()
            record(present)
            self._notify("replaced")

    def _notify(self, event: Change) -> None:
        for listener in self.listeners:
            listener(event)

    def _edited(self) -> None:
        if self.next_edit is not None:
            self._branch()
        self._keyframe_due = True
        self.opened_board.note_edit()
        self.populations.forget_from(self.universe.generation)
        self._record_population()
        if self.at_start:
            self.slug = ""
        self._notify("edited")

    def _advanced(self, next_edit: int | None) -> None:
        self.revision += 1
        if next_edit is not None and next_edit <= self.universe.generation:
            self._branch()
            self._timeline = self._timeline.before(next_edit)
            self.populations.forget_from(next_edit)
        self._timeline = self._timeline.reaching(self.universe.generation)
        self._record_population()

    def _branch(self) -> None:
        for listener in self.on_branch:
            listener(self._timeline)

    def _record_population(self) -> None:
        self.populations.record(self.universe.generation, self.universe.population)

    def _restore(self, step: UndoStep) -> None:
        self._load_cells(step.pattern)
        self._timeline, self._keyframe_due = step.timeline, False
        self.populations, self.slug, self.opened_board = step.populations.copy(), step.slug, step.opened_board
        if self.selection:
            self.selection = step.selection

    def _load_cells(self, pattern: Snapshot) -> None:
        """Load the pattern into the universe. If it cannot be run, this raises and nothing changes."""
        self.universe.restore(pattern)
        self.revision += 1
        self._copy_details(pattern)

    def _copy_details(self, pattern: Snapshot) -> None:
        self._timed = None  # Computed on demand by `has_timed_script`.
        self.name, self.rule = pattern.name, pattern.rule
        self.author, self.comments, self.anchor = pattern.author, pattern.comments, pattern.anchor
        self._details = {name: getattr(pattern, name) for name in _DETAILS}
        self._schedule = Schedule(pattern)
        self.rule_files.remember(pattern.rule)


def starting_step(pattern: Snapshot) -> UndoStep:
    """A new board that holds the pattern."""
    return UndoStep(pattern, Timeline.starting(pattern), _populations_from(pattern), "", OpenedBoard())


def _is_timed(comments: tuple[str, ...]) -> bool:
    if not has_script(comments):
        return False
    from playlife.scripts import reader, syntax

    return reader.read(syntax.split(comments).commands).timed


def _same_but_for_details(one: Snapshot, other: Snapshot) -> bool:
    return (one.cells, one.rule, one.generation) == (other.cells, other.rule, other.generation)


def _populations_from(pattern: Snapshot) -> Populations:
    return Populations(pattern.generation, pattern.cells.population)
