"""Adding, moving, rewording and deleting labels, on the board itself."""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.messages.present import AddLabel, MoveLabel, RewordLabel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, is_within, listen, on_click

_TAP_SLOP = 6  # CSS pixels that a pointer may wander and still be clicking.
_KEY_PIXELS = 8
_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


class LabelEditor:
    """Lets the user add, drag and reword labels while the captions editor is open."""

    def __init__(self, worker: Connection, editing: Callable[[], bool], new_draft: Callable[[], int]) -> None:
        self._worker, self._editing, self._new_draft = worker, editing, new_draft
        self._draft = 0
        self._form, self._field = by_id("label-form"), by_id("label-text")
        self._index: int | None = None  # Of the label in the form, unless it is a new one.
        self._point = 0.0, 0.0
        self._press: tuple[float, float] | None = None
        self._dragged: Any = None
        stage = js.document.querySelector(".stage")
        listen(stage, "pointerdown", self._down)
        listen(stage, "pointermove", self._move)
        listen(stage, "pointerup", self._up)
        listen(stage, "pointercancel", lambda _: self._end_drag())
        listen(stage, "click", self._click)
        listen(by_id("labels"), "keydown", self._press_key)
        listen(self._form, "submit", self._submit)
        listen(self._form, "keydown", self._escape)
        listen(self._field, "input", lambda _: self._send())
        on_click("delete-label", self._delete)
        on_click("add-label", self._add_in_middle)

    def finish(self) -> None:
        """Close the form. The board already has what was typed in it."""
        self._form.hidden = True

    def _send(self) -> None:
        words, (x, y) = self._field.value, self._point
        if self._index is None:
            self._worker.send(AddLabel(text=words, x=x, y=y, draft=self._draft))
        else:
            self._worker.send(
                RewordLabel(index=self._index, text=words.replace(" / ", "\n"), draft=self._draft)
            )

    def _down(self, event: Any) -> None:
        if not self._editing() or is_within(event, "#label-form"):
            return
        was_typing = not self._form.hidden
        self.finish()
        self._press = None
        if is_within(event, ".label"):
            self._dragged = event.target
            self._dragged.setPointerCapture(event.pointerId)
        elif was_typing or event.target.id != "board" or event.button or not event.isPrimary:
            return
        self._press = event.clientX, event.clientY

    def _dragged_by(self, event: Any) -> tuple[float, float] | None:
        """How far the pointer has been dragged, if it has."""
        if not self._press:
            return None
        dx, dy = event.clientX - self._press[0], event.clientY - self._press[1]
        return (dx, dy) if max(abs(dx), abs(dy)) > _TAP_SLOP else None

    def _move(self, event: Any) -> None:
        if self._dragged and (offset := self._dragged_by(event)):
            self._dragged.style.margin = f"{offset[1]}px 0 0 {offset[0]}px"

    def _up(self, event: Any) -> None:
        if offset := self._dragged_by(event):
            if self._dragged:
                self._worker.send(MoveLabel(index=_index_of(self._dragged), dx=offset[0], dy=offset[1]))
            self._press = None
        self._end_drag()

    def _end_drag(self) -> None:
        if self._dragged:
            self._dragged.style.margin = ""
        self._dragged = None

    def _click(self, event: Any) -> None:
        """The form opens on a click, because a phone shows its keyboard only then."""
        press, self._press = self._press, None
        if press and is_within(event, ".label"):
            self._reword(event.target)
        elif press:
            self._open(None, "", press)

    def _press_key(self, event: Any) -> None:
        if not is_within(event, ".label"):
            return
        index = _index_of(event.target)
        if event.key in _ARROWS:
            dx, dy = _ARROWS[event.key]
            self._worker.send(MoveLabel(index=index, dx=dx * _KEY_PIXELS, dy=dy * _KEY_PIXELS))
        elif event.key in ("Delete", "Backspace"):
            self._worker.send(RewordLabel(index=index, text=""))
            by_id("board").focus()
        elif event.key in ("Enter", " "):
            self._reword(event.target)
        else:
            return
        event.preventDefault()

    def _add_in_middle(self) -> None:
        self._open(None, "", _middle_of(by_id("clear-view")))

    def _reword(self, label: Any) -> None:
        self._open(_index_of(label), label.textContent.replace("\n", " / "), _middle_of(label))

    def _open(self, index: int | None, words: str, point: tuple[float, float]) -> None:
        self._index, self._point, self._draft = index, point, self._new_draft()
        self._field.value = words
        self._form.style.cssText = f"--x:{point[0]}px;--y:{point[1]}px"
        self._form.hidden = False
        self._field.focus()

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        self.finish()
        by_id("board").focus()

    def _escape(self, event: Any) -> None:
        if event.key == "Escape":
            self._submit(event)

    def _delete(self) -> None:
        self._field.value = ""
        self._send()
        self.finish()
        by_id("board").focus()


def _index_of(label: Any) -> int:
    return int(label.getAttribute("data-index"))


def _middle_of(node: Any) -> tuple[float, float]:
    box = node.getBoundingClientRect()
    return box.left + box.width / 2, box.top + box.height / 2
