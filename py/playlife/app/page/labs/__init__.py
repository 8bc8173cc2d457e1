"""The Labs tab. Its frame, and each lab's controls, load when first used."""

from typing import TYPE_CHECKING, Any

import js
import jsffi

from playlife.app.messages import labs
from playlife.app.messages.protocol import type_of
from playlife.app.page import editor
from playlife.app.page.playback.speed import SpeedSlider
from playlife.app.page.shell import web_storage
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen
from playlife.app.page.shell.lazy import lazy
from playlife.app.page.shell.notices import Notices
from playlife.app.page.shell.report_merger import ReportMerger

if TYPE_CHECKING:
    from playlife.app.page.labs.frame import LabFrame

OPEN_LAB_KEY = "playlife-open-lab"  # See stored.py.


def wire(worker: Connection, notices: Notices, speed: SpeedSlider) -> None:
    queued: list[labs.LabEvent] = []
    left_open = [
        web_storage.read(web_storage.SESSION, OPEN_LAB_KEY)
    ]  # Reopened once, not after each restart.

    @lazy("playlife.app.page.labs.frame")
    def frame() -> "LabFrame":
        from playlife.app.page.labs.frame import LabFrame

        return LabFrame(worker, notices, speed, queued)

    def offer(button: Any) -> None:
        name = button.getAttribute("data-lab")
        listen(button, "click", lambda _: frame.use(lambda made: made.choose(name)))

    def hear(sent: labs.LabEvent) -> None:
        queued.append(sent)
        if frame.part or sent.event == type_of(labs.Entered):
            frame.use(lambda made: made.catch_up(sent))

    for button in by_id("lab-list").querySelectorAll("button"):
        offer(button)

    def reopen() -> None:
        if name := left_open and left_open.pop():
            frame.use(lambda made: made.reopen(name))

    editor.on_open("lab", lambda: frame.use(lambda made: made.choose("own_code")))
    merger = ReportMerger(hear, lambda delay: js.setTimeout(flush, delay), lambda: js.performance.now())
    flush: Any = jsffi.create_proxy(merger.flush)
    worker.on(labs.LabEvent, merger.receive)
    worker.on_ready(reopen)
