"""Join the picker to the board: opening an entry, showing its card, and playing previews."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import js

from playlife.app.messages.document import SLUG
from playlife.app.messages.inspect import EDITION
from playlife.app.messages.lexicon import OpenLexicon
from playlife.app.page.lexicon.picker import Picker
from playlife.app.page.shell import panel, preferences
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, is_embedded, listen
from playlife.app.page.shell.lazy import lazy
from playlife.text.slugs import MACHINE

if TYPE_CHECKING:
    from playlife.app.page.lexicon.card import Card
    from playlife.app.page.lexicon.previews import Previews

_ROOM_FOR_A_CARD = "(min-width: 1440px) and (min-height: 640px)"


class Lexicon:
    """Connects the picker, the entry card and the previews to the worker.

    `look_up(key)` shows a glossary term.
    """

    def __init__(self, worker: Connection, picker: Picker, look_up: Callable[[str], None]) -> None:
        @lazy("playlife.app.page.lexicon.card")
        def card() -> "Card":
            from playlife.app.page.lexicon.card import Card

            return Card(look_up)

        @lazy("playlife.app.page.lexicon.previews")
        def previews() -> "Previews":
            from playlife.app.page.lexicon.previews import Previews

            return Previews(worker)

        self._worker, self._picker, self._card, self._previews = worker, picker, card, previews
        self._chosen = self._on_card = ""
        # The default opening pattern gets a card only on a large screen. A linked one always does.
        self._linked = "lexicon=" in js.location.href or "machine=" in js.location.href
        self._pointed: Any = None
        worker.watch(SLUG, self._opened)
        worker.watch(EDITION, lambda _: self._drop_borrowed_card())
        for event in ("pointerover", "pointerleave", "focusin", "focusout"):
            listen(by_id("picker"), event, self._point)

    def choose(self, slug: str) -> None:
        self._chosen = slug
        self._worker.send(OpenLexicon(slug=slug))
        panel.close_sheet()
        if slug == self._worker.status(SLUG):  # The slug will not change, so the worker will not report it.
            self.show_card(slug)

    def show_card(self, slug: str) -> None:
        """Show an entry's card, or hide the card if `slug` is empty."""
        if is_embedded():
            return  # An embedded board hides the card, and must not reserve room for it.
        if slug or self._on_card:
            self._on_card = slug
            # Reserve the card's room now, so that the pattern does not shift when the card has loaded.
            by_id("entry").toggleAttribute("data-awaited", bool(slug))
            self._card.use(lambda card: card.show(self._on_card))

    def _opened(self, slug: str) -> None:
        self._picker.mark(slug)
        asked_for = self._worker.ready or self._linked or slug == self._chosen
        if asked_for or js.matchMedia(_ROOM_FOR_A_CARD).matches:
            self.show_card(slug)

    def _drop_borrowed_card(self) -> None:
        """Remove a card that Inspect opened, once the board changes.

        The slug alone would not show that change.
        """
        slug = self._worker.status(SLUG)
        if self._on_card not in ("", slug):
            self.show_card(slug)

    def _point(self, event: Any) -> None:
        hovered = event.type == "pointerover" and event.pointerType != "touch"
        focused = event.type == "focusin" and event.target.matches(":focus-visible")
        wanted = (hovered or focused) and not preferences.reduced_motion()
        card = event.target.closest(".picker-card") if wanted and self._worker.ready else None
        self._pointed = card if card and not card.value.startswith(MACHINE) else None
        if self._pointed or self._previews.part:
            self._previews.use(lambda previews: previews.play(self._pointed))
