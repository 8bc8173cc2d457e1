"""The editor's commands. Each rewrites the comments, as one undo step."""

import math
from typing import NamedTuple

from playlife.app.board.context import BoardContext
from playlife.app.board.document.history import UndoStep
from playlife.app.board.document.opened_board import OpenedBoard
from playlife.app.board.present.camera import current_view, for_any_screen
from playlife.app.messages import present as messages
from playlife.render.viewport import Viewport
from playlife.scripts.camera_path import CameraView
from playlife.scripts.editor import Editor, Lines, too_far


class _Draft(NamedTuple):
    """An edit that is still being typed."""

    number: int
    opened_board: OpenedBoard
    before: Lines
    after: Lines
    undo_step: UndoStep | None


class ScriptEditing:
    """Applies the captions editor's commands to the pattern's comments."""

    def __init__(self, context: BoardContext) -> None:
        self._context = context
        self._draft: _Draft | None = None

    def apply(self, sent: object) -> None:
        """Apply one command.

        The page sends a draft again at each key press. Each version replaces the last, in the same undo step.
        """
        document, history = self._context.document, self._context.document.history
        document.land_floating()
        number, draft = getattr(sent, "draft", 0), self._draft
        current = number, document.opened_board, document.comments
        if not draft or (draft.number, draft.opened_board, draft.after) != current:
            draft = _Draft(number, document.opened_board, document.comments, document.comments, None)
        editor = Editor(draft.before, document.anchor, self._context.playback.generations_a_second)
        comments = _edited(self._context, editor, sent)
        comments = draft.before if comments is None else comments
        undo_step = draft.undo_step
        if comments != document.comments:
            shares_step = undo_step is not None and undo_step is history.latest
            document.edit(comments=comments)
            if shares_step:
                history.drop_latest()
            undo_step = history.latest
        self._draft = draft._replace(after=comments, undo_step=undo_step) if number else None


def _edited(context: BoardContext, editor: Editor, sent: object) -> Lines | None:
    """The new comments, or None if there is nothing to add or the label or step is gone, as after an Undo."""
    viewport, document = context.viewport, context.document
    labels, steps = range(len(editor.script.labels)), range(len(editor.script.steps))
    match sent:
        case messages.AddLabel(text=text) if text.strip():
            return editor.add_label(text, viewport.cell_at(sent.x, sent.y), _view(viewport).zoom)
        case messages.RewordLabel(index=index) if index in labels:
            return editor.reword_label(index, sent.text)
        case messages.MoveLabel(index=index) if index in labels:
            return editor.move_label(index, *_cells_across(viewport, sent.dx, sent.dy))
        case messages.SetCaption(step=step) if step in steps:
            return editor.set_caption(step, sent.text)
        case messages.AddStep() if sent.caption.strip() or not sent.typing:
            view = for_any_screen(_view(viewport), viewport, document.universe.bounds)
            return editor.add_step(document.age, view, context.playback.generations_a_second, sent.caption)
        case messages.DeleteStep(step=step) if step in steps:
            return editor.delete_step(step)
        case messages.SetLoop():
            return editor.set_loop(sent.on, document.age)
        case messages.SetAutoplay():
            return editor.set_autoplay(sent.on)
    return None


def _view(viewport: Viewport) -> CameraView:
    if view := current_view(viewport):
        return view
    raise too_far()


def _cells_across(viewport: Viewport, dx: float, dy: float) -> tuple[int, int]:
    def cells(pixels: float) -> int:
        return round(pixels / viewport.cell_size)

    across, down = cells(dx), cells(dy)
    if not (across or down):  # An arrow key, on large cells.
        across, down = (
            int(math.copysign(bool(pixels), pixels)) if dx * dy == 0 else 0 for pixels in (dx, dy)
        )
    return across + (down // 2 if viewport.window.lattice.sheared else 0), down
