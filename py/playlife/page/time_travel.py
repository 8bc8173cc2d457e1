"""Undo and Redo, Step back, the timeline, Follow and the population graph."""

import js
import jsffi

from playlife import messages
from playlife.messages.time_travel import FOLLOW, GRAPH, GRAPH_SIDE, REDO, SCRUB, STEP_BACK, WATCH_GRAPH
from playlife.page import keys
from playlife.page.connection import Connection
from playlife.page.dom import by_id, listen, on_click, set_flag, text
from playlife.page.figures import brief, grouped
from playlife.page.notices import Notices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def wire(worker: Connection, notices: Notices) -> None:
    _offer(worker, "undo", messages.UNDO, "can_undo", ("ctrl+z",), text("Undo"))
    _offer(worker, "redo", REDO, "can_redo", ("ctrl+shift+z", "ctrl+y"), text("Redo"))
    _offer(worker, "step-back", STEP_BACK, "can_step_back", ("b", "shift+space"), text("Step back"))
    TimeBar(worker, notices)
    _watch_graph(worker)


def _offer(
    worker: Connection, name: str, kind: str, field: str, shortcuts: tuple[str, ...], description: str
) -> None:
    """A button and its keys. The button is enabled while a field of the status is true."""
    button = by_id(name)

    def enable(possible: bool) -> None:
        # A disabled button would swallow the keys that follow.
        if not possible and button.matches(":focus"):
            by_id("board").focus()
        button.disabled = not possible

    listen(button, "click", lambda _: worker.send(kind))
    worker.on_status(field, enable)
    for shortcut in shortcuts:
        keys.bind(shortcut, lambda: worker.send(kind), description)


class TimeBar:
    """The timeline's slider and Follow, which show once there is a past."""

    def __init__(self, worker: Connection, notices: Notices) -> None:
        self._worker, self._notices = worker, notices
        self._slider, self._last = by_id("timeline"), by_id("timeline-last")
        self._dragging = self._has_past = self._following = False
        listen(self._slider, "input", self._scrub)
        for event in ("change", "pointerup", "pointercancel", "blur"):
            listen(self._slider, event, self._let_go)
        on_click("follow", self._toggle_follow)
        keys.bind("t", self._toggle_follow, text("Follow the pattern"))
        worker.on_status("timeline", self._show_timeline)
        worker.on_status("following", self._show_following)

    def _scrub(self, _event: object) -> None:
        slider = self._slider
        self._worker.send(SCRUB, notch=slider.value, dragging=self._dragging)
        self._dragging = True
        slider.style.setProperty("--share", float(slider.value) / float(slider.max))

    def _let_go(self, _event: object) -> None:
        self._dragging = False

    def _toggle_follow(self) -> None:
        calm = bool(js.matchMedia("(prefers-reduced-motion: reduce)").matches)
        self._worker.send(FOLLOW, on=not self._following, calm=calm)

    def _show_timeline(self, timeline: list[str]) -> None:
        at, last, notch, notches = timeline
        slider = self._slider
        if self._has_past != (notches != "0"):
            self._has_past = notches != "0"
            self._show_bar()
        slider.max = notches
        if not self._dragging:
            slider.value = notch
            slider.style.setProperty("--share", float(notch) / max(1.0, float(notches)))
        self._last.textContent = furthest = brief(last)
        slider.setAttribute("aria-valuetext", text("Generation {at} of {last}", at=brief(at), last=furthest))

    def _show_following(self, following: bool) -> None:
        if following != self._following:
            self._notices.announce(
                text("Following the pattern.") if following else text("No longer following.")
            )
        self._following = following
        set_flag(by_id("follow"), "aria-pressed", following)
        self._show_bar()

    def _show_bar(self) -> None:
        self._slider.disabled = not self._has_past
        by_id("past").hidden = not (self._has_past or self._following)


def _watch_graph(worker: Connection) -> None:
    def report(entries: "Any", _observer: object) -> None:
        worker.setting(WATCH_GRAPH, on=bool(entries.at(-1).isIntersecting))

    # This one test covers another tab, a closed panel and scrolling away.
    js.IntersectionObserver.new(jsffi.create_proxy(report)).observe(by_id("graph"))
    worker.on(GRAPH, _show_graph)


def _show_graph(graph: "dict[str, Any]") -> None:
    by_id("graph-line").setAttribute("points", graph["line"])
    by_id("graph-present").setAttribute("d", f"M{graph['present']} 0v{GRAPH_SIDE}")
    for end in ("first", "last"):
        by_id("graph-" + end).textContent = brief(graph[end])
    for extreme in ("lowest", "highest"):
        generation, population = graph[extreme]
        figure = by_id("graph-" + extreme)
        figure.textContent, figure.title = brief(population), grouped(population)
        by_id(f"graph-{extreme}-at").textContent = text("at generation {at}", at=brief(generation))
    if graph["first"] == graph["last"]:
        note = text("Run the pattern to see how its population changes.")
    elif graph["skipped"]:
        note = text("Some generations were skipped. The minimum and maximum are of those that were counted.")
    else:
        note = text("Every generation was counted.")
    by_id("graph-note").textContent = note
