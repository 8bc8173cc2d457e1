"""Shows the list of labs or one lab's controls, and relabels the page while a lab is open."""

import sys
from typing import Any

import js

from playlife.app.messages import labs
from playlife.app.messages.playback import Pause
from playlife.app.messages.protocol import type_of
from playlife.app.page.labs import stored, widgets
from playlife.app.page.labs.earlier_runs import EarlierRuns
from playlife.app.page.labs.lab import Lab
from playlife.app.page.labs.saving import RunSaver
from playlife.app.page.playback.speed import SpeedSlider
from playlife.app.page.shell import address, panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, is_typing, is_within, listen, on_click, text
from playlife.app.page.shell.figures import grouped
from playlife.app.page.shell.lazy import Lazy
from playlife.app.page.shell.notices import Notices
from playlife.app.page.storage import runs

_SHARED_KEYS = ("Enter", " ", "-", "+", "=", "?")  # The board's other shortcuts are off while a lab is open.


class LabFrame:
    """Runs the Labs tab. It delivers the events queued in `queued` in order, as their lab's controls load."""

    def __init__(
        self, worker: Connection, notices: Notices, speed: SpeedSlider, queued: list[labs.LabEvent]
    ) -> None:
        self._worker, self._notices, self._speed, self._queued = worker, notices, speed, queued
        names = [button.getAttribute("data-lab") for button in by_id("lab-list").querySelectorAll("button")]
        self._labs = {name: self._lazy_controls(name) for name in names}
        self._chosen: Lab | None = None
        self._open_lab: Lab | None = None
        self._savers: dict[str, RunSaver] = {}
        runs.adopt_session_runs()
        self._root = js.document.documentElement
        self._random_title = by_id("random").title
        on_click("leave-lab", self._ask_to_leave)
        by_id("pane-inspect").append(self._inspect_note())
        on_click("all-labs", self._list_all)
        on_click("stop-lab-work", self._stop_work)
        worker.on_restart(self._leave)
        worker.on_ready(lambda: setattr(by_id("generation-button"), "disabled", bool(self._open_lab)))
        # Between the panel's keys, on the body, and the board's, on the document.
        listen(self._root, "keydown", self._press)

    def choose(self, name: str) -> None:
        def show(lab: Lab, run: str) -> None:
            if lab is not self._open_lab:
                self._worker.send(labs.OpenLab(lab=name, stored=run))
            else:
                panel.show("labs")
            self._show(lab)
            by_id("lab-title").focus()

        self._labs[name].use(lambda lab: self._savers[name].latest(lambda run: show(lab, run)))

    def reopen(self, name: Any) -> None:
        """The lab that was open when the tab's last page ended."""
        if stored.resumes() and name in self._labs:
            self.choose(name)
        elif not self._open_lab:
            stored.mark_open("")

    def catch_up(self, sent: labs.LabEvent) -> None:
        if sent.event == type_of(labs.Entered) and not self._labs[sent.lab].part:
            # Events of a lab whose controls never came must not hold this one up.
            self._queued[:] = [each for each in self._queued if each.lab == sent.lab]
            self._labs[sent.lab].use(lambda _: self._deliver())
        self._deliver()

    def _inspect_note(self) -> Any:
        """A note shown in the Inspect tab, which cannot inspect a lab."""
        words = widgets.paragraph(
            text("Inspect describes your board, which is put aside while a lab is open.")
        )
        back = widgets.button(text("Back to my board"), self._ask_to_leave)
        return widgets.container("div", "lab lab-aside", words, widgets.row(back))

    def _lazy_controls(self, name: str) -> Lazy[Lab]:
        module = "playlife.app.page.labs." + name

        def build() -> Lab:
            lab = Lab(name, self._worker, self._notices)
            lab.on(labs.Entered, lambda sent: self._enter(lab, sent))
            lab.on(labs.Left, lambda _: self._leave())
            lab.on(labs.Progress, _show_progress)
            lab.on(labs.Store, lambda sent: _store(name, sent))
            __import__(module)
            sys.modules[module].build(lab)
            self._savers[name] = RunSaver(lab)
            EarlierRuns(lab, self._savers[name])
            return lab

        return Lazy(module, build)

    def _deliver(self) -> None:
        while self._queued and (lab := self._labs[self._queued[0].lab].part):
            lab.hear(self._queued.pop(0))

    def _show(self, lab: Lab | None) -> None:
        """A lab's controls, or else the list."""
        by_id("lab-list").hidden, by_id("lab-view").hidden = bool(lab), not lab
        if lab:
            self._chosen = lab
            by_id("lab-title").textContent = _title(lab.name)
            by_id("lab-controls").replaceChildren(lab.root)
        by_id("pane-labs").scrollTop = 0

    def _stop_work(self) -> None:
        if self._open_lab:
            self._worker.send(labs.StopLabWork(lab=self._open_lab.name))

    def _list_all(self) -> None:
        self._show(None)
        if self._chosen:
            _entry(self._chosen.name).focus()

    def _enter(self, lab: Lab, sent: labs.Entered) -> None:
        self._open_lab = lab
        stored.mark_open("")
        self._root.setAttribute("data-lab", lab.name)
        self._notices.retire_hint()
        by_id("lab-name").textContent = _title(lab.name)
        by_id("lab-work").hidden = True
        _relabel(lab, sent.seeded, text("Start from a new seed"))
        labels = [
            text("Flat out") if pace == labs.FLAT_OUT else lab.speed_label(grouped(str(pace)))
            for pace in sent.speeds
        ]
        self._speed.lend(
            labels, sent.speed, lambda index: self._worker.send(labs.LabSpeed(lab=lab.name, index=index))
        )
        self._show(lab)
        panel.show("labs")
        by_id("lab-title").focus()

    def _ask_to_leave(self) -> None:
        if self._open_lab:
            self._worker.send(labs.LeaveLab())

    def _leave(self) -> None:
        if not self._open_lab:
            return
        self._open_lab = None
        stored.mark_open("")
        self._root.removeAttribute("data-lab")
        by_id("lab-work").hidden = True
        _relabel(None, True, self._random_title)
        self._speed.take_back()
        _drop_lab_link()  # Otherwise a reload would reopen the lab.
        self._show(None)
        panel.close_sheet()
        if js.document.activeElement.matches("body, #leave-lab, #lab-title, .lab-aside *"):
            by_id("board").focus()

    def _press(self, event: Any) -> None:
        if not self._open_lab or not hasattr(event, "key") or event.defaultPrevented:
            return
        command = event.ctrlKey or event.metaKey or event.altKey
        taken = is_typing(event) or js.document.querySelector(":popover-open, dialog:modal")
        if event.key in ("Enter", " ") and is_within(event, "button, a, summary, input"):
            taken = True
        if event.key.startswith("Arrow") and is_within(event, "input"):
            taken = True
        if not (command or taken) and self._open_lab.on_key(event.key):
            event.preventDefault()
        elif event.key == "Escape" and not taken:
            self._worker.send(Pause())
        if event.key not in _SHARED_KEYS and not (command and event.key == "o"):
            event.stopPropagation()


def _store(name: str, sent: labs.Store) -> None:
    if stored.keep(name, sent):
        _drop_lab_link()  # Otherwise a reload would restart the run.


def _drop_lab_link() -> None:
    if js.location.hash.lower().startswith("#lab"):
        address.drop_link()


def _entry(name: str) -> Any:
    return by_id("lab-list").querySelector(f"[data-lab={name}]")


def _title(name: str) -> str:
    return str(_entry(name).querySelector("strong").textContent)


def _show_progress(sent: labs.Progress) -> None:
    by_id("lab-work").hidden = sent.share is None
    by_id("lab-replaying").hidden = not sent.replaying
    by_id("lab-work-bar").value = sent.share or 0


def _relabel(lab: Lab | None, seeded: bool, random_title: str) -> None:
    by_id("generation-label").textContent = lab.generation_label if lab else text("Generation")
    by_id("population-label").textContent = lab.population_label if lab else text("Population")
    by_id("generation-button").disabled = bool(lab)
    by_id("toggle-panel").querySelector("span").textContent = text("Controls") if lab else text("Explore")
    by_id("random").hidden, by_id("random").title = not seeded, random_title
