"""The small label that names an object on the board."""

import js
import jsffi

from playlife.app.messages.document import GENERATION
from playlife.app.messages.inspect import ObjectNamed
from playlife.app.messages.view import Pan, Zoom
from playlife.app.page.inspect import findings
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import element, joined, listen, text
from playlife.app.page.shell.notices import announce

LINGER_MILLISECONDS = 3000
CLEARANCE = {"mouse": 32, "cursor": 32, "hold": 52}  # CSS pixels. A finger hides more than an arrow does.
MARGIN = 8


class NameLabel:
    """A tooltip that shows an object's name above the pointer."""

    def __init__(self, worker: Connection) -> None:
        self._node = element("p", "card", id="object-name", hidden="")
        self._timer = 0
        self._by = ""
        self._expire = jsffi.create_proxy(self._hide)
        js.document.body.append(self._node)
        for name in ("pointerdown", "keydown", "wheel"):
            listen(js.document, name, lambda _: self._hide(), capture=True, passive=True)
        listen(js.document, "pointermove", lambda _: self._hide() if self._by == "mouse" else None)
        worker.watch(GENERATION, lambda _: self._linger())
        worker.on_send((Pan, Zoom), lambda _: self._hide())

    def show(self, sent: ObjectNamed) -> None:
        self._hide()
        name, kind = findings.capitalised(sent.thing["name"]), findings.kind_of(sent.thing)
        lines = [line for line in (name, kind) if line] or [text("No object to name here")]
        node, self._by = self._node, sent.by
        node.replaceChildren(
            element("b", content=lines[0]), *[element("small", "", line) for line in lines[1:]]
        )
        node.hidden = False
        width, above = node.offsetWidth, sent.y - CLEARANCE[self._by] - node.offsetHeight
        node.style.left = f"{max(MARGIN, min(sent.x - width / 2, js.innerWidth - width - MARGIN))}px"
        node.style.top = f"{above if above >= MARGIN else sent.y + CLEARANCE[self._by]}px"
        if self._by != "mouse":
            announce(joined(lines, "."))
        if self._by == "hold":
            self._linger()

    def _linger(self) -> None:
        if self._by and not self._timer:
            self._timer = js.setTimeout(self._expire, LINGER_MILLISECONDS)

    def _hide(self) -> None:
        js.clearTimeout(self._timer)
        self._timer, self._by, self._node.hidden = 0, "", True
