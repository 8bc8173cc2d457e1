"""Follows the board's modes. The page asks to enter or leave one, and changes only when the status does."""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.messages.modes import MODES, EnterMode, LeaveMode, Switchable
from playlife.app.page.shell import keys
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id

_SWITCHABLE: tuple[Switchable, ...] = ("why", "captions", "present")


def wire(worker: Connection) -> None:
    shown: list[str] = []

    def show(active: list[str]) -> None:
        ended = any(name in shown and name not in active for name in _SWITCHABLE)
        began = any(name not in shown for name in active)
        shown[:] = active
        js.document.documentElement.setAttribute("data-modes", " ".join(active))
        if ended and not began:
            by_id("board").focus()

    def enter_again() -> None:
        for name in _SWITCHABLE:
            if name in shown:
                worker.send(EnterMode(mode=name))

    def answer_while_loading(sent: Any) -> None:
        if not worker.ready:
            leaving = isinstance(sent, LeaveMode) or (sent.toggle and sent.mode in shown)
            worker.stand_in({MODES: [] if leaving else [sent.mode]})

    worker.watch(MODES, show)
    worker.on_restart(enter_again)
    worker.on_send((EnterMode, LeaveMode), answer_while_loading)


def is_active(worker: Connection, name: str) -> bool:
    return name in worker.status(MODES)


def follow(worker: Connection, name: str, handler: Callable[[bool], object]) -> None:
    """Call `handler(active)` whenever this mode is entered or left, and now if it is active."""
    was_active = False

    def check(names: list[str]) -> None:
        nonlocal was_active
        if was_active != (name in names):
            was_active = not was_active
            handler(was_active)

    worker.watch(MODES, check)


def leave_on_escape(worker: Connection, name: Switchable) -> None:
    keys.bind("escape", lambda: worker.send(LeaveMode(mode=name)), "", lambda: is_active(worker, name))
