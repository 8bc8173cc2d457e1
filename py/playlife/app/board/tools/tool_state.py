"""The state that the tools share."""

from dataclasses import dataclass

from playlife.app.board.context import BoardContext
from playlife.app.board.document.document import Change
from playlife.app.board.document.history import UndoStep
from playlife.app.board.document.opened_board import OpenedBoard
from playlife.app.board.document.opener import report_dropped
from playlife.app.board.tools.ghost import Ghost
from playlife.app.messages import tools as messages
from playlife.engine.seams import extent
from playlife.errors import PatternError
from playlife.formats.records.boards import Floating, Record
from playlife.quadtree import Quadtree, Rect
from playlife.render.viewport import Cell


@dataclass
class _Lift:
    """Where a ghost was lifted from, the board without it, and the undo step that its moves share."""

    source: Rect
    beneath: Quadtree
    revision: int
    step: UndoStep | None = None


class ToolState:
    """Holds the selection or the ghost, the keyboard's cursor, and the state that the pen draws.

    A pasted ghost is not part of the board until it is placed with `land`.

    A ghost lifted from a selection is written to the board after every change, always as the same undo step.
    So playing, saving and sharing see what the user sees, and any other change to the board leaves it in place.
    """

    def __init__(self, context: BoardContext) -> None:
        self._channel, self._document, self._playback = context.channel, context.document, context.playback
        self.pen = 1
        self.mode: messages.PasteMode = "or"
        self.cursor: Cell | None = None
        self.preview: Quadtree | None = None
        """The line or rectangle being dragged."""

        self._ghost: Ghost | None = None
        self._lift: _Lift | None = None
        self._retracting = False
        self._opened_board, self._transition = self._document.opened_board, self._document.rule.transition
        self.announce = self._channel.announce
        self._document.listeners.append(self._document_changed)
        context.opener.listeners.append(self._restore_floating)
        self._channel.report(messages.HOLDING, self._held)
        self._channel.report(messages.HELD_SIZE, self._size)
        self._channel.report(messages.PHASE, lambda: self.ghost.phase if self.ghost else 0)
        self._channel.report(messages.PASTE_MODE, lambda: self.mode)

    @property
    def ghost(self) -> Ghost | None:
        if self._lift and self._lift.revision != self._document.revision:
            self._settle()
        return self._ghost

    @property
    def floating(self) -> Floating | None:
        """The ghost, unless it was lifted from the board."""
        ghost = self.ghost
        return Floating(ghost.cells, ghost.frame, self.mode) if ghost and not self._lift else None

    @property
    def frame(self) -> Rect | None:
        """The outline of whatever is held."""
        return ghost.frame if (ghost := self.ghost) else self._document.selection

    @property
    def board(self) -> Quadtree:
        return self._document.universe.snapshot().cells

    @property
    def outcome(self) -> Quadtree:
        """The board as it would be if the ghost landed now."""
        beneath = self._lift.beneath if self.ghost and self._lift else self.board
        return self._ghost.onto(beneath, self.mode) if self._ghost else beneath

    def select(self, rect: Rect | None) -> None:
        self.land()
        self._document.selection = rect

    def float(self, ghost: Ghost) -> None:
        self.select(None)
        self._ghost = ghost

    def lift(self) -> Ghost | None:
        """The ghost, which is made from the selection if there is none yet."""
        if not self.ghost and (source := self._document.selection):
            self._playback.pause()
            self._ghost, self.mode = Ghost.of(self.board.cropped(source), source, self._document.rule), "or"
            self._lift = _Lift(source, self.board.without(source), self._document.revision)
        return self._ghost

    def hover(self, ghost: Ghost) -> None:
        """Show the ghost elsewhere, and leave the board alone."""
        if self.ghost:
            self._ghost = ghost

    def change(self, ghost: Ghost) -> None:
        """Replace the ghost. If it was lifted, rewrite the board to match."""
        self.hover(ghost)
        if lift := self._lift:
            cells = ghost.onto(lift.beneath, self.mode)
            self._retract(lift)
            self._document.selection = lift.source  # For Undo to return to.
            try:
                if self.write(cells):
                    lift.step = self._document.history.latest
            except PatternError:  # The edit was refused, so the cells are back where they were lifted.
                self._ghost = self._lift = None
                raise
            lift.revision, self._document.selection = self._document.revision, ghost.frame

    def land(self) -> None:
        if not (ghost := self.ghost):
            return
        if self._lift:
            self._settle()
        else:
            self.write(ghost.onto(self.board, self.mode))
            self._ghost = None
        self.announce("Placed at {x}, {y}.", x=ghost.frame.x, y=ghost.frame.y)

    def cancel(self) -> None:
        """Give up the ghost. What was lifted returns to where it was."""
        if self.ghost and self._lift:
            self._retract(self._lift)
            self._document.selection = self._lift.source
        self._ghost = self._lift = None

    def announce_selection(self) -> None:
        if frame := self.frame:
            self.announce("Selected {width} by {height} cells.", width=frame.width, height=frame.height)

    def write(self, cells: Quadtree) -> bool:
        """Make these the board's cells, as one undo step. Returns whether anything changed."""
        rule, kept = self._document.rule, cells
        if cells.bounds:
            kept = cells.cropped(extent(rule.grid, cells.bounds))
        if kept is not cells:
            report_dropped(self._channel, rule, cells.population - kept.population)
        if kept == self.board:
            return False
        self._document.edit(cells=kept)
        return True

    def _restore_floating(self, record: Record, _opened_board: OpenedBoard) -> None:
        if floating := record.floating:
            self._ghost = Ghost.of(floating.cells, floating.frame, record.pattern.rule)
            self.mode = floating.mode

    def _size(self) -> str:
        return f"{frame.width:,} × {frame.height:,}" if (frame := self.frame) else ""

    def _held(self) -> messages.Held:
        if self.ghost:
            return "lifted" if self._lift else "ghost"
        return "selection" if self._document.selection else ""

    def _settle(self) -> None:
        """Turn a lifted ghost back into a selection. Its cells are on the board already."""
        self._document.selection = self._ghost.frame if self._ghost else None
        self._ghost = self._lift = None

    def _retract(self, lift: _Lift) -> None:
        if lift.step and lift.step is self._document.history.latest:
            self._retracting = True
            try:
                self._document.retract()
            finally:
                self._retracting = False
        lift.step = None

    def _document_changed(self, event: Change) -> None:
        document = self._document
        if self._transition != document.rule.transition:  # The states have other meanings now.
            self._transition, self.pen = document.rule.transition, 1
            self._ghost = self._lift = self.preview = None
        if self._opened_board is not document.opened_board:  # Another board.
            self._opened_board = document.opened_board
            document.selection = self._ghost = self._lift = None
        if event == "replaced" and self._lift and not self._retracting:
            document.selection = self._lift.source
            self._ghost = self._lift = None
