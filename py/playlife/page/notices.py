"""Messages over the board. An error stays until it is dismissed or outdated; a notice goes by itself."""

import js
import jsffi

from playlife import messages
from playlife.messages import labs
from playlife.messages.banner import OPEN_BANNER
from playlife.page.connection import Connection
from playlife.page.dom import by_id, element, on_click, show_error, text

NOTICE_MILLISECONDS = 4000
OUTDATING_AN_ERROR = (
    messages.OPEN_LINK,
    messages.OPEN_LEXICON,
    messages.OPEN_TEXT,
    messages.OPEN_FILE,
    messages.CLEAR,
    messages.RANDOM,
    messages.GO_TO,
    labs.OPEN_LAB,
    labs.CHANGE_LAB,
    labs.LAB_ACTION,
    labs.LEAVE_LAB,
)
OUTDATING_THE_HINT = (
    messages.PLAY,
    messages.STEP,
    messages.GO_TO,
    messages.POINTER,
    OPEN_BANNER,
    labs.LAB_ACTION,
)


def announce(sentence: str) -> None:
    """Say something to screen readers alone. A new node is read even if its words are the last one's."""
    by_id("announcement").replaceChildren(element("span", content=sentence))


class Notices:
    def __init__(self, worker: Connection) -> None:
        self._timer = 0
        self._expire = jsffi.create_proxy(self._clear_notice)
        on_click("dismiss", self._clear_error)
        worker.on(messages.ERROR, lambda sent: self.error(text(sent["template"], **sent["values"])))
        worker.on(messages.NOTICE, lambda sent: self.notice(text(sent["template"], **sent["values"])))
        worker.on_send(OUTDATING_AN_ERROR, lambda _: self._clear_error())
        worker.on_send(OUTDATING_THE_HINT, lambda _: self.retire_hint())

    def error(self, sentence: str) -> None:
        show_error(sentence)

    def notice(self, sentence: str) -> None:
        self.retire_hint()
        by_id("notice").textContent = sentence
        js.clearTimeout(self._timer)
        self._timer = js.setTimeout(self._expire, NOTICE_MILLISECONDS)

    def announce(self, sentence: str) -> None:
        announce(sentence)

    def _clear_error(self) -> None:
        show_error("")

    def _clear_notice(self) -> None:
        by_id("notice").textContent = ""

    def retire_hint(self) -> None:
        by_id("hint").hidden = True
