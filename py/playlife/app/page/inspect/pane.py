"""The Inspect tab's progress and results."""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.messages import inspect as messages
from playlife.app.messages.view import THUMBNAIL_SIDE
from playlife.app.page.inspect import findings
from playlife.app.page.inspect.figures import Figures
from playlife.app.page.shell import keys, panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import (
    by_id,
    element,
    joined,
    listen,
    named,
    on_click,
    set_flag,
    show_error,
    svg_element,
    text,
)
from playlife.app.page.shell.figures import brief
from playlife.app.page.shell.notices import Notices, announce
from playlife.app.page.shell.staleness import Staleness


class Pane:
    """Starts Identify or the census, and shows its progress and result."""

    def __init__(self, worker: Connection, notices: Notices, show_card: Callable[[str], None]) -> None:
        self._worker, self._notices, self._show_card = worker, notices, show_card
        self._task = self._slug = ""
        self._kinds: list[messages.Tally] = []
        self._figures = Figures(worker, notices)
        self._staleness = Staleness("finding", "finding-stale")
        on_click("stop-inspecting", lambda: worker.send(messages.StopInspecting()))
        on_click("finding-entry", self._show_entry)
        listen(by_id("census-kinds"), "click", self._choose)
        keys.bind("escape", lambda: self._highlight(-1), "", lambda: worker.status(messages.HIGHLIGHTED) >= 0)
        worker.on(messages.Identified, self._show_identity)
        worker.on(messages.Counted, self._show_census)
        notices.error_listeners.append(lambda: self._follow(worker.status(messages.INSPECTING)))
        worker.watch(messages.INSPECTING, self._follow)
        worker.watch(messages.INSPECTED, lambda share: setattr(by_id("inspect-bar"), "value", share))
        worker.watch(messages.FINDING_STALE, self._mark_stale)
        worker.watch(messages.HIGHLIGHTED, self._mark_chosen)
        worker.on_restart(self._forget)

    def begin(self, task: messages.Task) -> None:
        self._task = task
        show_error("")
        by_id("finding").hidden = by_id("inspect-about").hidden = True
        by_id("inspect-doing").textContent = (
            text("Counting…") if task == "census" else text("Watching it run…")
        )
        self._show_progress(True)
        self._worker.send(messages.Inspect(task=task))

    def _forget(self) -> None:
        self._follow("")
        self._mark_stale(True)
        self._mark_chosen(-1)
        self._figures.mark_map("")

    def _follow(self, task: str) -> None:
        if task:
            # The previous task's result may have arrived after this task was requested.
            by_id("finding").hidden = True
        self._show_progress(bool(task))

    def _show_progress(self, busy: bool) -> None:
        if not busy and by_id("inspect-progress").contains(js.document.activeElement):
            by_id(self._task).focus()
        by_id("inspect-progress").hidden = not busy
        by_id("inspect-about").hidden = busy or not by_id("finding").hidden

    def _show_identity(self, found: messages.Identified) -> None:
        self._slug, self._kinds = found.slug, []
        self._figures.show(found)
        self._show(found, findings.sentences(found), found.name, found.apgcode)

    def _show_census(self, found: messages.Counted) -> None:
        self._slug, self._kinds = "", found.kinds
        self._figures.show(None)
        self._show(found, _summary(found))

    def _show(self, found: messages.Finding, said: str, name: str = "", code: str = "") -> None:
        by_id("finding-subject").textContent = (
            text("The selection at generation {generation}", generation=brief(found.at))
            if found.selection
            else text("The board at generation {generation}", generation=brief(found.at))
        )
        by_id("finding-name").textContent = findings.capitalised(name)
        by_id("finding-text").textContent = said
        by_id("finding-code").textContent = code
        by_id("finding-name").hidden = by_id("finding-entry").hidden = not name
        by_id("finding-code-row").hidden = not code
        by_id("census-kinds").replaceChildren(*[_row(index, kind) for index, kind in enumerate(self._kinds)])
        by_id("finding").hidden = False
        self._mark_stale(self._worker.status(messages.FINDING_STALE))
        announce(joined((named(name), said), "."))

    def _show_entry(self) -> None:
        panel.close_sheet()
        self._show_card(self._slug)

    def _choose(self, event: Any) -> None:
        if button := event.target.closest("button"):
            index = int(button.value)
            self._highlight(-1 if index == self._worker.status(messages.HIGHLIGHTED) else index)

    def _highlight(self, index: int) -> None:
        self._worker.send(messages.Highlight(index=index))
        if index >= 0:
            panel.close_sheet()
            kind = self._kinds[index]
            name = named(kind["name"]) or findings.kind_of(kind)
            self._notices.notice(text("Highlighted: {count} × {name}", count=kind["count"], name=name))

    def _mark_stale(self, stale: bool) -> None:
        self._staleness.set_board_changed(stale)
        by_id("census-hint").hidden = stale or not self._kinds
        for button in by_id("census-kinds").querySelectorAll("button"):
            button.disabled = stale

    def _mark_chosen(self, index: int) -> None:
        for button in by_id("census-kinds").querySelectorAll("button"):
            set_flag(button, "aria-pressed", int(button.value) == index)


def _summary(found: messages.Counted) -> str:
    if not found.kinds:
        return text("There are no live cells.")
    said = [text("Objects found: {count}.", count=found.objects)]
    if found.unlisted:
        said.append(text("Rarer kinds that are not listed: {count}.", count=found.unlisted))
    if found.kinds[-1]["kind"] == "unsettled":
        said.append(text("Some cells are still changing, and are no object yet."))
    return joined(said)


def _row(index: int, kind: messages.Tally) -> Any:
    picture = svg_element("svg", viewBox=f"0 0 {THUMBNAIL_SIDE} {THUMBNAIL_SIDE}", aria_hidden="true")
    picture.append(svg_element("path", d=kind["picture"]))
    words = element("span", "census-words")
    if kind["name"]:
        name = findings.capitalised(kind["name"])
        words.append(element("b", content=name, title=name), " ")
    words.append(element("small" if kind["name"] else "b", content=findings.kind_of(kind)))
    button = element("button", "button", value=str(index), aria_pressed="false")
    button.append(picture, words, " ", element("span", "census-count", kind["count"]))
    row = element("li")
    row.append(button)
    return row
