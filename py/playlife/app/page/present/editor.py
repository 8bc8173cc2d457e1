"""The card in which captions and steps are written. Words go to the board as they are typed."""

from typing import Any

from playlife.app.messages import present as messages
from playlife.app.messages.modes import EnterMode, LeaveMode
from playlife.app.messages.playback import Redo, Undo
from playlife.app.messages.present import OUTLINE, Outline
from playlife.app.messages.storage import SLOT
from playlife.app.messages.tools import EditDetails
from playlife.app.page import modes
from playlife.app.page.present.label_editor import LabelEditor
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, on_click, text
from playlife.app.page.shell.figures import grouped

# These change the script, so the edit that was being typed cannot be revised after them.
_ENDING_A_DRAFT = (
    messages.MoveLabel,
    messages.DeleteStep,
    messages.SetLoop,
    messages.SetAutoplay,
    EditDetails,
    Undo,
    Redo,
)


class Editor:
    """The captions editor's card, which sends each change to the board."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._caption = by_id("caption-field")
        self._has_steps = False
        self._draft = 0
        self._typing_in: int | str | None = None  # A step's number, or "caption".
        self._labels = LabelEditor(worker, lambda: modes.is_active(worker, "captions"), self._new_draft)
        modes.follow(worker, "captions", self._follow_mode)
        worker.on_send(_ENDING_A_DRAFT, lambda _: self._end_draft())
        listen(self._caption, "input", lambda _: self._keep_caption())
        listen(by_id("script-loop"), "click", lambda event: self._toggle(event, messages.SetLoop))
        listen(by_id("script-autoplay"), "click", lambda event: self._toggle(event, messages.SetAutoplay))
        listen(by_id("steps"), "click", self._click_step)
        listen(by_id("steps"), "input", self._reword_step)
        listen(by_id("steps"), "focusout", lambda _: self._leave_row())
        on_click("add-step", self._add_step)
        on_click("captions-done", lambda: worker.send(LeaveMode(mode="captions")))
        worker.watch(OUTLINE, self._show)
        worker.watch(SLOT, lambda _: self._refresh())

    def open(self) -> None:
        self._worker.send(EnterMode(mode="captions"))
        panel.close_sheet()
        by_id("captions-editor").focus()  # In case it is open already.

    def _follow_mode(self, active: bool) -> None:
        by_id("captions-editor").hidden = not active
        self._end_draft()
        if active:
            by_id("captions-editor").focus()

    def _keep_caption(self) -> None:
        """Without steps the field holds the pattern's caption. With them it holds the next step's."""
        words = self._caption.value
        draft = self._draft_in("caption")
        if self._has_steps:
            self._worker.send(messages.AddStep(caption=words, draft=draft, typing=True))
        else:
            self._worker.send(messages.SetCaption(step=0, text=words, draft=draft))

    def _draft_in(self, field: int | str) -> int:
        """The number of the edit that is being typed in this field."""
        if self._typing_in != field:
            self._new_draft()
            self._typing_in = field
        return self._draft

    def _new_draft(self) -> int:
        self._end_draft()
        self._draft += 1
        return self._draft

    def _end_draft(self) -> None:
        """Finish the edit being typed. A new step's caption is in the list by now, so its field is cleared."""
        if self._typing_in == "caption" and self._has_steps:
            self._caption.value = ""
        self._typing_in = None
        self._labels.finish()

    def _leave_row(self) -> None:
        if isinstance(self._typing_in, int):
            self._refresh()

    def _refresh(self) -> None:
        self._end_draft()
        self._show(self._worker.status(OUTLINE))

    def _toggle(self, event: Any, kind: Any) -> None:
        event.preventDefault()  # The box is ticked when the status confirms the change.
        self._worker.send(kind(on=event.target.checked))

    def _add_step(self) -> None:
        self._worker.send(messages.AddStep(caption=self._caption.value, draft=self._draft_in("caption")))
        self._end_draft()
        self._caption.value = ""

    def _click_step(self, event: Any) -> None:
        if button := event.target.closest("button"):
            step = _step_of(button)
            if button.matches(".delete-step"):
                self._worker.send(messages.DeleteStep(step=step))
                by_id("captions-editor").focus()
            else:
                self._worker.send(messages.GoToStep(step=step))

    def _reword_step(self, event: Any) -> None:
        step = _step_of(event.target)
        self._worker.send(messages.SetCaption(step=step, text=event.target.value, draft=self._draft_in(step)))

    def _show(self, outline: Outline | None) -> None:
        if not outline:
            return
        steps = outline["steps"]
        had_steps, self._has_steps = self._has_steps, bool(steps)
        # An outline can lag behind the typing, so it must not overwrite the field.
        if self._typing_in != "caption" or (
            had_steps != self._has_steps and not self._caption.matches(":focus")
        ):
            self._caption.value = "" if steps else outline["caption"]
        by_id("caption-label").textContent = text("Caption of the next step") if steps else text("Caption")
        by_id("script-autoplay").checked = outline["autoplay"]
        by_id("script-loop").checked = bool(outline["loop"])
        by_id("loop-label").textContent = (
            text("Loop at {generation}", generation=grouped(outline["loop"]))
            if outline["loop"]
            else text("Loop")
        )
        # Half-typed words can merge two steps for a moment, which would take the field away.
        if not isinstance(self._typing_in, int):
            self._list(steps)

    def _list(self, steps: list[list[str]]) -> None:
        """Rows are kept, so that one that has the focus keeps it."""
        rows = by_id("steps")
        while rows.childElementCount > len(steps):
            rows.lastElementChild.remove()
        while rows.childElementCount < len(steps):
            rows.append(by_id("step-row").firstElementChild.cloneNode(True))
        for step, (row, (generation, caption)) in enumerate(zip(list(rows.children), steps)):  # noqa: B905 MicroPython
            go, field, delete = list(row.children)
            row.setAttribute("data-step", str(step))
            go.textContent = grouped(generation)
            go.title = text("Go to step {number}", number=step + 1)
            field.setAttribute("aria-label", text("Caption of step {number}", number=step + 1))
            delete.setAttribute("aria-label", text("Delete step {number}", number=step + 1))
            if field.value != caption:
                field.value = caption


def _step_of(node: Any) -> int:
    return int(node.closest("[data-step]").getAttribute("data-step"))
