"""The user's code as rows of My patterns. The editor stores it, in local storage."""

from collections.abc import Callable
from typing import Any

from playlife.app.page import editor
from playlife.app.page.editor import drafts
from playlife.app.page.editor.drafts import Draft
from playlife.app.page.shell import panel
from playlife.app.page.shell.dom import by_id, is_within, listen, text
from playlife.app.page.storage.rows import date, new_row

_PICTURE = "M4 6h20v4h-20zM12 14h24v4h-24zM12 22h16v4h-16zM4 30h12v4h-12z"


class CodeList:
    """Shows, opens and deletes drafts. It calls `deleted(drafts)` with what a deleted row stood for."""

    def __init__(self, deleted: Callable[[list[Draft]], None]) -> None:
        self._deleted = deleted
        self._shown: list[Draft] = []
        listen(by_id("mine-code"), "click", self._click)
        # The editor can be on screen beside this list.
        listen(by_id("pane-mine"), "pointerenter", lambda _: self.refresh())

    def refresh(self) -> None:
        before, self._shown = self._shown, drafts.listed()
        by_id("mine-no-code").hidden = bool(self._shown)
        if _keys(before) != _keys(self._shown):  # Rebuilding loses the focus, so do it only after a change.
            by_id("mine-code").replaceChildren(*[_row(draft, at) for at, draft in enumerate(self._shown)])

    def _click(self, event: Any) -> None:
        if not is_within(event, "button"):
            return
        row, stored = self._shown[int(event.target.closest("li").dataset.at)], drafts.read_all()
        # The draft may have been edited since its row was made.
        draft = {each.key: each for each in stored}.get(row.key, row)
        if event.target.closest("button").name == "open":
            panel.close_sheet()
            editor.open_draft(draft)
            return
        others = [each.key for each in self._shown if each.key != draft.key]
        gone = [draft] + [
            each for each in stored if each.key not in others and each.key != draft.key and draft.covers(each)
        ]
        for each in gone:
            drafts.delete(each)
        self.refresh()
        self._deleted(gone)


def restore(deleted: list[Draft]) -> str:
    """Store deleted drafts again, unless an editor already has. Returns the problem, if there is one."""
    present = [each.key for each in drafts.read_all()]
    return max([""] + [drafts.store(each) for each in deleted if each.key not in present])


def _keys(shown: list[Draft]) -> list[tuple[str, str]]:
    return [(draft.key, draft.time) for draft in shown]


def _row(draft: Draft, at: int) -> Any:
    kind = {"console": text("Python console"), "rule": text("A rule"), "lab": text("A step function")}[
        draft.kind
    ]
    row = new_row(at, _PICTURE, f"{kind} · {date(draft.time)}" if draft.time else kind)
    row.querySelector("strong").textContent = draft.title
    row.querySelector("strong").translate = False
    row.querySelector("[name=rename]").hidden = True
    row.querySelector("[name=delete]").ariaLabel = text("Delete {name}", name=draft.title)
    return row
