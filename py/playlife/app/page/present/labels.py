"""A script's labels, as text that lies over the board."""

from typing import Any

from playlife.app.messages.document import SLUG
from playlife.app.messages.present import LABELS, OUTLINE, PlacedLabel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, ours


class Labels:
    """Keeps an element over the canvas for each label in view."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._nodes: dict[int, Any] = {}
        self._shown: dict[int, PlacedLabel] = {}
        worker.watch(LABELS, self._show)
        worker.watch(OUTLINE, lambda _: self._show_afresh())
        worker.watch(SLUG, lambda _: self._show_afresh())

    def _show_afresh(self) -> None:
        self._shown = {}
        self._show(self._worker.status(LABELS))

    def _show(self, labels: list[PlacedLabel]) -> None:
        """This may run in every frame, so only what has changed is touched."""
        before, self._shown = self._shown, {label["index"]: label for label in labels}
        for index in [index for index in self._nodes if index not in self._shown]:
            self._nodes.pop(index).remove()
        for index, label in self._shown.items():
            if index not in self._nodes:
                self._nodes[index] = element("span", "label", data_index=str(index))
                by_id("labels").append(self._nodes[index])
            node, old = self._nodes[index], before.get(index)
            if not old or old["text"] != label["text"]:
                self._write(node, label["text"])
            if old != label:
                node.style.cssText = (
                    "--x:{x}px;--y:{y}px;--size:{size}px;--angle:{angle}deg;opacity:{opacity}".format(**label)
                )

    def _write(self, node: Any, words: str) -> None:
        editing = self._worker.status(OUTLINE) is not None
        node.textContent = ours(words) if self._worker.status(SLUG) else words
        for name, value in (("role", "button"), ("tabindex", "0")):
            if editing:
                node.setAttribute(name, value)
            else:
                node.removeAttribute(name)
