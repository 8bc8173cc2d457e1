"""The palette: which state is drawn, in a rule that has more than two."""

from playlife.messages.tools import PEN
from playlife.page.connection import Connection
from playlife.page.dom import by_id, element, is_within, listen, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Palette:
    def __init__(self, worker: Connection) -> None:
        self._worker, self._list = worker, by_id("palette-states")
        self._pen = 1
        listen(self._list, "change", self._choose)
        listen(self._list, "click", _finish_on_tap)
        listen(self._list, "keydown", self._finish_on_enter)
        listen(by_id("palette"), "toggle", self._focus_pen)
        worker.on_status("palette", self._fill)
        worker.on_status("pen", self._show_pen)

    def _fill(self, states: "list[list[Any]]") -> None:
        by_id("pen").hidden = not states
        if not states:
            _put_away()
        self._list.replaceChildren()
        for state, (colour, name, ours) in enumerate(states, 1):
            name = text(name) if ours else name
            label = text("{state}: {name}", state=state, name=name) if name else str(state)
            choice = element("label", "state")
            choice.style.setProperty("--state", colour)
            choice.append(
                element("input", type="radio", name="state", value=str(state)),
                element("i", "swatch"),
                element("span", content=label),
            )
            self._list.append(choice)
        self._list.classList.toggle("named", any(name for _, name, _ in states))
        self._show_pen(self._pen)

    def _show_pen(self, state: int) -> None:
        self._pen = state
        if state <= self._list.children.length:
            choice, button = self._list.children.item(state - 1), by_id("pen")
            choice.firstChild.checked = True
            button.style.setProperty("--state", choice.style.getPropertyValue("--state"))
            button.title = text("Drawing with state {state}. Choose another", state=choice.textContent)
            by_id("pen-label").textContent = text("State {state}", state=state)

    def _choose(self, event: "Any") -> None:
        self._worker.send(PEN, state=int(event.target.value))

    def _focus_pen(self, event: "Any") -> None:
        if event.newState == "open" and (chosen := self._list.querySelector(":checked")):
            chosen.focus()

    def _finish_on_enter(self, event: "Any") -> None:
        if event.key == "Enter":
            event.preventDefault()
            _put_away()


def _finish_on_tap(event: "Any") -> None:
    # Arrow keys click a radio button too, but with no count of clicks.
    if event.detail and is_within(event, "input"):
        _put_away()


def _put_away() -> None:
    by_id("palette").togglePopover(False)
