"""Reads the user's input and motion preferences from the browser, and reports them to the worker."""

import js

from playlife.app.messages.shell import Preferences
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import listen

_REDUCED_MOTION = js.matchMedia("(prefers-reduced-motion: reduce)")
_TOUCH = js.matchMedia("(pointer: coarse)")


def reduced_motion() -> bool:
    return bool(_REDUCED_MOTION.matches)


def wire(worker: Connection) -> None:
    def report(*_: object) -> None:
        worker.setting(Preferences(reduced_motion=reduced_motion(), touch=bool(_TOUCH.matches)))

    for query in (_REDUCED_MOTION, _TOUCH):
        listen(query, "change", report)
    report()
