"""The display of a search."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages import backwards as messages
from playlife.app.page.shell import address, clipboard, panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, on_click, set_flag, text, worded
from playlife.app.page.shell.notices import Notices
from playlife.app.page.shell.staleness import Staleness


class SearchResults:
    """Shows a search's progress and result under the form that started it."""

    def __init__(self, worker: Connection, notices: Notices) -> None:
        self._worker = worker
        self._form: Any = None
        self._has_link = False
        self.staleness = Staleness("solving-outcome", "solving-stale")
        worker.watch(messages.SEARCH_STALE, self.staleness.set_board_changed)
        on_click("solving-cancel", lambda: worker.send(messages.StopSearch()))
        on_click("solving-open", lambda: self._take(messages.TakeFind(how="open")))
        on_click("solving-place", lambda: self._take(messages.TakeFind(how="place")))
        on_click("solving-copy", lambda: clipboard.copy_field(by_id("solving-link"), _say_copied))
        worker.on(messages.Found, self._show_find)
        worker.on(messages.SearchEnded, lambda sent: self._end(worded(sent), more=sent.more))
        worker.on(messages.SearchRefused, lambda sent: self._end(worded(sent), refused=True))
        worker.watch(messages.TIME_USED, lambda share: setattr(by_id("solving-bar"), "value", share))
        worker.watch(messages.GONE_BACK, _show_progress)
        worker.on_restart(lambda: setattr(by_id("solving-outcome"), "hidden", True))
        notices.error_listeners.append(self._notice_fault)

    def begin(
        self, form: Any, search: messages.Search, subject: str, read_form: Callable[[], object]
    ) -> None:
        """Start a search. `subject` says what it is for, and `read_form` gives the values that it depends on."""
        self._form = form
        self.staleness.ask(read_form)
        by_id("solving-subject").textContent = subject
        if not isinstance(search, messages.SearchOn) or self._worker.status(messages.SEARCH_STALE):
            form.after(by_id("solving-outcome"))
            by_id("solving-find").hidden = by_id("solving-next").hidden = True
            by_id("solving-said").textContent = ""
        _show_progress(0)
        by_id("solving-outcome").hidden = by_id("solving-progress").hidden = False
        _bring_into_view()
        self._worker.send(search)

    def follow_form(self) -> None:
        """Compare the form with what was asked. A link is offered only under the form that it answers."""
        self.staleness.refresh()
        by_id("solving-share").hidden = self.staleness.form_changed or not self._has_link

    def _show_find(self, sent: messages.Found) -> None:
        show_cells(by_id("solving-picture"), sent.width, sent.height, sent.path)
        by_id("solving-place").hidden = not sent.placeable
        by_id("solving-link").value = address.of_page() + "#" + sent.fragment
        by_id("solving-find").hidden = False
        self._has_link = bool(sent.fragment)
        self.follow_form()

    def _end(self, sentence: str, more: bool = False, refused: bool = False) -> None:
        focused = js.document.activeElement
        by_id("solving-progress").hidden = True
        by_id("solving-next").hidden = not more
        by_id("solving-said").textContent = sentence
        set_flag(by_id("solving-said"), "data-refused", refused)
        if by_id("solving-outcome").contains(focused) and focused.closest("[hidden]"):
            self._form.querySelector("[type=submit]").focus()
        _bring_into_view()

    def _notice_fault(self) -> None:
        """Hide the progress after an error that sends no SearchEnded, such as a module that did not load."""
        if not self._worker.status(messages.SOLVING):
            by_id("solving-progress").hidden = True

    def _take(self, command: messages.TakeFind) -> None:
        self._worker.send(command)
        panel.close_sheet()


def show_cells(figure: Any, width: int, height: int, path: str) -> None:
    figure.querySelector("svg").setAttribute("viewBox", f"-1 -1 {width + 2} {height + 2}")
    figure.querySelector("path").setAttribute("d", path)
    figure.querySelector("figcaption").textContent = f"{width} × {height}" if path else ""


def _show_progress(generations: int) -> None:
    by_id("solving-doing").textContent = (
        text("Searching… Generations back: {count}", count=generations) if generations else text("Searching…")
    )


def _say_copied(copied: bool) -> None:
    by_id("solving-said").textContent = (
        text("Link copied. It plays these cells, and stops when they have become it.")
        if copied
        else text("The browser would not copy the link. It is selected: copy it from here.")
    )


def _bring_into_view() -> None:
    by_id("solving-outcome").scrollIntoView(jsffi.to_js({"block": "nearest"}))
