"""Messages over the board. An error stays until it is dismissed or outdated; a notice goes by itself."""

from collections.abc import Callable

import js
import jsffi

from playlife.app.messages import labs
from playlife.app.messages.banner import OpenBanner
from playlife.app.messages.files import AddRules, OpenFile, OpenLink, OpenText
from playlife.app.messages.learn import TakeTour
from playlife.app.messages.lexicon import OpenLexicon
from playlife.app.messages.playback import Clear, GoTo, Play, Random, Step
from playlife.app.messages.shell import Announce, Error, Notice
from playlife.app.messages.tools import Confirm, Fill, Paste, Pointer, Stamp
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import ENGLISH, by_id, element, on_click, show_error, worded

NOTICE_MILLISECONDS = 4000
READING_MILLISECONDS = 60 if ENGLISH else 150  # For each character, so that a long warning can be read.
OUTDATING_AN_ERROR = (
    OpenLink,
    OpenLexicon,
    TakeTour,
    OpenText,
    OpenFile,
    AddRules,
    Paste,
    Stamp,
    Fill,
    Clear,
    Random,
    GoTo,
    labs.OpenLab,
    labs.ChangeLab,
    labs.LabAction,
    labs.LeaveLab,
)
OUTDATING_THE_HINT = (Play, Step, Confirm, GoTo, OpenBanner, labs.LabAction)


def announce(sentence: str) -> None:
    """Say something to screen readers only. A new node is used, so that a repeated sentence is read again."""
    by_id("announcement").replaceChildren(element("span", content=sentence))


class Notices:
    """Shows notices and errors over the board, and hides the first-time hint once the user acts."""

    def __init__(self, worker: Connection) -> None:
        self._timer = 0
        self._expire = jsffi.create_proxy(self._clear_notice)
        self.error_listeners: list[Callable[[], object]] = []
        on_click("dismiss", self._clear_error)
        worker.on(Error, lambda sent: self.error(worded(sent)))
        worker.on(Notice, lambda sent: self.notice(worded(sent)))
        worker.on(Announce, lambda sent: announce(worded(sent)))
        worker.on_send(OUTDATING_AN_ERROR, lambda _: self._clear_error())
        worker.on_send(OUTDATING_THE_HINT, lambda _: self.retire_hint())
        # Wait until the pointer lifts, because hiding the hint can shift the board.
        worker.on_send((Pointer,), lambda sent: self.retire_hint() if sent.phase == "up" else None)

    def error(self, sentence: str) -> None:
        show_error(sentence)
        for listener in self.error_listeners:
            listener()

    def withdraw(self, sentence: str) -> None:
        """Hide this error, if it is still the one shown."""
        if by_id("error-text").textContent == sentence:
            self._clear_error()

    def notice(self, sentence: str) -> None:
        by_id("notice").textContent = sentence
        js.clearTimeout(self._timer)
        self._timer = js.setTimeout(
            self._expire, max(NOTICE_MILLISECONDS, READING_MILLISECONDS * len(sentence))
        )

    def _clear_error(self) -> None:
        show_error("")

    def _clear_notice(self) -> None:
        by_id("notice").textContent = ""

    def retire_hint(self) -> None:
        by_id("hint").hidden = True
