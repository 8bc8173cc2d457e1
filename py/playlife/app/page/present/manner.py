"""Whether the pattern is being watched, edited or presented."""

from collections.abc import Callable

import js
import jsffi

from playlife.app.messages.labs import OpenLab
from playlife.app.messages.present import Manner, SetManner
from playlife.app.messages.tools import Paste, SelectAll, Stamp, Tool
from playlife.app.page.shell import modes, panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen

_ROOT = js.document.documentElement


class Manners:
    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self.manner: Manner = "watching"
        self.on_change: list[Callable[[], object]] = []
        self._shrug = jsffi.create_proxy(lambda _reason: None)
        listen(js.document, "fullscreenchange", self._follow_full_screen)
        # Whoever takes up a tool or a pattern wants to edit the cells again.
        worker.on_send((Tool, Paste, Stamp, SelectAll, OpenLab), lambda _: self.leave())

    def edit(self) -> None:
        self._enter("editing")
        panel.close_sheet()

    def present(self) -> None:
        self._enter("presenting")
        # An iPhone has no full screen, and any browser may refuse it. The window is then filled instead.
        if hasattr(_ROOT, "requestFullscreen"):
            _ROOT.requestFullscreen().catch(self._shrug)
        by_id("board").focus()

    def leave(self) -> None:
        if self.manner != "watching":
            self._set("watching")
            if getattr(js.document, "fullscreenElement", None):
                js.document.exitFullscreen().catch(self._shrug)
            by_id("board").focus()

    def _follow_full_screen(self, _event: object) -> None:
        if self.manner == "presenting" and not js.document.fullscreenElement:
            self.leave()

    def _enter(self, manner: Manner) -> None:
        if manner == "editing" or not _ROOT.hasAttribute("data-lab"):  # A lab can be presented too.
            modes.enter(manner, self.leave)
        self._set(manner)

    def _set(self, manner: Manner) -> None:
        self.manner = manner
        _ROOT.setAttribute("data-manner", manner)
        by_id("captions-editor").hidden = manner != "editing"
        self._worker.setting(SetManner(manner=manner))
        for listener in self.on_change:
            listener()
