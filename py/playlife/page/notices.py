"""Messages over the board. An error stays until it is dismissed or outdated; a notice goes by itself."""

import js
import jsffi

from playlife import messages
from playlife.page.connection import Connection
from playlife.page.dom import by_id, on_click, text

NOTICE_MILLISECONDS = 4000
OUTDATING_AN_ERROR = (
    messages.OPEN_LINK,
    messages.OPEN_LEXICON,
    messages.OPEN_TEXT,
    messages.OPEN_FILE,
    messages.CLEAR,
    messages.RANDOM,
    messages.GO_TO,
)


class Notices:
    def __init__(self, worker: Connection) -> None:
        self._timer = 0
        self._expire = jsffi.create_proxy(self._clear_notice)
        on_click("dismiss", self._clear_error)
        worker.on(messages.ERROR, lambda sent: self.error(text(sent["template"], **sent["values"])))
        worker.on(messages.NOTICE, lambda sent: self.notice(text(sent["template"], **sent["values"])))
        worker.on_send(OUTDATING_AN_ERROR, lambda _: self._clear_error())
        worker.on_send(
            (messages.PLAY, messages.STEP, messages.GO_TO, messages.POINTER), lambda _: self._retire_hint()
        )

    def error(self, sentence: str) -> None:
        by_id("error").hidden = False
        by_id("error-text").textContent = sentence

    def notice(self, sentence: str) -> None:
        self._retire_hint()
        by_id("notice").textContent = sentence
        js.clearTimeout(self._timer)
        self._timer = js.setTimeout(self._expire, NOTICE_MILLISECONDS)

    def _clear_error(self) -> None:
        by_id("error").hidden = True
        by_id("error-text").textContent = ""

    def _clear_notice(self) -> None:
        by_id("notice").textContent = ""

    def _retire_hint(self) -> None:
        by_id("hint").hidden = True
