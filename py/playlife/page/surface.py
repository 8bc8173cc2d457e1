"""The canvas: hand it to the worker, and keep the worker told of its size, colours and visibility."""

import js
import jsffi

from playlife import messages
from playlife.page.connection import Connection
from playlife.page.dom import by_id, listen


def attach(worker: Connection) -> None:
    worker.send(messages.ATTACH, by_id("board").transferControlToOffscreen())
    _follow_size(worker)
    _follow_visibility(worker)
    worker.on(messages.READY, lambda _: js.document.documentElement.setAttribute("data-engine", "ready"))


def _follow_size(worker: Connection) -> None:
    canvas, clear_view = by_id("board"), by_id("clear-view")

    def report(*_: object) -> None:
        whole, clear = canvas.getBoundingClientRect(), clear_view.getBoundingClientRect()
        inset = [
            clear.top - whole.top,
            whole.right - clear.right,
            whole.bottom - clear.bottom,
            clear.left - whole.left,
        ]
        ratio = js.devicePixelRatio
        worker.send(messages.RESIZE, width=whole.width, height=whole.height, ratio=ratio, inset=inset)

    def follow_ratio(*_: object) -> None:
        # Moving to another screen changes the ratio and no size; a query only tells of leaving one value.
        listen(js.matchMedia(f"(resolution: {js.devicePixelRatio}dppx)"), "change", follow_ratio, once=True)
        report()

    observer = js.ResizeObserver.new(jsffi.create_proxy(report))
    observer.observe(canvas)
    observer.observe(clear_view)
    follow_ratio()


def _follow_visibility(worker: Connection) -> None:
    def report(*_: object) -> None:
        worker.send(messages.VISIBLE, visible=not js.document.hidden)

    listen(js.document, "visibilitychange", report)
    report()
