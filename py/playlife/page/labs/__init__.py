"""The Labs tab. Its frame, and each lab's controls, load when first used."""

import js

from playlife.messages import labs
from playlife.page.connection import Connection
from playlife.page.dom import by_id, listen, load
from playlife.page.notices import Notices
from playlife.page.speed import Speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def wire(worker: Connection, notices: Notices, speed: Speed) -> None:
    frame: Any = None
    waiting: list[Callable[[Any], object]] = []

    def loaded(module: "Any") -> None:
        nonlocal frame
        frame = frame or module.Frame(worker, notices, speed)
        while waiting:
            waiting.pop(0)(frame)

    def with_frame(action: "Callable[[Any], object]", fetch: bool = True) -> None:
        if frame:
            action(frame)
        else:
            waiting.append(action)
            if fetch:
                load("playlife.page.labs.frame", loaded)

    def offer(button: "Any") -> None:
        name = button.getAttribute("data-lab")
        listen(button, "click", lambda _: with_frame(lambda frame: frame.choose(name)))
        button.disabled = False

    def hear(sent: "Any") -> None:
        with_frame(lambda frame: frame.receive(sent), sent["event"] == labs.ENTERED)

    def tell_motion(_event: object = None) -> None:
        worker.setting(labs.REDUCED_MOTION, reduced=bool(motion.matches))

    for button in by_id("lab-list").querySelectorAll("button"):
        offer(button)
    worker.on(labs.LAB, hear)
    motion = js.matchMedia("(prefers-reduced-motion: reduce)")
    listen(motion, "change", tell_motion)
    tell_motion()
