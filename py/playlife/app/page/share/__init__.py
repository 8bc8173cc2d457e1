"""Share: the link, with a QR code if it is short and a warning if it is long."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages.files import Save
from playlife.app.messages.labs import LAB
from playlife.app.messages.share import Choice, Link, MakeQr, Qr, Share
from playlife.app.page.shell import address, clipboard, share_sheet
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import ENGLISH, by_id, element, listen, on_click, text
from playlife.app.page.shell.figures import brief

LONGEST_SAFE_LINK = 2000
IFRAME = '<iframe src="{}" width="640" height="400" title="Play Life" loading="lazy"></iframe>'


def wire(worker: Connection) -> None:
    box = _ShareBox(worker)
    on_click("share", box.ask)
    on_click("copy", box.copy_link)
    on_click("copy-embed", _copy_embed)
    on_click("share-send", _send)
    on_click("share-file", lambda: worker.send(Save()))
    listen(by_id("share-play"), "change", box.follow_tick)
    listen(by_id("share-holds"), "change", box.choose)
    worker.on(Link, box.offer)
    worker.on(Qr, _show_code)


class _ShareBox:
    """The Share pop-up: asks the worker for a link, shows it, and copies or sends it."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._link = Link(fragment="", holds="present", choices=[])
        self._copy = clipboard.AwaitedCopy()

    def ask(self) -> None:
        by_id("share-url").value = ""
        if not _has_sheet():
            self._copy.begin()
        self._worker.send(Share())

    def choose(self, event: Any) -> None:
        # Restore the old choice until the worker answers, since it may refuse.
        holds, event.target.value = event.target.value, self._link.holds
        if not _has_sheet():
            self._copy.begin()
        self._worker.send(Share(holds=holds))

    def offer(self, sent: Link) -> None:
        first = not by_id("share-url").value  # False when the user has just changed what the link holds.
        self._link = sent
        self._show_link()
        _show_choices(sent)
        by_id("share-title").textContent = (
            text("Send this run to a friend")
            if self._worker.status(LAB)
            else text("Send this board to a friend")
        )
        by_id("share-send").hidden = not _has_sheet()
        by_id("share-box").togglePopover(True)
        if not _has_sheet():
            self.copy_link(self._copy.finish)
        elif first and by_id("share-long").hidden:
            # The share sheet would cover the warning about a long link.
            _send()

    def follow_tick(self, _event: object) -> None:
        self._show_link()
        if not _has_sheet():  # Copy again, so that the clipboard matches the link shown.
            clipboard.write(by_id("share-url").value, lambda copied: _say(self._copied() if copied else ""))

    def copy_link(self, writer: Callable[..., None] = clipboard.write) -> None:
        failure = text("The browser would not copy the link. It is selected: copy it from here.")
        _copy(by_id("share-url"), self._copied(), failure, writer)

    def _copied(self) -> str:
        if not self._link.repeats_run:
            return text("Link copied. It holds the settings, but not what you changed on the way.")
        if self._worker.status(LAB):
            return text("Link copied. It holds the settings, and starts the same run from its beginning.")
        return text("Link copied. The board is inside the link, so nothing was uploaded.")

    def _show_link(self) -> None:
        page = address.of_page()
        fragment = self._link.fragment + ("&play" if by_id("share-play").checked else "")
        link = by_id("share-url").value = _entry_page(page, fragment) or page + "#" + fragment
        by_id("share-iframe").value = IFRAME.format((page + "?embed#" + fragment).replace("&", "&amp;"))
        long = len(link) > LONGEST_SAFE_LINK
        by_id("share-long").hidden, by_id("share-code").hidden = not long, long
        by_id("share-squares").removeAttribute("d")
        _say("")
        if long:
            by_id("share-warning").textContent = text(
                "This link has {count} characters, and some programs cut off links over {limit}. A file is safer.",
                count=f"{len(link):,}",
                limit=f"{LONGEST_SAFE_LINK:,}",
            )
        else:
            self._worker.send(MakeQr(link=link))


def _entry_page(app: str, fragment: str) -> str:
    """The address of the entry's or machine's own page, or "" if the fragment holds anything more."""
    key, _, slug = fragment.partition("=")
    folder = {"lexicon": "lexicon/", "machine": "machines/"}.get(key)
    if not folder or "&" in slug:
        return ""
    return app[: app.rfind("/") + 1] + ("" if ENGLISH else "zh-CN/") + folder + slug + "/"


def _show_choices(link: Link) -> None:
    """Show what the link can hold: as a menu if there are several choices, or else as text."""
    with_timeline = any(choice["holds"] == "timeline" for choice in link.choices)
    options = [
        element("option", content=_described(choice, with_timeline), value=choice["holds"])
        for choice in link.choices
    ]
    menu, only = by_id("share-holds"), by_id("share-only")
    menu.replaceChildren(*options)
    menu.value, menu.hidden, only.hidden = link.holds, len(options) < 2, len(options) > 1
    if options:
        only.textContent = options[0].textContent
    else:
        only.textContent = (
            text("The start of this run") if link.repeats_run else text("A new run, without your changes")
        )


def _described(choice: Choice, with_timeline: bool) -> str:
    generation = brief(choice["generation"])
    if choice["holds"] == "start":
        return text("The start, generation {generation}", generation=generation)
    if choice["holds"] == "timeline":
        return text("Generation {generation}, with its timeline", generation=generation)
    if with_timeline:
        return text("Generation {generation} alone", generation=generation)
    return text("Generation {generation}", generation=generation)


def _has_sheet() -> bool:
    """Whether to use the device's share sheet.

    Only touch screens do: on a computer, copying is more useful.
    """
    touched = js.matchMedia("(pointer: coarse)").matches
    return bool(touched) and share_sheet.takes(jsffi.to_js({"url": js.location.origin}))


def _send() -> None:
    _say("")
    shared = jsffi.to_js({"url": by_id("share-url").value})
    share_sheet.show(shared, refused=lambda: _say(text("The link is ready. Send it, or copy it.")))


def _show_code(message: Qr) -> None:
    if message.link == by_id("share-url").value:
        by_id("share-qr").setAttribute("viewBox", f"0 0 {message.side} {message.side}")
        by_id("share-squares").setAttribute("d", message.path)


def _copy_embed() -> None:
    _copy(
        by_id("share-iframe"),
        text("Code copied. Paste it into the HTML of your page."),
        text("The browser would not copy the code. It is selected: copy it from here."),
        clipboard.write,
    )


def _copy(field: Any, success: str, failure: str, writer: Callable[..., None]) -> None:
    _say("")
    clipboard.copy_field(field, lambda copied: _say(success if copied else failure), writer)


def _say(sentence: str) -> None:
    by_id("share-result").textContent = sentence
