"""The Learn tab: small boards to click, which the worker steps, and the tour."""

from typing import Any

from playlife.app.messages.learn import Example, StepExample
from playlife.app.page.learn import reasons, tour
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import AFTER_SENTENCE, by_id, element, listen, set_flag, text


class Lesson:
    """Builds the Learn tab."""

    def __init__(self, worker: Connection) -> None:
        examples = {
            node.id: _Example(worker, node) for node in by_id("lesson").querySelectorAll("[data-cells]")
        }
        worker.on(Example, lambda answer: examples[answer.name].show(answer))
        tour.wire(worker)


class _Example:
    def __init__(self, worker: Connection, node: Any) -> None:
        self._worker, self._node = worker, node
        self._cells = [int(state) for state in node.getAttribute("data-cells")]
        self._buttons = [self._button(place) for place in range(len(self._cells))]
        self._next = [element("i") for _ in self._cells]
        now = element("div", "example-cells", role="group", aria_label=text("Now"), data_label=text("Now"))
        after = element("div", "example-cells", aria_hidden="true", data_label=text("Next"))
        now.append(*self._buttons)
        after.append(*self._next)
        node.querySelector(".example-boards").append(now, element("span", "", "→", aria_hidden="true"), after)
        self._ask()

    def show(self, answer: Example) -> None:
        for place, state in enumerate(answer.cells):
            set_flag(self._next[place], "data-alive", bool(state))
        verdict = element("strong", content=reasons.verdict(answer.reason))
        self._node.querySelector(".example-reason").replaceChildren(
            verdict, AFTER_SENTENCE, reasons.grounds(answer.reason)
        )

    def _button(self, place: int) -> Any:
        name = text("Row {row}, column {column}", row=place // 3 + 1, column=place % 3 + 1)
        button = element("button", aria_label=name)
        set_flag(button, "aria-pressed", bool(self._cells[place]))
        listen(button, "click", lambda _: self._flip(place))
        return button

    def _flip(self, place: int) -> None:
        self._cells[place] ^= 1
        set_flag(self._buttons[place], "aria-pressed", bool(self._cells[place]))
        self._node.querySelector(".example-reason").setAttribute("aria-live", "polite")
        self._ask()

    def _ask(self) -> None:
        self._worker.send(StepExample(name=self._node.id, cells=self._cells))
