"""Play the preview of the card that is pointed at or has the keyboard's focus."""

from typing import Any

import js
import jsffi

from playlife.app.messages.lexicon import AskFrame, Frame
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, svg_element

_FRAME_MILLISECONDS = 120
_LAST_GENERATION = 250  # So that a resting pointer does not keep the worker busy for ever.


class Previews:
    """Animates one card's thumbnail, asking the worker for each frame."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._card: Any = None
        self._generation = self._timer = 0
        self._ask_later = jsffi.create_proxy(self._ask)
        self._path = svg_element("path")
        worker.on(Frame, self._draw)
        listen(by_id("picker"), "click", lambda _event: self.play(None))

    def play(self, card: Any) -> None:
        """Play this card and no other. None stops."""
        if card and self._card and card.value == self._card.value:
            return
        js.clearTimeout(self._timer)
        self._path.remove()
        self._card, self._generation = card, 0
        if card:
            self._timer = js.setTimeout(self._ask_later, _FRAME_MILLISECONDS)

    def _ask(self) -> None:
        self._generation += 1
        if self._generation > _LAST_GENERATION or js.document.hidden or not self._card.offsetParent:
            self.play(None)
        else:
            self._worker.send(AskFrame(slug=self._card.value, generation=self._generation))

    def _draw(self, frame: Frame) -> None:
        if not self._card or (frame.slug, frame.generation) != (self._card.value, self._generation):
            return
        self._path.setAttribute("d", frame.path)
        self._path.setAttribute("stroke-width", frame.stroke)
        self._path.setAttribute("stroke-dasharray", f"{frame.stroke} {frame.gap}")
        self._card.querySelector("svg").prepend(self._path)
        js.clearTimeout(self._timer)
        self._timer = js.setTimeout(self._ask_later, _FRAME_MILLISECONDS)
