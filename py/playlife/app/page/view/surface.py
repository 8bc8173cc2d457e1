"""The canvas: hand it to the worker, and keep the worker told of its size, colours and visibility."""

import js
import jsffi

from playlife.app.messages.shell import Visible
from playlife.app.messages.view import OUT_OF_VIEW, Attach, Fit, Resize
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, listen, text


def attach(worker: Connection) -> None:
    refocus = False

    def hand_over() -> None:
        worker.send(Attach(data=by_id("board").transferControlToOffscreen()))

    def replace() -> None:
        nonlocal refocus
        old = by_id("board")  # A canvas can be transferred to a worker only once.
        refocus = old.matches(":focus")
        old.replaceWith(old.cloneNode(True))
        hand_over()

    def show() -> None:
        js.document.documentElement.setAttribute("data-engine", "ready")
        if refocus:
            by_id("board").focus()

    hand_over()
    worker.on_restart(replace)
    _follow_size(worker)
    _follow_visibility(worker)
    _offer_way_back(worker)
    worker.on_ready(show)


def _offer_way_back(worker: Connection) -> None:
    button = element("button", "card way-back", text("Show the whole pattern"), type="button")

    def go_back(_event: object) -> None:
        worker.send(Fit())
        by_id("board").focus()  # The button is about to be removed.

    listen(button, "click", go_back)
    worker.watch(OUT_OF_VIEW, lambda out: by_id("clear-view").after(button) if out else button.remove())


def _follow_size(worker: Connection) -> None:
    clear_view = by_id("clear-view")

    def report(*_: object) -> None:
        whole, clear = by_id("board").getBoundingClientRect(), clear_view.getBoundingClientRect()
        inset = [
            clear.top - whole.top,
            whole.right - clear.right,
            whole.bottom - clear.bottom,
            clear.left - whole.left,
        ]
        ratio = js.devicePixelRatio
        worker.setting(Resize(width=whole.width, height=whole.height, ratio=ratio, inset=inset))

    def follow_ratio(*_: object) -> None:
        # Moving to another screen changes the ratio without a resize. A media query tests one value, so make
        # a new one each time.
        listen(js.matchMedia(f"(resolution: {js.devicePixelRatio}dppx)"), "change", follow_ratio, once=True)
        report()

    observer = js.ResizeObserver.new(jsffi.create_proxy(report))
    observer.observe(by_id("board"))
    worker.on_restart(lambda: observer.observe(by_id("board")))
    observer.observe(clear_view)
    follow_ratio()


def _follow_visibility(worker: Connection) -> None:
    def report(*_: object) -> None:
        worker.setting(Visible(visible=not js.document.hidden))

    listen(js.document, "visibilitychange", report)
    report()
