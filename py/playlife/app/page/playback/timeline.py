"""Undo and Redo, Step back, the timeline and Follow."""

from playlife.app.messages import playback as messages
from playlife.app.messages.protocol import Command, StatusField
from playlife.app.messages.view import FOLLOWING, Follow
from playlife.app.page.shell import keys
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, on_click, set_flag, text
from playlife.app.page.shell.figures import brief
from playlife.app.page.shell.notices import announce


def wire(worker: Connection) -> None:
    _offer(worker, "undo", messages.Undo(), messages.CAN_UNDO, ("ctrl+z",), text("Undo"))
    _offer(worker, "redo", messages.Redo(), messages.CAN_REDO, ("ctrl+shift+z", "ctrl+y"), text("Redo"))
    _offer(
        worker,
        "step-back",
        messages.StepBack(),
        messages.CAN_STEP_BACK,
        ("b", "shift+space"),
        text("Step back"),
    )
    TimeBar(worker)


def _offer(
    worker: Connection,
    name: str,
    command: Command,
    possible: StatusField[bool],
    shortcuts: tuple[str, ...],
    description: str,
) -> None:
    """Wire a button and its shortcuts to a command. The button is enabled while `possible` is true."""
    button = by_id(name)

    def enable(enabled: bool) -> None:
        # Move the focus first, because a disabled button that has it would swallow key presses.
        if not enabled and button.matches(":focus"):
            by_id("board").focus()
        button.disabled = not enabled

    listen(button, "click", lambda _: worker.send(command))
    worker.watch(possible, enable)
    for shortcut in shortcuts:
        keys.bind(shortcut, lambda: worker.send(command), description)


class TimeBar:
    """The timeline's slider and the Follow button. They appear once the board has run."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._slider, self._last, self._bar = by_id("timeline"), by_id("timeline-last"), by_id("past")
        self._dragging = False
        listen(self._slider, "input", self._scrub)
        for event in ("change", "pointerup", "pointercancel", "blur"):
            listen(self._slider, event, self._let_go)
        on_click("follow", self._toggle_follow)
        keys.bind("t", self._toggle_follow, text("Follow the pattern"))
        worker.watch(messages.TIMELINE, self._show_timeline)
        worker.watch(FOLLOWING, self._show_following)
        worker.on_ready(self._show_bar)

    def _scrub(self, _event: object) -> None:
        slider = self._slider
        self._worker.send(messages.Scrub(notch=slider.value, dragging=self._dragging))
        self._dragging = True
        slider.style.setProperty("--share", float(slider.value) / float(slider.max))

    def _let_go(self, _event: object) -> None:
        self._dragging = False

    def _toggle_follow(self) -> None:
        self._worker.send(Follow(on=not self._worker.status(FOLLOWING)))

    def _show_timeline(self, timeline: tuple[str, str, str, str]) -> None:
        at, last, notch, notches = timeline
        slider = self._slider
        self._show_bar()
        slider.max = notches
        if not self._dragging:
            slider.value = notch
            slider.style.setProperty("--share", float(notch) / max(1.0, float(notches)))
        self._last.textContent = furthest = brief(last)
        slider.setAttribute("aria-valuetext", text("Generation {at} of {last}", at=brief(at), last=furthest))

    def _show_following(self, following: bool) -> None:
        if self._worker.ready:  # Do not announce the initial value.
            announce(text("Following the pattern.") if following else text("No longer following."))
        set_flag(by_id("follow"), "aria-pressed", following)
        self._show_bar()

    def _show_bar(self) -> None:
        has_past = self._worker.status(messages.TIMELINE)[-1] != "0"
        self._slider.disabled = not (has_past and self._worker.ready)
        self._bar.hidden = not (has_past or self._worker.status(FOLLOWING))
