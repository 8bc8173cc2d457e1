"""The palette: which state is drawn, in a rule that has more than two."""

from typing import Any

from playlife.app.messages.tools import PALETTE, PEN, Pen
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, is_within, joined, listen, text


class Palette:
    def __init__(self, worker: Connection) -> None:
        self._worker, self._list = worker, by_id("palette-states")

        listen(self._list, "change", self._choose)
        listen(self._list, "click", _finish_on_tap)
        listen(self._list, "keydown", self._finish_on_enter)
        listen(by_id("palette"), "toggle", self._focus_pen)
        worker.watch(PALETTE, self._fill)
        worker.watch(PEN, self._show_pen)

    def _fill(self, states: tuple[tuple[str, str, bool], ...]) -> None:
        by_id("pen").hidden = not states
        if not states:
            _close()
        self._list.replaceChildren()
        for state, (colour, name, ours) in enumerate(states, 1):
            name = text(name) if ours else name
            label = joined((str(state), name), ":")
            choice = element("label", "state")
            choice.style.setProperty("--state", colour)
            choice.append(
                element("input", type="radio", name="state", value=str(state)),
                element("i", "swatch"),
                element("span", content=label),
            )
            self._list.append(choice)
        self._list.classList.toggle("named", any(name for _, name, _ in states))
        self._show_pen(self._worker.status(PEN))

    def _show_pen(self, state: int) -> None:
        if state <= self._list.children.length:
            choice, button = self._list.children.item(state - 1), by_id("pen")
            choice.firstChild.checked = True
            button.style.setProperty("--state", choice.style.getPropertyValue("--state"))
            button.title = text("Drawing with state {state}. Choose another", state=choice.textContent)
            by_id("pen-label").textContent = text("State {state}", state=state)

    def _choose(self, event: Any) -> None:
        self._worker.send(Pen(state=int(event.target.value)))

    def _focus_pen(self, event: Any) -> None:
        if event.newState == "open" and (chosen := self._list.querySelector(":checked")):
            chosen.focus()

    def _finish_on_enter(self, event: Any) -> None:
        if event.key == "Enter":
            event.preventDefault()
            _close()


def _finish_on_tap(event: Any) -> None:
    # Arrow keys click a radio button too, but with no count of clicks.
    if event.detail and is_within(event, "input"):
        _close()


def _close() -> None:
    by_id("palette").togglePopover(False)
