"""Join the picker to the board: opening an entry, showing its card, and playing previews."""

from typing import TYPE_CHECKING, Any

import js

from playlife.app.messages.challenges import ATTEMPT, CHALLENGE
from playlife.app.messages.document import SLUG
from playlife.app.messages.files import OpenText
from playlife.app.messages.inspect import CHANGE_COUNT
from playlife.app.messages.lexicon import RULE_EXAMPLE, OpenLexicon, ReadCard
from playlife.app.messages.modes import MODES
from playlife.app.messages.playback import RUNNING
from playlife.app.messages.storage import SLOT
from playlife.app.page.lexicon import links
from playlife.app.page.lexicon.picker import Picker
from playlife.app.page.lexicon.trail import Trail
from playlife.app.page.shell import panel, preferences
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, is_embedded, listen
from playlife.app.page.shell.lazy import lazy
from playlife.text.slugs import MACHINE

if TYPE_CHECKING:
    from playlife.app.page.lexicon.card import Card
    from playlife.app.page.lexicon.glossary import Glossary
    from playlife.app.page.lexicon.previews import Previews

_ROOM_FOR_A_CARD = "(min-width: 1440px) and (min-height: 640px)"
# What a rule is shown with: one cell in a row, and otherwise the shape that copies itself in HighLife.
_ROW_SEED, _PLANE_SEED = "o!", "2b3o$bo2bo$o3bo$o2bo$3o!"


class Lexicon:
    """Connects the picker, the card, the glossary and the previews to the worker."""

    def __init__(self, worker: Connection, picker: Picker) -> None:
        @lazy("playlife.app.page.lexicon.card")
        def card() -> "Card":
            from playlife.app.page.lexicon.card import Card

            return Card(self.read, self._open_example, self._close_card)

        @lazy("playlife.app.page.lexicon.glossary")
        def glossary() -> "Glossary":
            from playlife.app.page.lexicon.glossary import Glossary

            return Glossary(self.read)

        @lazy("playlife.app.page.lexicon.previews")
        def previews() -> "Previews":
            from playlife.app.page.lexicon.previews import Previews

            return Previews(worker)

        self._worker, self._picker, self._card, self._previews = worker, picker, card, previews
        self._glossary, self._trail = glossary, Trail(worker, self._read_trail)
        self._chosen = self._on_card = ""
        self._was_reading = False
        # The default opening pattern gets a card only on a large screen. A linked one always does.
        self._linked = "lexicon=" in js.location.href or "machine=" in js.location.href
        self._pointed: Any = None
        worker.watch(SLUG, self._opened)
        worker.watch(SLOT, lambda _: self._board_changed())
        worker.watch(CHALLENGE, lambda _: self._board_changed())
        worker.watch(MODES, lambda _: _set_in_front(False))
        worker.watch(ATTEMPT, lambda _: _set_in_front(False))
        worker.watch(RUNNING, lambda running: _set_in_front(False) if running else None)
        links.follow_clicks(by_id("challenge"), self.read)
        worker.on(ReadCard, self._read_linked)
        worker.watch(CHANGE_COUNT, lambda _: self._drop_borrowed_card())
        for event in ("pointerover", "pointerleave", "focusin", "focusout"):
            listen(by_id("picker"), event, self._point)

    def choose(self, slug: str) -> None:
        self._chosen = slug
        self._worker.send(OpenLexicon(slug=slug))
        panel.close_sheet()
        if slug == self._worker.status(SLUG):  # The slug will not change, so the worker will not report it.
            self.show_card(slug)

    def read(self, slug: str) -> None:
        """Show a card as the next step of the trail. The board stays as it is."""
        if self._on_card not in ("", self._worker.status(SLUG)):
            self._trail.step(self._on_card)  # So that Back returns to a card that Inspect opened.
        self._trail.step(slug)
        panel.close_sheet()
        self.show_card(slug)
        _set_in_front(True)

    def fill_glossary(self) -> None:
        self._glossary.use(lambda glossary: glossary.fill())

    def show_card(self, slug: str) -> None:
        """Show an entry's card, or hide the card if `slug` is empty."""
        if is_embedded():
            return  # An embedded board hides the card, and must not reserve room for it.
        if slug or self._on_card:
            self._on_card, self._was_reading = slug, bool(slug) and slug == self._trail.slug
            if not self._was_reading:
                _set_in_front(False)
            # Reserve the card's room now, so that the pattern does not shift when the card has loaded.
            by_id("entry").toggleAttribute("data-awaited", bool(slug))
            self._card.use(self._update_card)

    def _update_card(self, card: "Card") -> None:
        can_go_back = self._was_reading and self._trail.can_go_back
        card.show(self._on_card, self._worker.status(SLUG), self._was_reading, can_go_back)

    def _follow_trail(self) -> None:
        self.show_card(self._trail.slug or self._worker.status(SLUG))

    def _read_linked(self, sent: ReadCard) -> None:
        if "lexicon=" in js.location.href:
            self._trail.start(sent.slug)
            self._read_trail()
        else:  # It was pasted, and the address may be a lab's or a challenge's.
            self.read(sent.slug)

    def _read_trail(self) -> None:
        self._follow_trail()
        _set_in_front(self._was_reading)

    def _board_changed(self) -> None:
        if self._was_reading or self._trail.slug:
            self._follow_trail()

    def _close_card(self) -> None:
        self._trail.leave()
        self.show_card("")
        by_id("board").focus()

    def _open_example(self, example: str) -> None:
        if example.startswith(RULE_EXAMPLE):
            rule = example[len(RULE_EXAMPLE) :]
            seed = _ROW_SEED if rule.startswith("W") else _PLANE_SEED
            self._worker.send(OpenText(text=f"x = 0, y = 0, rule = {rule}\n{seed}"))
        else:
            self.choose(example)

    def _opened(self, slug: str) -> None:
        self._picker.mark(slug)
        asked_for = self._worker.ready or self._linked or slug == self._chosen
        if self._trail.slug or asked_for or js.matchMedia(_ROOM_FOR_A_CARD).matches:
            self._follow_trail()

    def _drop_borrowed_card(self) -> None:
        """Remove a card that Inspect opened, once the board changes.

        The slug alone would not show that change.
        """
        slug = self._worker.status(SLUG)
        if self._on_card not in ("", slug, self._trail.slug):
            self._follow_trail()

    def _point(self, event: Any) -> None:
        hovered = event.type == "pointerover" and event.pointerType != "touch"
        focused = event.type == "focusin" and event.target.matches(":focus-visible")
        wanted = (hovered or focused) and not preferences.reduced_motion()
        card = event.target.closest(".picker-card") if wanted and self._worker.ready else None
        self._pointed = card if card and not card.value.startswith(MACHINE) else None
        if self._pointed or self._previews.part:
            self._previews.use(lambda previews: previews.play(self._pointed))


def _set_in_front(in_front: bool) -> None:
    """A card that the user has just asked for shows even where a lab, a run or another card would hide it."""
    by_id("entry").toggleAttribute("data-in-front", in_front)
