"""Join the picker to the board: opening an entry, showing its card, and playing previews."""

import js

from playlife import messages
from playlife.page import panel
from playlife.page.connection import Connection
from playlife.page.dom import by_id, is_embedded, listen, load
from playlife.page.picker import Picker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ROOM_FOR_A_CARD = "(min-width: 1440px) and (min-height: 640px)"


class Lexicon:
    def __init__(self, worker: Connection, picker: Picker) -> None:
        self._worker, self._picker = worker, picker
        self._open = self._chosen = self._on_card = ""
        self._arrived = False
        # The board that nobody asked for gets a card only where there is room to spare.
        self._linked = "lexicon=" in js.location.href
        self._flipbook: Any = None
        self._pointed: Any = None
        worker.on_status("slug", self._opened)
        worker.on(messages.READY, lambda _: setattr(self, "_arrived", True))
        for event in ("pointerover", "pointerleave", "focusin", "focusout"):
            listen(by_id("picker"), event, self._point)

    def choose(self, slug: str) -> None:
        self._chosen = slug
        self._worker.send(messages.OPEN_LEXICON, slug=slug)
        panel.close_sheet()
        if slug == self._open:  # The worker reports only changes.
            self._show_card(slug)

    def _opened(self, slug: str) -> None:
        self._open = slug
        self._picker.mark(slug)
        if self._arrived or self._linked or slug == self._chosen or js.matchMedia(_ROOM_FOR_A_CARD).matches:
            self._show_card(slug)

    def _show_card(self, slug: str) -> None:
        if is_embedded():
            return  # The card would not be seen there, but room would be made for it.
        if slug or self._on_card or not by_id("entry").hidden:
            self._on_card = slug
            load("playlife.page.entry", lambda entry: entry.show(self._on_card))

    def _point(self, event: "Any") -> None:
        hovered = event.type == "pointerover" and event.pointerType != "touch"
        focused = event.type == "focusin" and event.target.matches(":focus-visible")
        wanted = (hovered or focused) and not js.matchMedia("(prefers-reduced-motion: reduce)").matches
        self._pointed = event.target.closest(".picker-card") if wanted and self._arrived else None
        if self._flipbook:
            self._flipbook.play(self._pointed)
        elif self._pointed:
            load("playlife.page.flipbook", self._start_previews)

    def _start_previews(self, module: "Any") -> None:
        self._flipbook = self._flipbook or module.Flipbook(self._worker)
        self._flipbook.play(self._pointed)
