"""The Inspect tab's progress and results."""

import js

from playlife.messages import ERROR
from playlife.messages import inspecting as messages
from playlife.messages.keeping import THUMBNAIL_SIDE
from playlife.page import findings, keys, panel
from playlife.page.connection import Connection
from playlife.page.dom import by_id, element, listen, load, named, on_click, set_flag, show_error, text
from playlife.page.figures import brief
from playlife.page.notices import Notices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SVG = "http://www.w3.org/2000/svg"


class Pane:
    def __init__(self, worker: Connection, notices: Notices) -> None:
        self._worker, self._notices = worker, notices
        self._task = self._slug = ""
        self._kinds: list[Any] = []
        self._highlighted = -1
        self._stale = self._busy = False
        on_click("stop-inspecting", self._stop)
        on_click("finding-entry", self._show_entry)
        listen(by_id("census-kinds"), "click", self._choose)
        keys.bind("escape", lambda: self._highlight(-1), "", lambda: self._highlighted >= 0)
        worker.on(messages.FINDING, self._show)
        worker.on(ERROR, lambda _: self._show_progress(self._busy))
        worker.on_status("inspecting", self._follow)
        worker.on_status("inspected", lambda share: setattr(by_id("inspect-bar"), "value", share))
        worker.on_status("finding_stale", self._mark_stale)
        worker.on_status("highlighted", self._mark_chosen)
        worker.on_restart(self._forget)

    def begin(self, task: str) -> None:
        self._task = task
        show_error("")
        by_id("finding").hidden = by_id("inspect-about").hidden = True
        by_id("inspect-doing").textContent = (
            text("Counting…") if task == "census" else text("Watching it run…")
        )
        self._show_progress(True)
        self._worker.send(messages.INSPECT, task=task)

    def _stop(self) -> None:
        self._worker.send(messages.STOP_INSPECTING)

    def _forget(self) -> None:
        self._follow("")
        self._mark_stale(True)
        self._mark_chosen(-1)

    def _follow(self, task: str) -> None:
        self._busy = bool(task)
        if task:
            by_id("finding").hidden = True  # The last task's may have crossed the new request.
        self._show_progress(self._busy)

    def _show_progress(self, busy: bool) -> None:
        if not busy and by_id("inspect-progress").contains(js.document.activeElement):
            by_id(self._task).focus()
        by_id("inspect-progress").hidden = not busy
        by_id("inspect-about").hidden = busy or not by_id("finding").hidden

    def _show(self, found: "Any") -> None:
        self._slug, self._kinds = found.get("slug", ""), found.get("kinds", [])
        name, code, at = found.get("name", ""), found.get("apgcode", ""), brief(found["at"])
        said = _summary(found) if found["task"] == "census" else findings.sentences(found)
        by_id("finding-subject").textContent = (
            text("The selection at generation {generation}", generation=at)
            if found["selection"]
            else text("The board at generation {generation}", generation=at)
        )
        by_id("finding-name").textContent = findings.capitalised(name)
        by_id("finding-text").textContent = said
        by_id("finding-code").textContent = code
        by_id("finding-name").hidden = by_id("finding-entry").hidden = not name
        by_id("finding-code-row").hidden = not code
        by_id("census-kinds").replaceChildren(*[_row(index, kind) for index, kind in enumerate(self._kinds)])
        by_id("finding").hidden = False
        self._mark_stale(self._stale)
        self._notices.announce(text("{name}. {facts}", name=named(name), facts=said) if name else said)

    def _show_entry(self) -> None:
        panel.close_sheet()
        load("playlife.page.entry", lambda module: module.show(self._slug))

    def _choose(self, event: "Any") -> None:
        if button := event.target.closest("button"):
            index = int(button.value)
            self._highlight(-1 if index == self._highlighted else index)

    def _highlight(self, index: int) -> None:
        self._worker.send(messages.HIGHLIGHT, index=index)
        if index >= 0:
            panel.close_sheet()
            kind = self._kinds[index]
            name = named(kind["name"]) or findings.kind_of(kind)
            self._notices.notice(text("Highlighted: {count} × {name}", count=kind["count"], name=name))

    def _mark_stale(self, stale: bool) -> None:
        self._stale = stale
        set_flag(by_id("finding"), "data-stale", stale)
        by_id("finding-stale").hidden = not stale
        by_id("census-hint").hidden = stale or not self._kinds
        for button in by_id("census-kinds").querySelectorAll("button"):
            button.disabled = stale

    def _mark_chosen(self, index: int) -> None:
        self._highlighted = index
        for button in by_id("census-kinds").querySelectorAll("button"):
            set_flag(button, "aria-pressed", int(button.value) == index)


def _summary(found: "Any") -> str:
    if not found["kinds"]:
        return text("There are no live cells.")
    said = [text("Objects found: {count}.", count=found["objects"])]
    if found["unlisted"]:
        said.append(text("Rarer kinds that are not listed: {count}.", count=found["unlisted"]))
    if found["kinds"][-1]["kind"] == "unsettled":
        said.append(text("Some cells are still changing, and are no object yet."))
    return " ".join(said)


def _row(index: int, kind: "Any") -> "Any":
    picture, path = js.document.createElementNS(SVG, "svg"), js.document.createElementNS(SVG, "path")
    picture.setAttribute("viewBox", f"0 0 {THUMBNAIL_SIDE} {THUMBNAIL_SIDE}")
    picture.setAttribute("aria-hidden", "true")
    path.setAttribute("d", kind["picture"])
    picture.append(path)
    words = element("span", "census-words")
    if kind["name"]:
        words.append(element("b", content=findings.capitalised(kind["name"]), title=kind["name"]), " ")
    words.append(element("small" if kind["name"] else "b", content=findings.kind_of(kind)))
    button = element("button", "button", value=str(index), aria_pressed="false")
    button.append(picture, words, " ", element("span", "census-count", kind["count"]))
    row = element("li")
    row.append(button)
    return row
