"""A pattern's card and labels, their editor, and Present. Each loads when first needed."""

from typing import TYPE_CHECKING

from playlife.app.messages.present import CARD, LABELS
from playlife.app.page import modes
from playlife.app.page.present import full_screen
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import on_click
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.present.card import CaptionCard
    from playlife.app.page.present.editor import Editor
    from playlife.app.page.present.labels import Labels


def wire(worker: Connection) -> None:
    @lazy("playlife.app.page.present.card")
    def card() -> "CaptionCard":
        from playlife.app.page.present.card import CaptionCard

        return CaptionCard(worker)

    @lazy("playlife.app.page.present.labels")
    def labels() -> "Labels":
        from playlife.app.page.present.labels import Labels

        return Labels(worker)

    @lazy("playlife.app.page.present.editor")
    def editor() -> "Editor":
        from playlife.app.page.present.editor import Editor

        return Editor(worker)

    worker.watch(CARD, lambda said: card.use(lambda _: None) if said else None)
    worker.watch(LABELS, lambda placed: labels.use(lambda _: None) if placed else None)
    on_click("edit-captions", lambda: editor.use(lambda made: made.open()))
    modes.leave_on_escape(worker, "captions")
    full_screen.wire(worker)
