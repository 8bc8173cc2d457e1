"""Shows the list of labs or one lab's controls, and dresses the page while an exhibit has the canvas."""

import js

from playlife import messages
from playlife.messages import labs
from playlife.page import panel
from playlife.page.connection import Connection
from playlife.page.dom import by_id, in_a_lab, is_typing, is_within, listen, load, on_click, text
from playlife.page.figures import grouped
from playlife.page.labs.lab import Lab
from playlife.page.notices import Notices
from playlife.page.speed import Speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHARED_KEYS = ("Enter", " ", "-", "+", "=", "?")  # The board's other shortcuts rest while a lab is open.


class Frame:
    def __init__(self, worker: Connection, notices: Notices, speed: Speed) -> None:
        self._worker, self._notices, self._speed = worker, notices, speed
        self._labs: dict[str, Lab] = {}
        self._waiting: list[Any] = []
        self._chosen = ""
        self._exhibited: Lab | None = None
        self._root = js.document.documentElement
        self._random_title = by_id("random").title
        on_click("leave-lab", lambda: worker.send(labs.LEAVE_LAB))
        on_click("all-labs", self._list_all)
        on_click("stop-lab-work", lambda: worker.send(labs.STOP_LAB_WORK, lab=self._chosen))
        worker.on_restart(self._leave)
        # Between the panel's keys, on the body, and the board's, on the document.
        listen(self._root, "keydown", self._press)

    def choose(self, name: str) -> None:
        def show(lab: Lab) -> None:
            if name in labs.ON_THE_BOARD:
                self._worker.send(labs.LEAVE_LAB)
            elif lab is not self._exhibited:
                self._worker.send(labs.OPEN_LAB, lab=name)
            self._show(name)
            by_id("lab-title").focus()

        self._build(name, show)

    def receive(self, sent: "Any") -> None:
        """Messages keep their order, even those that come before their lab's controls have loaded."""
        self._waiting.append(sent)
        if sent["lab"] not in self._labs and sent["event"] == labs.ENTERED:
            self._waiting = [each for each in self._waiting if each["lab"] == sent["lab"]]
            self._build(sent["lab"], lambda _: self._deliver())
        self._deliver()

    def _build(self, name: str, then: "Any") -> None:
        def loaded(module: "Any") -> None:
            if name not in self._labs:
                lab = Lab(name, self._worker, self._notices)
                module.build(lab)
                self._labs[name] = lab
            then(self._labs[name])

        if name in self._labs:
            then(self._labs[name])
        else:
            load("playlife.page.labs." + name, loaded)

    def _deliver(self) -> None:
        while self._waiting and self._waiting[0]["lab"] in self._labs:
            sent = self._waiting.pop(0)
            lab, event = self._labs[sent["lab"]], sent["event"]
            if event == labs.ENTERED:
                self._enter(lab, sent)
            elif event == labs.LEFT:
                self._leave()
            elif event == labs.PROGRESS:
                by_id("lab-work").hidden = sent["share"] is None
                by_id("lab-work-bar").value = sent["share"] or 0
            lab.hear(sent)

    def _show(self, name: str) -> None:
        """A lab's controls, or with no name the list."""
        self._chosen = name or self._chosen
        by_id("lab-list").hidden, by_id("lab-view").hidden = bool(name), not name
        if name:
            by_id("lab-title").textContent = _title(name)
            by_id("lab-controls").replaceChildren(self._labs[name].root)
        by_id("pane-labs").scrollTop = 0

    def _list_all(self) -> None:
        self._show("")
        _entry(self._chosen).focus()

    def _enter(self, lab: Lab, sent: "Any") -> None:
        self._exhibited = lab
        self._root.setAttribute("data-lab", lab.name)
        self._notices.retire_hint()
        by_id("lab-name").textContent = _title(lab.name)
        by_id("lab-work").hidden = True
        _dress(lab.generation_label, lab.population_label, sent["seeded"], text("Start from a new seed"))
        self._speed.lend(
            [
                text("Flat out") if pace == labs.FLAT_OUT else lab.speed_label(grouped(str(pace)))
                for pace in sent["speeds"]
            ],
            sent["speed"],
            lambda index: self._worker.send(labs.LAB_SPEED, lab=lab.name, index=index),
        )
        self._show(lab.name)
        panel.show("labs")
        by_id("lab-title").focus()

    def _leave(self) -> None:
        if not self._exhibited:
            return
        self._exhibited = None
        self._root.removeAttribute("data-lab")
        by_id("lab-work").hidden = True
        _dress(text("Generation"), text("Population"), True, self._random_title)
        self._speed.take_back()
        if js.location.hash.lower().startswith("#lab"):  # Or a reload would bring the lab back.
            js.engine.attempt(js.history, "replaceState", js.history.state, "", js.location.pathname)
        if self._chosen in labs.ON_THE_BOARD and not by_id("lab-view").hidden:
            panel.show("labs")
            return
        self._show("")
        panel.close_sheet()
        if js.document.activeElement.matches("body, #leave-lab, #lab-title"):
            by_id("board").focus()

    def _press(self, event: "Any") -> None:
        if not self._exhibited or not hasattr(event, "key") or event.defaultPrevented:
            return
        command = event.ctrlKey or event.metaKey or event.altKey
        taken = is_typing(event) or js.document.querySelector(":popover-open, :modal")
        if event.key in ("Enter", " ") and is_within(event, "button, a, summary, input"):
            taken = True
        if event.key.startswith("Arrow") and is_within(event, "input"):
            taken = True
        if not (command or taken) and self._exhibited.on_key(event.key):
            event.preventDefault()
        elif event.key == "Escape" and not taken:
            self._worker.send(messages.PAUSE)
        if event.key not in _SHARED_KEYS and not (command and event.key == "o"):
            event.stopPropagation()


def _entry(name: str) -> "Any":
    return by_id("lab-list").querySelector(f"[data-lab={name}]")


def _title(name: str) -> str:
    return str(_entry(name).querySelector("strong").textContent)


def _dress(generation: str, population: str, seeded: bool, random_title: str) -> None:
    by_id("generation-label").textContent = generation
    by_id("population-label").textContent = population
    in_lab = in_a_lab()
    by_id("generation-button").disabled = in_lab
    by_id("toggle-panel").querySelector("span").textContent = text("Controls") if in_lab else text("Patterns")
    by_id("random").hidden, by_id("random").title = not seeded, random_title
